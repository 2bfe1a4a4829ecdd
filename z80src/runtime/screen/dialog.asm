; Stops the game, and types a text into a box over the screen. The build has broken the text into lines and pages.
        MODULE dialog

RIM_WIDTH       EQU 2
LEFT            EQU X + PADDING
RIGHT           EQU X + WIDTH - PADDING
MARK_WIDTH      EQU 8                           ; of the sign that the box waits for a button

        IFUSED show
y:              DB bar.TOP - HEIGHT - 8
delay:          DB 1                            ; frames for each letter, or 0 to print a page at once
paper:          DB PAPER
rim:            DB RIM
on_letter:      DW 0                            ; 0, or a routine that is called after each letter that is typed
page:           DW 0                            ; the part of the text that is in the box: its start, or 0 while there is none,
typed:          DW 0                            ; and its end
is_waiting:     DB 0                            ; non-zero while a page is whole, and the player's button is wanted
is_over_level:  DB 0
is_hurried:     DB 0
lines_left:     DB 0
choices:        DB 0

;; Shows a text in a dialog box, and waits until the player has read it. The first button finishes a page at once, and a
;; second press turns the page. Do not call it between `sprite.begin` and `sprite.finish`.
;; in:  hl = const Text *text: texts.NAME, or a zero-terminated UTF-8 string
;; out: a unless carry = int8_t: the answer that the player chose, counted from 0
;;      carry: if the player closed the dialog with ESC
;; clobbers: f, bc, de, hl, the shadow registers
show:
        push ix
        push iy
        ld (page),hl
        ld (typed),hl
        ld hl,text.paper
        ld de,old_style
        ld bc,1 + text.FONT_SIZE
        ldir
        ld hl,font
        call text.set_font
        ld a,(paper)
        ld (text.paper),a
        call open
        call read
        push af
        call close
        ld hl,old_style
        ld de,text.paper
        ld bc,1 + text.FONT_SIZE
        ldir
        ld (page),bc
        pop af
        pop iy
        pop ix
        ret
old_style:
        DS 1 + text.FONT_SIZE, 0

; Gives what `show` gives.
read:
        call start_page
.letter:
        ld hl,(typed)
        call text.read_letter
        jr c,.code
        push hl
        ld a,(text.letter_width)
        add a,d
        jr c,.too_wide
        cp RIGHT + 1
        jr c,.type
.too_wide:
        call start_line                         ; only a text from the source gets here
        jr c,.given_up
.type:  call text.draw_letter
        pop hl
        ld (typed),hl
        push de
        call pace
        pop de
        jr .letter
.given_up:
        pop hl
        ret

.code:  or a
        jr z,.end
        push hl
        push af
        call .go_on
        pop bc
        pop hl
        ret c
        ld (typed),hl
        ld a,b
        cp text.NEW_PAGE
        jr nz,.in_page
        ld (page),hl
.in_page:
        cp text.CHOICE
        call z,start_choice
        jr .letter
.go_on: cp text.NEW_PAGE
        jr z,turn_page
        cp text.CHOICE
        jr nz,start_line
        ld hl,(typed)
        ld bc,(page)
        sbc hl,bc
        ret z
        jr start_line

.end:   ld a,(choices)
        or a
        jr z,await_button
        ld b,a
        ld (is_waiting),a
.first_choice+1:
        ld de,0
        xor a
        call menu.pick
        jr stop_waiting

; in, out: d, e = the place of the next letter
; out: a = 0 and carry for ESC
start_line:
        call menu.go_down
        ld d,LEFT
        or a
        ld hl,lines_left
        dec (hl)
        ret nz
turn_page:
        call await_button
        ret c
        ld hl,(typed)
        ld (page),hl
; out: d, e = the place of the first letter; no carry
start_page:
        ld a,(y)
        add a,RIM_WIDTH
        ld e,a
        ld d,X + RIM_WIDTH
        ld bc,(WIDTH - 2 * RIM_WIDTH) << 8 | (HEIGHT - 2 * RIM_WIDTH)
        ld a,(paper)
        call screen.fill
        ld a,(y)
        add a,PADDING
        ld e,a
        ld d,LEFT
        ld a,LINES
        ld (lines_left),a
        xor a
        ld (is_hurried),a
        ld (choices),a
        ret

; out: a = 0; carry for ESC
await_button:
        ld a,(y)
        add a,HEIGHT - PADDING + 1
        ld e,a
        ld d,RIGHT - MARK_WIDTH
        ld bc,MARK_WIDTH << 8 | 1
.mark:  push bc
        push de
        ld a,(rim)
        call screen.fill
        pop de
        pop bc
        inc d
        inc e
        dec b
        djnz .mark
        ld a,1
        ld (is_waiting),a
.wait:  call next_frame
        jr z,.wait
        cp input.ESCAPE
        ccf
        ld a,0
stop_waiting:
        ld hl,is_waiting
        ld (hl),0
        ret

start_choice:
        ld hl,choices
        inc (hl)
        ld a,(hl)
        ld (is_hurried),a
        dec a
        jp nz,menu.indent
        ld (read.first_choice),de
        jp menu.indent

; Waits between two letters.
pace:
        ld a,(is_hurried)
        or a
        ret nz
        ld a,(delay)
        or a
        ret z
        push af
        ld hl,on_letter
        call actor.call_if_any
        pop de
.frame: call next_frame
        ld (is_hurried),a
        ret nz
        dec d
        jr nz,.frame
        ret

; out: a = input.FIRE_1 and input.ESCAPE, if they have just been pressed; z if neither
; clobbers: bc, hl
next_frame:
        call frame.wait
        call input.read
        ld a,(input.pressed)
        and input.FIRE_1 | input.ESCAPE
        ret
        ENDIF

        ENDMODULE
