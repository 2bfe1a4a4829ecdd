; Calls a routine with the slots that it needs, whichever are selected now.
        MODULE slots

        STRUCT Layout
secondary BYTE                                  ; the register of page 3's slot
primary BYTE
far     WORD                                    ; the registers of the slots with the RAM of pages 0 and 1
        ENDS

game    Layout                                  ; RAM in every page
system  Layout                                  ; the BIOS in page 0
has_far DB 0                                    ; non-zero if RAM is in an expanded slot other than page 3's

; Calls a routine with the BIOS in page 0 and RAM elsewhere, then puts every slot register back.
; in:  ix = the routine; af, bc, de and hl go to it and come back from it
; out: interrupts off
; clobbers: the shadow registers
call_in_system:
        di
        exx
        ld hl,system
        jr call_in

; As call_in_system, with RAM in every page.
call_in_game:
        di
        exx
        ld hl,game
call_in:
        ex af,af'
        ld a,(bios.SECONDARY_SLOTS)
.inverted+1:
        xor 0                                   ; the loader sets it if page 3's slot is expanded
        ld c,a
        in a,(port.PRIMARY_SLOTS)
        ld b,a
        push bc
        ld a,(hl)
        ld (bios.SECONDARY_SLOTS),a             ; in a slot that is not expanded, this is a spare byte of RAM
        inc hl
        ld a,(hl)
        out (port.PRIMARY_SLOTS),a
        ld a,(has_far)
        or a
        jr nz,.far
        call .routine
.back:  pop bc
        ld a,c
        ld (bios.SECONDARY_SLOTS),a
        ld a,b
        out (port.PRIMARY_SLOTS),a
        ex af,af'
        exx
        ret

.far:   inc hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        ; If page 2's RAM is itself hidden behind a far register, nothing can bring it back from here.
        ld hl,(far_slots.signature)
        ld bc,far_slots.SIGNATURE
        sbc hl,bc
        jr nz,.back
        call far_slots.swap
        push hl
        call .routine
        pop de
        call far_slots.swap
        jr .back

.routine:
        ex af,af'
        exx
        call .jump
        di
        exx
        ex af,af'
        ret
.jump:  jp (ix)

        ENDMODULE
