proc slots {} {list [debug read ioports 0xA8] [lmap page {0 1 2 3} {get_selected_slot $page}] [bytes bios.SLTTBL 4]}

test "the ROM has the BIOS in page 0 and the VDP's status at every VSYNC, and the game gets its slots back" {
    expect_eq [byte frame.old_hook] [address opcode.CALLF]
    set ::seen {}
    debug set_bp [word frame.old_hook+2] {![msxkit::is_in_ram 0x4000]} {
        lappend ::seen [list [get_selected_slot 1] [msxkit::is_in_ram 0] [expr {[reg a] >> 7}]]
    }
    whenever bios.far_call {incr ::slow}
    # A call of the BIOS in between must not put an end to the short way.
    foreach routine {music.stop level.load} {
        call $routine hl levels.garden
        frames 2
        wait_for input.read
        lassign [list [slots] {} 0] before ::seen ::slow
        frames 20
        wait_for input.read
        expect_eq $::seen [lrepeat 20 {{3 3} 0 1}]
        expect_eq [slots] $before "the slots"
        expect_eq $::slow [expr {$::given(is_quick) ? 0 : 20}] "the calls through rst 30"
    }
}

test -if {$::given(is_quick)} "a slot that has been switched since is not trusted" {
    # As ENASLT of another part of the disk ROM's slot leaves it. The ROM halts if it is called in vain.
    set ::slow 0
    whenever bios.far_call {incr ::slow}
    set_byte bios.SLTTBL+3 [expr {[byte bios.SLTTBL+3] ^ 0x04}]
    frames 3
    expect {$::slow > 0}
}

test "the console can read the game's RAM while the ROM's hook runs" {
    proc marks {} {list [bytes main 8] [bytes 0x7000 2]}
    set_word 0x7000 0x1234
    set expected [marks]
    set ::seen {}
    set watch [debug set_condition {![msxkit::is_in_ram 0x4000]} {
        set before [marks]
        lappend ::seen [list [msxkit::with_ram marks] [expr {[marks] eq $before}]]
    }]
    frames 2
    debug remove_condition $watch
    expect_eq [lsort -unique $::seen] [list [list $expected 1]]
}
