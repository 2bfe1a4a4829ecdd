; Loads one stage and runs its main loop.
        MODULE stage

; The outcomes of a stage
PLAYING EQU 0
WON     EQU 1
LOST    EQU 2
GIVEN_UP EQU 3

BANNER_Y EQU 88

now     Stage                                   ; a copy of the stage that is being played
outcome: DB PLAYING                             ; set another outcome to end the stage after this frame

heroes: SPAWN class.SHIP, ship.flies, ship.start
        SPAWN_END

; The actor that each other class of map object spawns when the camera comes near it.
waves:  WAVE class.POD, prize.pod, prize.start, wave.ONCE
        WAVE class.RAY, foe.ray, foe.start, wave.ONCE
        WAVE class.JELLY, foe.jelly, foe.start, wave.ONCE
        WAVE class.CLAM, foe.clam, foe.start, wave.ONCE
        WAVE class.TURTLE, foe.turtle, foe.start, wave.ONCE
        WAVE class.CRAB, boss.crab, boss.start, wave.ONCE
        WAVE class.WASP, foe.wasp, foe.start, wave.ONCE
        WAVE class.WISP, foe.wisp, foe.start, wave.ONCE
        WAVE class.CACTUS, foe.cactus, foe.start, wave.ONCE
        WAVE class.SCARAB, foe.scarab, foe.start, wave.ONCE
        WAVE class.MOTH, boss.moth, boss.start, wave.ONCE
        WAVE class.SAW, foe.saw, foe.start, wave.ONCE
        WAVE class.SHARD, foe.shard, foe.start, wave.ONCE
        WAVE class.DOME, foe.dome, foe.start, wave.ONCE
        WAVE class.CRUISER, foe.cruiser, foe.start, wave.ONCE
        WAVE class.ECLIPSE, boss.eclipse, boss.start, wave.ONCE
        SPAWN_END

; Plays a stage. The screen is black before and after it.
; in:  ix = a Stage
; out: a = WON, LOST or GIVEN_UP
play:
        push ix
        pop hl
        ld de,now
        ld bc,Stage
        ldir
        call page.stage_name
        call set_up
        call run
        call page.fade_out
        ld a,(outcome)
        ret

; Loads the stage, puts the camera at its bottom, and fades in.
set_up:
        ld a,PLAYING
        ld (outcome),a
        call screen.hide                        ; drawing is faster while the screen is off
        ld hl,(now.map)
        call level.load
        ld hl,heroes
        call actor.spawn_objects
        call status.show
        ld ix,(ship.self)
        call camera.centre
        call level.draw
        ld hl,waves
        call wave.start
        ld hl,(now.speed)
        call scroll.down
        call sprite.begin
        call actor.draw_all
        call sprite.finish
        ld hl,(now.song)
        call music.play
        ld a,FADE_FRAMES
        jp fade.from_black

; The main loop.
run:
        call frame.wait
        call input.read
        call scroll.update
        call wave.update
        call sprite.begin
        call actor.update
        call shot.update                        ; draw the shots last, so that they flicker and the actors do not
        call sprite.finish
        call status.update
        ld a,(input.pressed)
        and input.FIRE_2 | input.ESCAPE
        call nz,pause
        ld a,(outcome)
        cp PLAYING
        jr z,run
        ret

paused: DZ "PAUSED", text.CHOICE, "FLY ON", text.CHOICE, "GIVE UP"

; Pauses the game, and shows the pause menu. Pressing ESC in the menu gives up.
pause:
        call music.pause
        ld hl,paused
        call dialog.show
        jr c,.give_up
        or a
        jp z,music.resume
.give_up:
        ld a,GIVEN_UP
        ld (outcome),a
        ret

; Draws a banner, such as the boss warning, for this frame. It is a sprite, because text would scroll with the level.
; in:  hl = a frame of sprites.banner
draw_banner:
        ld de,(screen.WIDTH - sprites.banner.WIDTH) / 2
        ld bc,BANNER_Y
        jp sprite.draw_on_screen

        ENDMODULE
