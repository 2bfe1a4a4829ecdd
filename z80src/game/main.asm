; Ember Isle, a small top-down adventure. This file runs the title screen, the levels and the ending.
; The title, the shop and the ending are scenes: code that is loaded only when it is needed. msxkit.toml lists them.

        INCLUDE "progress.asm"                  ; the order of the levels, and the saved game
        INCLUDE "play.asm"                      ; loading a level, and the main loop
        INCLUDE "hero.asm"
        INCLUDE "sword.asm"
        INCLUDE "enemies.asm"
        INCLUDE "boss.asm"
        INCLUDE "compass.asm"                   ; aiming and knock-back
        INCLUDE "things.asm"                    ; gems, keys, doors, hazards and triggers
        INCLUDE "status.asm"                    ; the status bar
        INCLUDE "talk.asm"

FADE_FRAMES     EQU 3                           ; how many frames each step of a fade takes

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

; `msxkit run --level` and the console command `go_to_level` jump here, with hl = levels.NAME.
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

; Loads a full-screen picture, and hides the status bar.
; in:  hl = pictures.NAME
open_picture:
        call screen.load_picture
        jp bar.hide

; Waits for the next frame, and reads the buttons.
; out: a = the buttons that have just been pressed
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
