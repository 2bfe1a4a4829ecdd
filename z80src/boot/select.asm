; Switches slots without the BIOS, which cannot switch page 0, and finds RAM. The loader runs this code in
; page 2 and the disk ROM in page 1; neither may select its own page.
        MODULE select

; Selects a slot in a page and keeps bios.SLTTBL true. Interrupts must be off.
; in:  a = slot, h = high byte of an address in page 0, 1 or 2
; clobbers: af, bc, de
slot:
        push hl
        ld e,a
        ld a,h
        ld c,%00000011
.page:  sub $40
        jr c,.have_mask
        rlc c
        rlc c
        jr .page
.have_mask:                                     ; c = this page's bits in a slot register
        ld a,e
        call in_every_page
        ld d,a
        in a,(port.PRIMARY_SLOTS)
        ld h,a
        bit SLOT_EXPANDED_BIT,e
        call nz,secondary
        ld a,h
        xor d
        and c
        xor h
        out (port.PRIMARY_SLOTS),a
        pop hl
        ret

; in:  c = the page's bits, d = the primary slot in every page, e = slot, h = the primary register
; clobbers: af, b, l
secondary:
        ld a,e
        rrca
        rrca
        call in_every_page
        ld b,a
        ld a,h
        xor d
        and %11000000
        xor h
        out (port.PRIMARY_SLOTS),a              ; there is no stack until page 3 is back
        ld a,(bios.SECONDARY_SLOTS)
        cpl
        ld l,a
        xor b
        and c
        xor l
        ld (bios.SECONDARY_SLOTS),a
        ld b,a
        ld a,h
        out (port.PRIMARY_SLOTS),a
        push hl
        ld a,e
        ld hl,bios.SLTTBL
        call table_entry
        ld (hl),b
        pop hl
        ret

; Finds which slot is selected, by bios.SLTTBL.
; in:  h = high byte of an address
; out: a = the slot that is selected there
; clobbers: f, bc, de, l
current:
        in a,(port.PRIMARY_SLOTS)
        call .bits_of_page
        ld c,a
        ld b,0
        ex de,hl
        ld hl,bios.EXPTBL
        add hl,bc
        bit SLOT_EXPANDED_BIT,(hl)
        ld hl,bios.SLTTBL
        add hl,bc
        ex de,hl
        ret z
        ld a,(de)
        call .bits_of_page
        add a,a
        add a,a
        or c
        or 1 << SLOT_EXPANDED_BIT
        ret
.bits_of_page:
        bit 7,h
        jr z,.low_half
        DUP 4
        rrca
        EDUP
.low_half:
        bit 6,h
        jr z,.even
        rrca
        rrca
.even:  and %00000011
        ret

; Repeats the low two bits of A four times.
; clobbers: f, b
in_every_page:
        and %00000011
        ld b,a
        ret z
        xor a
.add:   add a,%01010101
        djnz .add
        ret

; Finds a slot's entry in bios.EXPTBL or bios.SLTTBL.
; in:  a = slot, hl = the table
; out: hl = the entry
; clobbers: af
table_entry:
        and SLOT_PRIMARY
        add a,l
        ld l,a
        ret

; Calls a routine with every slot's number in turn, until it returns z.
; in:  ix = the routine, which gets the slot in a and may change all but ix; hl goes to it
; out: z and a = the slot, or nz
; clobbers: bc, de
search:
        xor a
.primary:
        push hl
        ld c,a
        ld hl,bios.EXPTBL
        call table_entry
        ld a,(hl)
        pop hl
        and 1 << SLOT_EXPANDED_BIT
        or c
.secondary:
        push af
        push hl
        call .routine
        pop hl
        pop bc
        ld a,b
        ret z
        bit SLOT_EXPANDED_BIT,a
        jr z,.next_primary
        add a,%00000100
        bit 4,a
        jr z,.secondary
.next_primary:
        and SLOT_PRIMARY
        inc a
        bit 2,a
        jr z,.primary
        ret
.routine:
        jp (ix)

; Selects a slot and says whether it has RAM at an address, which keeps its value. Interrupts must be off.
; in:  a = slot, hl = the address
; out: z if it has
; clobbers: a, bc, de
has_ram:
        call slot
        ld a,(hl)
        cpl
        ld (hl),a
        cp (hl)
        cpl
        ld (hl),a
        ret

; Where in a page to look for RAM: no cartridge or drive has a register here.
PROBE   EQU $0040

        ENDMODULE
