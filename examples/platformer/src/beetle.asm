; The beetle. It is an enemy while it walks. While it is thrown, it is on the hero's side and hits other enemies.
; Nothing destroys it, because the player may need it to break a gate. Its states are:
;
;   walks -> lies -> is_carried -> flies -> skips -> lies -> wakes -> walks
        MODULE beetle

; Speeds are in 256ths of a pixel a frame.
THROW_SPEED     EQU $380
THROW_RISE      EQU $80                         ; slightly downwards, so that a throw hits a spiker that is near
SKIP_SPEED      EQU $200
SKIP_RISE       EQU -$200
SPIKE_RISE      EQU -$500                       ; it bounces off spikes high enough to get out of the pit
REBOUND_SPEED   EQU $100

STUN_FRAMES     EQU 250
WARNING_FRAMES  EQU 60                          ; it blinks for this many frames before it wakes

walks:
        STATE sprites.beetle.walk, actor.FOE, .touched
        jp foe.walk
.touched:
        call foe.is_beaten
        jp nc,foe.hurt_robot
        ld hl,effects.stun
        call effect.play
        ld hl,lies
        jp actor.set_state

lies:
        TIMED_STATE sprites.beetle.stunned, actor.FOE, .touched, STUN_FRAMES, wakes
        ld a,(ix + Actor.timer)
        cp WARNING_FRAMES
        ret nz
        ld (ix + Actor.blink),a
        ret
.touched:
        call foe.is_by_robot
        ret nz
        ld a,(input.held)
        and input.FIRE_2
        ret z
        ld (ix + Actor.blink),0
        call actor.swap
        ld hl,is_carried
        call actor.carry
        ld hl,effects.lift
        jp c,effect.play
        ret

wakes:
        STATE 0, actor.NONE, 0
        call foe.patrol_from_here
        ld hl,walks
        jp actor.set_state

is_carried:
        STATE 0, actor.CARRIED, 0
        ret

flies:
        STATE 0, actor.HERO, 0
        call tumble
        ret z
        ld hl,skips
        call actor.set_state
        ld hl,SKIP_RISE
; Makes the beetle hop forward.
; in:  hl = its vertical speed; negative is up
skip:
        call body.jump
        ld de,SKIP_SPEED
        jp actor.go_forward

skips:
        STATE 0, actor.HERO, 0
        call tumble
        ret z
        ld a,kind.HAZARD                        ; it bounces off spikes, because the robot could not pick it up there
        call box.touches
        ld hl,SPIKE_RISE
        jr c,skip
        ld hl,lies
        jp actor.set_state

; Moves a thrown beetle.
; out: nz if it has landed
tumble:
        call body.fall
        and box.HIT_SIDE
        call nz,hit_wall
        ld a,(ix + Actor.hits)
        and box.HIT_DOWN
        ret

; Bounces a thrown beetle off a wall. If the wall is a gate, the gate breaks.
hit_wall:
        ld a,(ix + Actor.facing)
        cpl
        call actor.face
        ld de,REBOUND_SPEED
        call actor.go_forward
        ld a,kind.GATE
        call box.is_next_to
        ret nc
        call level.find_block
        ld b,c
        call puff.clear_cells
        ret nz
        ld hl,effects.crash
        jp effect.play

        ENDMODULE
