# Fails any test in which the game does what works in an emulator and not on an MSX.

namespace eval msxkit {
    # The cycles that the OPLL needs after a write to its address port, and to its data port.
    variable OPLL_WAITS {12 84}
    variable opll_ready_at 0
}

proc msxkit::on_opll_write {} {
    set early [expr {$::msxkit::opll_ready_at - [cycles]}]
    if {$early > 0} {abort "the OPLL was written $early cycles too soon"}
    set ::msxkit::opll_ready_at [expr {[cycles] + [lindex $::msxkit::OPLL_WAITS [expr {$::wp_last_address & 1}]]}]
}

# The BIOS is not the game's concern.
proc msxkit::on_fault {what args} {
    if {[is_in_ram [reg PC]]} {abort $what}
}

proc msxkit::on_fast_vram {args} {on_fault "VRAM was accessed too fast"}
proc msxkit::on_busy_vdp {args} {on_fault "a VDP command's registers were written while it ran"}
proc msxkit::on_di_halt {args} {abort "the Z80 has stopped: `halt` with interrupts off"}

debug set_watchpoint write_io {0x7C 0x7D} {} msxkit::on_opll_write
set ::VDP.too_fast_vram_access_callback msxkit::on_fast_vram
set ::vdpcmdinprogress_callback msxkit::on_busy_vdp
set ::di_halt_callback msxkit::on_di_halt
