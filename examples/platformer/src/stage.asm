; Loads one stage and runs its main loop. Signs are checkpoints: the robot respawns at the last one it passed.
        MODULE stage

; The outcomes of a stage
PLAYING EQU 0
WON     EQU 1
LOST    EQU 2
GIVEN_UP EQU 3

CAMERA_SPEED EQU 2                              ; pixels a frame; an MSX2 cannot scroll these levels faster
CAMERA_SLACK EQU 4
ANIMATION_BUDGET EQU 8                          ; in hundreds of cycles; enough to animate one cell a frame

now     Stage                                   ; a copy of the stage that is being played
outcome: DB PLAYING                             ; set another outcome to end the attempt
cogs:   DB 0                                    ; the cogs collected in this stage
sign_x: DW 0                                    ; the checkpoint: where the robot respawns
sign_y: DW 0                                    ; 0 until the robot has passed a sign

; The actor that each class of map object spawns. The robot spawns first, so it is drawn in front.
heroes: SPAWN class.ROBOT, robot.plays, robot.start
        SPAWN_END
others: WAVE class.BEETLE, beetle.walks, foe.start, wave.RETURNS
        WAVE class.SPIKER, foe.spiker_walks, foe.start, wave.ONCE
        WAVE class.FLYER, foe.flyer_flies, foe.start, wave.ONCE
        WAVE class.LIFT, ferry.moves, ferry.start, wave.RETURNS
        SPAWN_END

; Plays a stage until the player wins, loses the last life or gives up. The screen is black before and after it.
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

; Spawns the robot at the start or at the checkpoint, and fades in. Collected cogs and beaten foes do not come back.
set_up:
        ld a,PLAYING
        ld (outcome),a
        call screen.hide                        ; drawing is faster while the screen is off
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

; The main loop.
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

; Does one slow job that can wait. Two of them in one frame could drop a frame.
; Running on a slope is slow too, so no cell is removed and no digit is printed during it.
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

; Makes a sign the checkpoint.
; in:  ix = the robot; de, hl = the x and y of a pixel in the sign
pass_sign:
        ld (sign_x),de
        ld a,l
        or level.CELL_SIZE - 1
        ld l,a
        ld de,1 - sprites.robot.BOX_HEIGHT
        add hl,de
        ld (sign_y),hl
        ret

; Moves the robot to the checkpoint.
; in:  ix = the robot
go_to_sign:
        ld hl,sign_x
        push ix
        pop de
        ld bc,Actor.width
        ldir
        ret

; Collects a cog. The last cog of a stage gives an extra life.
; in:  de, hl = the x and y of a pixel in the cog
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
