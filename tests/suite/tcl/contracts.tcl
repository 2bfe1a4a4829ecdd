test "each routine keeps the registers that its contract leaves out" {
    set calls {
        box.move {ix player d 8 e 8} input.read {} input.direction {} level.draw {}
        level.kind_address {de 9 hl 9} level.to_cells {} music.stop {} screen.clear {} screen.hide {} screen.show {}
        screen.wait_for_command {} sprite.begin {} sprite.draw {hl sprites.player de 5 bc 5} sprite.finish {}
        sprite.hide_all {} vdp.set_palette {hl palettes.main} vdp.set_register {a 0 c 7} vdp.write_at {a 7 hl 0}
        vdp.write {hl 0x100 bc 300} music.restart {} music.pause {} music.resume {} music.set_volume {a 9}
        music.mute {a 1} music.unmute {a 1} music.take_cue {} fade.to_silence {a 1} fade.from_silence {a 1}
        effect.stop_all {}
    }
    set_byte memory.DISK_BUFFER opcode.RET_
    dict for {routine arguments} $calls {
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
