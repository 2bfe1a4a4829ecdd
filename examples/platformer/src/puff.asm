; Puffs of smoke, which hide the end of a foe, a cog or a gate.
        MODULE puff

; Taking a cell away and making its puff are both slow, so each gets a frame of its own.
steps_left: DB 0                                ; two for each cell
cell_x: DW 0
cell_y: DW 0

bursts:
        TIMED_STATE sprites.puff.burst, actor.NONE, 0, 0, 0
        ret

; Starts to take away a cell, and those below it. One that is asked for meanwhile stays.
; in:  de, hl = a pixel of the top one, b = how many
; out: z if it has started
clear_cells:
        ld a,(steps_left)
        or a
        ret nz
        ld a,e
        and ~(level.CELL_SIZE - 1)
        ld e,a
        ld (cell_x),de
        ld a,l
        and ~(level.CELL_SIZE - 1)
        ld l,a
        ld (cell_y),hl
        ld a,b
        add a,a
        ld (steps_left),a
        xor a
        ret

take_step:
        ld hl,steps_left
        dec (hl)
        bit 0,(hl)
        ld de,(cell_x)
        ld hl,(cell_y)
        jp nz,level.remove_cell
        push hl
        ld bc,level.CELL_SIZE
        add hl,bc
        ld (cell_y),hl
        pop bc
        ld hl,bursts
        jp actor.spawn

        ENDMODULE
