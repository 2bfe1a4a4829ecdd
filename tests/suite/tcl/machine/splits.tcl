source [file dirname [info script]]/../calls.tcl

# Stricter than the check that games get: here an access fails if an interrupt could split it.
proc require_di {what} {
    if {[reg iff] & 1 && [msxkit::is_in_ram [reg pc]]} {msxkit::fault "$what with interrupts on"}
}

test "every pair of bytes, status register and sound register is reached with interrupts off" {
    set ::bytes 0
    debug set_watchpoint write_io {0x99 0x9A} {[msxkit::is_in_ram [reg pc]]} {
        if {[incr ::bytes] % 2} {require_di "the first byte of a pair was written"}
    }
    debug set_watchpoint read_io 0x99 {} {require_di "a status register was read"}
    foreach port {0x7C 0xA0} {debug set_watchpoint write_io $port {} {require_di "a sound chip's register was chosen"}}
    call music.play hl songs.theme
    dict for {routine arguments} $::calls {call $routine {*}$arguments}
    call level.load hl levels.field
    expect {$::bytes > 10000}
}

test "choosing how to scroll leaves the bar's interrupt alone" {
    debug set_watchpoint read_io 0x99 {[vdpreg 15] == 1} {msxkit::fault "status register 1 was read"}
    call camera.place de 0 hl 0
    expect_eq [byte frame.next.mode] [expr {$::given(scrolls) ? 3 : 0}]
}
