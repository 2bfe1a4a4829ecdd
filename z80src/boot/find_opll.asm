; Looks for MSX-Music, and switches it on if it is an FM-PAC.
        MODULE find_opll

SIGNATURE       EQU $4018
FM_PAC_SWITCH   EQU $7FF6

; Sets opll.is_present. The BIOS must be in page 0.
start:
        ld ix,has_text
        ld hl,built_in
        call select.search
        jr z,.found
        ; Only now look for a cartridge: the write that switches one on harms some built-in units.
        ld hl,any_kind
        call select.search
        ret nz
        push af
        ld hl,FM_PAC_SWITCH
        call bios.RDSLT
        or 1
        ld e,a
        pop af
        ld hl,FM_PAC_SWITCH
        call bios.WRSLT
.found: ld a,1
        ld (opll.is_present),a
        ret

; in:  a = slot, hl = an address in it, followed by the text to find there
; out: z if it is there
has_text:
        ld c,a
        ld e,(hl)
        inc hl
        ld d,(hl)
        ex de,hl
.next:  inc de
        ld a,(de)
        or a
        ret z
        push bc
        push de
        ld a,c
        call bios.RDSLT
        pop de
        pop bc
        ex de,hl
        cp (hl)
        ex de,hl
        ret nz
        inc hl
        jr .next

built_in:
        DW SIGNATURE
        DZ "APRLOPLL"
any_kind:
        DW SIGNATURE + 4
        DZ "OPLL"

        ENDMODULE
