; Pods, and the prizes (power-ups and extra lives) that they drop. IX is the pod or the prize.
        MODULE prize

SPARE_POINTS    EQU 500                         ; given instead of a prize if power or lives are at their maximum

HAS_LIFE EQU Actor.counter                      ; not 0 if the pod holds an extra life instead of a power-up

pod:    FOE sprites.pod.fly, foe.FLYING, foe.follow, $C0, 0, 2, 100, open

; in:  iy = the object's record
start:
        ld a,(iy + property.LIFE)
        ld (ix + HAS_LIFE),a
        jp foe.start

; Turns a destroyed pod into its prize. The prize stays in its place in the level, so it scrolls down the screen.
open:
        call foe.blast
        ld hl,power
        ld a,(ix + HAS_LIFE)
        or a
        jp z,actor.set_state
        ld hl,life
        jp actor.set_state

power:
        STATE sprites.power.turn, actor.FOE | PRIZES, .taken
        ret
.taken: ld hl,effects.power
        ld de,ship.power
        ld c,ship.MOST_POWER
        jr take

life:
        STATE sprites.life.turn, actor.FOE | PRIZES, .taken
        ret
.taken: ld hl,effects.cheer
        ld de,ship.lives
        ld c,ship.MOST_LIVES
; Collects a prize.
; in:  hl = the sound effect, de = the address of the number that goes up, c = that number's maximum
take:
        push hl
        ld a,(de)
        cp c
        jr nc,.spare
        inc a
        ld (de),a
        call status.note_ship
        jr .done
.spare: ld a,SPARE_POINTS / 10
        call score.earn
.done:  pop hl
        call effect.play
        jp actor.remove

        ENDMODULE
