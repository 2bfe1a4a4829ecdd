; The status bar. It remembers what it shows, and draws at most one change a frame.
        MODULE status

TEXT_Y          EQU bar.TOP + 6
HEARTS_X        EQU 8
GEMS_X          EQU 72
KEYS_X          EQU 120
NAME_X          EQU 152
LETTER          EQU fonts.main.WIDTH
NAME_WIDTH      EQU 12 * LETTER
GEM_DIGITS      EQU 3

; The font draws these letters as icons
FULL_HEART      EQU '{'
EMPTY_HEART     EQU '|'
GEM             EQU '}'
KEY             EQU '~'

; The values that the bar shows now
hearts:         DB 0
gems:           DB 0
keys:           DB 0

; Shows the bar at the start of a level. The hearts then fill up one by one.
show:
        call bar.show
        xor a
        ld (hearts),a
        ld de,NAME_X << 8 | TEXT_Y
        ld bc,NAME_WIDTH << 8 | fonts.main.HEIGHT
        call screen.fill
        call progress.get_stage
        ld l,(iy + progress.Stage.name)
        ld h,(iy + progress.Stage.name + 1)
        ld de,NAME_X << 8 | TEXT_Y
        call text.print
        ld d,HEARTS_X
        ld b,hero.MOST_HEARTS
.heart: push bc
        ld a,EMPTY_HEART
        call text.letter
        pop bc
        djnz .heart
        ld d,GEMS_X
        ld a,GEM
        call text.letter
        ld d,KEYS_X
        ld a,KEY
        call text.letter
        call draw_gems
        jr draw_keys

; Jumps to `draw?` if the value on the bar differs from the hero's.
        MACRO IF_CHANGED actual?, shown?, draw?
        ld hl,shown?
        ld a,(actual?)
        cp (hl)
        jr nz,draw?
        ENDM

; Redraws one value that has changed. Call it once a frame.
update:
        IF_CHANGED hero.hearts, hearts, draw_heart
        IF_CHANGED hero.gems, gems, draw_gems
        IF_CHANGED hero.keys, keys, draw_keys
        ret

draw_keys:
        ld a,(hero.keys)
        ld (keys),a
        add a,'0'
        ld de,(KEYS_X + LETTER) << 8 | TEXT_Y
        jp text.letter

draw_gems:
        ld a,(hero.gems)
        ld (gems),a
        ld de,(GEMS_X + LETTER) << 8 | TEXT_Y
        ld l,a
        ld h,0
        ld b,GEM_DIGITS
        jp text.number

; Fills or empties one heart.
; in:  a = how many hearts the hero has, hl = the address of `hearts`
draw_heart:
        cp (hl)
        jr c,.lose
        ld a,(hl)
        inc (hl)
        ld c,FULL_HEART
        jr .draw
.lose:  dec (hl)
        ld a,(hl)
        ld c,EMPTY_HEART
.draw:
        ASSERT LETTER == 8
        add a,a
        add a,a
        add a,a
        add a,HEARTS_X
        ld d,a
        ld e,TEXT_Y
        ld a,c
        jp text.letter

        ENDMODULE
