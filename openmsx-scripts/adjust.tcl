# Calls `msxkit::fault` when the VDP's register 18 is written while a command runs. A real chip then corrupts the
# command, and openMSX does not.

namespace eval msxkit {
    variable adjust_watchpoints {}
    # Those written to port $99, since a moment at which no pair was unfinished.
    variable control_bytes 0
}

proc msxkit::on_adjust_write {} {
    if {[debug read "VDP status regs" 2] & 1} {
        fault "the VDP's register 18 was written while a command ran, which corrupts it on a real MSX; call `screen.wait_for_command` first"
    }
}

# Watching the ports slows openMSX down, so it is done only where something may write that register through them.
proc msxkit::watch_adjust {} {
    variable adjust_watchpoints
    unwatch_adjust
    if {[can_write 0x9B]} {
        # After the write, register 17 has counted on unless its top bit is set.
        set was_adjust {[debug read "VDP regs" 17] in {19 146}}
        lappend adjust_watchpoints [debug set_watchpoint write_io 0x9B $was_adjust msxkit::on_adjust_write]
    }
    if {![can_write 0x99] && ![address screen.IS_SMOOTH]} return
    set ::msxkit::control_bytes 0
    set is_adjust {[incr ::msxkit::control_bytes] % 2 == 0 && $::wp_last_value == 0x80 + 18}
    lappend adjust_watchpoints [debug set_watchpoint write_io 0x99 $is_adjust msxkit::on_adjust_write]
}

proc msxkit::unwatch_adjust {} {
    foreach watchpoint $::msxkit::adjust_watchpoints {debug remove_watchpoint $watchpoint}
    set ::msxkit::adjust_watchpoints {}
}

msxkit::on_attach {
    at vdp.set_register_only {if {$::msxkit::is_running && [reg c] == 18} msxkit::on_adjust_write}
    # The BIOS's WRTVDP
    at bios.invoke {if {$::msxkit::is_running && [reg ix] == 0x47 && [reg c] == 18} msxkit::on_adjust_write}
    at frame.wait {set ::msxkit::control_bytes 0}
}
