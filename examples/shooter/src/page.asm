; The title screen, the screen with a stage's name, the game over screen and the ending.
; The screen is black before and after each one.
        MODULE page

NAME_FRAMES     EQU 60
MENU_X          EQU 102
MENU_Y          EQU 179
QUIT            EQU 1                           ; the index of QUIT in the title menu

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
        call bar.hide
        ld hl,pictures.title
        call screen.load_picture
        PAGE_LINE fonts.main, 203, score.best_line
        ld hl,songs.title
        call start
        ld hl,fonts.gold
        call text.set_font
        ld hl,.items
        ld de,MENU_X << 8 | MENU_Y
        xor a
        call menu.show
        jp c,leave
        add a,-QUIT
        jp leave
.items: DZ "START", text.NEW_LINE, "QUIT"

game_over:
        call clear
        PAGE_LINE fonts.gold, 92, .text
        PAGE_LINE fonts.main, 112, score.line
        ld hl,songs.lost
        jp show
.text:  DB "GAME OVER", 0

ending:
        call bar.hide
        ld hl,pictures.ending
        call screen.load_picture
        PAGE_LINE fonts.gold, 183, .news
        PAGE_LINE fonts.main, 198, score.line
        ld hl,songs.ending
        jp show
.news:  DB "THE SUN IS FREE. GOOD MORNING!", 0

; Fades in, waits for SPACE or ESC, and fades out.
; in:  hl = songs.NAME
; out: carry if ESC was pressed
show:
        call start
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

; in:  hl = songs.NAME
start:
        call music.play
        ld a,FADE_FRAMES
        jp fade.from_black

stage_name:
        call clear
        PAGE_LINE fonts.gold, 92, (stage.now.name)
        PAGE_LINE fonts.main, 112, .ready
        ld a,FADE_FRAMES
        call fade.from_black
        ld a,NAME_FRAMES
        call frame.pause
        jr fade_out
.ready: DB "GET READY", 0

; Fades out the picture and the music.
fade_out:
        ld a,1
        call fade.to_silence
        ld a,FADE_FRAMES
        jp fade.to_black

clear:
        call bar.hide
        jp screen.clear

        ENDMODULE
