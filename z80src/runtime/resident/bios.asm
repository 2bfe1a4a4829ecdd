; Reaches the BIOS, which is not in page 0 while the game runs.
        MODULE bios

;; Calls a BIOS routine in the main ROM, and then turns interrupts on. Any data that the routine reads or writes must be
;; at $4000 or above. In assembly, the routine's flags, BC, DE and HL are returned too.
;; in:  ix = uint16_t routine: the address of the BIOS routine
;;      hl = uint16_t hl
;;      de = uint16_t de
;;      bc = uint16_t bc
;;      a = uint8_t a
;; out: a = uint8_t: what the routine leaves in A
;; clobbers: all others
invoke:
        IFUSED @bar.show
        call frame.suspend_bar
        ENDIF
        call slots.call_in_system
        IFUSED @bar.show
        call frame.resume_bar
        ENDIF
        ei
        ret

; The game's `rst $30`. Hooks that other ROMs have set call their ROM with it.
far_call:
        di
        exx
        pop hl
        ld d,(hl)                               ; the slot
        inc hl
        ld c,(hl)
        inc hl
        ld b,(hl)
        inc hl
        push hl
        push de
        pop iy
        push bc
        exx
        pop ix
        ld (.target),ix
        ld ix,.call
        jp slots.call_in_system
.call:
.target+2:
        ld ix,0
        jp CALSLT

        ENDMODULE
