; Puffs of smoke, which hide the end of a foe, a cog or a gate.
        MODULE puff

CELLS   EQU 4                                   ; under a puff
KIND    EQU Actor.data                          ; of the cells that it takes away

busy:   DB 0                                    ; frames until those are gone

; Call it once a frame.
count_down:
        ld hl,busy
        ld a,(hl)
        or a
        ret z
        dec (hl)
        ret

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
        call level.find_block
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

        ENDMODULE
