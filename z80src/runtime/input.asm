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

; Gives b = a row of keys.
; in:  l = the other bits of port.KEY_ROW
        MACRO INPUT_ROW row?
        ld a,l
        or row?
        out (port.KEY_ROW),a
        in a,(port.KEY_COLUMNS)
        ld b,a
        ENDM

; Clears a bit of C, a button's, if a key of the row in B is down.
        MACRO INPUT_KEY column?, bit?
        bit column?,b
        jr nz,.up
        res bit?,c
.up:
        ENDM

        IFUSED read
held:   DB 0                                    ; the buttons that were down at the last `read`
pressed: DB 0                                   ; those of them that were up at the one before

;; Reads the keyboard and both joysticks into `input.held` and `input.pressed`. Call it once a frame.
;; out: a = uint8_t: the buttons that are down, as in `input.held`
;; clobbers: f, bc, hl
read:
        ld b,JOYSTICK_1
        call joystick
        ld c,a
        ld b,JOYSTICK_2
        call joystick
        and c
        or ~(UP | DOWN | LEFT | RIGHT | FIRE_1 | FIRE_2) & $FF
        ld c,a
        in a,(port.KEY_ROW)
        and %11110000
        ld l,a
        INPUT_ROW 8
        INPUT_KEY 5, 0                          ; UP
        INPUT_KEY 6, 1                          ; DOWN
        INPUT_KEY 4, 2                          ; LEFT
        INPUT_KEY 7, 3                          ; RIGHT
        INPUT_KEY 0, 4                          ; FIRE_1
        INPUT_ROW 4
        INPUT_KEY 2, 5                          ; FIRE_2
        INPUT_ROW 7
        INPUT_KEY 2, 6                          ; ESCAPE
        ld a,c
        cpl
        ld c,a
        ld hl,held
        xor (hl)
        and c
        ld (pressed),a
        ld (hl),c
        ld a,c
        ret

; in:  b = JOYSTICK_1 or JOYSTICK_2
; out: a = its buttons, 0 for down
joystick:
        ld a,psg.JOYSTICK_OUT
        di                                      ; the music also sets the PSG's address
        out (port.PSG_ADDRESS),a
        in a,(port.PSG_READ)
        and KANA_LAMP
        or b
        out (port.PSG_WRITE),a
        ld a,psg.JOYSTICK_IN
        out (port.PSG_ADDRESS),a
        ei
        in a,(port.PSG_READ)
        ret
        ENDIF

        IFUSED direction
;; Converts the directions in `input.held` to a step of -1, 0 or 1 on each axis. Opposite directions cancel each other.
;; out: d = int8_t input_across: -1 for left, 1 for right, or 0
;;      e = int8_t input_down: -1 for up, 1 for down, or 0
;; clobbers: af, b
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
        ENDIF

        ENDMODULE
