; Loads one level and runs its main loop.
        MODULE play

; The outcomes of a level
GOING_ON        EQU 0
CLEARED         EQU 1
DIED            EQU 2
GAVE_UP         EQU 3

CAMERA_SPEED    EQU 1                           ; the hero's walking speed; the camera lags after a knock-back
PAN_SPEED       EQU 1

outcome:        DB GOING_ON

; The actor that each class of map object spawns. The hero comes first, so that he is drawn in front.
cast_list:
        SPAWN class.HERO, hero.arrives, hero.set_up
        SPAWN class.BOSS, boss.sleeps, boss.set_up
        SPAWN class.CRAB, enemies.crab.rests, enemies.crab.set_up
        SPAWN class.BAT, enemies.bat.rests, enemies.bat.set_up
        SPAWN class.WISP, enemies.wisp.rests, enemies.wisp.set_up
        SPAWN_END

; Plays the current level, `progress.stage`. The screen is black before and after it.
; out: a = the outcome
run:
        call set_up
        call fade_in
        call progress.warn_if_unsaved

.frame: call next_frame
        call move_camera
        call level.animate
        call sprite.begin
        call actor.update
        call sprite.finish
        call status.update
        ld a,(input.pressed)
        and input.ESCAPE
        call nz,pause
        call things.meet_hero
        ld a,(outcome)
        cp GOING_ON
        jr z,.frame

        call fade_out
        ld a,(outcome)
        ret

set_up:
        ld a,GOING_ON
        ld (outcome),a
        ld a,boss.ASLEEP
        ld (boss.phase),a
        ld a,CAMERA_SPEED
        ld (camera.top_speed),a
        call screen.hide
        call progress.get_stage
        ld l,(iy + progress.Stage.map)
        ld h,(iy + progress.Stage.map + 1)
        call level.load
        ld hl,cast_list
        call actor.spawn_objects
        call status.show
        ld ix,(hero.self)
        call camera.centre
        call level.draw
        call sprite.begin
        call actor.draw_all
        call sprite.finish
        call progress.get_stage
        ld l,(iy + progress.Stage.song)
        ld h,(iy + progress.Stage.song + 1)
        jp music.play

; The camera follows the hero until the boss wakes. Then it pans up to show the boss's whole room.
move_camera:
        ld ix,(hero.self)
        ld a,(boss.phase)
        cp boss.ASLEEP
        jp z,camera.follow
        ld hl,(camera.y)
        ld de,-PAN_SPEED
        add hl,de
        ld de,(camera.x)
        jp camera.move_to

pause:
        ld hl,texts.paused
        call say
        jr c,.give_up
        or a
        ret z
.give_up:
        ld a,GAVE_UP
; Ends the level after this frame.
; in:  a = the outcome
finish:
        ld (outcome),a
        ret

        ENDMODULE
