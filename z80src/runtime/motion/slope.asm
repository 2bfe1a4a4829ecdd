; Moves boxes over slopes. A slope's pixels are solid, and a box rests on the highest that is under it.
;
; To `box.move` a slope's cell is free. Near one, a box goes across a pixel at a time: it steps up a pixel where it must,
; and down one where it has been resting on the slope.
        MODULE slope

; From KIND on, their kinds are: steep, the lower half of a gentle one and its upper half, each rising right and left.
KINDS           EQU 6
BLOCK           EQU 32                          ; pixels across for each entry of `level.slopes`
REACH           EQU 8                           ; the longest move
RESTING         EQU REACH                       ; `gap` counts from a box that is so far inside a slope

        IF @level.HAS_SLOPES
gap:            DB 0                            ; the free lines above the nearest slope below, up to REACH, plus RESTING
headroom:       DB 0                            ; those below the nearest one above

; in:  bc = a box's x, l = its width
; out: carry if a move could take it to a slope
; clobbers: a
is_near:
        push hl
        push de
        ld a,c
        and BLOCK - 1
        add a,REACH
        add a,l
        jr c,.done
        ld h,a
        ld a,c
        and ~(BLOCK - 1)
        or b
        DUP 3
        rlca
        EDUP
        ld e,a
        ld d,0
        ld a,h
        ld hl,(level.slopes)
        add hl,de
        ld d,a
        ld a,(hl)
        cp d
.done:  pop de
        pop hl
        ret

; As `measure`, for the box at IX if it were A pixels to the right.
measure_beside:
        ld d,a
        ld e,0
        call box.rectangle
; Finds `gap` and `headroom` for a rectangle that is in the level, or a pixel beside it.
; in:  de = x, hl = y, b = the width, c = the height
; out: a = `gap`
; clobbers: f, bc, de, hl
measure:
        ld a,c
        ld (note_slope.height),a
        push hl
        ld hl,REACH << 8 | (RESTING + REACH)
        ld (gap),hl
        ASSERT headroom == gap + 1
        pop hl
        ld a,l
        and level.WITHIN_CELL
        push af
        ld a,e
        and level.WITHIN_CELL
        ld (note_slope.first),a
        add a,b
        dec a
        ld (note_slope.last),a
        pop af
        ld b,a                                  ; the first row's top is B above the rectangle's
        cp REACH
        jr nc,.have_row
        ld a,l
        and ~level.WITHIN_CELL
        or h
        jr z,.have_row
        push bc
        ld bc,-level.CELL_SIZE
        add hl,bc
        pop bc
        ld a,b
        add a,level.CELL_SIZE
        ld b,a
.have_row:
        ld a,b
        add a,REACH - 1
        add a,c
        rra
        DUP @level.CELL_SHIFT - 1
        srl a
        EDUP
        inc a
        ld c,a
        ld a,b
        ld (note_slope.above),a
        call level.kind_address
        jr nc,.done
        ld de,(level.stride)
.column:
        push hl
        ld b,c
.cell:  ld a,(hl)
        sub KIND
        cp KINDS
        call c,note_slope
        add hl,de
        djnz .cell
        pop hl
        inc hl
        xor a
        ld (note_slope.first),a
        ld a,(note_slope.last)
        sub level.CELL_SIZE
        ld (note_slope.last),a
        jr nc,.column
.done:  ld a,(gap)
        ret

; in:  a = which slope, c - b = its row among those that `measure` looks at
; clobbers: af
note_slope:
        push de
        push hl
        srl a
        ld d,a
.first+1:
        ld a,0
        cpl
        jr c,.have_column
.last+1:
        ld a,0
        cp level.CELL_SIZE
        jr c,.have_column
        ld a,level.WITHIN_CELL
.have_column:
        and level.WITHIN_CELL                   ; the highest one under the rectangle, from the slope's low end
        dec d
        jp m,.have_height
        jr z,.gentle
        add a,level.CELL_SIZE
.gentle:
        srl a
.have_height:
        inc a
.height+1:
        add a,0
        ld e,a
        ld a,0
        adc a,a
        push af
        ld a,c
        sub b
        inc a
        ld l,a
        ld h,0
        DUP @level.CELL_SHIFT
        add hl,hl
        EDUP
        ld a,l
