source [file dirname [info script]]/calls.tcl

test "each routine keeps the registers that its contract leaves out" {
    if {[msxkit::has music.play]} {call music.play hl songs.theme}
    set_byte memory.DISK_BUFFER opcode.RET_
    dict for {routine arguments} [set ::$::given(calls)] {
        set changed [dict get $::given(contracts) $routine]
        foreach {pair halves} {af {a f} bc {b c} de {d e} hl {h l}} {
            if {$pair in $changed} {lappend changed {*}$halves}
        }
        set filled {af 0x1100 bc 0x2233 de 0x4455 hl 0x6677 ix 0x8899 iy 0xAABB}
        set before [call memory.DISK_BUFFER {*}$filled {*}$arguments]
        set after [call $routine {*}$filled {*}$arguments]
        foreach register {a f b c d e h l ix iy} {
            if {$register ni $changed} {expect_eq [dict get $after $register] [dict get $before $register] "$register after $routine"}
        }
    }
}
