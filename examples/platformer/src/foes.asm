; The spiker, the flyer, and what all foes share. IX is the foe; in a touch, IY is the robot or a thrown beetle.
        MODULE foe

; Speeds are in 256ths of a pixel a frame.
PATROL_SPEED    EQU $80
BOB_SPEED       EQU $40
BOB_STEPS       EQU 4                           ; of its animation, each way; a power of 2
STOMP_DEPTH     EQU 8                           ; feet that are less far into a foe have come from above

; A foe's own fields
MIDDLE  EQU Actor.data                          ; the low byte of the x that it patrols around
RANGE   EQU Actor.data + 1                      ; pixels to each side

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

; out: z if the touch is the robot's
is_by_robot:
        ld a,(iy + Actor.class)
        cp class.ROBOT
        ret

; Tells whether the touch is a thrown beetle's, or the robot's from above. The robot then bounces off.
; out: carry if so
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

; Sets a new foe going as its object's properties in Tiled say.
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

; Foes are slow, so they need to decide only once in each step of their animations.
; out: z if it is time
is_time_to_think:
        ld a,(ix + Actor.ticks)
        dec a
        ret

; Patrols on foot, over slopes too, and turns at walls and ledges. Like a flyer, it rests while it is off the screen.
walk:
        call actor.is_in_view
        ret nc
        call body.bounce
        call is_time_to_think
        ret nz
        call body.is_at_ledge
        call c,body.turn
; Turns at the ends of its range.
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
