; Reaches the memory mapper's other segments through page 1.
        MODULE mapper

WINDOW          EQU $4000
PORT            EQU $FD
OWN_SEGMENT     EQU 2                           ; as every BIOS sets it

spare_segments: DB 0                            ; the loader counts them
sector:         DW 0                            ; `cache` keeps it here, where the window cannot hide it

; in:  a = the segment; hl, de, bc = as for `ldir`
; clobbers: af
copy:
        di
        out (PORT),a
        ldir
        ld a,OWN_SEGMENT
        out (PORT),a
        ei
        ret

        ENDMODULE
