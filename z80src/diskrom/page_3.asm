; The part of the disk ROM that runs in page 3: its variables, and what stands in for the BIOS while
; page 0 is RAM. This ROM must be in a slot that is not expanded, or in the same one as page 3's RAM.

own_slot:               DB 0
transfer_address:       DW 0
motor_frames:           DB 0

old_timer:              DS bios.HOOK_SIZE

; Calls the program's error handler with RAM in page 1.
; in:  a = the error
; out: c = the action
report_error:
        ld c,a
        call enable_ram
        ld hl,enable_rom
        push hl
        ld hl,(dos.ERROR_POINTER)
        ld e,(hl)
        inc hl
        ld d,(hl)
        ex de,hl
        xor a                                   ; drive A
        jp (hl)

enable_rom:
        push af
        ld a,(own_slot)
        jr enable_ram.select
enable_ram:
        push af
        ld a,(dos.RAM_SLOTS + 1)
.select:
        push bc
        push de
        push hl
        ld h,$40
        call bios.ENASLT
        pop hl
        pop de
        pop bc
        pop af
        ret

        MODULE page_0

; Lets the BIOS do one of its jobs, and takes page 0 back.
        MACRO THROUGH_BIOS routine?
        call select_bios
        call routine?
        jp select_ram
        ENDM

read_slot:
        THROUGH_BIOS bios.RDSLT
write_slot:
        THROUGH_BIOS bios.WRSLT

enable_slot:
        push af
        ld a,h
        cp $40
        jr nc,.other_page
        pop af
        push af
        jr select_any
.other_page:
        pop af
        THROUGH_BIOS bios.ENASLT

far_call:
        ex (sp),hl
        push af
        push de
        ld a,(hl)
        inc hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        push af
        pop iy
        push de
        pop ix
        pop de
        pop af
        ex (sp),hl
call_slot:
        THROUGH_BIOS bios.CALSLT

interrupt:
        call select_bios
        call bios.KEYINT
        call select_ram
        ei
        ret

; These keep all registers, and turn interrupts off.
select_bios:
        push af
        ld a,(bios.EXPTBL)
        jr select_any
select_ram:
        push af
        ld a,(dos.RAM_SLOTS)
; in:  a = the slot for page 0; af to return with on the stack
select_any:
        di
        push bc
        push de
        push hl
        ld e,a
        ld a,(own_slot)
        ld d,a
        call swap_page_1                        ; this ROM can switch page 3 away, which this code cannot
        push de
        ld a,e
        ld h,0
        call select.slot
        pop de
        call swap_page_1
        ld a,(dos.RAM_SLOTS + 3)
        ld hl,bios.SLTTBL
        and SLOT_PRIMARY
        add a,l
        ld l,a
        ld a,(bios.SECONDARY_SLOTS)
        cpl
        ld (hl),a
        pop hl
        pop de
        pop bc
        pop af
        ret

; Exchanges page 1's bits in the primary register and in page 3's secondary register with those in D.
; in:  d = a slot
; out: d = the slot that was there
; clobbers: af, bc
swap_page_1:
        ld a,(bios.SECONDARY_SLOTS)
        cpl
        ld b,a
        xor d
        and %00001100
        xor b
        ld (bios.SECONDARY_SLOTS),a
        in a,(port.PRIMARY_SLOTS)
        ld c,a
        ld a,d
        add a,a
        add a,a
        xor c
        and %00001100
        xor c
        out (port.PRIMARY_SLOTS),a
        ld a,c
        rrca
        rrca
        xor b
        and %00000011
        xor b
        ld d,a
        ret

        ENDMODULE
