; Plays the map's tile animations. A tile's next frame is copied over it on the tile page, so that scrolling draws
; it right, and its cells on the screen are drawn again a few at a time.
        MODULE level

        IFUSED animate
        STRUCT Animation
size    WORD                                    ; with its frames and cells; 0 ends the list
ticks   WORD                                    ; until its next frame
frame   WORD                                    ; that frame's place, counted from here
is_due  BYTE                                    ; non-zero if its cells are to be drawn
tile    WORD
cells   WORD                                    ; the place of their columns and rows, which -1 ends
        ENDS                                    ; then a tile and its ticks for each frame

DRAWING_COST    EQU 2 * CELL_SIZE               ; a cell that is out of sight costs 1

; What `animate` may spend on cells in a frame, in units of about 100 cycles.
animation_budget: DB 48

; Advances the tile animations. Call it once a frame.
; clobbers: af, bc, de, hl, ix
animate:
        ld ix,(animations)
.count: call animation_size
        jr z,.cells
        push de
        ld l,(ix + Animation.ticks)
        ld h,(ix + Animation.ticks + 1)
        dec hl
        ld a,h
        or l
        call z,next_animation_frame
        ld (ix + Animation.ticks),l
        ld (ix + Animation.ticks + 1),h
        pop de
        add ix,de
        jr .count

.cells: ld hl,(first_x)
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
.next+1:
        ld hl,0
        ld a,h
        or a
        jr nz,.cell
.list:  push bc
        call take_turn
        pop bc
        jr z,.stop
.cell:  ld a,(hl)
        cp -1
        jr z,.list
        ld e,a
        inc hl
        ld d,(hl)
        inc hl
.first_column+1:
        sub 0
.columns+1:
        cp 0
        jr nc,.paid
        ld a,d
.first_row+1:
        sub 0
        cp screen.HEIGHT / CELL_SIZE + 2
        jr nc,.paid
        push hl
        push bc
        ld a,e
        call .pixels
        ld a,d
        ex de,hl
        call .pixels
        call redraw_cell
        pop af
        pop hl
        sub DRAWING_COST
        jr c,.stop
        ld b,a
        inc b
.paid:  djnz .cell
.stop:  ld (.next),hl
        ret
.pixels:
        ld l,a
        ld h,0
        DUP @level.CELL_SHIFT
        add hl,hl
        EDUP
        ret
.turn:  DW 0                                    ; the animation after the one whose cells were drawn last

; Finds the next animation whose cells are due, going round the list once at most.
; out: hl = its cells; z and 0 if there is none
take_turn:
        ld b,2
        ld ix,(animate.turn)
        ld a,ixh
        or a
        jr nz,.test
.again: ld ix,(animations)
.test:  call animation_size
        jr nz,.look
        ld (animate.turn),de
        djnz .again
        ex de,hl
        ret
.look:  ld a,(ix + Animation.is_due)
        ld (ix + Animation.is_due),0
        ld l,(ix + Animation.cells)
        ld h,(ix + Animation.cells + 1)
        push ix
        add ix,de
        pop de
        or a
        jr z,.test
        ld (animate.turn),ix
        add hl,de
        ret

; out: de = the size of the animation at IX; z if the list has ended
animation_size:
        ld e,(ix + Animation.size)
        ld d,(ix + Animation.size + 1)
        ld a,d
        or e
        ret

; out: hl = the frame's ticks
next_animation_frame:
        ld (ix + Animation.is_due),1
        ld a,(ix + Animation.tile)
        ld (draw_cell.x),a
        ld e,(ix + Animation.tile + 1)
        ld d,vram.TILES / vram.PAGE_SIZE
        ld (draw_cell.y),de
        ld e,(ix + Animation.frame)
        ld d,(ix + Animation.frame + 1)
        ld hl,4
        add hl,de
        ld a,l
        sub (ix + Animation.cells)
        ld a,h
        sbc a,(ix + Animation.cells + 1)
        jr c,.have_next
        ld hl,Animation
.have_next:
        ld (ix + Animation.frame),l
        ld (ix + Animation.frame + 1),h
        push ix
        pop hl
        add hl,de
        call draw_cell.copy
        inc hl
        inc hl
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        ret
        ENDIF

        ENDMODULE
