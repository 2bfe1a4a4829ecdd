; Turns angles into speeds, and places into angles. A whole turn is 256, clockwise from the right.
        MODULE angle

RIGHT   EQU 0
DOWN    EQU 64
LEFT    EQU 128
UP      EQU 192

        IFUSED set_speed
;; Sets a body's horizontal and vertical speeds so that it moves in the direction of an angle.
;; in:  ix = Body *body
;;      de = int16_t speed: in 256ths of a pixel a frame, up to $7F8
;;      a = uint8_t angle: 0 is right and 64 is down; a whole turn is 256
;; clobbers: af, bc, de, hl
set_speed:
        DUP 3
        srl d
        rr e
        EDUP
        call speeds
        ld (ix + Body.speed_x),l
        ld (ix + Body.speed_x + 1),h
        ld (ix + Body.speed_y),c
        ld (ix + Body.speed_y + 1),b
        ret
        ENDIF

        IFUSED speeds
; in:  a = an angle, e = a speed in 32nds of a pixel
; out: hl, bc = the speeds across and down, in 256ths
; clobbers: af, d
speeds:
        ld d,0
        push af
        call .times_sine
        pop af
        push hl
        add a,DOWN
        call .times_sine
        pop bc
        ret
.times_sine:
        ld b,a
        and LEFT - 1
        ld h,d
        ld l,d
        ret z
        cp DOWN
        ld h,e
        jr z,.scale
        jr c,.look_up
        cpl
        sub LEFT - 1
.look_up:
        add a,low sines
        ld l,a
        adc a,high sines
        sub l
        ld h,a
        ld h,(hl)
        ld l,d
        DUP 8
        add hl,hl
        jr nc,1F
        add hl,de
1:
        EDUP
.scale: xor a
        DUP 3
        add hl,hl
        rla
        EDUP
        ld l,h
        ld h,a
        bit 7,b
        ret z
        jp negate

; In 256ths, for a quarter turn.
sines:
        DB 0, 6, 13, 19, 25, 31, 38, 44, 50, 56, 62, 68, 74, 80, 86, 92
        DB 98, 104, 109, 115, 121, 126, 132, 137, 142, 147, 152, 157, 162, 167, 172, 177
        DB 181, 185, 190, 194, 198, 202, 206, 209, 213, 216, 220, 223, 226, 229, 231, 234
        DB 237, 239, 241, 243, 245, 247, 248, 250, 251, 252, 253, 254, 255, 255, 255, 255
        ENDIF

        IFUSED negate
; Turns HL round.
; clobbers: af
negate:
        xor a
        sub l
        ld l,a
        sbc a,a
        sub h
        ld h,a
        ret
        ENDIF

; Gives hl = twice the distance from the middle of the box at IX to that of the box at IY.
        MACRO ANGLE_DISTANCE position?, size?
        ld l,(iy + position?)
        ld h,(iy + position? + 1)
        ld e,(ix + position?)
        ld d,(ix + position? + 1)
        or a
        sbc hl,de
        add hl,hl
        ld a,(iy + size?)
        sub (ix + size?)
        ld e,a
        sbc a,a
        ld d,a
        add hl,de
        ENDM

        IFUSED to
;; Returns the angle from the centre of one box to the centre of another. Use it to aim.
;; in:  ix = const Box *from
;;      iy = const Box *to
;; out: a = uint8_t: the angle, where 0 is right, 64 is down and a whole turn is 256
;; clobbers: f, bc, de, hl
to:
        ANGLE_DISTANCE Box.y, Box.height
        ld b,h
        bit 7,h
        call nz,negate
        push hl
        ANGLE_DISTANCE Box.x, Box.width
        ld c,h
        bit 7,h
        call nz,negate
        pop de
.shrink:
        ld a,l
        or e
        and $80
        or h
        or d
        jr z,.small
        srl h
        rr l
        srl d
        rr e
        jr .shrink
.small: ld a,e
        cp l
        jr c,.flat
        ld a,l
        ld l,e
        call .slope
        cpl
        add a,DOWN + 1
        jr .mirror
.flat:  call .slope
.mirror:
        bit 7,c
        jr z,.right
        cpl
        sub LEFT - 1
.right: bit 7,b
        ret z
        neg
        ret
; Gives a = the angle whose tangent is A / L, which is at most 1.
.slope: ld de,6 << 8
.bit:   sla e
        add a,a
        cp l
        jr c,.less
        sub l
        inc e
.less:  dec d
        jr nz,.bit
        inc e
        srl e
        ld hl,angles
        add hl,de
        ld a,(hl)
        ret

; By their tangents, in 32nds.
angles:
        DB 0, 1, 3, 4, 5, 6, 8, 9, 10, 11, 12, 13, 15, 16, 17, 18
        DB 19, 20, 21, 22, 23, 24, 25, 25, 26, 27, 28, 29, 29, 30, 31, 31
        DB 32
        ENDIF

        ENDMODULE
