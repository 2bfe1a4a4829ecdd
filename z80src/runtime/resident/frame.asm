; The VSYNC interrupt: counts frames and advances the music.
        MODULE frame

count:  DW 0                                    ; frames since the game started

; Waits for the next VSYNC.
; clobbers: af, hl
wait:
        ld hl,count
        ld a,(hl)
        ei
.sleep: halt
        cp (hl)
        jr z,.sleep
        ret

; Takes over bios.H_TIMI.
; clobbers: af, bc, de, hl
install:
        di
        ld hl,bios.H_TIMI
        ld de,old_hook
        ld bc,bios.HOOK_SIZE
        ldir
        ld a,opcode.JP_
        ld hl,hook
        ld (bios.H_TIMI),a
        ld (bios.H_TIMI + 1),hl
        ei
        ret

; Gives bios.H_TIMI back.
; out: interrupts off
; clobbers: f, bc, de, hl
remove:
        di
        ld hl,old_hook
        ld de,bios.H_TIMI
        ld bc,bios.HOOK_SIZE
        ldir
        ret

; Runs on every VSYNC, from `interrupt` or from the BIOS, with any slots in pages 0 to 2.
; in:  a = the VDP's status, which the old hook gets too
hook:
        push af
        ld hl,(count)
        inc hl
        ld (count),hl
        ld ix,music.tick
        call slots.call_in_game
        pop af
old_hook:
        DS bios.HOOK_SIZE, opcode.RET_

; The game's `rst $38`. It does what hooks expect of the BIOS's, without the slow keyboard scan.
interrupt:
        push af
        push bc
        push de
        push hl
        push ix
        push iy
        ex af,af'
        exx
        push af
        push bc
        push de
        push hl
        call bios.H_KEYI
        in a,(port.VDP_CONTROL)
        or a
        call m,bios.H_TIMI
        pop hl
        pop de
        pop bc
        pop af
        exx
        ex af,af'
        pop iy
        pop ix
        pop hl
        pop de
        pop bc
        pop af
        ei
        ret

        ENDMODULE
