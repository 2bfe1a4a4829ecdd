; The macros and structures that a game may use.

; A rectangle in level pixels, which `box.move` moves.
        STRUCT Box
x       WORD
y       WORD
width   BYTE
height  BYTE
        ENDS

; Calls a routine of the main ROM, as `bios.invoke` does.
        MACRO BIOS_CALL routine?
        ld ix,routine?
        call @bios.invoke
        ENDM

; Writes A to a VDP register. Interrupts must be off, and the BIOS's copy is not kept.
; clobbers: a
        MACRO VDP_OUT register?
        out (@port.VDP_CONTROL),a
        ld a,@vdp.TO_REGISTER | register?
        out (@port.VDP_CONTROL),a
        ENDM

; Points the VDP at a fixed address for writing.
; clobbers: af, hl
        MACRO VRAM_WRITE_AT address?
        ld a,(address?) >> 14
        ld hl,(address?) & $3FFF
        call @vdp.write_at
        ENDM
