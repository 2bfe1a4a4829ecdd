; The player's robot. IX is the robot throughout; its foes decide what a touch does.
        MODULE robot

; Speeds are in 256ths of a pixel a frame.
RUN_SPEED       EQU $200
GRIP            EQU $40                         ; how much its speed changes in a frame
JUMP_SPEED      EQU -$540                       ; 52 pixels high
JUMP_BRAKE      EQU $70                         ; more gravity on the way up, once the button is let go
BOUNCE_SPEED    EQU -$400                       ; off a foe
HOP_SPEED       EQU -$300                       ; of pain or joy
HEAD            EQU 6                           ; pixels from its top
KNEES           EQU 22
HURT_FRAMES     EQU 60
CHEER_FRAMES    EQU 70

; Its animations with empty hands, and with a beetle.
        STRUCT Poses
stand   WORD
run     WORD
jump    WORD
fall    WORD
        ENDS
empty:  Poses sprites.robot.stand, sprites.robot.run, sprites.robot.jump, sprites.robot.fall
laden:  Poses sprites.robot.carry, sprites.robot.carry_run, sprites.robot.carry_jump, sprites.robot.carry_jump

leap    Jump JUMP_SPEED, JUMP_BRAKE
self:   DW 0                                    ; the actor
is_on_slope: DB 0                               ; not 0 while it runs on one

start:
        ld (self),ix
        ret

plays:
        STATE sprites.robot.stand, actor.HERO, 0
        call try_jump
        call try_throw
        call move
        ld e,HEAD
        call kind_at
        cp kind.COG
        jp z,stage.gather_cog
        ld e,KNEES
        call kind_at
        cp kind.COG
        jp z,stage.gather_cog
        cp kind.SIGN
        jp z,stage.pass_sign
        ld b,a
        ld a,(ix + Actor.hits)                  ; spikes and doors count only on the ground
        and box.HIT_DOWN
        ret z
        ld a,b
        cp kind.HAZARD
        jp z,hurt
        call level.trigger_at
        ret nc
        cp class.EXIT
        ret nz
        ld hl,effects.cheer
        ld de,cheers
        jp stop_playing

; Looks at the cell behind the robot's middle, which is much quicker than `box.touches`.
; in:  e = pixels from its top
; out: a = the kind; de, hl = that pixel
kind_at:
        ld d,0
        ld l,(ix + Actor.y)
        ld h,(ix + Actor.y + 1)
        add hl,de
        ld a,(ix + Actor.x)
        add a,sprites.robot.BOX_WIDTH / 2
        ld e,a
        ld d,(ix + Actor.x + 1)
        jp nc,level.cell_at
        inc d
        jp level.cell_at

cheers:
        TIMED_STATE sprites.robot.cheer, actor.NONE, 0, CHEER_FRAMES, has_won
        ld hl,HOP_SPEED
        call body.jump
        jp body.fall

has_won:
        STATE 0, actor.NONE, 0
        ld a,stage.WON
        jp stage.finish

reels:
        TIMED_STATE sprites.robot.hurt, actor.NONE, 0, HURT_FRAMES, has_lost
        jp body.fall

has_lost:
        STATE 0, actor.NONE, 0
        ld a,stage.LOST
        jp stage.finish

; Climbs, or else runs and falls, and shows the animation for it.
move:
        call input.direction
        push de
        call body.climb
        pop de
        jr c,.on_ladder
        call run
        ld a,(input.pressed)
        and input.DOWN
        call nz,body.drop
        call body.fall
        and box.HIT_DOWN
        jr z,.note_slope
        ld a,(box.kind_down)
        cp slope.KIND
        ld a,0
        jr nz,.note_slope
        ld a,(input.held)
        and input.LEFT | input.RIGHT
.note_slope:
        ld (is_on_slope),a
        call choose_pose
        jp actor.change_animation
.on_ladder:
        ld a,e
        or a
        ld hl,sprites.robot.hang
        jp z,actor.change_animation
        ld hl,sprites.robot.climb
        jp actor.change_animation

; out: hl = the animation for what it does and holds, off a ladder
choose_pose:
        ld hl,empty
        ld a,(ix + Actor.partner + 1)
        or a
        jr z,.action
        ld hl,laden
.action:
        ld de,Poses.jump
        bit 7,(ix + Actor.speed_y + 1)
        jr nz,.look_up
        ld e,Poses.fall
        ld a,(ix + Actor.hits)
        and box.HIT_DOWN
        jr z,.look_up
        ld e,Poses.run
        ld a,(input.held)
        and input.LEFT | input.RIGHT
        jr nz,.look_up
        ld e,Poses.stand
.look_up:
        add hl,de
        ld e,(hl)
        inc hl
        ld d,(hl)
        ex de,hl
        ret

; Turns the robot, and brings its speed a step nearer to a run or to rest.
; in:  d = -1, 0 or 1 across
run:
        ld a,d
        or a
        ld de,0
        jr z,.approach
        call actor.face
        ld de,RUN_SPEED
        bit 7,(ix + Actor.facing)
        jr z,.approach
        ld de,-RUN_SPEED
.approach:
        ld c,GRIP
        jp body.accelerate

try_jump:
        ld iy,leap
        ld a,(input.held)
        and input.FIRE_1
        call body.jump_by_button
        ld hl,effects.jump
        jp c,effect.play
        ret

try_throw:
        ld a,(input.pressed)
        and input.FIRE_2
        ret z
        ld hl,beetle.flies
        ld de,beetle.THROW_SPEED
        ld bc,beetle.THROW_RISE
        call actor.throw
        ld hl,effects.throw
        jp c,effect.play
        ret

; Costs a life.
hurt:
        ld hl,HOP_SPEED
        call body.launch
        ld (ix + Actor.blink),HURT_FRAMES
        ld hl,effects.hurt
        ld de,reels
; Takes the robot out of the player's hands. It stops, and drops what it carries.
; in:  hl = an effect, de = its new state
stop_playing:
        push de
        call effect.play
        ld hl,beetle.skips
        ld de,beetle.REBOUND_SPEED
        ld bc,beetle.SKIP_RISE
        call actor.throw
        ld de,0
        call actor.go_forward
        pop hl
        jp actor.set_state

        ENDMODULE
