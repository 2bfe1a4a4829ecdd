; With `quick_flicker`, lets a frame that began late catch up.
        MODULE sprite

MOST_HURRIED    EQU 3                           ; frames in a row. The next is done in full, so each sprite gets its turn

        IF HAS_QUICK_FLICKER
        IFUSED begin
; Tells whether this frame leaves crowded lines to the VDP. That cuts the last sprites off those lines, so
; none of them may be steady or have layers.
; in:  b = three times the sprites, which are more than PER_LINE
; out: carry if it does, and then a = b
can_catch_up:
        ld a,(frame.late_starts)
        rra
        ret nc
        cpl
        and (1 << MOST_HURRIED) - 1
        jr nz,.look
        ld (frame.late_starts),a
        ret
.look:  push hl
        push de
        push bc
        ld a,(length)
        rrca
        rrca
        sub PER_LINE - 1                        ; the ninth may be a layer of the eighth
        ld b,a
        ld hl,queue + 4 * (PER_LINE - 1) + 2
        ld de,4
        xor a
.flags: or (hl)
        add hl,de
        djnz .flags
        pop bc
        pop de
        pop hl
        and 1 << HAS_LAYER_BIT | 1 << STEADY_BIT
        ret nz
        ld a,b
        scf
        ret
        ENDIF
        ENDIF

        ENDMODULE
