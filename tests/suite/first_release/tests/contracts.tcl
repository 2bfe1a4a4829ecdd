test "each routine keeps the registers that it kept" {
    set calls {
        input.read {} {d e ix iy}
        input.direction {} {c h l ix iy}
        random.next {} {b c d e ix iy}
        random.seed {} {b c d e ix iy}
        random.below {a 9} {ix iy}
        frame.pause {a 1} {b c d e ix iy}
        level.draw {} {ix iy}
        level.cell_at {de 9 hl 9} {d e h l ix iy}
        level.set_cell {de 9 hl 9 a 0 bc 0} {d e h l ix iy}
        level.remove_cell {de 9 hl 9} {d e h l ix iy}
        level.remove_block {de 9 hl 9} {ix iy}
        level.redraw {de 0 bc 0x1010} {ix iy}
        level.animate {} {iy}
        level.find_block {de 9 hl 9} {ix iy}
        body.launch {ix thing hl -9} {a b c d e h l ix iy}
        body.accelerate {ix thing de 9 c 1} {c d e ix iy}
        text.print_centred {hl greeting e 0} {ix iy}
        level.trigger_at {ix thing} {b c ix}
        level.find_spawn {a 1} {a b c h l ix}
        camera.place {de 9 hl 9} {ix iy}
        camera.centre {ix thing} {ix iy}
        camera.follow {ix thing} {ix iy}
        camera.move_to {de 0 hl 40} {ix iy}
        box.move {ix thing d 8 e 8} {ix iy}
        box.move_through {ix thing d 8 e 8} {ix iy}
        box.walk {ix thing d -8 e 0} {ix iy}
        box.touches {ix thing a 0} {ix iy}
        box.is_next_to {ix thing a 0} {ix iy}
        box.is_free_at {ix thing de 0} {ix iy}
        body.move {ix thing} {ix iy}
        body.fall {ix thing} {ix iy}
        body.bounce {ix thing} {ix iy}
        body.turn {ix thing} {b c d e h l ix iy}
        body.jump {ix thing hl -9} {b c d e h l ix iy}
        body.drop {ix thing} {ix iy}
        body.climb {ix thing e 1} {ix iy}
        body.is_at_ledge {ix thing} {b c ix iy}
        actor.clear {} {a ix iy}
        actor.spawn {hl idle de 9 bc 9} {ix}
        actor.spawn_from {ix actor.pool hl idle} {ix}
        actor.change_state {ix actor.pool hl idle} {ix iy}
        actor.set_state {ix actor.pool hl idle} {ix iy}
        actor.animate {ix actor.pool hl sprites.hero.still} {b c ix iy}
        actor.is_in_state {ix actor.pool} {b c d e h l ix iy}
        actor.face {ix actor.pool a -1} {b c ix iy}
        actor.face_its_way {ix actor.pool} {b c ix iy}
        actor.go_forward {ix actor.pool} {b c d e h l ix iy}
        actor.find {a 1} {a c h l ix}
        actor.is_in_view {ix actor.pool} {b c ix iy}
        actor.overlap {ix actor.pool iy actor.pool+56} {d e h l ix iy}
        actor.carry {ix actor.pool iy actor.pool+56 hl idle} {ix iy}
        actor.throw {ix actor.pool hl idle} {ix}
        actor.change_animation {ix actor.pool hl fall} {b c ix iy}
        actor.draw_all {} {iy}
        actor.remove {ix actor.pool} {ix iy}
        sprite.begin {} {b c ix iy}
        sprite.draw {hl sprites.hero de 5 bc 5} {ix iy}
        sprite.draw_box {hl sprites.hero ix thing} {ix iy}
        sprite.draw_on_screen {hl sprites.hero de -5 bc 5} {ix iy}
        sprite.finish {} {ix iy}
        screen.clear {} {ix iy}
        screen.hide {} {d e ix iy}
        screen.show {} {ix iy}
        screen.fill {a 1 de 0 bc 0x0808} {ix iy}
        bar.show {} {b c d e ix iy}
        bar.hide {} {b c d e ix iy}
        fade.to_black {a 1} {ix iy}
        fade.from_black {a 1} {ix iy}
        fade.set_darkness {a 0} {d e ix iy}
        text.print {hl greeting de 0} {ix iy}
        text.letter {a 65 de 0} {e ix iy}
        text.number {b 3 de 0} {e ix iy}
        text.set_font {hl fonts.main} {a ix iy}
        vdp.set_palette {hl palettes.main} {ix iy}
        vdp.set_register {a 0 c 7} {c d e ix iy}
        vdp.write_at {a 7 hl 0x3000} {b c d e h l ix iy}
        vdp.write {hl 0x100 bc 300} {d e ix iy}
        music.stop {} {iy}
        music.pause {} {iy}
        music.resume {} {iy}
        music.restart {} {iy}
        music.set_volume {a 9} {iy}
        music.mute {a 1} {ix iy}
        music.unmute {a 1} {ix iy}
        music.take_cue {} {b c d e ix iy}
        fade.to_silence {a 1} {d e ix iy}
        fade.from_silence {a 1} {d e ix iy}
        effect.play {hl effects.beep} {ix iy}
        effect.stop_all {} {}
    }
    set_byte memory.DISK_BUFFER opcode.RET_
    set filled {af 0x1100 bc 0x2233 de 0x4455 hl 0x6677 ix 0x8899 iy 0xAABB}
    foreach {routine arguments kept} $calls {
        set before [call memory.DISK_BUFFER {*}$filled {*}$arguments]
        set after [call $routine {*}$filled {*}$arguments]
        expect_eq [lmap name $kept {dict get $after $name}] [lmap name $kept {dict get $before $name}] "$kept after $routine"
    }
}
