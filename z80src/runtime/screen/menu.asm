; Lets the player choose one of some lines with a pointer.
        MODULE menu

POINTER         EQU '>'
GAP             EQU 4                           ; pixels between two lines, and between the pointer and its line

        IFUSED pick
choice:         DB 0                            ; the line that the pointer is on, from 0
count:          DB 0                            ; the lines that there are, or 0 while nothing is being chosen
on_move:        DW 0                            ; 0, or a routine that is called when the pointer has moved

;; Lets the player choose one of the lines that you have already printed. The player moves a pointer beside them. It
;; returns when the first button or ESC is pressed.
;; in:  a = uint8_t first: the line that the pointer starts on, counted from 0
;;      b = uint8_t count: the number of lines
;;      d = uint8_t x: the pointer's x on the screen
;;      e = uint8_t y: the first line's y on the screen
;; out: a unless carry = int8_t: the chosen line, counted from 0
;;      carry: if the player has pressed ESC
;; clobbers: all others
pick:
        cp b
        jr c,.have_choice
        xor a
.have_choice:
        ld (locate.first),de
        ld hl,count
        ld (hl),b
        push af
.clear: push bc
        ld a,b
        dec a
        ld (choice),a
        call erase
        pop bc
        djnz .clear
        pop af
        ld (choice),a
.point: call locate
        ld a,POINTER
        call text.letter
.wait:  call frame.wait
        call input.read
        ld a,(input.pressed)
        ld c,a
        and input.FIRE_1 | input.ESCAPE
        jr nz,.chosen
        ld a,c
        and input.UP | input.DOWN
        jr z,.wait
        push af
        call erase
        pop af
        ld hl,(choice)
        ASSERT count == choice + 1 && input.UP == 1
        rrca
        ld a,l
        jr nc,.down
        add a,h
        sub 2
.down:  inc a
        cp h
        jr c,.move
        sub h
.move:  ld (choice),a
        ld hl,on_move
        call actor.call_if_any
        jr .point
.chosen:
        ld hl,count
        ld (hl),0
        cp input.ESCAPE
        ccf
        ld a,(choice)
        ret

; Gives d, e = the pointer's place.
locate:
.first+1:
        ld de,0
        ld a,(choice)
        ld b,a
        inc b
        jr .count
.line:  call go_down
.count: djnz .line
        ret

erase:
        call locate
        ld a,POINTER
        call text.choose_ascii
        ld a,(text.letter_width)
        ld b,a
        ld a,(text.height)
        ld c,a
        ld a,(text.paper)
        and 15
        jp screen.fill

; Takes E to the next line.
; clobbers: af
go_down:
        ld a,(text.height)
        add a,GAP
        add a,e
        ld e,a
        ret

; Takes D from the pointer's place to that of its line.
; clobbers: af
indent:
        ld a,POINTER
        call text.choose_ascii
        ld a,(text.letter_width)
        add a,GAP
        add a,d
        ld d,a
        ret
        ENDIF

        IFUSED show
items:          DW 0                            ; the text of the last menu

;; Shows a menu, and waits until the player has chosen an item. Each line of the text is one item. The background is
;; `text.paper`, which must be a colour and not text.CLEAR. The items stay on the screen afterwards.
;; in:  hl = const Text *text: texts.NAME, or a zero-terminated UTF-8 string
;;      a = uint8_t first: the item that the pointer starts on, counted from 0
;;      d = uint8_t x: the pointer's x on the screen
;;      e = uint8_t y: the first item's y on the screen
;; out: a unless carry = int8_t: the chosen item, counted from 0
;;      carry: if the player has pressed ESC
;; clobbers: all others
show:
        ld (items),hl
        push af
        push de
        ld b,0
.item:  inc b
        push de
        call indent
.letter:
        call text.read_letter
        jr c,.ended
        push bc
        push hl
        call text.draw_letter
        pop hl
        pop bc
        jr .letter
.ended: pop de
        ld c,a
        call go_down
        inc c
        dec c
        jr nz,.item
        pop de
        pop af
        jp pick
        ENDIF

        ENDMODULE
