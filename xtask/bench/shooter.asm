; A scene for measuring: a ship and its foes fly about on a scrolling screen, and keep their shots in the air.
OWN_SHOTS       EQU 6
THEIR_SHOTS     EQU 20

main:   ld hl,levels.tall
        call level.load
        call level.draw
        call screen.show
.frame: call frame.wait
        call input.read
        call scroll_on
.draw:  call sprite.begin
        call actor.update
        call shot.update
        call sprite.finish
.drawn: xor a
        ld (has_fired),a
        call count_turn
        jr .frame

; What the script calls
        DW actor.spawn, actor.clear, music.play, shot.launch
has_fired: DB 0

bolt:   SHOT sprites.bolt.still, actor.HERO, $400, 1, 0, 0
spark:  SHOT sprites.spark.still, actor.FOE, $180, 1, 0, 0

ship:   STATE sprites.crab.walk, actor.HERO, count_touch
        call drift
        ld a,(turns)
        and 3
        ret nz
        ld a,(bolt + Shot.count)
        cp OWN_SHOTS
        ret nc
        ld hl,bolt
        ld de,0
        ld a,angle.UP
        jp shot.fire

foe:    STATE sprites.bat.fly, actor.FOE, count_touch
        jr attack
boss:   STATE sprites.boss.still, actor.FOE, count_touch
attack: call drift
        ld a,(spark + Shot.count)
        cp THEIR_SHOTS
        ret nc
        ld hl,has_fired
        bit 0,(hl)
        ret nz
        inc (hl)
        ld a,64
        call random.below
        sub 32
        ld hl,spark
        ld de,0
        ld iy,actor.pool
        jp shot.fire_at

; Flies, and turns round at the edges of a band of the screen, which starts `counter` lines down.
drift:  call scroll.carry
        call body.fly
        ld a,(camera.y)
        add a,(ix + Actor.counter)
        sub (ix + Actor.y)
        add a,60
        cp 61
        jr c,.across
        rla
        sbc a,a
        ld (ix + Actor.speed_y + 1),a
.across:
        ld a,(ix + Actor.x)
        sub 8
        cp 192
        ret c
        ld (ix + Actor.speed_x + 1),-1
        add a,24
        ret nc
        ld (ix + Actor.speed_x + 1),0
        ret

target: STATE sprites.bat.fly, actor.HERO, 0
        ret
runner: STATE sprites.runner.run, actor.NONE, 0
        ret
stander: STATE sprites.runner.stand, actor.NONE, 0
        ret

        INCLUDE "common.asm"
