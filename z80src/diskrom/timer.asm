; Stops the drive's motor when it has been idle. A game that does not call the old hook leaves it running.

; On bios.H_TIMI, through `rst $30`. The makers' ROMs look their own slot up at every call, to find the hook that
; they replaced. This one does too, so that it takes as long and fails where they would.
timer:
        push af
        ld hl,motor_frames
        dec (hl)
        jr nz,.find_slot
        xor a
        ld (fdc.DRIVE),a
.find_slot:
        ld h,$40
        call select.current
        ld hl,own_slot
        cp (hl)
        jr nz,.lost
        pop af
        jp old_timer
.lost:  di
        halt
