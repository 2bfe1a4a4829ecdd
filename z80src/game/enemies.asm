; The enemies (the crab, the bat and the wisp) and their shots.
; Each enemy rests, decides what to do, and does it. It shows a warning animation before it attacks.
; Speeds are in quarters of a pixel, as for `compass.go`.
        MODULE enemies

REEL_FRAMES     EQU hero.SWING_FRAMES + 2       ; so that a swing hits only once
REEL_SPEED      EQU 7
SHOT_SPEED      EQU 6
SHOT_FRAMES     EQU 120

RESTING         EQU Actor.data                  ; a word: the state that the enemy returns to after a hit

; A crab walks from side to side. It charges when the hero is near, and straight to its left or right.
crab:
.HEALTH         EQU 2
.SIGHT          EQU 72
.PACE_SPEED     EQU 2
.RUSH_SPEED     EQU 6
.set_up:
        ld (ix + Actor.counter),compass.LEFT    ; the direction in which it last walked
        ld a,.HEALTH
        jp set_up
.rests: TIMED_STATE sprites.crab.still, actor.FOE, is_touched, 24, .decides
        ret
.decides:
        STATE 0, actor.FOE, is_touched
        call actor.is_in_view
        ret nc
        ld a,.SIGHT
        call look_for_hero
        jr nc,.pace
        ld c,a
        and compass.ABOUT_TURN - 1              ; this gives 0 if the direction is left or right
        jr nz,.pace
        ld a,c
        ld b,.RUSH_SPEED
        ld hl,.bristles
        jp set_off
.pace:  ld a,(ix + Actor.counter)
        xor compass.ABOUT_TURN
        ld (ix + Actor.counter),a
        ld b,.PACE_SPEED
        ld hl,.paces
        jp set_off
.paces: TIMED_STATE sprites.crab.walk, actor.FOE, is_touched, 64, .rests
        jp body.move
.bristles:
        TIMED_STATE sprites.crab.hurry, actor.FOE, is_touched, 20, .rushes
        ret
.rushes:
        TIMED_STATE 0, actor.FOE, is_touched, 36, .rests
        jp body.move

; A bat hovers until the hero comes near. Then it dives at the place where it saw him.
bat:
.HEALTH         EQU 1
.SIGHT          EQU 72
.SPEED          EQU 5
.set_up:
        ld a,.HEALTH
        jp set_up
.rests: TIMED_STATE sprites.bat.hover, actor.FOE, is_touched, 30, .decides
        ret
.decides:
        STATE 0, actor.FOE, is_touched
        ld a,.SIGHT
        call look_for_hero
        ld hl,.rests
        jp nc,actor.set_state
        ld b,.SPEED
        ld hl,.flutters
        jp set_off
.flutters:
        TIMED_STATE sprites.bat.fly, actor.FOE, is_touched, 18, .swoops
        ret
.swoops:
        TIMED_STATE 0, actor.FOE, is_touched, 48, .rests
        jp body.bounce

; A wisp drifts in random directions. It stops to shoot when the hero is near.
wisp:
.HEALTH         EQU 2
.SIGHT          EQU 80
.SPEED          EQU 2
.set_up:
        ld a,.HEALTH
        jp set_up
.rests: TIMED_STATE sprites.wisp.burn, actor.FOE, is_touched, 20, .wanders
        ret
.wanders:
        STATE 0, actor.FOE, is_touched
        call actor.is_in_view
        ret nc
        call random.next
        ld b,.SPEED
        ld hl,.drifts
        jp set_off
.drifts:
        TIMED_STATE 0, actor.FOE, is_touched, 64, .decides
        jp body.bounce
.decides:
        STATE 0, actor.FOE, is_touched
        ld a,.SIGHT
        call look_for_hero
        ld hl,.rests
        jp nc,actor.set_state
        ld hl,.flares
        jp actor.set_state
.flares:
        TIMED_STATE sprites.wisp.flare, actor.FOE, is_touched, 30, .shoots
        ret
.shoots:
        STATE 0, actor.FOE, is_touched
        ld hl,.rests
        call actor.set_state
        call compass.towards_hero
        jp shoot

; A shot is removed when it hits a wall, the hero or his sword, or after SHOT_FRAMES.
shot:
        TIMED_STATE sprites.shot.fly, actor.FOE, actor.remove, SHOT_FRAMES, 0
        call body.move
        ret z
        jp actor.remove

puff:
        TIMED_STATE sprites.puff.burst, actor.NONE, 0, 0, 0
        ret

; Sets up an enemy that has just spawned.
; in:  ix = the enemy, in its resting state; a = its health
set_up:
        ld (ix + Actor.health),a
        ld a,(ix + Actor.state)
        ld (ix + RESTING),a
        ld a,(ix + Actor.state + 1)
        ld (ix + RESTING + 1),a
        ld a,(ix + Actor.timer)                 ; the first rest is random, so that enemies do not all move together
        call random.below
        inc a
        ld (ix + Actor.timer),a
        ret

; in:  ix = an enemy, a = how far it sees, in pixels
; out: carry if it sees the hero; a = the direction to him
; clobbers: bc, de, hl, iy
look_for_hero:
        push af
        call compass.towards_hero
        ld c,a
        ld a,b
        pop de
        cp d
        ld a,c
        ret

; Starts to move an enemy, and changes its state.
; in:  ix = the enemy, a = a direction, b = a speed, hl = its new state
set_off:
        push hl
        call compass.go
        pop hl
        jp actor.set_state

; in:  ix = the actor that shoots, a = the direction
; clobbers: af, bc, de, hl, iy
shoot:
        push af
        ld hl,shot
        call actor.spawn_from
        pop bc
        ret nc
        ld a,b
        ld b,SHOT_SPEED
        call actor.swap
        call compass.go
        call actor.swap
        ld hl,effects.shot
        jp effect.play

is_touched:
        call sword.is_other
        ret nc
        ld hl,effects.hit
        call effect.play
        dec (ix + Actor.health)
        ld (ix + Actor.blink),REEL_FRAMES
        call hero.get_direction
        ld b,REEL_SPEED
        ld hl,reels
        jr set_off

; The enemy is knocked back after a hit.
reels:
        TIMED_STATE 0, actor.NONE, 0, REEL_FRAMES, recovers
        jp body.move

; After the knock-back, the enemy rests again. If it has no health left, it dies.
recovers:
        STATE 0, actor.NONE, 0
        ld l,(ix + RESTING)
        ld h,(ix + RESTING + 1)
        ld a,(ix + Actor.health)
        or a
        jp nz,actor.set_state
        ld hl,puff
        call actor.spawn_from
        ld hl,effects.defeat
        call effect.play
        jp actor.remove

        ENDMODULE
