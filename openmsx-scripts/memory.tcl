# Reads and writes the game's memory by symbol.

# A number, a label, or a sum of them, as in `player+2` or `$actor+Actor.health`.
proc address {place} {
    if {[string is integer -strict $place]} {return [expr {$place}]}
    if {[info exists ::msxkit::symbols($place)]} {return $::msxkit::symbols($place)}
    set terms [split $place +]
    if {[llength $terms] < 2} {
        if {[llength [set found [msxkit::c_place $place]]]} {return [lindex $found 0]}
        set alike [lsort [array names ::msxkit::symbols -glob *.[regsub -all {\W} [lindex [split $place .] end] ?]]]
        set module [lindex [split $place .] 0]
        if {[llength $alike]} {error "there is no label $place; there is [join [lrange $alike 0 4] {, }]"}
        if {$module eq $place} {error "there is no label $place"}
        error "there is no label $place; a routine of the runtime is there only if the game names it, as in `DW $place`"
    }
    tcl::mathop::+ {*}[lmap term $terms {address [string trim $term]}]
}

# Runs a command on the game's RAM. While the BIOS or a disk ROM is at work, page 0 has another interrupt routine.
proc msxkit::in_ram {args} {
    if {!$::msxkit::is_running || [peek16 0x39] == $::msxkit::symbols(frame.interrupt)} {return [{*}$args]}
    with_ram $args
}

proc byte {place} {msxkit::in_ram debug read memory [msxkit::present $place]}
proc word {place} {msxkit::in_ram peek16 [msxkit::present $place]}
proc signed_byte {place} {expr {([byte $place] ^ 0x80) - 0x80}}
proc signed_word {place} {expr {([word $place] ^ 0x8000) - 0x8000}}
proc set_byte {place value} {msxkit::in_ram poke [msxkit::present $place] [expr {[address $value] & 0xFF}]}
proc set_word {place value} {msxkit::in_ram poke16 [msxkit::present $place] [expr {[address $value] & 0xFFFF}]}

proc bytes {place count} {
    binary scan [msxkit::in_ram debug read_block memory [msxkit::present $place] $count] cu* values
    return $values
}

# Whether the game's RAM is selected at an address, and not the BIOS or another ROM.
proc msxkit::is_in_ram {address} {
    if {$address >= 0xC000} {return 1}
    set is_selected {{page} {
        set ram [peek [expr {$::msxkit::symbols(dos.RAM_SLOTS) + $page}]]
        lassign [get_selected_slot $page] primary secondary
        expr {$primary == ($ram & 3) && ($secondary eq "X" || $secondary == ($ram >> 2 & 3))}
    }}
    # The table is rubbish until it has been filled in.
    expr {[apply $is_selected [expr {$address >> 14}]] && ($::msxkit::is_running || [apply $is_selected 3])}
}

# Runs a script with the game's RAM selected. A command from the console may come while a ROM is in its place.
proc msxkit::with_ram {script} {
    if {!$::msxkit::is_running} {return [uplevel 1 $script]}
    set saved {}
    foreach page {0 1 2 3} ram $::msxkit::ram_slots {
        set registers [list ioports 0xA8 0 [expr {$ram & 3}]]
        # An expanded slot's register reads back inverted.
        if {$ram & 0x80} {lappend registers {slotted memory} [expr {($ram & 3) * 0x40000 + 0xFFFF}] 0xFF [expr {$ram >> 2 & 3}]}
        foreach {device place inversion slot} $registers {
            set old [expr {[debug read $device $place] ^ $inversion}]
            set saved [linsert $saved 0 $device $place $old]
            debug write $device $place [expr {$old & ~(3 << 2 * $page) | $slot << 2 * $page}]
        }
    }
    try {uplevel 1 $script} finally {foreach {device place old} $saved {debug write $device $place $old}}
}
