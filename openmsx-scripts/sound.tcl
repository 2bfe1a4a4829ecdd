# Records what the sound chips are told.

# Starts a list of `register value` pairs in a global variable. The PSG's registers are $40 and up.
proc record_sound {variable} {
    set ::$variable {}
    debug set_watchpoint write_io 0x7C {} {set ::msxkit::opll_address $::wp_last_value}
    debug set_watchpoint write_io 0xA0 {} {set ::msxkit::psg_address $::wp_last_value}
    debug set_watchpoint write_io 0x7D {} "lappend ::$variable \$::msxkit::opll_address \$::wp_last_value"
    debug set_watchpoint write_io 0xA1 {$::msxkit::psg_address < 14} \
        "lappend ::$variable \[expr {0x40 + \$::msxkit::psg_address}\] \$::wp_last_value"
}

proc msxkit::opll {} {
    lsearch -inline -regexp [debug list] {(?i)(opll|music|pac).* regs$}
}

proc has_opll {} {
    expr {[msxkit::opll] ne ""}
}

# An OPLL register, as the chip has it.
proc opll_register {register} {
    if {![has_opll]} {error "this machine has no MSX-Music"}
    debug read [msxkit::opll] $register
}

# Whether no voice or drum of the OPLL is keyed, and the PSG's volumes are 0.
proc is_silent {} {
    foreach register {8 9 10} {incr keys [debug read "PSG regs" $register]}
    if {[has_opll]} {
        incr keys [expr {[opll_register 0x0E] & 0x1F}]
        for {set voice 0} {$voice < 9} {incr voice} {incr keys [expr {[opll_register [expr {0x20 + $voice}]] & 0x10}]}
    }
    expr {$keys == 0}
}

# Writes the next seconds of sound to a WAV file.
proc save_sound {path length} {
    set ::mute off
    soundlog start [file normalize $path]
    seconds $length
    soundlog stop
    set ::mute on
}
