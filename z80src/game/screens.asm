; The title with its menu, and the ending.
        MODULE screens

NEW_GAME_Y      EQU 186
CONTINUE_Y      EQU 198
MENU_X          EQU 96
POINTER_X       EQU MENU_X - 16
STORY_Y         EQU 176
TALLY_Y         EQU STORY_Y + 2 * dialog.LINE_HEIGHT
TALLY_X         EQU 216

choice:         DB NEW_GAME_Y                   ; the line that the pointer is on
last_choice:    DB NEW_GAME_Y

; Shows the title until the player chooses, and leaves the game to play in `progress`.
; out: carry to quit
title:
        ld hl,pictures.title
        call open
        ld hl,words.new_game
        ld de,MENU_X << 8 | NEW_GAME_Y
        call text.print
        call progress.load
        ld a,NEW_GAME_Y
        jr nc,.offer
        ld hl,words.continue
        ld de,MENU_X << 8 | CONTINUE_Y
        call text.print
        ld a,CONTINUE_Y
.offer: ld (last_choice),a
        call point_at
        ld hl,songs.title
        call music.play
        call fade_in

.menu:  call next_frame
        and input.UP | input.DOWN
        call nz,move_pointer
        ld a,(input.pressed)
        and input.FIRE_1 | input.ESCAPE
        jr z,.menu
        cp input.FIRE_1
        jr z,.start
        call fade_out
        scf
        ret

.start: ld a,(choice)
        cp NEW_GAME_Y
        call z,progress.start_anew
        ld hl,(frame.count)
        call random.seed
        ld hl,effects.start
        call effect.play
        call fade_out
        or a
        ret

; in:  a = input.UP or input.DOWN
move_pointer:
        push af
        ld hl,effects.menu
        call effect.play
        ld a,' '
        call draw_pointer
        pop af
        cp input.UP
        ld a,NEW_GAME_Y
        jr z,point_at
        ld a,(last_choice)
; in:  a = a line's y
point_at:
        ld (choice),a
        ld a,'>'
; in:  a = the letter
draw_pointer:
        ld hl,choice
        ld e,(hl)
        ld d,POINTER_X
        jp text.letter

; Shows the ending until the player presses a button.
ending:
        ld hl,pictures.ending
        call open
        ld hl,songs.ending
        call music.play
        call fade_in
        ld hl,words.story
        ld e,STORY_Y
        call dialog.type
        ld de,TALLY_X << 8 | TALLY_Y
        ld a,status.GEM
        call text.letter
        call status.print_gems
.wait:  call dialog.wait_for_button
        jp fade_out

; in:  hl = pictures.NAME, to fill the whole screen
open:
        call screen.load_picture
        jp bar.hide

        ENDMODULE
