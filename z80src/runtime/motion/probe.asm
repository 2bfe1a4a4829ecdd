; Asks what cells a box is on, or would be.
        MODULE box

        IFUSED touches
;; Tells whether a box overlaps a cell of the given kind, such as a hazard or a coin. kind.LADDER also matches the tops
;; of ladders.
;; in:  ix = const Box *box
;;      a = Kind kind
;; out: carry = bool: if such a cell was found
;;      de = int16_t box_found_x: the x of the first cell found, in pixels
;;      hl = int16_t box_found_y: the y of the first cell found, in pixels
;; clobbers: a, bc
touches:
        call look_for
        ld de,0
        call rectangle
        jp search
        ENDIF

        IFUSED is_next_to
;; Tells whether a box overlaps a cell of the given kind, or is right next to one. It is like `box.touches`, but also
;; tests the pixels around the box. Use it to find the door that the box has walked into.
;; in:  ix = const Box *box
;;      a = Kind kind
;; out: carry = bool: if such a cell was found
;;      de = int16_t box_found_x: the x of the first cell found, in pixels
;;      hl = int16_t box_found_y: the y of the first cell found, in pixels
;; clobbers: a, bc
is_next_to:
        call look_for
        ld de,-1
        call rectangle
        inc c
        inc c
        inc b
        bit 7,d
        jr nz,.at_edge
        inc b
        jp search
.at_edge:
        inc de
        jp search
        ENDIF

        IFUSED is_free_at
;; Tells whether a box would be clear of solid cells, and inside the level, after a move. The box is not moved.
;; in:  ix = const Box *box
;;      d = int8_t across: pixels to the right
;;      e = int8_t down: pixels down
;; out: carry = bool: if the box would fit there
;; clobbers: a, bc, de, hl
is_free_at:
        ld a,kind.SOLID & ~kind.NUMBER
        ld (search.mask),a
        ld (search.wanted),a
        IF @level.HAS_SLOPES
        push de
        call rectangle
        call search
        pop de
        ccf
        ret nc
        call rectangle
        call slope.measure
        cp slope.RESTING
        ELSE
        call rectangle
        call search
        ENDIF
        ccf
        ret
        ENDIF

        IFUSED look_for
look_for:
        and kind.NUMBER
        ld (search.wanted),a
        ld a,kind.NUMBER
        ld (search.mask),a
        ret
        ENDIF

        IFUSED search
; in:  ix = a box, d = pixels across, e = pixels down
; out: de = x, hl = y, b = width and c = height of the box moved by that
rectangle:
        ld a,e
        ld l,(ix + Box.y)
        ld h,(ix + Box.y + 1)
        call .add
        ld a,d
        ex de,hl
        ld l,(ix + Box.x)
        ld h,(ix + Box.x + 1)
        call .add
        ex de,hl
        ld b,(ix + Box.width)
        ld c,(ix + Box.height)
        ret
.add:   ld c,a
        rlca
        sbc a,a
        ld b,a
        add hl,bc
        ret

; Looks through the cells under a rectangle. A row ends at the level's edge.
; out: carry if one is wanted, and then de, hl = its x and y
search:
        call level.cells_covered
.row:   push hl
        push bc
        call level.kind_address
.cell:  ld a,(hl)
.mask+1:
        and 0
.wanted+1:
        cp 0
        jr z,.found
        ld a,(hl)
        inc a
        ASSERT kind.EDGE == $FF
        jr z,.next_row
        inc hl
        djnz .cell
.next_row:
        pop bc
        pop hl
        ld a,l
        add a,level.CELL_SIZE
        ld l,a
        jr nc,.same_page
        inc h
.same_page:
        dec c
        jr nz,.row
        or a
        ret
.found: pop af
        sub b
        DUP @level.CELL_SHIFT
        add a,a
        EDUP
        ld l,a
        ld h,0
        add hl,de
        ld a,l
        and ~level.WITHIN_CELL
        ld e,a
        ld d,h
        pop hl
        ld a,l
        and ~level.WITHIN_CELL
        ld l,a
        scf
        ret
        ENDIF

        ENDMODULE
