; Finds a cell in memory, by a table of the rows' addresses: one page of low bytes and one of high. A row's place there
; is its y's low byte with the high byte in the bits that count within a cell, which takes no shifting. Rows outside
; the level are all of kind.EDGE.
        MODULE level

; Turns a position into a cell's place in `row_table`.
; in:  a = its high byte
        MACRO LEVEL_ROW low?
        xor low?
        and @level.WITHIN_CELL
        xor low?
        ENDM

; Turns a position into a column.
; in:  a = its high byte
        MACRO LEVEL_COLUMN low?
        LEVEL_ROW low?
        DUP @level.CELL_SHIFT
        rrca
        EDUP
        ENDM

; in:  hl = a place in `row_table`, a = a column
; out: hl = the address of that cell's kind
        MACRO LEVEL_ADDRESS
        add a,(hl)
        inc h
        ld h,(hl)
        ld l,a
        jp nc,.same_page
        inc h
.same_page:
        ENDM

        IFUSED load
index_rows:
        ld hl,(columns)
        inc hl
        ld (stride),hl
        IFUSED @box.move
        ld (box.move.stride_left),hl
        ld (box.move.stride_right),hl
        ENDIF
        ld hl,(kinds)
        ld bc,(rows)
        ld de,row_table
        IF IS_LONG
        call .fill
        ld a,(columns + 1)
        or a
        jr z,.far
        ld hl,(kinds)
        inc h
        ld bc,(rows)
.far:   call .fill
        ld bc,0
        call .fill
        ASSERT far_rows == row_table + 512 && edge_rows == far_rows + 512 && row_tables == edge_rows + 512
.high:  ld a,e
        cp CELL_SIZE
        ld b,high row_table
        jr c,.chosen
        cp 2 * CELL_SIZE
        ld b,high far_rows
        jr c,.chosen
        ld b,high edge_rows
.chosen:
        ld a,b
        ld (de),a
        inc e
        jr nz,.high
        ret
        ENDIF
; in, out: hl = the row before, bc = the rows that are left, de = the table
.fill:  ld a,b
        or c
        jr z,.outside
        dec bc
        push bc
        ld bc,(stride)
        add hl,bc
        pop bc
        jr .store
.outside:
        ld hl,(kinds)
.store: ld a,l
        ld (de),a
        inc d
        ld a,h
        ld (de),a
        dec d
        inc e
        jr z,.full
        ld a,e
        dec a
        add a,CELL_SIZE
        adc a,0
        ld e,a
        jr .fill
.full:  inc d
        inc d
        ret
        ENDIF

        ENDMODULE
