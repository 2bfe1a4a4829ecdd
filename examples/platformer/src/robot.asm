; The player's robot. IX is the robot in this whole file. The foes' code decides what a collision does.
        MODULE robot

; Speeds are in 256ths of a pixel a frame.
RUN_SPEED       EQU $200
GRIP            EQU $40                         ; acceleration: how much its speed changes in a frame
JUMP_SPEED      EQU -$540                       ; a full jump is 52 pixels high
JUMP_BRAKE      EQU $70                         ; extra gravity on the way up, once the button is released
BOUNCE_SPEED    EQU -$400                       ; when the robot bounces off a foe
HOP_SPEED       EQU -$300                       ; the small jump when it is hurt or has won
HEAD            EQU 6                           ; HEAD and KNEES are in pixels from the top of its box
KNEES           EQU 22
HURT_FRAMES     EQU 60
CHEER_FRAMES    EQU 70

; The robot's animations: first with empty hands, then while it carries a beetle.
        STRUCT Poses
stand   WORD
run     WORD
jump    WORD
fall    WORD
        ENDS
empty:  Poses sprites.robot.stand, sprites.robot.run, sprites.robot.jump, sprites.robot.fall
laden:  Poses sprites.robot.carry, sprites.robot.carry_run, sprites.robot.carry_jump, sprites.robot.carry_jump

leap    Jump JUMP_SPEED, JUMP_BRAKE
self:   DW 0                                    ; the address of the robot's actor
is_on_slope: DB 0                               ; not 0 while the robot runs on a slope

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
        ld a,(ix + Actor.hits)                  ; spikes and the exit work only while it is on the ground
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

; Reads one cell on the robot's vertical centre line. That is much faster than `box.touches`.
; in:  e = how many pixels below the top of its box
; out: a = the cell's kind; de, hl = the x and y of that pixel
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

; The robot has been hurt. It falls for a moment, and then the life is lost.
reels:
        TIMED_STATE sprites.robot.hurt, actor.NONE, 0, HURT_FRAMES, has_lost
        jp body.fall

has_lost:
        STATE 0, actor.NONE, 0
        ld a,stage.LOST
        jp stage.finish

; Moves the robot: it climbs a ladder, or else it runs and falls. Then it plays the matching animation.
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

; Chooses the animation for when the robot is not on a ladder.
; out: hl = the animation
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

; Faces the robot left or right and accelerates it. If no direction is held, it slows down.
; in:  d = -1 for left, 1 for right, or 0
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

; Hurts the robot, which costs a life.
hurt:
        ld hl,HOP_SPEED
        call body.launch
        ld (ix + Actor.blink),HURT_FRAMES
        ld hl,effects.hurt
        ld de,reels
; Takes control away from the player. The robot stops, and drops what it carries.
; in:  hl = a sound effect, de = the robot's new state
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
