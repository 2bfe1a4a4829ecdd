; Sixteen directions, counted clockwise from the right.
        MODULE compass

RIGHT           EQU 0
DOWN            EQU 4
LEFT            EQU 8
UP              EQU 12
POINTS          EQU 16
ABOUT_TURN      EQU POINTS / 2

; For a quarter of a pixel, in 256ths
cosines:
        DW 64, 59, 45, 24, 0, -24, -45, -59, -64, -59, -45, -24, 0, 24, 45, 59

; Sets an actor's speed.
; in:  ix = the actor, a = a direction, of which the low 4 bits count; b = quarters of a pixel a frame
; clobbers: af, c, de, hl
go:
        ld c,a
        call .scaled_cosine
        ld (ix + Actor.speed_x),l
        ld (ix + Actor.speed_x + 1),h
        ld a,c
        sub DOWN                                ; which gives the sine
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

; Measures from the middle of the actor at IX to the middle of that at IY, on one axis.
; out: a = the distance, up to 255; h = below 0 if it is backwards
        MACRO COMPASS_MEASURE position?, size?
        ld l,(iy + position?)
        ld h,(iy + position? + 1)
        ld e,(ix + position?)
        ld d,(ix + position? + 1)
        ld a,(iy + size?)
        sub (ix + size?)
        call measure
        ENDM

; As `towards`, and leaves the hero in IY.
towards_hero:
        ld iy,(hero.self)
; in:  ix, iy = two actors
; out: a = the direction from the first to the second, b = the greater of their distances across and down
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

; in:  b = a distance across, c = one down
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
; Gives 0 for a slope of up to 1/4, 1 for up to 3/4, or else 2.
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

; in:  de, hl = two positions, a = by how much the second's size is greater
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
