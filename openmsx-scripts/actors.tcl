# Reads the pool of actors, and the level's cells.

# Each actor as a dict of its `address`, its `state` and `class` by name, and its numbers. A pattern keeps those
# whose state or class it matches.
proc msxkit::read_actors {{pattern *}} {
    if {![has actor.clear] || !$::msxkit::is_running} return
    set classes [dict create 0 ""]
    foreach {name number} [array get ::msxkit::symbols class.*] {dict set classes $number [string range $name 6 end]}
    set fields {signed_word {x y speed_x speed_y} byte {width height health counter timer}}
    set found {}
    for {set slot 0} {$slot < [address actor.COUNT]} {incr slot} {
        set at [expr {[address actor.pool] + $slot * [address Actor]}]
        if {![word $at+Actor.state]} continue
        set class [byte $at+Actor.class]
        if {[dict exists $classes $class]} {set class [dict get $classes $class]}
        set actor [dict create address $at state [label_at [word $at+Actor.state]] class $class]
        if {![string match $pattern [dict get $actor state]] && ![string match $pattern $class]} continue
        foreach {reader names} $fields {
            foreach name $names {dict set actor $name [$reader $at+Actor.$name]}
        }
        lappend found $actor
    }
    return $found
}

proc actors {{pattern *}} {msxkit::read_actors $pattern}

# The name of the kind of the cell under a pixel of the level.
proc kind_at {x y} {
    if {$x < 0 || $y < 0 || $x >= [word level.width] || $y >= [word level.height]} {return EDGE}
    set size [address level.CELL_SIZE]
    set kind [peek [expr {[word level.kinds] + ($y / $size + 1) * [word level.stride] + $x / $size}]]
    if {[address level.HAS_SLOPES] && $kind >= [address slope.KIND] && $kind < [address kind.NUMBER]} {return SLOPE}
    foreach {name value} [array get ::msxkit::symbols kind.*] {
        if {$value == $kind && $name ne "kind.NUMBER"} {return [string range $name 5 end]}
    }
    return $kind
}
