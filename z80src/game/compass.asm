; Directions for moving and aiming. There are 16, numbered clockwise from 0, which is right.
        MODULE compass

RIGHT           EQU 0
DOWN            EQU 4
LEFT            EQU 8
UP              EQU 12
POINTS          EQU 16
ABOUT_TURN      EQU POINTS / 2

; The cosine of each direction, times 64. That is the x speed for a quarter of a pixel a frame.
cosines:
        DW 64, 59, 45, 24, 0, -24, -45, -59, -64, -59, -45, -24, 0, 24, 45, 59

; Sets an actor's speed.
; in:  ix = the actor, a = a direction (only its low 4 bits are used), b = the speed in quarters of a pixel a frame
; clobbers: af, c, de, hl
go:
        ld c,a
        call .scaled_cosine
        ld (ix + Actor.speed_x),l
        ld (ix + Actor.speed_x + 1),h
        ld a,c
        sub DOWN                                ; the sine is the cosine of a quarter turn less
        call .scaled_cosine
        ld (ix + Actor.speed_y),l
        ld (ix + Actor.speed_y + 1),h
        ret
.scaled_cosine:
        and POINTS - 1
        ld hl,cosines
        call look_up
        ex de,hl
        ld hl,0
        ld a,b
.add:   add hl,de
        dec a
        jr nz,.add
        ret

; Measures the distance from the middle of the actor at IX to the middle of the actor at IY, on one axis.
; out: a = the distance, up to 255; h is negative if IY is left of or above IX
        MACRO COMPASS_MEASURE position?, size?
        ld l,(iy + position?)
        ld h,(iy + position? + 1)
        ld e,(ix + position?)
        ld d,(ix + position? + 1)
        ld a,(iy + size?)
        sub (ix + size?)
        call measure
        ENDM

; Calls `towards` with the hero as the second actor. IY is the hero afterwards.
towards_hero:
        ld iy,(hero.self)
; Finds the direction and the distance from one actor to another.
; in:  ix, iy = two actors
; out: a = the direction from the first to the second, b = the greater of the x and y distances
; clobbers: f, c, de, hl
towards:
        COMPASS_MEASURE Actor.y, Actor.height
        ld l,a
        push hl
        COMPASS_MEASURE Actor.x, Actor.width
        pop de
        ld b,a
        ld c,e
        call quarter
        bit 7,h
        jr z,.is_right
        neg
        add a,LEFT
.is_right:
        bit 7,d
        ret z
        neg
        and POINTS - 1
        ret

; Finds the direction within one quarter of the circle.
; in:  b = the x distance, c = the y distance
; out: a = the direction, from RIGHT to DOWN; b = the greater distance
quarter:
        ld a,b
        cp c
        jr nc,.slope
        ld b,c
        ld c,a
        call .slope
        neg
        add a,DOWN
        ret
; Returns 0 if c / b is up to 1/4, 1 if it is up to 3/4, or else 2.
.slope: ld e,b
        srl e
        srl e
        ld a,e
        cp c
        ld a,0
        ret nc
        ld a,b
        sub e
        cp c
        ld a,1
        adc a,0
        ret

; The shared part of COMPASS_MEASURE.
; in:  de, hl = the two actors' positions, a = the second one's size minus the first one's
measure:
        sra a
        ld c,a
        rla
        sbc a,a
        ld b,a
        add hl,bc
        or a
        sbc hl,de
        ld a,h
        or a
        ld a,l
        ret z
        ld a,h
        inc a
        ld a,l
        cpl
        ret z
        ld a,255
        ret

        ENDMODULE
