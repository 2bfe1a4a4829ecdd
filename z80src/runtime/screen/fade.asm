; Fades the palette. Palettes that are loaded in the dark stay dark until the screen fades in.
        MODULE fade

BLACK   EQU 7

        IFUSED to_black
;; Fades the screen out to black, step by step. It returns when the screen is black.
;; in:  a = uint8_t frames: the length of each step, at least 1
;; clobbers: af, bc, de, hl
to_black:
        ld de,BLACK << 8 | 1
        jp by_steps
        ENDIF

        IFUSED from_black
;; Turns the display on, and fades the screen in from black. It returns when the screen has its full colours.
;; in:  a = uint8_t frames: the length of each step, at least 1
;; clobbers: af, bc, de, hl
from_black:
        push af
        ld a,BLACK
        call set_darkness
        call screen.show
        pop af
        ld de,0 << 8 | $FF
        jp by_steps
        ENDIF

        IFUSED by_steps
; in:  a = frames a step, d = the last darkness, e = the step
by_steps:
        ld (.frames),a
.step:  ld a,(vdp.darkness)
        cp d
        ret z
        add a,e
        push af
.frames+1:
        ld a,0
        call frame.pause
        pop af
        call set_darkness
        jr .step
        ENDIF

        IFUSED set_darkness
;; Darkens the palette to one step of the fade, at once.
;; in:  a = uint8_t darkness: from 0 for the normal colours to fade.BLACK
;; clobbers: af, bc, hl
set_darkness:
        ld (vdp.darkness),a
        jp vdp.send_palette
        ENDIF

        ENDMODULE
