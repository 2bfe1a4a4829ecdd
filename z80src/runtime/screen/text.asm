; Prints text and numbers at places on the screen.
        MODULE text

NEW_LINE EQU 10
CLEAR   EQU $FF                                 ; as `paper`

        IFUSED print
paper:  DB 0                                    ; the colour behind the letters, or CLEAR to leave what is there
; The font in use
line:   DB 0                                    ; on its page
height: DB 0
width:  DB 0

start:
        ld hl,font_file
        call file.open
        ld a,vram.FONTS >> 14
        ld hl,0
        ld bc,FONT_BYTES
        call file.read_to_vram
        ld hl,first_font
; Chooses the font for all text from now on.
; in:  hl = fonts.NAME
; clobbers: f, bc, de, hl
set_font:
        ld de,line
        ld bc,3
        ldir
        ret

; Prints a text, which must end within the screen.
; in:  hl = ASCII and a zero, d = x, e = y
; out: hl = after the zero; d, e = where more would go
; clobbers: af, bc
print:
        ld b,d
.next:  ld a,(hl)
        inc hl
        or a
        ret z
        cp NEW_LINE
        jr z,.new_line
        push bc
        push hl
        call letter
        pop hl
        pop bc
        jr .next
.new_line:
        ld d,b
        ld a,(height)
        add a,e
        ld e,a
        jr .next

; Prints one letter. Those outside ASCII show as `?`.
; in:  a = the letter, d = x, e = y
; out: d = where the next would go
; clobbers: af, bc, hl
letter:
        sub ' '
        cp 96
        jr c,.known
        ld a,'?' - ' '
.known: ld bc,(height)
        ld l,a
        ld h,0
        add hl,hl
        add hl,hl
        add hl,hl
        ld a,8
        cp b
        jr nc,.have_place                       ; wider letters are 16 pixels apart on the page
        add hl,hl
.have_place:
        ld a,l
        ld (screen.paint.source_x),a
        ld a,(line)
        sub c
.row:   add a,c
        dec h
        jp p,.row
        push de
        push bc
        push af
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
        ld a,(width)
        add a,d
        ld d,a
        ret
        ENDIF

        IFUSED print_centred
; Prints each line of a text in the middle of the screen.
; in:  hl = ASCII and a zero, e = y
; out: hl = after the zero, e = the y below it
; clobbers: af, bc, d
print_centred:
        push hl
        ld bc,(height)
        ld d,0
.measure:
        ld a,(hl)
        inc hl
        cp NEW_LINE + 1
        jr c,.measured
        ld a,d
        sub b
        ld d,a
        jr .measure
.measured:
        srl d
        pop hl
.next:  ld a,(hl)
        inc hl
        cp NEW_LINE + 1
        jr c,.line_done
        push hl
        call letter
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

; Prints a number's last digits.
; in:  hl = 0 to 65535, b = how many digits, at least 1; d = x, e = y
; out: d = where more would go
; clobbers: af, bc, hl
number:
        push bc
        xor a
        ld b,16
.divide:
        add hl,hl
        rla
        cp 10
        jr c,.bit_done
        sub 10
        inc l
.bit_done:
        djnz .divide
        pop bc
        add a,'0'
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
