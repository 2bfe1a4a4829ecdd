; Reads the keyboard and both joysticks as one controller.
        MODULE input

; The first six are the joystick's own bits.
UP      EQU %00000001
DOWN    EQU %00000010
LEFT    EQU %00000100
RIGHT   EQU %00001000
FIRE_1  EQU %00010000                           ; also SPACE
FIRE_2  EQU %00100000                           ; also M
ESCAPE  EQU %01000000

JOYSTICK_1      EQU %00001111                   ; for psg.JOYSTICK_OUT: the trigger pins high, so that they can be read
JOYSTICK_2      EQU %01001111
KANA_LAMP       EQU %10000000

held:   DB 0                                    ; the buttons that were down at the last `read`

; out: a = `held`
; clobbers: f, bc, hl
read:
        di                                      ; the music also sets the PSG's address
        ld b,JOYSTICK_1
        call joystick
        ld c,a
        ld b,JOYSTICK_2
        call joystick
        and c
        cpl
        and UP | DOWN | LEFT | RIGHT | FIRE_1 | FIRE_2
        ld c,a
        ld hl,keys
.row:   in a,(port.KEY_ROW)
        and %11110000
        or (hl)
        out (port.KEY_ROW),a
        inc hl
        in a,(port.KEY_COLUMNS)
        and (hl)
        inc hl
        jr nz,.up
        ld a,c
        or (hl)
        ld c,a
.up:    bit 6,(hl)
        inc hl
        jr z,.row
        ei
        ld a,c
        ld (held),a
        ret

; A key's row, its bit there, and its button.
keys:   DB 8, %00100000, UP
        DB 8, %01000000, DOWN
        DB 8, %00010000, LEFT
        DB 8, %10000000, RIGHT
        DB 8, %00000001, FIRE_1
        DB 4, %00000100, FIRE_2
        DB 7, %00000100, ESCAPE
        ASSERT ESCAPE == 1 << 6                 ; `read` stops at it

; in:  b = JOYSTICK_1 or JOYSTICK_2
; out: a = its buttons, 0 for down
joystick:
        ld a,psg.JOYSTICK_OUT
        out (port.PSG_ADDRESS),a
        in a,(port.PSG_READ)
        and KANA_LAMP
        or b
        out (port.PSG_WRITE),a
        ld a,psg.JOYSTICK_IN
        out (port.PSG_ADDRESS),a
        in a,(port.PSG_READ)
        ret

; Turns `held` into a step. Opposite directions cancel.
; out: d = across, e = down: -1, 0 or 1
; clobbers: af, b
direction:
        ld a,(held)
        ld b,a
        call .axis
        ld e,d
.axis:  srl b
        sbc a,a
        srl b
        adc a,0
        ld d,a
        ret

        ENDMODULE
