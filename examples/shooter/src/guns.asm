; The foes' guns (bullet patterns). A gun is a list of shots, each with a delay before it. IX is the foe.
        MODULE gun

; What a shot's angle is relative to
AIMED   EQU 0                                   ; the direction to the ship
FIXED   EQU 1                                   ; straight down
TURNED  EQU 2                                   ; the last FIXED or TURNED shot; use it for rings and spirals

LOWEST  EQU 120                                 ; a foe below this screen y does not fire, as it is too near to dodge

; Waits 1 to 255 frames, and then fires a shot from `x?` pixels right of the foe's middle.
; `how?` is AIMED, FIXED or TURNED. `angle?` is in 256ths of a turn.
        MACRO GUN_SHOT frames?, kind?, how?, angle?, x?
        DB frames?, how?, angle?, x?
        DW kind?
        ENDM

        MACRO GUN_LOOP gun?
        DB 0
        DW gun?
        ENDM

pearl:  SHOT sprites.pearl.fly, actor.FOE, $1A0, 1, ship.hurt, 0
spark:  SHOT sprites.spark.fly, actor.FOE, $260, 1, ship.hurt, 0

seldom: GUN_SHOT 70, pearl, AIMED, 0, 0
        GUN_SHOT 255, pearl, AIMED, 0, 0
        GUN_LOOP seldom

; This gun is timed to a turret's animation, which takes 90 frames and is fully open after 54.
single: GUN_SHOT 54, pearl, AIMED, 0, 0
.again: GUN_SHOT 90, pearl, AIMED, 0, 0
        GUN_LOOP .again

double: GUN_SHOT 48, spark, AIMED, 0, 0
.again: GUN_SHOT 10, spark, AIMED, 0, 0
        GUN_SHOT 80, spark, AIMED, 0, 0
        GUN_LOOP .again

fan:    GUN_SHOT 80, pearl, AIMED, 0, 0
        GUN_SHOT 2, pearl, AIMED, -16, 0
        GUN_SHOT 2, pearl, AIMED, 16, 0
        GUN_LOOP fan

claws:  GUN_SHOT 40, spark, AIMED, 0, -16
        GUN_SHOT 40, spark, AIMED, 0, 16
        GUN_SHOT 30, pearl, FIXED, -20, 0
        GUN_SHOT 2, pearl, FIXED, 0, 0
        GUN_SHOT 2, pearl, FIXED, 20, 0
        GUN_LOOP claws

sweep:  GUN_SHOT 36, pearl, FIXED, -32, 0
        DUP 4
        GUN_SHOT 9, pearl, TURNED, 16, 0
        EDUP
        GUN_SHOT 36, spark, AIMED, 0, 0
        GUN_SHOT 30, pearl, FIXED, 24, 0
        DUP 3
        GUN_SHOT 9, pearl, TURNED, -16, 0
        EDUP
        GUN_SHOT 30, spark, AIMED, 0, 0
        GUN_LOOP sweep

rain:   GUN_SHOT 20, spark, FIXED, 6, -18
        GUN_SHOT 3, spark, FIXED, -6, 18
        GUN_SHOT 20, spark, FIXED, 18, -18
        GUN_SHOT 3, spark, FIXED, -18, 18
        GUN_SHOT 26, spark, AIMED, 0, 0
        GUN_LOOP rain

ring:   GUN_SHOT 40, spark, AIMED, 0, 0
        GUN_SHOT 30, pearl, TURNED, 11, 0
        DUP 7
        GUN_SHOT 3, pearl, TURNED, 32, 0
        EDUP
        GUN_LOOP ring

spiral: DUP 5
        GUN_SHOT 8, spark, TURNED, 47, 0
        EDUP
        GUN_SHOT 8, spark, AIMED, 0, 0
        GUN_LOOP spiral

; Fires the foe's next shot when its delay is over. Call it once a frame.
update:
        ld l,(ix + foe.GUN)
        ld h,(ix + foe.GUN + 1)
        ld a,h
        or a
        ret z
        inc (ix + foe.WAITED)
        ld a,(hl)
        cp (ix + foe.WAITED)
        ret nz
        ld (ix + foe.WAITED),0
        inc hl
        ld b,(hl)                               ; AIMED, FIXED or TURNED
        inc hl
        ld c,(hl)                               ; the angle
        inc hl
        ld d,(hl)                               ; x
        inc hl
        ld e,(hl)
        inc hl
        ld a,(hl)
        inc hl
        push af
        call .go_on_at
        pop hl
        ld l,e                                  ; hl = the kind of shot
        ld e,4
        ld a,(ix + Actor.y)
        ld iy,camera.y
        sub (iy)
        cp LOWEST
        ret nc
        ld a,b
        cp FIXED
        ld a,c
        ld iy,(ship.self)
        jp c,shot.fire_at
        ld a,angle.DOWN
        jr z,.turn
        ld a,(ix + foe.ANGLE)
.turn:  add a,c
        ld (ix + foe.ANGLE),a
        jp shot.fire
; Stores the foe's next shot. At a GUN_LOOP, that is the shot that the loop points to.
; in:  hl = a GUN_SHOT or a GUN_LOOP
.go_on_at:
        ld a,(hl)
        or a
        jr nz,.shot
        inc hl
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
.shot:  ld (ix + foe.GUN),l
        ld (ix + foe.GUN + 1),h
        ret

        ENDMODULE
