# A player for the tests. It reads memory to see where things are, and acts only by pressing keys.
# An x is the middle of a box in pixels; a floor is the row of its top cells, as in Tiled.

# Lets the game run up to where it next reads the keys.
proc step {{count 1}} {
    for {} {$count > 0} {incr count -1} {wait_for input.read}
}

# Runs a script before each frame until a condition holds.
proc until {condition {script {}}} {
    for {set frame 0} {![uplevel 1 [list expr $condition]]} {incr frame} {
        if {$frame == 900} {fail "$condition did not come true; the robot is at x [x_of [robot]], floor [floor]"}
        uplevel 1 $script
        step
    }
}

proc tap {key} {
    press $key
    step
    release $key
}

# Looking

proc robot {} {word robot.self}
proc byte_of {actor field} {byte $actor+Actor.$field}
proc word_of {actor field} {word $actor+Actor.$field}
proc x_of {actor} {expr {[word_of $actor x] + [byte_of $actor width] / 2}}
proc feet_of {actor} {expr {[word_of $actor y] + [byte_of $actor height]}}
proc is_in {actor state} {expr {[word_of $actor state] == [address $state]}}
proc gap_to {actor} {expr {abs([x_of $actor] - [x_of [robot]])}}
proc floor {} {expr {[feet_of [robot]] / 8.0}}
proc is_standing {} {expr {[byte_of [robot] hits] & [address box.HIT_DOWN]}}
proc is_climbing {} {expr {[byte_of [robot] hits] & [address body.CLIMBING]}}

proc is_kind {kind column row} {expr {[kind_at [expr {$column * 8}] [expr {$row * 8}]] eq $kind}}
proc all {class} {lmap actor [actors $class] {dict get $actor address}}

proc nearest {class} {
    set by_distance [lmap actor [all $class] {
        list $actor [expr {[gap_to $actor] + 4 * abs([feet_of $actor] - [feet_of [robot]])}]
    }]
    lindex [lsort -integer -index 1 $by_distance] 0 0
}

# Whether a flyer could get in the way of a jump to an x.
proc is_flyer_near {x} {
    lassign [lsort -integer [list $x [x_of [robot]]]] left right
    foreach flyer [all FLYER] {
        set height [expr {[feet_of [robot]] - [feet_of $flyer]}]
        if {$height > 0 && $height < 64 && [x_of $flyer] > $left - 24 && [x_of $flyer] < $right + 24} {return 1}
    }
    return 0
}

# Acting

proc start_game {} {
    wait_for input.read 60
    tap space
    wait_for stage.run 30
    until {[is_standing]}
}

# Holds the key that leads to an x, and lets go early enough to stop there.
proc steer {x} {
    set speed [expr {(([word_of [robot] speed_x] ^ 0x8000) - 0x8000) / 256.0}]
    set way [expr {$x - [x_of [robot]] - 2 * $speed * abs($speed)}]
    release left right
    if {$way > 1} {press right} elseif {$way < -1} {press left}
}

proc walk_to {x} {
    until {abs([x_of [robot]] - $x) <= 2 && [word_of [robot] speed_x] == 0 && [is_standing]} {steer $x}
    release left right
}

proc jump_to {x floor} {
    until {![is_flyer_near $x]}
    press space
    until {![is_standing]} {steer $x}
    until {[is_standing]} {steer $x}
    release space
    step
    walk_to $x
    expect_eq [floor] $floor "the floor after a jump to $x"
}

proc climb {key floor} {
    press $key
    until {[is_climbing]}
    until {![is_climbing]}
    release $key
    until {[is_standing]}
    expect_eq [floor] $floor "the floor after a ladder"
}

# Lands on the nearest beetle, and gives its address.
proc stun {} {
    set beetle [nearest BEETLE]
    until {[gap_to $beetle] < 36} {steer [x_of $beetle]}
    press space
    until {[is_in $beetle beetle.lies]} {steer [x_of $beetle]}
    release space left right
    until {[is_standing]}
    return $beetle
}

proc lift {beetle} {
    until {[is_in $beetle beetle.lies]}
    walk_to [x_of $beetle]
    tap m
    expect {[is_in $beetle beetle.is_carried]}
}

proc throw {direction} {
    tap $direction
    tap m
}

# Waits for the nearest spiker to come within reach, and throws the carried beetle at it.
proc beat_spiker {direction} {
    set spiker [nearest SPIKER]
    until {[gap_to $spiker] < 48}
    throw $direction
    until {[word_of $spiker state] == 0}
}

# Throws a beetle at a gate from an x, unless an earlier throw has broken the gate.
proc break_gate {beetle x column row} {
    until {[is_in $beetle beetle.lies]}
    if {![is_kind GATE $column $row]} return
    lift $beetle
    walk_to $x
    throw [expr {$x < 8 * $column ? "right" : "left"}]
    until {![is_kind GATE $column $row]}
}

# Walks into the door, and waits until the stage is over.
proc leave {direction} {
    press $direction
    until {[is_in [robot] robot.cheers]}
    release $direction
    wait_for page.fade_out
}
