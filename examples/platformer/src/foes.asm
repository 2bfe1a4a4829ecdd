; The spiker, the flyer, and the code that all foes (enemies) share.
; IX is the foe. In a collision, IY is the robot or a thrown beetle.
        MODULE foe

; Speeds are in 256ths of a pixel a frame.
PATROL_SPEED    EQU $80
BOB_SPEED       EQU $40
BOB_STEPS       EQU 4                           ; a flyer goes up or down for this many animation frames; a power of 2
STOMP_DEPTH     EQU 8                           ; a stomp: the robot's feet are less than this many pixels into the foe

; The variables that each foe keeps in its actor
MIDDLE  EQU Actor.data                          ; the low byte of the x at the middle of its patrol
RANGE   EQU Actor.data + 1                      ; how many pixels it patrols to each side

spiker_walks:
        STATE sprites.spiker.walk, actor.FOE, .touched
        jp walk
.touched:
        call is_by_robot
        jr z,hurt_robot
        jr destroy

flyer_flies:
        STATE sprites.flyer.fly, actor.FOE, .touched
        call actor.is_in_view
        ret nc
        call body.fly
        call is_time_to_think
        ret nz
        inc (ix + Actor.counter)
        ld a,(ix + Actor.counter)
        and BOB_STEPS
        ld hl,BOB_SPEED
        jr z,.bob
        ld hl,-BOB_SPEED
.bob:   ld (ix + Actor.speed_y),l
        ld (ix + Actor.speed_y + 1),h
        jr keep_in_range
.touched:
        call is_beaten
        jr nc,hurt_robot
destroy:
        ld hl,effects.crash
        call effect.play
        ld hl,puff.bursts
        jp actor.set_state

; out: z if it is the robot that touches the foe
is_by_robot:
        ld a,(iy + Actor.class)
        cp class.ROBOT
        ret

; Tells whether a thrown beetle has hit the foe, or the robot has stomped on it. After a stomp, the robot bounces off.
; out: carry if the foe is beaten
is_beaten:
        call is_by_robot
        scf
        ret nz
        ld a,(iy + Actor.y)
        add a,(iy + Actor.height)
        sub (ix + Actor.y)
        cp STOMP_DEPTH
        ret nc
        call actor.swap
        ld hl,robot.BOUNCE_SPEED
        call body.launch
        call actor.swap
        scf
        ret

hurt_robot:
        call actor.swap
        jp robot.hurt

; Sets up a foe that has just spawned, from its object's properties in Tiled.
; in:  iy = the object's record
start:
        ld a,(iy + property.RANGE)
        ld (ix + RANGE),a
        xor a
        sub (iy + property.LEFT)
        call actor.face
patrol_from_here:
        ld a,(ix + Actor.x)
        ld (ix + MIDDLE),a
        ld de,PATROL_SPEED
        jp actor.go_forward

; To save time, a foe checks whether to turn only when its animation changes picture. Foes move slowly enough.
; out: z if it is time to check
is_time_to_think:
        ld a,(ix + Actor.ticks)
        dec a
        ret

; Walks back and forth, also over slopes, and turns at walls and ledges.
; Like a flyer, it does not move while it is off the screen.
walk:
        call actor.is_in_view
        ret nc
        call body.bounce
        call is_time_to_think
        ret nz
        call body.is_at_ledge
        call c,body.turn
; Turns the foe around at the ends of its patrol range.
keep_in_range:
        ld a,(ix + Actor.x)
        sub (ix + MIDDLE)
        bit 7,(ix + Actor.speed_x + 1)
        jr z,.ahead
        neg
.ahead: cp (ix + RANGE)
        call p,body.turn
        jp actor.face_its_way

        ENDMODULE
