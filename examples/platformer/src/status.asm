; The status bar: lives, cogs and the stage's name.
        MODULE status

TEXT_Y  EQU bar.TOP + 7
LIVES_X EQU 30
COGS_X  EQU 73
NAME_X  EQU 128
NAME_WIDTH EQU 19 * fonts.main.WIDTH
SHARE_LETTERS EQU 5                             ; the length of a text such as 03/11

shown_lives: DB 0
shown_cogs: DB 0
new_tens: DB 0                                  ; the tens digit of the cog count while it waits to be printed, or 0

; Shows the bar, and fills in all its fields.
show:
        call bar.show
        ld a,page.PAPER
        ld (text.paper),a
        ld de,NAME_X << 8 | TEXT_Y
        ld bc,NAME_WIDTH << 8 | fonts.main.HEIGHT
        call screen.fill
        ld hl,fonts.gold
        call text.set_font
        ld hl,(stage.now.name)
        ld de,NAME_X << 8 | TEXT_Y
        call text.print
        ld hl,fonts.main
        call text.set_font
        ld a,(stage.now.cogs)
        ld c,a
        ld a,(stage.cogs)
        ld (shown_cogs),a
        ld hl,new_tens
        ld (hl),0
        ld de,COGS_X << 8 | TEXT_Y
        call print_share
        jr print_lives

; out: nz if a digit on the bar is out of date
is_behind:
        ld a,(new_tens)
        or a
        ret nz
        ld a,(stage.cogs)
        ld hl,shown_cogs
        cp (hl)
        ret nz
        ld a,(lives)
        ld hl,shown_lives
        cp (hl)
        ret

; Prints one digit that is out of date. Printing is slow, so it does only one in each call.
update:
        ld hl,new_tens
        ld a,(hl)
        ld (hl),0
        or a
        ld de,COGS_X << 8 | TEXT_Y
        jp nz,text.letter
        ld a,(stage.cogs)
        ld hl,shown_cogs
        cp (hl)
        jr nz,count_cog
print_lives:
        ld a,(lives)
        ld (shown_lives),a
        ld de,LIVES_X << 8 | TEXT_Y
        ld b,1
        jr print_byte

; Adds 1 to the cog count on the bar, and prints its last digit. A new tens digit waits for the next `update`.
; in:  hl = shown_cogs
count_cog:
        inc (hl)
        ld a,(hl)
        ld b,'0' - 1
.tens:  inc b
        sub 10
        jr nc,.tens
        add a,10 + '0'
        cp '0'
        jr nz,.units
        ld hl,new_tens
        ld (hl),b
.units: ld de,(COGS_X + fonts.main.WIDTH) << 8 | TEXT_Y
        jp text.letter

; Prints a count and a total, such as 03/11.
; in:  a = the count, c = the total, d = x, e = y
print_share:
        push bc
        call print_two_digits
        ld a,'/'
        call text.letter
        pop bc
        ld a,c
print_two_digits:
        ld b,2
; in:  a = a number, b = how many digits, d = x, e = y
print_byte:
        ld l,a
        ld h,0
        jp text.number

        ENDMODULE
