; Writes the VDP's registers, palette and memory.
        MODULE vdp

;; Writes one of the VDP's registers 0 to 23, and updates the BIOS's copy of it.
;; in:  c = uint8_t number
;;      a = uint8_t value
;; clobbers: af, b, hl
set_register:
        call copy_of
        ld (hl),a
; Sets a register and leaves the BIOS's copy as it is.
; in:  a = value, c = register
; clobbers: af
set_register_only:
        di
        out (port.VDP_CONTROL),a
        ld a,c
        or TO_REGISTER
        ei
        out (port.VDP_CONTROL),a
        ret

; Finds the BIOS's copy of a register.
; in:  c = register
; out: hl = the copy
; clobbers: f, b
copy_of:
        ld hl,bios.RG0SAV
        ld b,a
        ld a,c
        cp 8
        ld a,b
        jr c,.add
        ld hl,bios.RG8SAV - 8
.add:   ld b,0
        add hl,bc
        ret

;; Sets the VRAM address that the next write goes to. In assembly, the macro VRAM_WRITE_AT splits the address for you.
;; in:  a = uint8_t high: bits 16 to 14 of the address
;;      hl = uint16_t low: bits 13 to 0 of the address
;; clobbers: af
write_at:
        di
        VDP_OUT ADDRESS_HIGH
        ld a,l
        out (port.VDP_CONTROL),a
        ld a,h
        or TO_WRITE
        ei
        out (port.VDP_CONTROL),a
        ret

;; Uploads bytes to VRAM, at the address that `vdp.write_at` has set. It writes slowly enough for any screen mode.
;; in:  hl = const void *bytes
;;      bc = uint16_t count: the number of bytes, at least 1
;; out: hl: the address after the last byte
;; clobbers: af, bc
write:
        dec bc
        inc b
        ld a,b
        ld b,c
        inc b
        ld c,port.VDP_DATA
.byte:  outi
        jp nz,.byte
        dec a
        jr nz,.byte
        ret

;; Sets all 16 colours of the palette.
;; in:  hl = const Palette *palette: 32 bytes, as in a .PL5 file
;; clobbers: af, bc, de, hl
set_palette:
        ld de,palette
        ld bc,PALETTE_SIZE
        ldir
; Sends `palette` to the VDP.
; clobbers: af, bc, hl
send_palette:
        ld hl,palette
        IFUSED @fade.set_darkness
        call darken
        ENDIF
        xor a
        ld b,PALETTE_SIZE
; in:  a = the first colour, hl = two bytes a colour, b = how many bytes
; clobbers: af, bc, hl
send_colours:
        ld c,PALETTE_SELECT
        call set_register_only
        ld c,port.VDP_PALETTE
.colour:
        di                                      ; the VDP keeps the first byte where an interrupt's writes go too
        outi
        ei
        outi
        jr nz,.colour
        ret

        IFUSED @fade.set_darkness
darkness:
        DB 0                                    ; what `send_palette` takes from red, green and blue

; in:  hl = `palette`
; out: hl = a copy that is as dark as `darkness` says
darken:
        push de
        ld de,.copy
        ld b,PALETTE_SIZE
.byte:  ld a,(darkness)
        ld c,a
        ld a,(hl)
        ld (de),a
        ex de,hl
        xor a
        call .half
        call .half
        rld
        ex de,hl
        inc hl
        inc de
        djnz .byte
        ld hl,.copy
        pop de
        ret
.half:  rld
        sub c
        ret nc
        xor a
        ret
.copy:  DS PALETTE_SIZE, 0
        ENDIF

PALETTE_SIZE    EQU 32
palette:
        DS PALETTE_SIZE, 0

        ENDMODULE
