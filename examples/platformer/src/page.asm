; The title screen, the game over screen and the ending. The screen is black before and after each one.
        MODULE page

PAPER   EQU 1                                   ; the background colour of text on the pictures and the status bar
MENU_X  EQU 88
MENU_Y  EQU 187

; Prints a text, centred on a line of the screen.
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
        ld hl,songs.meadow
        call music.play
        ld a,FADE_FRAMES
        call fade.from_black
        ld hl,fonts.gold
        call text.set_font
        xor a
.again: ld hl,.items
        ld de,MENU_X << 8 | MENU_Y
        call menu.show
        jp c,leave
        or a
        jp z,leave
        ld hl,.help
        call dialog.show
        ld a,1
        jr .again
.items: DZ "Play", text.NEW_LINE, "How to play"
.help:  DB "SPACE jumps. Land on a beetle to", text.NEW_LINE, "stun it. M lifts it, and throws it", text.NEW_LINE
        DZ "at a spiker or a gate."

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

; Fades in, waits for SPACE or ESC, and fades out.
; out: carry if ESC was pressed
show:
        ld a,FADE_FRAMES
        call fade.from_black
.wait:  call frame.wait
        call input.read
        ld a,(input.pressed)
        and input.FIRE_1 | input.ESCAPE
        jr z,.wait
        cp input.ESCAPE
        ccf
; Calls `fade_out`, and preserves the carry flag.
leave:
        push af
        call fade_out
        pop af
        ret

; Fades out the picture and the music.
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
