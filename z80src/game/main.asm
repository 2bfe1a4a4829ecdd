; Ember Isle, a small adventure seen from above. This file leads from screen to screen.
; The title, the shop and the ending are scenes, which msxkit.toml names.

        INCLUDE "progress.asm"                  ; the levels, and what is saved
        INCLUDE "play.asm"                      ; a level's start and its frames
        INCLUDE "hero.asm"
        INCLUDE "sword.asm"
        INCLUDE "enemies.asm"
        INCLUDE "boss.asm"
        INCLUDE "compass.asm"                   ; aiming and knock-back
        INCLUDE "things.asm"                    ; gems, keys, doors, hazards and triggers
        INCLUDE "status.asm"                    ; the bar
        INCLUDE "talk.asm"

FADE_FRAMES     EQU 3                           ; for each of a fade's steps

main:
        ld hl,scenes.title
        call scene.call
        ret c
.level: call play.run
        cp play.DIED
        jr z,.level
        cp play.GAVE_UP
        jr z,main
        call progress.advance
        jr c,.level
        ld hl,scenes.ending
        call scene.call
        jr main

; `msxkit run --level` and the console's `go_to_level` come here, with hl = levels.NAME.
go_to_level:
        call progress.start_at
        jr c,main.level
        jr main

; Fades out the picture and the music.
fade_out:
        ld a,1
        call fade.to_silence
        ld a,FADE_FRAMES
        jp fade.to_black

fade_in:
        ld a,FADE_FRAMES
        jp fade.from_black

; in:  hl = pictures.NAME, to fill the whole screen
open_picture:
        call screen.load_picture
        jp bar.hide

; Waits for the next frame, and reads the buttons.
; out: a = those that have just been pressed
next_frame:
        call frame.wait
        call input.read
        ld a,(input.pressed)
        ret

; in:  hl = a table of words, a = an index
; out: hl = that word
; clobbers: af, de
look_up:
        ld e,a
        ld d,0
        add hl,de
        add hl,de
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        ret
