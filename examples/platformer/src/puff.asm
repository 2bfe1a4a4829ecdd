; Puffs of smoke, which hide the end of a foe, a cog or a gate.
        MODULE puff

bursts:
        TIMED_STATE sprites.puff.burst, actor.NONE, 0, 0, 0
        ret

; Takes a cell away behind a puff.
; in:  de, hl = a pixel of it
; clobbers: af, bc, de, hl, iy, the shadow registers
clear_cell:
        call level.remove_cell
        ld a,e
        and ~(level.CELL_SIZE - 1)
        ld e,a
        ld a,l
        and ~(level.CELL_SIZE - 1)
        ld c,a
        ld b,h
        ld hl,bursts
        jp actor.spawn

; The same for a gate, which is two cells high.
; in:  de, hl = the x and y of one of its cells
clear_gate:
        call level.find_block
        push de
        push hl
        call clear_cell
        pop hl
        pop de
        ld bc,level.CELL_SIZE
        add hl,bc
        jr clear_cell

        ENDMODULE
