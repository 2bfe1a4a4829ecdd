; Prints text and numbers at places on the screen.
        MODULE text

; What ends a line of a text, beside the zero at its end
NEW_LINE EQU 10
CHOICE  EQU 11                                  ; a dialog's answer follows
NEW_PAGE EQU 12
NUMBER  EQU 16                                  ; from this code on, each stands for one of `numbers`
CLEAR   EQU $FF                                 ; as `paper`

        IFUSED print
paper:  DB 0                                    ; the colour behind the letters, or CLEAR to leave what is there
; The font in use
line:   DB 0                                    ; on its page
height: DB 0
width:  DB 0
        IF HAS_TABLES
table:  DW 0
        ENDIF
FONT_SIZE EQU $ - line

start:
        ld hl,font_file
        call file.open
        ld a,vram.FONTS >> 14
        ld hl,0
        ld bc,FONT_BYTES
        call file.read_to_vram
        ld hl,first_font
;; Chooses the font for all text from now on.
;; in:  hl = const Font *font: fonts.NAME
;; clobbers: f, bc, de, hl
set_font:
        ld de,line
        ld bc,FONT_SIZE
        ldir
        ret

;; Prints a text on the screen. A line that reaches the screen's right edge wraps, and continues below at the same x
;; that it started at.
;; in:  hl = const Text *text: texts.NAME, or a zero-terminated UTF-8 string
;;      d = uint8_t x
;;      e = uint8_t y
;; out: hl: the address after the terminating zero
;;      d = uint8_t text_next_x: the x where the next letter would go
;;      e = uint8_t text_next_y: the y where the next letter would go
;; clobbers: af, bc
print:
        ld b,d
.line:  ld c,0                                  ; 1 once the line has a letter
.next:  call read_letter
        jr c,.code
.fit:   ld a,d
        sub c
        jr c,.wrap
        ld a,(letter_width)
        dec a
        add a,d
        jr nc,.draw
.wrap:  call .go_down
.draw:  push bc
        push hl
        ld a,(height)
        add a,e
        cp screen.HEIGHT + 1
        call c,draw_letter
        pop hl
        pop bc
        ld c,1
        jr .next
.code:  or a
        ret z
        cp NEW_LINE
        jr c,.unknown
        call .go_down
        jr .line
.unknown:
        call choose_ascii
        jr .fit
.go_down:
        ld d,b
        ld a,(height)
        add a,e
        ret c
        ld e,a
        ret

;; Prints one ASCII character. Any other character is shown as `?`.
;; in:  a = char letter
;;      d = uint8_t x
;;      e = uint8_t y
;; out: d = uint8_t text_next_x: the x where the next letter would go
;; clobbers: af, bc, hl
letter:
        call choose_ascii
; Prints the letter that was chosen or read last.
; in:  d = x, e = y
; out: d = where the next would go
; clobbers: af, bc, hl
draw_letter:
        ld hl,(letter_x)
        ld a,l
        ld (screen.paint.source_x),a
        ld a,(height)
        ld c,a
        ld a,(letter_width)
        ld b,a
        push de
        push bc
        push hl
        ld a,(paper)
        dec a
        cp 15
        inc a
        push de
        call c,screen.fill
        pop de
        pop af
        ld (screen.paint.source_y),a
        pop bc
        ld a,(paper)
        or a
        ld a,vdp.LMMM
        jr z,.copy
        or vdp.UNLESS_0
.copy:  call screen.paint
        pop de
        ld a,(letter_width)
        add a,d
        ld d,a
        ret
        ENDIF

        IFUSED measure
;; Returns the width of a text's first line, in the current font.
;; in:  hl = const Text *text: texts.NAME, or a zero-terminated UTF-8 string
;; out: a = uint8_t: the width in pixels, or 255 if the line is wider than that
;;      hl: the address after the line
;; clobbers: f, b
measure:
        ld b,0
.next:  call read_letter
        ld a,b
        ret c
        ld a,(letter_width)
        add a,b
        ld b,a
        jr nc,.next
        ld b,255
        jr .next
        ENDIF

        IFUSED print_centred
;; Prints a text with each line centred horizontally on the screen.
;; in:  hl = const Text *text: texts.NAME, or a zero-terminated UTF-8 string
;;      e = uint8_t y
;; out: hl: the address after the terminating zero
;;      e = uint8_t: the y just below the last line
;; clobbers: af, bc, d
print_centred:
        push hl
        call measure
        pop hl
        neg
        srl a
        ld d,a
.next:  call read_letter
        jr c,.line_done
        push hl
        call draw_letter
        pop hl
        jr .next
.line_done:
        ld b,a
        ld a,(height)
        add a,e
        ld e,a
        inc b
        djnz print_centred
        ret
        ENDIF

        IFUSED number
padding: DB '0'                                 ; what stands before a number that is too short

;; Prints a number in decimal, with a fixed number of digits. A shorter number gets `text.padding` in front. A longer
;; one shows only its last digits.
;; in:  hl = uint16_t number
;;      b = uint8_t digits: how many digits to print, at least 1
;;      d = uint8_t x
;;      e = uint8_t y
;; out: d = uint8_t text_next_x: the x where the next letter would go
;; clobbers: af, bc, hl
number:
        push bc
        call take_digit
        pop bc
        dec b
        jp z,letter
        push af
        ld a,h
        or l
        jr z,.pad
        call number
.last:  pop af
        jp letter
.pad:   push bc
        ld a,(padding)
        call letter
        pop bc
        djnz .pad
        jr .last
        ENDIF

        ENDMODULE
