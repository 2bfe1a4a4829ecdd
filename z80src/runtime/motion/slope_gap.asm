; Measures how far a box is from the slopes above and below it. A move looks at the level once, and lists the slopes that
; it could meet. Each of its steps then needs only that list.
        MODULE slope

; From KIND on, their kinds are: steep, the lower half of a gentle one and its upper half, each rising right and left.
KINDS           EQU 6
REACH           EQU 8                           ; the longest move
RESTING         EQU REACH                       ; `gap` counts from a box that is so far inside a slope
FAR             EQU 64                          ; further than any move goes, so longer distances are cut to it
MOST_LISTED     EQU 8

; From the box's edges, where they were when the list was made, to those of a slope's cell.
        STRUCT Near
left_from_left BYTE
left_from_right BYTE
bottom_from_top BYTE
bottom_from_feet BYTE
number  BYTE
        ENDS

; Finds the cells that a box covers on one axis, with some pixels before and after it.
; in:  b = the pixels before, c = those after
; out: hl = the first cell's edge, b = the pixels from there to the box, a = how many cells
        MACRO SLOPE_SPAN position?, size?
        ld a,(ix + position?)
        ld h,(ix + position? + 1)
        sub b
        jr nc,.inside
        dec h
        jp p,.inside
        xor a
        ld h,a
.inside:
        and ~@level.WITHIN_CELL
        ld l,a
        ld a,(ix + position?)
        sub l
        ld b,a
        add a,c
        ld c,(ix + size?)
        dec c
        add a,c
        rra
        DUP @level.CELL_SHIFT - 1
        srl a
        EDUP
        inc a
        ENDM

        IF @level.HAS_SLOPES
gap:            DB 0                            ; the free lines above the nearest listed slope below, up to REACH, plus RESTING
headroom:       DB 0                            ; those below the nearest one above
listed:         DB 0                            ; more than MOST_LISTED if the list has no room for all
list:           DS (MOST_LISTED + 1) * Near, 0

; Finds `gap` and `headroom` for a rectangle that is in the level.
; in:  de = x, hl = y, b = the width, c = the height
; out: a = `gap`, which is right up to RESTING
; clobbers: f, bc, de, hl
measure:
        push ix
        ld ix,.box
        ld (.box.x),de
        ld (.box.y),hl
        ld (ix + Box.width),b
        ld (ix + Box.height),c
        ld de,0
        call make_list
        xor a
        call measure_beside
        pop ix
        ret
.box    Box

; Lists the slopes that a move could meet.
; in:  ix = a box in the level, d = pixels across, e = pixels down
; out: z if there are none
; clobbers: a, bc, hl
make_list:
        push de
        ld b,0
        ld a,d
        or a
        jp p,.have_sides
        neg
        ld b,a
.have_sides:
        ld d,a
        inc d                                   ; the lines that its steps can rise or sink, and one to rest on
        sub b
        ld c,a
        SLOPE_SPAN Box.x, Box.width
        ld (scan.columns),a
        ld a,b
        ld (add_slope.left),a
        push hl
        ld b,d
        ld a,e
        add a,d
        ld c,a
        bit 7,e
        jr z,.have_ends
        ld c,d
        ld a,d
        sub e
        ld b,a
.have_ends:
        SLOPE_SPAN Box.y, Box.height
        ld (scan.rows),a
        ld a,b
        ld (add_slope.top),a
        pop de
        call level.kind_address
        ld (scan.first),hl
        ld a,(ix + Box.x)
        ld (measure_beside.x),a
        ld a,(ix + Box.y)
        ld (measure_beside.y),a
        call scan
        pop de
        ld a,(listed)
        or a
        ret

; Goes through the cells that `make_list` has chosen. A slope for which the list has no room is measured at once.
; clobbers: af, bc, de, hl
scan:
        ld hl,list
        ld (add_slope.end),hl
        xor a
        ld (listed),a
        ld c,a
.first+1:
        ld hl,0
        ld de,(level.stride)
.column:
        push hl
.rows+1:
        ld b,0
.cell:  ld a,(hl)
        sub KIND
        cp KINDS
        call c,add_slope
        add hl,de
        djnz .cell
        pop hl
        inc hl
        inc c
        ld a,c
