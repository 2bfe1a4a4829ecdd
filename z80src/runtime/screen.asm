; SCREEN 5: the display, full-screen pictures and the VDP's commands.
        MODULE screen

WIDTH   EQU 256
HEIGHT  EQU 212

; Sets SCREEN 5 with 16x16 sprites, cleared and hidden.
; clobbers: af, bc, de, hl
start:
        ld de,registers
.next:  ld a,(de)
        inc de
        ld c,a
        ld a,(de)
        inc de
        call vdp.set_register
        ld a,c
        cp vdp.SPRITE_TABLE_HIGH
        jr nz,.next
        ld a,(bios.RG8SAV + vdp.MODE_3 - 8)
        and vdp.PAL_TIMING
        or vdp.LINES_212
        ld c,vdp.MODE_3
        call vdp.set_register
        ld a,5
        ld (bios.SCRMOD),a
        ld hl,palettes.main
        call vdp.set_palette
; Fills the screen with colour 0.
; clobbers: af, bc, hl
clear:
        ld hl,.command
        call begin_command
        otir
        jr wait_for_command
.command:
        DW 0, 0, WIDTH, HEIGHT
        DB 0, 0, vdp.HMMV

registers:
        DB vdp.MODE_1, vdp.VSYNC_INTERRUPT | vdp.LARGE_SPRITES
        DB vdp.MODE_0, vdp.GRAPHIC_4
        DB vdp.NAME_TABLE, vram.SCREEN >> 10 | %00011111
        DB vdp.SPRITE_TABLE, low (vram.SPRITE_TABLE >> 7) | %00000011
        DB vdp.SPRITE_PATTERNS, vram.SPRITE_PATTERNS >> 11
        DB vdp.BORDER, 0
        DB vdp.MODE_2, vdp.VRAM_64K_CHIPS
        DB vdp.SPRITE_TABLE_HIGH, vram.SPRITE_TABLE >> 15

; Turns the display on. A game starts with it off.
; clobbers: af, bc, hl
show:
        ld a,(bios.RG0SAV + vdp.MODE_1)
        or vdp.DISPLAY_ON
        jr set_mode

; Turns the display off, which also makes drawing faster.
; clobbers: af, bc, hl
hide:
        ld a,(bios.RG0SAV + vdp.MODE_1)
        and ~vdp.DISPLAY_ON
set_mode:
        ld c,vdp.MODE_1
        jp vdp.set_register

; Loads a picture into the screen, and its palette.
; in:  hl = pictures.NAME
; clobbers: all
load_picture:
        call file.open
        ld de,vdp.palette
        ld bc,vdp.PALETTE_SIZE
        call file.read
        call vdp.send_palette
        call wait_for_command
        xor a
        ld h,a
        ld l,a
        ld bc,WIDTH / 2 * HEIGHT
        jp file.read_to_vram

; Waits for the VDP's last command, and prepares for `otir` to send the next from its DX on.
; out: b = the number of registers, c = the port
; clobbers: af
begin_command:
        call wait_for_command
        ld a,vdp.COMMAND_DX
        ld c,vdp.INDIRECT_SELECT
        call vdp.set_register_only
        ld bc,(vdp.COMMAND - vdp.COMMAND_DX + 1) << 8 | port.VDP_INDIRECT
        ret

; Waits until the VDP has finished its command.
; clobbers: af
wait_for_command:
        ld a,vdp.COMMAND_STATUS
        di
        VDP_OUT vdp.STATUS_SELECT
        in a,(port.VDP_CONTROL)
        rrca
        ld a,0                                  ; the interrupt reads status register 0
        VDP_OUT vdp.STATUS_SELECT
        ei
        jr c,wait_for_command
        ret

        ENDMODULE
