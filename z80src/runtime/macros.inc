; The macros and structures that a game may use.

; A rectangle in level pixels, which `box.move` moves.
        STRUCT Box
x       WORD
y       WORD
width   BYTE
height  BYTE
        ENDS

; A Box with a speed, which `body.move` and `body.fall` move.
        STRUCT Body
x       WORD
y       WORD
width   BYTE
height  BYTE
speed_x WORD                                    ; in 256ths of a pixel a frame, from -$800 to $800
speed_y WORD
x_fraction BYTE
y_fraction BYTE
hits    BYTE                                    ; the box.HIT_* of its last move, or body.CLIMBING
        ENDS

; How a Body jumps with `body.jump_by_button`. The last three fields are the runtime's.
        STRUCT Jump
speed   WORD -$480                              ; down, at the start
brake   WORD $60                                ; more gravity on the way up, while the button is up
late    BYTE 6                                  ; frames after a ledge in which it can still jump
early   BYTE 6                                  ; frames before a landing in which a press counts
button  BYTE
footing BYTE
urge    BYTE
        ENDS

; The VDP's registers that change from frame to frame, as bytes for its control port.
        STRUCT View
page    BYTE vram.SHOW_PAGE_0
        BYTE vdp.TO_REGISTER | vdp.NAME_TABLE
y       BYTE 0
        BYTE vdp.TO_REGISTER | vdp.SCROLL_Y
sprites BYTE vram.SHOW_NO_SPRITES
        BYTE vdp.TO_REGISTER | vdp.SPRITE_TABLE
line    BYTE 0
        BYTE vdp.TO_REGISTER | vdp.INTERRUPT_LINE
mode    BYTE 0
        BYTE vdp.TO_REGISTER | vdp.MODE_4
x       BYTE 0
        BYTE vdp.TO_REGISTER | vdp.SCROLL_X
x_back  BYTE 0
        BYTE vdp.TO_REGISTER | vdp.SCROLL_X_BACK
        ENDS

; Asserts that a condition is true when the Z80 gets here, as in CHECK "a < 10 && byte(ix + Actor.health) > 0". openMSX
; tests it, so it costs no bytes.
        MACRO CHECK condition?
        DISPLAY "CHECK ", /D, $, " ", condition?
        ENDM

; Calls a BIOS routine in the main ROM, like `bios.invoke`.
        MACRO BIOS_CALL routine?
        ld ix,routine?
        call @bios.invoke
        ENDM

; Writes A to a VDP register. Interrupts must be off. The BIOS's copy of the register is not updated.
; clobbers: a
        MACRO VDP_OUT register?
        out (@port.VDP_CONTROL),a
        ld a,@vdp.TO_REGISTER | register?
        out (@port.VDP_CONTROL),a
        ENDM

; Jumps if this level scrolls sideways on an MSX2. It is for the runtime.
; clobbers: af
        MACRO SLIDE_IF_WANTED routine?
        ld a,(@slide.is_wanted)
        or a
        jp nz,routine?
        ENDM

; Jumps to the game's routine at HL. In a game with C, that gets IX and IY as its two arguments too. It is for the runtime.
        MACRO CALL_BACK
        IF @sdcc.IS_USED
        push hl
        push ix
        pop hl
        push iy
        pop de
        ret
        ELSE
        jp (hl)
        ENDIF
        ENDM

; Sets the VRAM address that the next write goes to. The address must be a constant.
; clobbers: af, hl
        MACRO VRAM_WRITE_AT address?
        ld a,(address?) >> 14
        ld hl,(address?) & $3FFF
        call @vdp.write_at
        ENDM

; Turns interrupts on after so long a time that `slide` has lost count of the screen's lines. It is for the runtime.
; clobbers: f
        MACRO SLIDE_LATE_EI
        IF @screen.IS_SMOOTH
        call @slide.on_late
        ENDIF
        ei
        ENDM
