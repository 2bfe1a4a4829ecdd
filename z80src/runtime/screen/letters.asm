; Reads a text letter by letter, and finds each in the font.
;
; A font of ASCII alone with one width is a grid. In a game that HAS_TABLES, each font has a table with the place and
; the width of its letters: those of ASCII, and then one for each of `keys`. tools/project/pack/fonts.rs makes both.
        MODULE text

ASCII_LETTERS   EQU 96
MARK_LEAD       EQU $CC                         ; the first byte of an accent that follows its letter
KANA_LEAD       EQU $82E3                       ; the first two of a voicing mark, whose third is from VOICING on
VOICING         EQU $99
MARKED_KEYS     EQU $D8                         ; with these 32 high bytes, no letter has a code of its own

        IFUSED print
letter_x:       DB 0                            ; on the fonts' page
letter_y:       DB 0
letter_width:   DB 0

; Chooses a text's next letter for `draw_letter`.
; in:  hl = a place in a text
; out: hl = after the letter; carry if the line ends here, and then a = the code that ends it
; clobbers: a
read_letter:
        IF NUMBERS
        ld a,(hl)
        sub NUMBER
        cp NUMBERS
        jp c,read_digit
        ENDIF
        ld a,(hl)
        inc hl
        cp NEW_PAGE + 1
        ret c
        IF KEYS
        push bc
        call read_key
        ld a,c
        and %10000000
        or b
        ld a,c
        jr nz,choose_by_key
        pop bc
        ENDIF
; in:  a = a letter of ASCII, or any other byte for `?`
; out: no carry
; clobbers: a
choose_ascii:
        push bc
        push hl
        sub ' '
        cp ASCII_LETTERS
        jr c,.known
        ld a,'?' - ' '
.known: ld l,a
        ld h,0
        IF HAS_TABLES
; in:  hl = the letter's number; HL and BC on the stack
choose_entry:
        ld b,h
        ld c,l
        add hl,hl
        add hl,bc
        ld bc,(table)
        add hl,bc
        push de
        ld de,letter_x
        ld bc,3
        ldir
        pop de
        ELSE
choose_in_grid:
        ld bc,(height)
        add hl,hl
        add hl,hl
        add hl,hl
        ld a,8
        cp b
        jr nc,.have_place                       ; wider letters are 16 pixels apart on the page
        add hl,hl
.have_place:
        ld a,(line)
        sub c
.row:   add a,c
        dec h
        jp p,.row
        ld h,a
        ld (letter_x),hl
        ld a,b
        ld (letter_width),a
        ENDIF
        pop hl
        pop bc
        or a
        ret

        IF KEYS
; A binary search.
; in:  bc = a key; BC on the stack
choose_by_key:
        push hl
        push de
        ld hl,keys
        ld de,KEYS
.halve: ld a,d
        or e
        jr z,.unknown
        srl d
        rr e
        push af
        push hl
        add hl,de
        add hl,de
        inc hl
        ld a,b
        cp (hl)
        dec hl
        jr nz,.differs
        ld a,c
        cp (hl)
        jr z,.found
.differs:
        jr c,.before
        inc hl
        inc hl
        pop af
        pop af
        jr c,.halve
        dec de
        jr .halve
.before:
        pop hl
        pop af
        jr .halve
.found: pop af
        pop af
        ld de,2 * ASCII_LETTERS - keys
        add hl,de
        srl h
        rr l
        pop de
        jr choose_entry
.unknown:
        pop de
        ld hl,'?' - ' '
        jr choose_entry

; A key is a letter's code. Each accent that follows the letter changes its high byte.
; in:  a = a letter's first byte, hl = after it
; out: bc = its key, hl = after the letter
; clobbers: af
read_key:
        IF HAS_MARKS
        call read_code
.mark:  ld a,(hl)
        cp MARK_LEAD
        jr z,.add
        cp low KANA_LEAD
        ret nz
        push hl
        inc hl
        ld a,(hl)
        inc hl
        cp high KANA_LEAD
        ld a,(hl)
        pop hl
        ret nz
        sub VOICING
        cp 2
        ret nc
        inc hl
.add:   inc hl
        ld a,(hl)
        or a
        ret z
        inc hl
        add a,b
        and 31
        add a,MARKED_KEYS
        ld b,a
        jr .mark
read_code:
        ENDIF
        ld b,0
        ld c,a
        or a
        ret p
        and %00011111
        bit 5,c
        jr z,.have_lead
        and %00001111
.have_lead:
        ld c,a
.byte:  ld a,(hl)
        xor %10000000
        cp %01000000
        ret nc
        inc hl
        push hl
        ld h,b
        ld l,c
        DUP 6
        add hl,hl
        EDUP
        or l
        ld b,h
        ld c,a
        pop hl
        jr .byte
        ENDIF

        IF NUMBERS
digits_read:    DB 0                            ; of the number that `read_letter` has come to

; HL stays on a number's code until its last digit has been read.
; in:  a = which number
read_digit:
        push bc
        push hl
        add a,a
        ld c,a
        ld b,0
        ld hl,numbers
        add hl,bc
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        ld c,b
.split: call take_digit
        push af
        inc c
        ld a,h
        or l
        jr nz,.split
        ld hl,digits_read
        inc (hl)
        ld b,(hl)
        ld a,b
        cp c
        jr nz,.find
        ld (hl),0
.find:  pop af
        dec c
        djnz .find
        ld b,c
        inc b
        jr .count
.drop:  pop hl
.count: djnz .drop
        pop hl
        inc c
        dec c
        jr nz,.chosen
        inc hl
.chosen:
        pop bc
        jp choose_ascii
        ENDIF
        ENDIF

        IFUSED take_digit
; in:  hl = a number
; out: a = its last digit in ASCII, hl = a tenth of it
; clobbers: f, b
take_digit:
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
        add a,'0'
        ret
        ENDIF

        ENDMODULE
