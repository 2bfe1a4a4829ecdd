# Says where in the source the Z80 is. `labels` and `lines` are lists that are sorted by address.

proc msxkit::last_up_to {list address} {
    lindex $list [lsearch -bisect -integer -index 0 $list $address]
}

# The entry for an address among the `labels` or the `lines`, of the scene that is loaded if it is there.
proc msxkit::entry_at {list address} {
    if {![is_in_a_scene $address]} {return [last_up_to [set ::msxkit::$list] $address]}
    if {[set scene [current_scene]] ne ""} {last_up_to [dict get $::msxkit::scenes $scene $list] $address}
}

proc msxkit::label_at {address} {
    lindex [entry_at labels $address] 1
}

proc msxkit::is_statement {address} {
    expr {[lindex [entry_at lines $address] 0] == $address}
}

# "hero.walk (src/hero.asm:12)"
proc msxkit::describe {address} {
    set hex [format {$%04X} $address]
    if {![is_in_ram $address]} {return "$hex in a ROM"}
    set scene ""
    if {[is_in_a_scene $address]} {
        if {[current_scene] eq ""} {return "$hex, where no scene is loaded"}
        set scene " in the scene `[current_scene]`"
    }
    foreach {from to} {memory.PROGRAM image.program_end memory.RESIDENT memory.STACK_BOTTOM} {
        if {$address < [address $from] || $address >= [address $to]} continue
        lassign [entry_at lines $address] - file number
        return "[string trimleft "[label_at $address] "]([lindex $::msxkit::files $file]:$number)$scene"
    }
    return "$hex, outside the game's code"
}

proc msxkit::is_games_own {address} {
    expr {$address >= [address memory.PROGRAM] && $address < [address image.assets]}
}

# The calls from the game's own code whose return addresses are on the stack, the last one first.
proc msxkit::own_calls {} {
    set calls {}
    if {!$::msxkit::is_running || [reg sp] < [address memory.RESIDENT]} return
    for {set slot [reg sp]} {$slot < [address memory.TOP]} {incr slot 2} {
        set call [expr {[peek16 $slot] - 3}]
        if {![is_games_own $call] || ![is_statement $call]} continue
        if {[peek $call] == 0xCD || ([peek $call] & 0xC7) == 0xC4} {lappend calls $call}
    }
    return $calls
}

# The frame, and the place. Outside the game's own code, also the call that led there.
proc msxkit::whereabouts {{place ""}} {
    set when [expr {$::msxkit::is_running ? "in frame [word frame.count]" : "at [format %.3f [machine_info time]] s"}]
    set pc [reg pc]
    if {$place eq ""} {set place [describe $pc]}
    set call [expr {[is_in_ram $pc] && [is_games_own $pc] ? "" : [lindex [own_calls] 0]}]
    if {$call eq ""} {return "$when, near $place"}
    if {$pc == $::msxkit::H_TIMI} {return "$when, near [describe $call]"}
    return "$when, near $place, called from [describe $call]"
}
