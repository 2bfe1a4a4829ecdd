; The status bar: the score, the ship's power and its lives.
        MODULE status

TEXT_Y  EQU bar.TOP + 7
LAMP_OFF EQU '['                                ; the font draws these two letters as the power meter's lamps
LAMP_ON EQU ']'

; One letter on the bar. `shown` is the letter that is on the screen now.
        STRUCT Letter
x       BYTE
shown   BYTE
wanted  WORD                                    ; the address of the letter that it should show
        ENDS

        MACRO STATUS_LETTERS x?, text?, count?
        DUP count?, NUMBER
        Letter x? + NUMBER * fonts.main.WIDTH, 0, text? + NUMBER
        EDUP
        ENDM

letters:
        STATUS_LETTERS 56, score.digits, score.DIGITS
        STATUS_LETTERS 170, lamps, ship.MOST_POWER
        STATUS_LETTERS 238, lives, 1
.COUNT  EQU ($ - letters) / Letter

turn:   DW letters                              ; the letter that `update` checked last
lamps:  DS ship.MOST_POWER, LAMP_OFF
lives:  DB '0'

; Shows the bar, with all its letters up to date.
show:
        call bar.show
        ld hl,fonts.main
        call text.set_font
        ld b,letters.COUNT
.letter: push bc
        call update
        pop bc
        djnz .letter
        ret

; Converts the ship's lives and power to letters for the bar. Call it when they have changed.
; clobbers: af, b, hl
note_ship:
        ld a,(ship.lives)
        add a,'0'
        ld (lives),a
        ld hl,lamps + ship.MOST_POWER - 1
        ld b,ship.MOST_POWER
        ld a,(ship.power)
.lamp:  ld (hl),LAMP_OFF
        cp b
        jr c,.next
        ld (hl),LAMP_ON
.next:  dec hl
        djnz .lamp
        ret

; Checks the next letter, and prints it if it has changed. Printing is slow, so it checks only one in each frame.
update:
        ld ix,(turn)
        ld a,ixl
        cp low letters
        jr nz,.step
        ld ix,letters + letters.COUNT * Letter
.step:  ld de,-Letter
        add ix,de
        ld (turn),ix
        ld l,(ix + Letter.wanted)
        ld h,(ix + Letter.wanted + 1)
        ld a,(hl)
        cp (ix + Letter.shown)
        ret z
        ld (ix + Letter.shown),a
        ld d,(ix + Letter.x)
        ld e,TEXT_Y
        jp text.letter

        ENDMODULE
