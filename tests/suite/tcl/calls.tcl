# A call of each routine, for the playground.
set calls {
    input.read {} input.direction {} random.next {} random.seed {} random.below {a 9} frame.pause {a 1}
    level.draw {} level.kind_address {de 9 hl 9} level.cell_at {de 9 hl 9} level.set_cell {de 9 hl 9 a 0 bc 0}
    level.remove_cell {de 9 hl 9} level.remove_block {de 9 hl 9} level.redraw {de 0 bc 0x1010} level.animate {}
    level.find_block {de 9 hl 9} body.launch {ix thing hl -9} body.accelerate {ix thing de 9 c 1}
    text.print_centred {hl greeting e 0} level.trigger_at {ix thing} level.find_spawn {a 1}
    camera.place {de 9 hl 9} camera.centre {ix thing} camera.follow {ix thing} camera.move_to {de 0 hl 40}
    box.move {ix thing d 8 e 8} box.move_through {ix thing d 8 e 8} box.walk {ix thing d -8 e 0}
    box.touches {ix thing a 0} box.is_next_to {ix thing a 0} box.is_free_at {ix thing de 0}
    body.move {ix thing} body.fall {ix thing} body.bounce {ix thing} body.turn {ix thing} body.jump {ix thing hl -9}
    body.drop {ix thing} body.climb {ix thing e 1} body.is_at_ledge {ix thing}
    actor.clear {} actor.spawn {hl idle de 9 bc 9} actor.spawn_from {ix actor.pool hl idle}
    actor.change_state {ix actor.pool hl idle} actor.set_state {ix actor.pool hl idle}
    actor.animate {ix actor.pool hl sprites.dot.still} actor.is_in_state {ix actor.pool} actor.face {ix actor.pool a -1}
    actor.face_its_way {ix actor.pool} actor.go_forward {ix actor.pool} actor.find {a 1} actor.is_in_view {ix actor.pool}
    actor.overlap {ix actor.pool iy actor.pool+56} actor.carry {ix actor.pool iy actor.pool+56 hl idle}
    actor.throw {ix actor.pool hl idle} actor.change_animation {ix actor.pool hl punch}
    actor.draw_all {} actor.remove {ix actor.pool}
    sprite.begin {} sprite.draw {hl sprites.dot de 5 bc 5} sprite.draw_box {hl sprites.dot ix thing}
    sprite.draw_on_screen {hl sprites.dot de -5 bc 5} sprite.finish {} sprite.hide_all {}
    screen.clear {} screen.hide {} screen.show {} screen.wait_for_command {} screen.fill {a 1 de 0 bc 0x0808}
    bar.show {} bar.hide {} fade.to_black {a 1} fade.from_black {a 1} fade.set_darkness {a 0}
    text.print {hl greeting de 0} text.letter {a 65 de 0} text.number {b 3 de 0} text.set_font {hl fonts.main}
    vdp.set_palette {hl palettes.main} vdp.set_register {a 0 c 7} vdp.write_at {a 7 hl 0x3000} vdp.write {hl 0x100 bc 300}
    music.stop {} music.pause {} music.resume {} music.restart {} music.set_volume {a 9} music.mute {a 1}
    music.unmute {a 1} music.take_cue {} fade.to_silence {a 1} fade.from_silence {a 1}
    effect.play {hl effects.beep} effect.stop_all {}
}

# The same in a level that scrolls sideways on an MSX2, and has slopes.
set smooth_calls [dict merge $calls {
    camera.follow_ahead {ix thing}
    lift.start {ix actor.pool de 0} lift.stop {ix actor.pool} body.jump_by_button {ix thing iy leap a 1}
}]

# The same for the arena.
set arena_calls {
    actor.spawn {hl idle de 9 bc 9} actor.flash {ix actor.pool a 3} actor.set_flash_colour {a 1}
    actor.overlap {ix actor.pool iy actor.pool} angle.to {ix thing iy other} angle.set_speed {ix other a 9 de 0x100}
    body.fly {ix other} path.start {ix actor.pool a 1} path.start_there {ix actor.pool a 1} path.follow {ix actor.pool de 0x180}
    shot.fire {ix thing hl bolt de 0 a 9} shot.fire_at {ix thing iy other hl spark de 0 a 0} shot.launch {hl bolt de 50 bc 50}
    sprite.begin {} sprite.draw {hl sprites.dot de 5 bc 5} shot.draw_all {} sprite.finish {} shot.clear {}
    scroll.across {hl 0} scroll.down {hl 0x100} scroll.stop_at {hl 9} scroll.loop {hl 300 de 44} scroll.go_on {}
    scroll.carry {ix thing} camera.keep_in_view {ix thing} wave.put_away {ix actor.pool}
}

# Inputs that take other ways through the routines: off the level, off the screen, nothing to do, the other direction.
set second_inputs {
    random.below {a 1} random.seed {hl 0} level.kind_address {de -1} level.cell_at {hl 5000} level.remove_cell {de -9}
    level.redraw {de 0x3131 bc 0x0040} level.find_spawn {a 99} camera.place {de -50 hl 5000} camera.move_to {de 90 hl 0}
    box.move {d -8 e -8} box.move_through {d 0 e -8} box.walk {d 0 e 8} box.touches {a 9} box.is_next_to {a kind.SOLID}
    box.is_free_at {de 0x8080} body.accelerate {de -900 c 200} body.climb {e -8} body.jump_by_button {a 0}
    actor.face {a 1} actor.find {a 0} actor.go_forward {de -256} actor.flash {a 0} sprite.draw {de -20 bc 400}
    sprite.draw_on_screen {de 250 bc -9} screen.fill {de 0x0101 bc 0x0003} text.letter {a 200} text.number {hl 65535 b 5}
    fade.set_darkness {a 7} music.set_volume {a 0} music.mute {a music.DRUMS} music.unmute {a music.DRUMS}
    angle.set_speed {a 200 de 0x7F8} path.follow {de 0} shot.fire {de 0x7F7F a 192} shot.launch {de -99} scroll.down {hl -0x700}
}
set third_inputs {
    random.below {a 255} level.cell_at {de 200 hl 100} camera.place {de 100 hl 60} camera.move_to {de 3 hl 3}
    box.move {d 0 e 0} box.walk {d 1 e 1} box.is_free_at {de 0x0808} body.accelerate {de 0 c 0} body.climb {e 0}
    sprite.draw {de 100 bc 200} text.number {hl 0 b 1} music.set_volume {a 15} music.mute {a music.PSG_A}
    music.unmute {a music.PSG_A} angle.set_speed {a 64 de 0} path.follow {de 0x7F8} shot.fire_at {a 128} scroll.across {hl -1}
}
