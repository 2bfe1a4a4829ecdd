; The foes' guns. A gun is a list of shots and the waits before them. IX is the foe.
        MODULE gun

; How a shot's angle is meant
AIMED   EQU 0                                   ; from the line to the ship
FIXED   EQU 1                                   ; from straight down
TURNED  EQU 2                                   ; from the last TURNED shot, which makes rings and spirals

LOWEST  EQU 120                                 ; a foe further down the screen is too near for a fair shot

; After 1 to 255 frames, fires a kind of shot from `x?` pixels right of the foe's middle.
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

; A turret's animation takes 90 frames, and is wide open after 54.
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

; Fires the foe's next shot when its time has come. Call it once a frame.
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
        ld b,(hl)                               ; how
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
        ld l,e                                  ; the kind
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
