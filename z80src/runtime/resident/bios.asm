; Reaches the BIOS, which is not in page 0 while the game runs.
        MODULE bios

; Calls a routine of the main ROM. What it reads or writes must be at $4000 or above.
; in:  ix = the routine; af, bc, de and hl go to it and come back from it
; out: interrupts on
; clobbers: the shadow registers, and whatever the routine does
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