.columns+1:
        cp 0
        jr c,.column
        ret

; in:  a = which slope, c = its column, b = the rows from it to the last
; clobbers: af
add_slope:
        push hl
        push de
        push bc
        push af
        ld a,(scan.rows)
        sub b
        inc a
        push af
        ld a,c
.end+1: ld de,0
.left+1:
        ld b,0
        ld c,(ix + Box.width)
        call note_distances
        pop af
.top+1: ld b,0
        ld c,(ix + Box.height)
        call note_distances
        pop af
        ld (de),a
        inc de
        ld hl,listed
        ld a,(hl)
        cp MOST_LISTED
        jr nc,.no_room
        inc (hl)
        ld (.end),de
.done:  pop bc
        pop de
        pop hl
        ret
.no_room:
        ld (hl),MOST_LISTED + 1
        ld hl,(.end)
.moved+1:
        ld bc,0
        call measure_one
        jr .done

; Writes how far a cell's edge is from the box's near edge and from its far one.
; in:  a = the cells before that edge, b = the pixels before the box, c = its size, de = where to write
; out: de = after them
; clobbers: af, b, hl
note_distances:
        ld l,a
        ld h,0
        DUP @level.CELL_SHIFT
        add hl,hl
        EDUP
        ld a,l
        sub b
        ld l,a
        jr nc,.have_near
        dec h
.have_near:
        call .note
        ld b,0
        or a
        sbc hl,bc
.note:  ld a,l
        add a,FAR
        ld b,a
        ld a,h
        adc a,0
        jr nz,.far
        bit 7,b
        ASSERT 2 * FAR == 1 << 7
        ld a,l
        jr z,.write
.far:   ld a,FAR
        bit 7,h
        jr z,.write
        ld a,-FAR
.write: ld (de),a
        inc de
        ret

; Finds `gap` and `headroom` for the box at IX, if it were A pixels to the right.
; out: a = `gap`
; clobbers: f, bc, de, hl
measure_beside:
        add a,(ix + Box.x)
.x+1:   sub 0
        ld b,a
        ld a,(ix + Box.y)
.y+1:   sub 0
        ld c,a
        ld hl,REACH << 8 | (RESTING + REACH)
        ld (gap),hl
        ASSERT headroom == gap + 1
        ld a,(listed)
        cp MOST_LISTED + 1
        call z,.unlisted
        ld hl,list
        inc a
        jr .count
.slope: push af
        call measure_one
        pop af
.count: dec a
        jr nz,.slope
        ld a,(gap)
        ret
.unlisted:
        ld (add_slope.moved),bc
        push bc
        call scan
        pop bc
        ld a,MOST_LISTED
        ret

; in:  hl = a Near; b, c = how far the box has moved across and down since
; out: hl = the next
; clobbers: af, de
measure_one:
        ld a,b
        sub (hl)
        inc hl
        ld d,a                                  ; the box's first column in the cell,
        sub level.CELL_SIZE
        jp p,.beside
        ld a,b
        scf
        sbc a,(hl)
        jp m,.beside
        ld e,a                                  ; and its last
        inc hl
        ld a,c
        sub (hl)
        inc hl
        inc hl
        jp p,.overhead
        bit 0,(hl)
        ld a,e
        jr z,.have_column
        ld a,level.WITHIN_CELL
        sub d
.have_column:
        cp level.CELL_SIZE                      ; the highest one under the box, from the slope's low end
        jr c,.in_cell
        ld a,level.WITHIN_CELL
.in_cell:
        bit 2,(hl)
        jr nz,.upper
        bit 1,(hl)
        jr z,.have_height
        jr .gentle
.upper: add a,level.CELL_SIZE
.gentle:
        srl a
.have_height:
        cpl
        dec hl
        add a,(hl)
        inc hl
        sub c
        add a,RESTING
        jp p,.have_gap
        xor a
.have_gap:
        ld de,gap
        jr .least
.overhead:
        ld de,headroom
.least: inc hl
        ex de,hl
        cp (hl)
        ex de,hl
        ret nc
        ld (de),a
        ret
.beside:
        ld de,Near - Near.left_from_right
        add hl,de
        ret
        ENDIF

        ENDMODULE
