# Says where in the source the Z80 is. `labels` and `lines` are lists that are sorted by address.

proc msxkit::last_up_to {list address} {
    lindex $list [lsearch -bisect -integer -index 0 $list $address]
}

proc msxkit::label_at {address} {
    lindex [last_up_to $::msxkit::labels $address] 1
}

# "hero.walk (src/hero.asm:12)"
proc msxkit::describe {address} {
    set hex [format {$%04X} $address]
    if {![is_in_ram $address]} {return "$hex in a ROM"}
    foreach {from to} {memory.PROGRAM image.program_end memory.RESIDENT memory.STACK_BOTTOM} {
        if {$address < [address $from] || $address >= [address $to]} continue
        lassign [last_up_to $::msxkit::lines $address] - file number
        return "[string trimleft "[label_at $address] "]([lindex $::msxkit::files $file]:$number)"
    }
    return "$hex, outside the game's code"
}

proc msxkit::is_games_own {address} {
    expr {$address >= [address memory.PROGRAM] && $address < [address image.assets]}
}

# The last call from the game's own code whose return address is on the stack, or nothing.
proc msxkit::last_own_call {} {
    if {!$::msxkit::is_running || [reg sp] < [address memory.RESIDENT]} return
    for {set slot [reg sp]} {$slot < [address memory.TOP]} {incr slot 2} {
        set call [expr {[peek16 $slot] - 3}]
        if {![is_games_own $call] || [lindex [last_up_to $::msxkit::lines $call] 0] != $call} continue
        if {[peek $call] == 0xCD || ([peek $call] & 0xC7) == 0xC4} {return $call}
    }
}

# The frame, and the place. Outside the game's own code, also the call that led there.
proc msxkit::whereabouts {{place ""}} {
    set when [expr {$::msxkit::is_running ? "in frame [word frame.count]" : "at [format %.3f [machine_info time]] s"}]
    set pc [reg pc]
    if {$place eq ""} {set place [describe $pc]}
    set call [expr {[is_in_ram $pc] && [is_games_own $pc] ? "" : [last_own_call]}]
    if {$call eq ""} {return "$when, near $place"}
    if {$pc == $::msxkit::H_TIMI} {return "$when, near [describe $call]"}
    return "$when, near $place, called from [describe $call]"
}
