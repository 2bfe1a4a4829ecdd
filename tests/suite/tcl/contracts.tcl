source [file dirname [info script]]/calls.tcl

# What the registers hold where a routine takes nothing in them.
set fillings {
    {af 0x1100 bc 0x2233 de 0x4455 hl 0x6677 ix 0x8899 iy 0xAABB af2 0x1234 bc2 0x2345 de2 0x3456 hl2 0x4567}
    {af 0xFEFF bc 0x0001 de 0xFF80 hl 0x0000 ix 0x7F01 iy 0x0102 af2 0xFEDC bc2 0xEDCB de2 0xDCBA hl2 0xCBA9}
    {af 0x0041 bc 0xFFFF de 0x0000 hl 0x80FF ix 0x0000 iy 0xFFFF af2 0x0000 bc2 0x0000 de2 0xFFFF hl2 0x0001}
}

# Calls a routine, and gives the registers that it leaves.
proc registers_after {routine args} {
    set watch [whenever frame.wait {set ::shadows [lmap register {af2 bc2 de2 hl2} {reg $register}]}]
    set after [call $routine {*}$args]
    debug remove_bp $watch
    dict set after shadows $::shadows
}

test "each routine keeps the registers that its contract leaves out" {
    if {[msxkit::has music.play]} {call music.play hl songs.theme}
    set_byte memory.DISK_BUFFER opcode.RET_
    set wrong {}
    foreach filling $::fillings others [list {} $::second_inputs $::third_inputs] {
        dict for {routine arguments} [set ::$::given(calls)] {
            if {[dict exists $others $routine]} {lappend arguments {*}[dict get $others $routine]}
            set before [registers_after memory.DISK_BUFFER {*}$filling {*}$arguments]
            set after [registers_after $routine {*}$filling {*}$arguments]
            foreach register {a f b c d e h l ix iy shadows} {
                if {$register in [dict get $::given(contracts) $routine]} continue
                if {[dict get $after $register] ne [dict get $before $register]} {lappend wrong "$register after $routine"}
            }
        }
    }
    expect_eq [lsort -unique $wrong] {} "the registers that have changed"
}
