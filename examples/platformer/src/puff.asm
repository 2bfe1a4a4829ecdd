; Puffs of smoke. One appears where a foe, a cog or a gate is removed.
        MODULE puff

; Removing a cell and spawning its puff are both slow, so they are done in separate frames.
steps_left: DB 0                                ; each cell takes two steps
cell_x: DW 0
cell_y: DW 0

bursts:
        TIMED_STATE sprites.puff.burst, actor.NONE, 0, 0, 0
        ret

; Starts to remove a cell and the cells below it. It does nothing while other cells are still being removed.
; in:  de, hl = the x and y of a pixel in the top cell; b = how many cells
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

; Does the next step: it removes a cell, or spawns that cell's puff.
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
