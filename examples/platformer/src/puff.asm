; Puffs of smoke, which hide the end of a foe, a cog or a gate.
        MODULE puff

CELLS   EQU 4                                   ; under a puff
KIND    EQU Actor.data                          ; of the cells that it takes away

busy:   DB 0                                    ; frames until those are gone; `stage.do_chore` counts them down

bursts:
        TIMED_STATE sprites.puff.burst, actor.NONE, 0, 0, 0
        ret

; It waits a frame, as making it has taken this one's time.
appears:
        TIMED_STATE sprites.puff.burst, actor.NONE, 0, 1, clears
        ret

; Takes away a cell a frame, and then starts another puff if the block goes on below.
clears:
        STATE 0, actor.NONE, 0
        ld a,(ix + KIND)
        call box.touches
        jp c,level.remove_cell
        ld hl,lingers
        call actor.set_state
        ld e,(ix + Actor.x)
        ld d,(ix + Actor.x + 1)
        ld l,(ix + Actor.y)
        ld h,(ix + Actor.y + 1)
        ld bc,sprites.puff.HEIGHT
        add hl,bc
        call level.cell_at
        cp (ix + KIND)
        jr z,clear_from
        ret

lingers:
        TIMED_STATE 0, actor.NONE, 0, 0, 0
        ret

; Takes away a block that is two cells wide over the next few frames; `level.remove_block` would drop one.
; in:  de, hl = the x and y of one of its cells
; clobbers: af, bc, de, hl, iy, the shadow registers
clear_block:
        call find_corner
clear_from:
        ld a,CELLS + 2
        ld (busy),a
        call level.cell_at
        push af
        ld b,h
        ld c,l
        ld hl,appears
        call actor.spawn
        pop bc
        ret nc
        ld (iy + KIND),b
        ret

; Finds the top left cell of a cog or a gate.
; in, out: de, hl = the x and y of a cell
; clobbers: af, bc
find_corner:
        call level.cell_at
        ld (.kind),a
.left:  ex de,hl
        ld bc,-level.CELL_SIZE
        add hl,bc
        ex de,hl
        call .is_same
        jr z,.left
        ex de,hl
        ld bc,level.CELL_SIZE
        add hl,bc
        ex de,hl
.up:    ld bc,-level.CELL_SIZE
        add hl,bc
        call .is_same
        jr z,.up
        ld bc,level.CELL_SIZE
        add hl,bc
        ret
.is_same:
        call level.cell_at
        ld b,a
        ld a,(.kind)
        cp b
        ret
.kind:  DB 0

        ENDMODULE
