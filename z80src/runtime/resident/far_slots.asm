; Writes the secondary registers of slots that are not in page 3. Page 3 is switched away meanwhile,
; so this code is at the top of page 2.
        MODULE far_slots

SIGNATURE       EQU $B7C9
signature:
        DW SIGNATURE

; Interrupts must be off.
; in:  e, d = values for the slots that hold the RAM of pages 0 and 1
; out: l, h = what they were
; clobbers: af, bc
swap:
        in a,(port.PRIMARY_SLOTS)
        ld (.primary),a
.page_0+1:
        ld b,0                                  ; the loader fills these in
.page_1+1:
        ld c,0
        ld a,b
        out (port.PRIMARY_SLOTS),a
        ld a,(bios.SECONDARY_SLOTS)
        cpl
        ld l,a
        ld a,c
        out (port.PRIMARY_SLOTS),a
        ld a,(bios.SECONDARY_SLOTS)
        cpl
        ld h,a
        ld a,d
        ld (bios.SECONDARY_SLOTS),a
        ld a,b
        out (port.PRIMARY_SLOTS),a
        ld a,e
        ld (bios.SECONDARY_SLOTS),a
.primary+1:
        ld a,0
        out (port.PRIMARY_SLOTS),a
        ret

        ENDMODULE
