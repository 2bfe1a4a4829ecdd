; The player's robot. IX is the robot throughout; its foes decide what a touch does.
        MODULE robot

; Speeds are in 256ths of a pixel a frame.
RUN_SPEED       EQU $180
GRIP            EQU $40                         ; how much its speed changes in a frame
JUMP_SPEED      EQU -$460                       ; 36 pixels high
JUMP_BRAKE      EQU $50                         ; more gravity on the way up, once the button is let go
BOUNCE_SPEED    EQU -$400                       ; off a foe
HOP_SPEED       EQU -$300                       ; of pain or joy

GRACE_FRAMES    EQU 6                           ; a jump may be asked for this long before landing or after a ledge
HURT_FRAMES     EQU 60
CHEER_FRAMES    EQU 70

; Its own fields
FOOTING EQU Actor.data                          ; frames for which it can still jump
URGE    EQU Actor.data + 1                      ; frames for which it still wants to

; Its animations with empty hands, and with a beetle.
        STRUCT Poses
stand   WORD
walk    WORD
jump    WORD
        ENDS
empty:  Poses sprites.robot.stand, sprites.robot.walk, sprites.robot.jump
laden:  Poses sprites.robot.carry, sprites.robot.carry_walk, sprites.robot.carry_jump

self:   DW 0                                    ; the actor

start:
        ld (self),ix
        ret

plays:
        STATE sprites.robot.stand, actor.HERO, 0
        call try_jump
        call try_throw
        call move
        call stage.gather_cog
        ld a,(ix + Actor.hits)                  ; spikes and doors count only on the ground
        and box.HIT_DOWN
        ret z
        ld a,kind.HAZARD
        call box.touches
        jp c,hurt
        call level.trigger_at
        ret nc
        cp class.EXIT
        ret nz
        ld hl,effects.cheer
        ld de,cheers
        jp stop_playing

cheers:
        TIMED_STATE sprites.robot.carry, actor.NONE, 0, CHEER_FRAMES, has_won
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
        call brake_jump
        call body.fall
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
        ld a,(ix + Actor.hits)
        and box.HIT_DOWN
        jr z,.look_up
        ld e,Poses.walk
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

; Jumps if the robot had a footing, and the button was pressed, within the last few frames.
try_jump:
        ld a,(ix + Actor.hits)
        and box.HIT_DOWN | body.CLIMBING
        jr z,.button
        ld (ix + FOOTING),GRACE_FRAMES
.button:
        ld a,(input.pressed)
        and input.FIRE_1
        jr z,.count
        ld (ix + URGE),GRACE_FRAMES
.count: ld b,0                                  ; becomes 1 if it has a footing
        xor a
        cp (ix + FOOTING)
        jr z,.urge
        dec (ix + FOOTING)
        inc b
.urge:  cp (ix + URGE)
        ret z
        dec (ix + URGE)
        cp b
        ret z
        ld (ix + URGE),a
        ld hl,effects.jump
        call effect.play
        ld hl,JUMP_SPEED
; Sends the robot up, which uses up its footing.
; in:  hl = its speed down
launch:
        ld (ix + FOOTING),0
        jp body.launch

; Keeps a jump low unless the button is held.
brake_jump:
        ld a,(input.held)
        and input.FIRE_1
        ret nz
        ld l,(ix + Actor.speed_y)
        ld h,(ix + Actor.speed_y + 1)
        bit 7,h
        ret z
        ld de,JUMP_BRAKE
        add hl,de
        ld (ix + Actor.speed_y),l
        ld (ix + Actor.speed_y + 1),h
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
        call launch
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
