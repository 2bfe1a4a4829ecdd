; The VSYNC interrupt: shows the finished frame, counts it and advances the music.
        MODULE frame

count:  DW 0                                    ; frames since the game started
view    View                                    ; what every VSYNC sends to the VDP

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
        IFUSED @music.tick
        ld hl,(slots.game)
        ld a,l
        cpl
        ld (hook.secondary),a
        ld a,h
        ld (hook.primary),a
        ld a,(slots.has_far)
        or a
        jr z,.done
        ld a,opcode.JR_
        ld (hook.if_other),a
        ENDIF
.done:  ei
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
        IFUSED @music.tick
        in a,(port.PRIMARY_SLOTS)
.primary+1:
        cp 0
.if_other:
        jr nz,in_other_slots
        ld a,(bios.SECONDARY_SLOTS)
.secondary+1:
        cp 0
        jr nz,in_other_slots
        call music.tick
        ENDIF
.done:  pop af
old_hook:
        DS bios.HOOK_SIZE, opcode.RET_
count_high:
        inc (hl)
        jr hook.send

        IFUSED @music.tick
in_other_slots:
        ld ix,music.tick
        call slots.call_in_game
        jr hook.done
        ENDIF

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
        FRAME_SERVE bios.H_TIMI
other_device:
        FRAME_SERVE bios.H_KEYI

        IFUSED @bar.show
mode_0: DB 0                                    ; vdp.MODE_0 while the bar is shown, or else 0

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
        exx
.done:  pop af
        ret

; Interrupts must be off.
resume_bar:
        push af
        ld a,(mode_0)
        or a
        jr z,.done
        VDP_OUT vdp.MODE_0
.done:  pop af
        ret
        ENDIF

        ENDMODULE
