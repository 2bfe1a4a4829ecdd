; The screens between games: the title, game over and the ending. Each starts and ends in the dark.
        MODULE page

PAPER   EQU 1                                   ; the colour of the pictures' and the bar's flat areas

; Prints a text in the middle of a line of the screen.
        MACRO PAGE_LINE font?, y?, text?
        ld hl,font?
        call text.set_font
        ld hl,text?
        ld e,y?
        call text.print_centred
        ENDM

; out: carry if the player wants to quit
title:
        ld hl,pictures.title
        call open_picture
        PAGE_LINE fonts.gold, 188, .start
        PAGE_LINE fonts.main, 200, .keys
        ld hl,songs.meadow
        call music.play
        jp show
.start: DB "PRESS SPACE", 0
.keys:  DB "SPACE jump    M lift, throw    ESC quit", 0

game_over:
        call bar.hide
        call screen.clear
        ld a,text.CLEAR
        ld (text.paper),a
        PAGE_LINE fonts.gold, 108, .text
        call sprite.begin
        ld hl,sprites.robot.frame18
        ld de,(screen.WIDTH - sprites.robot.BOX_WIDTH) / 2
        ld bc,72
        call sprite.draw_on_screen
        call sprite.finish
        jp show
.text:  DB "GAME OVER", 0

ending:
        ld hl,pictures.ending
        call open_picture
        PAGE_LINE fonts.gold, 177, .news
        PAGE_LINE fonts.main, 199, .thanks
        ld hl,.found
        ld de,((screen.WIDTH - .SCORE_LETTERS * fonts.main.WIDTH) / 2) << 8 | 188
        call text.print
        ld a,(total_cogs)
        ld c,ALL_COGS
        call status.print_share
        ld hl,songs.fanfare
        call music.play
        jp show
.news:  DB "THE CLOCK TICKS AGAIN!", 0
.found: DB "Cogs found: ", 0
.SCORE_LETTERS EQU $ - .found - 1 + status.SHARE_LETTERS
.thanks: DB "Thank you for playing", 0

; Shows what has been drawn until SPACE or ESC is pressed.
; out: carry for ESC
show:
        ld a,FADE_FRAMES
        call fade.from_black
.wait:  call frame.wait
        call input.read
        ld a,(input.pressed)
        and input.FIRE_1 | input.ESCAPE
        jr z,.wait
        push af
        call fade_out
        pop af
        cp input.ESCAPE
        ccf
        ret

; Fades the picture and the music away.
fade_out:
        ld a,1
        call fade.to_silence
        ld a,FADE_FRAMES
        jp fade.to_black

; in:  hl = pictures.NAME
open_picture:
        push hl
        call bar.hide
        pop hl
        ld a,PAPER
        ld (text.paper),a
        jp screen.load_picture

        ENDMODULE
