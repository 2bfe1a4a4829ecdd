# Calls `msxkit::fault` when an interrupt comes in the middle of an access to the VDP. Its ports $99 and $9A take bytes
# in pairs and keep the first in one latch, which the interrupt uses too. It also expects status register 0.

namespace eval msxkit {
    # By port: where the first byte of an unfinished pair was written.
    variable unfinished {}
    variable latch_watchpoints {}
}

proc msxkit::on_latch_write {} {
    set port [expr {$::wp_last_address & 0xFF}]
    if {[dict exists $::msxkit::unfinished $port]} {
        dict unset ::msxkit::unfinished $port
    } else {
        dict set ::msxkit::unfinished $port [reg pc]
    }
}

proc msxkit::on_split_access {} {
    set cure "put `di` before it and `ei` after it"
    if {[dict size $::msxkit::unfinished]} {
        lassign $::msxkit::unfinished port address
        set ::msxkit::unfinished {}
        fault [format {an interrupt came between the two bytes of a write to the VDP's port $%02X; %s} $port $cure] [describe $address]
    } else {
        fault "an interrupt came while the VDP's status register [vdpreg 15] was selected; $cure" [describe [peek16 [reg sp]]]
    }
}

# Whether the game's own code has an `out` that can reach a port.
proc msxkit::can_write {port} {
    set start [address memory.PROGRAM]
    set code [debug read_block memory $start [expr {[address image.assets] - $start}]]
    set outs [format {\xD3(?=\x%X)|\xED(?=[AIQYaiqy\xA3\xAB\xB3\xBB])} $port]
    foreach match [regexp -all -inline -indices $outs $code] {
        set at [expr {$start + [lindex $match 0]}]
        if {[is_statement $at]} {return 1}
    }
    return 0
}

# The runtime writes port $99 too often to be watched for nothing, and the toolkit's own tests cover that.
proc msxkit::watch_latch {} {
    variable latch_watchpoints
    unwatch_latch
    lappend latch_watchpoints [debug set_watchpoint write_io 0x9A {} msxkit::on_latch_write]
    if {![can_write 0x99]} return
    lappend latch_watchpoints [debug set_watchpoint write_io 0x99 {} msxkit::on_latch_write]
    lappend latch_watchpoints [debug set_watchpoint read_io 0x99 {} {dict unset ::msxkit::unfinished 153}]
}

proc msxkit::unwatch_latch {} {
    foreach watchpoint $::msxkit::latch_watchpoints {debug remove_watchpoint $watchpoint}
    set ::msxkit::latch_watchpoints {}
    set ::msxkit::unfinished {}
}

msxkit::on_attach {
    set condition {$::msxkit::is_running && ([dict size $::msxkit::unfinished] || [debug read "VDP regs" 15])}
    remember [list debug remove_bp [debug set_bp [address frame.interrupt] $condition {msxkit::guarded msxkit::on_split_access}]]
}
