; Shows a line of text on a screen of its own, and then the game's screen as it was.
        MODULE message

COLUMNS EQU 40
ROWS    EQU 27                                  ; with 212 lines
PAPER   EQU 14
INK     EQU 15

; Shows the text until a key is pressed. The BIOS must be in page 0.
; in:  hl = at most 39 characters and a zero
; clobbers: all
show:
        push hl
        call swap_views
        ld hl,registers
        ld b,REGISTER_COUNT
.set:   ld c,(hl)
        inc hl
        ld a,(hl)
        inc hl
        call vdp.set_register_only
        djnz .set
        ld a,PAPER
        ld hl,colours
        ld b,4
        call vdp.send_colours

        VRAM_WRITE_AT vram.MESSAGE_FONT
        ld hl,(bios.CGTABL)
        ld bc,vram.MESSAGE_TEXT - vram.MESSAGE_FONT
        call vdp.write
        ld bc,COLUMNS * ROWS
.clear: ld a,' '
        out (port.VDP_DATA),a
        dec bc
        ld a,b
        or c
        jr nz,.clear
        VRAM_WRITE_AT vram.MESSAGE_TEXT + COLUMNS * 11 + 1
        pop hl
        ld a,(hl)
.letter:
        out (port.VDP_DATA),a
        inc hl
        ld a,(hl)
        or a
        jr nz,.letter

        call bios.KILBUF
        call bios.CHGET

        ld de,registers
        ld b,REGISTER_COUNT
.restore:
        push bc
        ld a,(de)
        ld c,a
        call vdp.copy_of
        ld a,(hl)
        call vdp.set_register_only
        inc de
        inc de
        pop bc
        djnz .restore
        call swap_views
        jp vdp.send_palette

swap_views:
        di
        ld hl,frame.view
        ld de,view
        ld b,View
.byte:  ld a,(de)
        ld c,(hl)
        ld (hl),a
        ld a,c
        ld (de),a
        inc hl
        inc de
        djnz .byte
        jp frame.send_view

registers:
        DB vdp.MODE_0, 0
        DB vdp.MODE_1, vdp.DISPLAY_ON | vdp.VSYNC_INTERRUPT | vdp.TEXT_1
        DB vdp.PATTERN_TABLE, vram.MESSAGE_FONT >> 11
        DB vdp.BORDER, INK << 4 | PAPER
REGISTER_COUNT  EQU ($ - registers) / 2

view    View vram.MESSAGE_TEXT >> 10

colours:
        DW $000, $777

        ENDMODULE