.above+1:
        sub 0
        ld l,a
        jr nc,.have_bottom
        dec h
.have_bottom:                                   ; HL = from the rectangle's top to the cell's bottom
        pop af
        ld d,a
        dec hl
        bit 7,h
        jr nz,.overhead
        or a
        sbc hl,de
        ld de,RESTING + 1
        add hl,de
        ld a,h
        or a
        ld a,l
        jr z,.have_gap
        ld a,0
        jp p,.done
.have_gap:
        ld hl,gap
        jr .least
.overhead:
        ld a,l
        cpl
        ld hl,headroom
.least: cp (hl)
        jr nc,.done
        ld (hl),a
.done:  pop hl
        pop de
        ret

        IFUSED @box.move
; As `box.move`.
move:
        ld hl,(box.kind_across)
        push hl
        push de
        xor a
        call measure_beside
        sub RESTING
        call c,.come_out
        pop de
        ld c,0                                  ; the hits
        ld a,d
        or a
        call nz,.across
        pop hl
        ld a,c
        or a
        jr z,.have_kinds
        ld a,(box.kind_across)
        ld l,a
.have_kinds:
        ld (box.kind_across),hl
        ld a,e
        or a
        call nz,.vertical
        ld a,c
        or a
        ret

; A box that has been put inside a slope rises out of it.
.come_out:
        ld e,a
        ld d,0
        call box.move.among_cells
        xor a
        jp measure_beside

.across:
        ld b,d
        ld d,1
        jp p,.step
        neg
        ld b,a
        ld d,-1
.step:  push bc
        push de
        ld hl,(gap)
        push hl
        call take_step
        pop hl
        pop de
        pop bc
        jr nc,.stopped
        djnz .step
        ret
.stopped:
        ld (gap),hl
        ld c,box.HIT_RIGHT
        bit 7,d
        ret z
        ld c,box.HIT_LEFT
        ret

; in, out: c = the hits
.vertical:
        jp m,.up
        ld a,(gap)
        sub RESTING
        jr nc,.have_room
        xor a
.have_room:
        ld b,box.HIT_DOWN
        cp e
        jr c,.limited
.free:  ld b,0
        ld a,e
.limited:
        push bc
        ld e,a
        ld d,0
        or a
        call nz,box.move.among_cells
        pop de
        or a
        jr nz,.add
        or d
        jr z,.add
        ld hl,box.kind_down
        ld (hl),KIND
.add:   or e
        ld c,a
        ret
.up:    push bc
        push de
        xor a
        call measure_beside
        pop de
        pop bc
        ld a,(headroom)
        add a,e
        jr c,.free
        sub e
        neg
        ld b,box.HIT_UP
        jr .limited

; Moves the box at IX a pixel across, and finds its new `gap` and `headroom`.
; in:  d = 1 or -1, e = its move down; l, h = its `gap` and `headroom`
; out: carry unless it is stopped
take_step:
        push de
        push hl
        ld a,d
        call measure_beside
        pop hl
        pop de
        cp RESTING - 1
        jr c,.stopped
        jr z,.rise
        sub RESTING
        jr z,.level
        bit 7,e
        jr nz,.level
        ld a,l
        cp RESTING
        jr nz,.level
        call .level
        ret nc
        ld de,0 << 8 | 1
        call box.move.among_cells
        scf
        ret nz
        ld hl,headroom
        inc (hl)
        dec hl
        dec (hl)
        ld a,(hl)
        cp RESTING + REACH - 1
        ret c
        xor a
        call measure_beside
        scf
        ret
.level: ld e,0
        call box.move.among_cells
        ret nz
        scf
        ret
.rise:  inc h
        dec h
        jr z,.stopped
        ld hl,headroom
        dec (hl)
        jp m,.stopped
        dec hl
        inc (hl)
        push de
        ld de,0 << 8 | $FF
        call box.move.among_cells
        pop de
        jr nz,.stopped
        call .level
        ret c
        inc (ix + Box.y)
        jr nz,.stopped
        inc (ix + Box.y + 1)
.stopped:
        ld a,KIND
        ld (box.kind_across),a
        or a
        ret
        ENDIF
        ENDIF

        ENDMODULE
