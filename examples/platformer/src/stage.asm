; Plays one stage: loads it, runs its frames, and starts it again when a life is lost.
        MODULE stage

; Outcomes
PLAYING EQU 0
WON     EQU 1
LOST    EQU 2
GIVEN_UP EQU 3

CAMERA_SPEED EQU 2                              ; pixels a frame, each of which costs about 5,500 cycles

now     Stage                                   ; a copy of the one that is being played
outcome: DB PLAYING                             ; setting another ends the attempt
cogs:   DB 0                                    ; gathered in this attempt

; What the maps' objects become. Earlier lines are drawn in front.
cast:   SPAWN class.ROBOT, robot.plays, robot.start
        SPAWN class.BEETLE, beetle.walks, foe.start
        SPAWN class.SPIKER, foe.spiker_walks, foe.start
        SPAWN class.FLYER, foe.flyer_flies, foe.start
        SPAWN_END

; Plays a stage for as long as there are lives. It starts and ends in the dark.
; in:  hl = a Stage
; out: a = WON, LOST or GIVEN_UP
play:
        ld de,now
        ld bc,Stage
        ldir
        ld a,CAMERA_SPEED
        ld (camera.top_speed),a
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

; Puts the level, its cogs and its actors as they are at the start, and fades in.
set_up:
        xor a
        ld (cogs),a
        ld (outcome),a
        ASSERT PLAYING == 0
        call screen.hide                        ; drawing is faster so
        ld hl,(now.map)
        call level.load
        ld hl,cast
        call actor.spawn_objects
        call status.show
        ld ix,(robot.self)
        call camera.centre
        call level.draw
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
        ld ix,(robot.self)
        call camera.follow
        jr c,run                                ; a flip ends anywhere in a frame, so start a new one
        call sprite.begin
        call actor.update
        call sprite.finish
        call puff.count_down
        call status.update
        call level.animate
        ld a,(input.pressed)
        and input.ESCAPE
        ld a,GIVEN_UP
        call nz,finish
        ld a,(outcome)
        cp PLAYING
        jr z,run
        ret

; Ends the attempt after this frame.
; in:  a = the outcome
finish:
        ld (outcome),a
        ret

; Takes the cog that a box touches, if there is one. The stage's last one earns a life.
; in:  ix = the box
gather_cog:
        ld a,(puff.busy)                        ; a cog that is half gone must not count again
        or a
        ret nz
        ld a,kind.COG
        call box.touches
        ret nc
        call puff.clear_block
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
