; The VSYNC interrupt: shows the finished frame, counts it and advances the music.
        MODULE frame

count:  DW 0                                    ; frames since the game started
view    View                                    ; what every VSYNC sends to the VDP

; Interrupts must be off.
send_view:
        ld hl,view
        ld bc,View << 8 | port.VDP_CONTROL
        otir
        ret

; Runs on every VSYNC, from `interrupt` or from the BIOS, with any slots in pages 0 to 2.
; in:  a = the VDP's status, which the old hook gets too
hook:
        push af
        ld hl,count
        inc (hl)
        inc hl
        jr z,count_high
.send:  inc hl
        ld c,port.VDP_CONTROL
        DUP View.mode
        outi
        EDUP
        IFUSED @camera.place
.sideways:
        jr .sent                                ; `commit` opens the way while the camera scrolls sideways
        DUP View - View.mode
        outi
        EDUP
.sent:
        ENDIF
        in a,(port.PRIMARY_SLOTS)
.primary+1:
        cp 0
.if_other:
        jr nz,in_other_slots
        ld a,(bios.SECONDARY_SLOTS)
.secondary+1:
        cp 0
        jr nz,in_other_slots
        IFUSED @music.tick
        IF @screen.IS_SMOOTH
        ei                                      ; the picture's edge cannot wait for a slow song
        ENDIF
.song+1:
        call music.tick
        IF @screen.IS_SMOOTH
        di
        ENDIF
        ENDIF
; Calls the old hook's ROM as `rst $30` would, with the slots that `install` has worked out. That saves 1,300 cycles.
shortcut:
.rom_entry+1:
        ld a,(bios.SLTTBL)                      ; the ROM's slot is still as `install` left it?
.rom_value+1:
        cp 0
.if_changed:
        jr chain                                ; `jr nz` once the rest is filled in
.secondary+1:
        ld a,0
        ld (bios.SECONDARY_SLOTS),a
.entry+1:
        ld (bios.SLTTBL),a                      ; a disk ROM finds its own slot by this table
.primary+1:
        ld a,0
        out (port.PRIMARY_SLOTS),a
        pop af
.routine+1:
        call 0
        di
.old_value+1:
        ld a,0
.old_entry+1:
        ld (bios.SLTTBL),a
.old_secondary+1:
        ld a,0
        ld (bios.SECONDARY_SLOTS),a
.old_primary+1:
        ld a,0
        out (port.PRIMARY_SLOTS),a
        ret
count_high:
        inc (hl)
        jr hook.send
in_other_slots:
        IFUSED @music.tick
        ld ix,music.tick
        call slots.call_in_game
        ENDIF
chain:  pop af
old_hook:
        DS bios.HOOK_SIZE, opcode.RET_

; Saves all registers but AF, calls a hook and returns from the interrupt.
        MACRO FRAME_SERVE hook?
        push bc
        push de
        push hl
        push ix
        push iy
        exx
        push bc
        push de
        push hl
        ex af,af'
        push af
        ex af,af'
        call hook?
        pop af
        ex af,af'
        pop hl
        pop de
        pop bc
        exx
        pop iy
        pop ix
        pop hl
        pop de
        pop bc
        pop af
        ei
        ret
        ENDM

; The game's `rst $38`. It does what hooks expect of the BIOS's, without the slow keyboard scan.
interrupt:
        push af
        in a,(port.VDP_CONTROL)
        or a
.if_not_vsync+1:
        jp p,other_device                       ; `bar.show` makes it bar.interrupt
        IF @screen.IS_SMOOTH
.slide: call c,slide.on_vsync                   ; `slide` makes it a plain call, but not while a ROM may be in its place
        ENDIF
        FRAME_SERVE bios.H_TIMI
other_device:
        FRAME_SERVE bios.H_KEYI

        IFUSED @bar.show
mode_0: DB 0                                    ; vdp.MODE_0 while there are line interrupts, or else 0

; The BIOS would never answer the bar's interrupt, so the bar makes way for it.
; out: interrupts off
suspend_bar:
        di
        push af
        ld a,(mode_0)
        or a
        jr z,.done
        ld a,vdp.GRAPHIC_4
        VDP_OUT vdp.MODE_0
        exx
        call send_view
        IF @screen.IS_SMOOTH
        call slide.on_suspend
        ENDIF
        exx
.done:  pop af
        ret

; Interrupts must be off.
resume_bar:
        push af
        ld a,(mode_0)
        or a
        jr z,.done
        IF @screen.IS_SMOOTH
        call slide.on_resume
        ENDIF
        VDP_OUT vdp.MODE_0
.done:  pop af
        ret
        ENDIF

        ENDMODULE
