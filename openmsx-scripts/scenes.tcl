# Knows which scene is in RAM. `scenes` has each one's labels and lines, and `scene_of` the scene of such a label.

# The name of the scene that is loaded, or nothing.
proc current_scene {} {
    if {$::msxkit::is_running && [msxkit::has scene.current]} {msxkit::scene_at [word scene.current]}
}

proc msxkit::scene_at {entry} {
    foreach name [dict keys $::msxkit::scenes] {
        if {[address scenes.$name] == $entry} {return $name}
    }
}

proc msxkit::is_in_a_scene {address} {
    expr {[has scene.current] && $address >= [address scene.start] && $address < [address image.assets]}
}

# The scene whose label a place starts with, or nothing.
proc msxkit::scene_with {place} {
    set label [lindex [split $place +] 0]
    if {[dict exists $::msxkit::scene_of $label]} {dict get $::msxkit::scene_of $label}
}

# A breakpoint's condition that holds while a place is in RAM.
proc msxkit::presence {place} {
    set condition "\[msxkit::is_in_ram [address $place]\]"
    if {[set scene [scene_with $place]] eq ""} {return $condition}
    return "$condition && \[peek16 [address scene.current]\] == [address scenes.$scene]"
}

# As `address`, for a place that is to be read, written or called.
proc msxkit::present {place} {
    if {$::msxkit::scene_of ne "" && [set scene [scene_with $place]] ne "" && $scene ne [current_scene]} {
        error "$place is in the scene `$scene`, which is not loaded"
    }
    address $place
}

# A level's scene takes the place of the one that is running, unless that is the same.
proc msxkit::on_levels_scene {} {
    set scene [scene_at [reg hl]]
    if {$scene in [list "" [current_scene]]} return
    foreach call [own_calls] {
        if {![is_in_a_scene $call]} continue
        return [fault "the level `[current_level]` brings the scene `$scene`, so the scene `[current_scene]` cannot load it"]
    }
}

# All that a jump's address tells is which scenes have a label there.
proc msxkit::on_way_into_scene {} {
    set target [peek16 [expr {[reg pc] + 1}]]
    set homes [dict keys [dict filter $::msxkit::scenes script {name scene} {
        expr {[lindex [last_up_to [dict get $scene labels] $target] 0] == $target}
    }]]
    if {![llength $homes] || [current_scene] in $homes} return
    fault "this goes to a label of the scene `[join $homes {` or `}]`, which is not loaded"
}

# Watches each `call` and `jp` without a condition that leads from the main program into a scene.
proc msxkit::watch_ways_into_scenes {} {
    if {![has scene.current]} return
    set start [address memory.PROGRAM]
    set code [debug read_block memory $start [expr {[address scene.start] - $start}]]
    foreach match [regexp -all -inline -indices {[\xC3\xCD](?=..)} $code] {
        set offset [lindex $match 0]
        binary scan $code @${offset}xsu target
        if {$target > [address scene.start] && [is_in_a_scene $target] && [is_statement [incr offset $start]]} {
            at $offset {if {$::msxkit::is_running} msxkit::on_way_into_scene}
        }
    }
}

msxkit::on_attach {
    at scene.load_for_level msxkit::on_levels_scene
    if {$::msxkit::is_running} watch_ways_into_scenes
}
