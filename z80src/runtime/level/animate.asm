; Plays the map's tile animations within a budget of cycles. It goes round them, and draws the cells in sight of
; those that are due. The frame is also copied over the animation's own tile, so that scrolling draws it right.
        MODULE level

        IFUSED animate
        STRUCT Animation
size    WORD                                    ; with its frames and cells; 0 ends the list
due     WORD                                    ; the clock at which its next frame is
frame   WORD                                    ; that frame's place, counted from here
tile    WORD
cells   WORD                                    ; the place of their columns and rows, which -1 ends
        ENDS                                    ; then a tile and its ticks for each frame

; A cell that is out of sight costs 1.
LOOKING_COST    EQU 2
STEPPING_COST   EQU 6
DRAWING_COST    EQU 8 + 3 * CELL_SIZE / 2

; What `animate` may spend in a frame, in units of about 100 cycles, up to 127. It may finish one cell beyond it.
animation_budget: DB 48

;; Advances the tile animations. Call it once a frame.
;; clobbers: af, bc, de, hl, ix
animate:
.clock+1:
        ld hl,0
        inc hl
        ld (.clock),hl
        IF @screen.IS_SMOOTH
        call slide.is_behind
        ret c
        ENDIF
        ld hl,(first_x)
        ld a,h
        LEVEL_COLUMN l
        ld (.first_column),a
        ld a,(kept)
        ld (.columns),a
        ld hl,(camera.y)
        ld a,h
        LEVEL_COLUMN l
        ld (.first_row),a
        ld a,(animation_budget)
        ld b,a
.turn+2:
        ld ix,0
.next+1:
        ld hl,0                                 ; the cell that it had come to, or 0
        ld a,h
        or a
        jr nz,.cell
.look:  ld a,(ix + Animation.size)
        or (ix + Animation.size + 1)
        jr z,restart_round
        ld hl,(.clock)
        ld a,l
        sub (ix + Animation.due)
        ld a,h
        sbc a,(ix + Animation.due + 1)
        jp m,.pass
        call next_animation_frame
        ld a,b
        sub STEPPING_COST
        ld b,a
.cell:  dec b
        jp m,.stop
        IF IS_LONG                              ; columns and rows are low bytes, which are never both -1
        ld e,(hl)
        inc hl
        ld a,(hl)
        ld d,a
        and e
        inc a
        jr z,.pass
        ld a,e
        ELSE
        ld a,(hl)
        cp -1
        jr z,.pass
        ld e,a
        inc hl
        ld d,(hl)
        ENDIF
        inc hl
.first_column+1:
        sub 0
.columns+1:
        cp 0
        jr nc,.cell
        ld a,d
.first_row+1:
        sub 0
        cp screen.HEIGHT / CELL_SIZE + 2
        jr nc,.cell
        call draw_animated
        ld a,b
        sub DRAWING_COST
        ld b,a
        jr .cell
.pass:  ld e,(ix + Animation.size)
        ld d,(ix + Animation.size + 1)
        add ix,de
        ld a,b
        sub LOOKING_COST
        ld b,a
        jp p,.look
        ld h,0
.stop:  ld (.turn),ix
        ld (.next),hl
        ret

start_animations:
        ld hl,0
        ld (animate.clock),hl
restart_round:
        ld ix,(animations)
        ld h,0
        jr animate.stop

; An animation that has had to wait is slowed, and skips no frame.
; in:  hl = the clock
; out: hl = its cells
next_animation_frame:
        push bc
        push hl
        ld c,(ix + Animation.frame)
        ld b,(ix + Animation.frame + 1)
        push ix
        pop hl
        add hl,bc
        ld (draw_animated.frame),hl
        inc hl
        inc hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        pop hl
        add hl,de
        ld (ix + Animation.due),l
        ld (ix + Animation.due + 1),h
        ld e,(ix + Animation.cells)
        ld d,(ix + Animation.cells + 1)
        ld hl,4
        add hl,bc
        sbc hl,de
        add hl,de
        jr c,.have_next
        ld hl,Animation
.have_next:
        ld (ix + Animation.frame),l
        ld (ix + Animation.frame + 1),h
        push ix
        pop hl
        add hl,de
        pop bc
        ret

; The first time after a step, it copies the frame instead, and goes back a cell.
; in:  e = a column, d = a row, hl = after them
draw_animated:
        push bc
        push hl
.frame+1:
        ld hl,0
        ld a,h
        or a
        jr nz,.copy
        ld a,(animate.first_column)
        ld bc,(first_x)
        call .pixels
        ld e,d
        push hl
        ld a,(animate.first_row)
        ld bc,(camera.y)
        call .pixels
        pop de
        call redraw_cell
        pop hl
        pop bc
        ret
.copy:  xor a
        ld (.frame + 1),a
        ld c,(hl)
        inc hl
        ld b,(hl)
        ld e,(ix + Animation.tile)
        ld d,(ix + Animation.tile + 1)
        call .copy_tile
        pop hl
        dec hl
        dec hl
        pop bc
        ret
.copy_tile:
        IF @screen.IS_SMOOTH
        SLIDE_IF_WANTED slide.copy_tile
        ENDIF
        ld a,e
        ld (draw_cell.x),a
        ld a,d
        ld (draw_cell.y),a
        ld a,vram.TILES / vram.PAGE_SIZE
        ld (draw_cell.page),a
        jp draw_cell.copy
; in:  e = a column or a row, a = the first in sight, bc = a pixel in that
; out: hl = a pixel in the cell
.pixels:
        neg
        add a,e
        ld l,a
        ld h,0
        DUP @level.CELL_SHIFT
        add hl,hl
        EDUP
        add hl,bc
        ret
        ENDIF

        ENDMODULE
