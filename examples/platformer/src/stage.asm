; Plays one stage: loads it, runs its frames, and goes back to the last sign when a life is lost.
        MODULE stage

; Outcomes
PLAYING EQU 0
WON     EQU 1
LOST    EQU 2
GIVEN_UP EQU 3

CAMERA_SPEED EQU 2                              ; pixels a frame: as much as an MSX2 can follow in these levels
CAMERA_SLACK EQU 4
ANIMATION_BUDGET EQU 8                          ; a cell a frame

now     Stage                                   ; a copy of the one that is being played
outcome: DB PLAYING                             ; setting another ends the attempt
cogs:   DB 0                                    ; gathered in this stage
sign_x: DW 0                                    ; where the robot stands by the last sign that it has passed
sign_y: DW 0                                    ; 0 until then

; What the maps' objects become. The robot is made first, so it is drawn in front.
heroes: SPAWN class.ROBOT, robot.plays, robot.start
        SPAWN_END
others: WAVE class.BEETLE, beetle.walks, foe.start, wave.RETURNS
        WAVE class.SPIKER, foe.spiker_walks, foe.start, wave.ONCE
        WAVE class.FLYER, foe.flyer_flies, foe.start, wave.ONCE
        WAVE class.LIFT, ferry.moves, ferry.start, wave.RETURNS
        SPAWN_END

; Plays a stage for as long as there are lives. It starts and ends in the dark.
; in:  hl = a Stage
; out: a = WON, LOST or GIVEN_UP
play:
        ld de,now
        ld bc,Stage
        ldir
        call load
        ld hl,(now.song)
        call music.play
.again: call set_up
        call run
        cp LOST
        jr nz,.over
        ld hl,lives
        dec (hl)
        jr z,.over
        ld a,FADE_FRAMES
        call fade.to_black
        jr .again
.over:  ld hl,total_cogs
        ld a,(cogs)
        add a,(hl)
        ld (hl),a
        call page.fade_out
        ld a,(outcome)
        ret

load:
        ld a,CAMERA_SPEED
        ld (camera.top_speed),a
        ld a,CAMERA_SLACK
        ld (camera.slack_x),a
        ld a,ANIMATION_BUDGET
        ld (level.animation_budget),a
        ld hl,ferry.crushes
        ld (lift.on_crush),hl
        xor a
        ld (cogs),a
        ld (puff.steps_left),a
        ld h,a
        ld l,a
        ld (sign_y),hl
        ld hl,(now.map)
        jp level.load

; Puts the robot at the start or at the last sign, and fades in. The cogs and the foes that have gone stay away.
set_up:
        ld a,PLAYING
        ld (outcome),a
        call screen.hide                        ; drawing is faster so
        ld hl,heroes
        call actor.spawn_objects
        ld ix,(robot.self)
        ld hl,(sign_y)
        ld a,h
        or l
        call nz,go_to_sign
        call status.show
        ld ix,(robot.self)
        call camera.centre
        call level.draw
        ld hl,others
        call wave.start
        call sprite.begin
        call actor.draw_all
        call sprite.finish
        ld a,FADE_FRAMES
        jp fade.from_black

; The game's loop.
; out: a = the outcome
run:
        call frame.wait
        call input.read
        call lift.update
        ld ix,(robot.self)
        call camera.follow_ahead
        call do_one_job
        call sprite.begin
        call actor.update
        call sprite.finish
        ld a,(input.pressed)
        and input.ESCAPE
        call nz,pause
        ld a,(outcome)
        cp PLAYING
        jr z,run
        ret

; Does one of the slow jobs that can wait, so that no frame has two. A run on a slope is slow too, so cells and digits wait for its end.
do_one_job:
        ld a,(robot.is_on_slope)
        or a
        jr nz,.light
        ld a,(puff.steps_left)
        or a
        jp nz,puff.take_step
        call status.is_behind
        jp nz,status.update
.light: ld a,(frame.count)
        and 3
        jp nz,wave.update
        jp level.animate

paused: DZ "Paused", text.CHOICE, "Play on", text.CHOICE, "Give up"

pause:
        ld hl,paused
        call dialog.show
        jr c,.give_up
        or a
        ret z
.give_up:
        ld a,GIVEN_UP
; Ends the attempt after this frame.
; in:  a = the outcome
finish:
        ld (outcome),a
        ret

; in:  ix = the robot; de, hl = a pixel of the sign
pass_sign:
        ld (sign_x),de
        ld a,l
        or level.CELL_SIZE - 1
        ld l,a
        ld de,1 - sprites.robot.BOX_HEIGHT
        add hl,de
        ld (sign_y),hl
        ret

; in:  ix = the robot
go_to_sign:
        ld hl,sign_x
        push ix
        pop de
        ld bc,Actor.width
        ldir
        ret

; Takes a cog. The stage's last one earns a life.
; in:  de, hl = a pixel of it
gather_cog:
        ld b,1
        call puff.clear_cells
        ret nz
        ld hl,cogs
        inc (hl)
        ld a,(now.cogs)
        cp (hl)
        ld hl,effects.cog
        jp nz,effect.play
        ld hl,lives
        inc (hl)
        ld hl,effects.cheer
        jp effect.play

        ENDMODULE
