; Looks at the loaded level's cells and changes them. A cell is named by any pixel in it.
        MODULE level

; Goes to a label if the loaded level's tiles are words.
; clobbers: af
        MACRO LEVEL_IF_LONG_TILES label?
        IF @level.HAS_LONG_TILES
        ld a,(@level.has_short_tiles)
        or a
        jr z,label?
        ENDIF
        ENDM

; Turns the short tile at HL into its x and y on the page.
; clobbers: af
        MACRO LEVEL_SHORT_TILE x?, y?
        ld a,(hl)
        and ~@level.WITHIN_CELL
        ld x?,a
        xor (hl)
        DUP @level.CELL_SHIFT
        add a,a
        EDUP
        ld y?,a
        ENDM

        IFUSED kind_address
;; Returns the address of the kind (the collision type) of the cell at a pixel of the level. For a pixel outside the
;; level, that address holds kind.EDGE.
;; in:  de = int16_t x
;;      hl = int16_t y
;; out: hl = Kind *: the address of the cell's kind
;;      carry: if the pixel is inside the level
;; clobbers: a
kind_address:
        ld a,(width)
        scf
        sbc a,e
        ld a,(width + 1)
        sbc a,d
        jr c,.outside
        ld a,(height)
        scf
        sbc a,l
        ld a,(height + 1)
        sbc a,h
        jr c,.outside
        IF IS_LONG
        ld a,d
        or h
        ld (.far),a
.far+1: ld a,(row_tables)
        ld (.table),a
        ENDIF
        ld a,h
        LEVEL_ROW l
        ld l,a
        ld a,d
        LEVEL_COLUMN e
.table+1:
        ld h,high row_table
        LEVEL_ADDRESS
        scf
        ret
.outside:
        ld hl,(kinds)
        or a
        ret

; in:  hl = the address of a cell's kind
; out: hl = the address of its tile; c, b = the tile's x and y on the page
; clobbers: af
find_tile:
        ld bc,(tile_base)
        IF HAS_SHORT_TILES
        LEVEL_IF_LONG_TILES .long
        add hl,bc
        LEVEL_SHORT_TILE c, b
        ret
        ENDIF
        IF HAS_LONG_TILES
.long:  add hl,hl
        add hl,bc
        ld c,(hl)
        inc hl
        ld b,(hl)
        dec hl
        ret
        ENDIF
        ENDIF

        IFUSED cell_at
;; Reads the kind (the collision type) and the tile of the cell at a pixel of the level.
;; in:  de = int16_t x
;;      hl = int16_t y
;; out: a = Kind: the cell's kind
;;      bc = uint16_t level_found_tile: the cell's tile
;; clobbers: f
cell_at:
        push hl
        call kind_address
        ld a,(hl)
        push af
        call find_tile
        pop af
        pop hl
        ret
        ENDIF

        IFUSED set_cell
;; Changes the tile and the kind of the cell at a pixel of the level, and redraws that cell. The change lasts until the
;; level is loaded again.
;; in:  de = int16_t x
;;      hl = int16_t y
;;      bc = uint16_t tile: a tile as `level.cell_at` returns it
;;      a = Kind kind
;; clobbers: af, bc
set_cell:
        push hl
        push bc
        ld b,a
        call kind_address
        jr nc,.outside
        ld (hl),b
        call find_tile
        pop bc
        IF HAS_SHORT_TILES
        LEVEL_IF_LONG_TILES .long
        ld a,b
        DUP @level.CELL_SHIFT
        rrca
        EDUP
        or c
        ld b,a
        IF HAS_LONG_TILES
        jr .last
        ENDIF
        ENDIF
        IF HAS_LONG_TILES
.long:  ld (hl),c
        inc hl
        ENDIF
.last:  ld (hl),b
        pop hl
        IF @screen.IS_SMOOTH
        call slide.note_change
        ENDIF
        jp redraw_cell
.outside:
        pop bc
        pop hl
        ret
        ENDIF

        IFUSED remove_cell
        STRUCT Removal
place   WORD                                    ; counted from `kinds`; the list is in this order
kind    BYTE
new_kind BYTE
tile    WORD
        ENDS

;; Removes the cell at a pixel of the level, such as a coin. Its kind must be `removable` in the manifest. What the map
;; has beneath the cell takes its place.
;; in:  de = int16_t x
;;      hl = int16_t y
;; out: carry = bool: if a cell was removed
;; clobbers: a, bc
remove_cell:
        push hl
        push de
        call kind_address
        ld a,(hl)
        ld (.kind),a
        ld de,(kinds)
        or a
        sbc hl,de
        ex de,hl
        call last_removal_before
        ld bc,Removal
.next:  add hl,bc
        ld a,(hl)
        cp e
        inc hl
        jr nz,.none
        ld a,(hl)
        cp d
        jr nz,.none
        inc hl
        ld a,(hl)
        dec hl
        dec hl
.kind+1:
        cp 0
        jr nz,.next                             ; one removable thing lay on another
        ld c,Removal.new_kind
        add hl,bc
        ld a,(hl)
        inc hl
        ld c,(hl)
        inc hl
        ld b,(hl)
        pop de
        pop hl
        call set_cell
        scf
        ret
.none:  pop de
        pop hl
        or a
        ret

; A binary search. The list starts with a record for place 0, which is an edge, and ends with a word of -1.
; in:  de = a place
; out: hl = the last record with a lower place, or else the first
last_removal_before:
        ld hl,(removals)
        ld bc,Removal << REMOVAL_BITS
.halve: srl b
        rr c
        bit 0,c
        ASSERT Removal == 6                     ; so half a record is the first odd step
        ret nz
        push hl
        add hl,bc
        ld a,(animations)
        scf
        sbc a,l
        ld a,(animations + 1)
        sbc a,h
        jr c,.too_far
        ld a,(hl)
        sub e
        inc hl
        ld a,(hl)
        dec hl
        sbc a,d
        jr nc,.too_far
        ex (sp),hl
.too_far:
        pop hl
        jr .halve
        ENDIF

        IFUSED remove_block
;; Removes a block of removable cells, such as a door. The block is the rectangle of cells of one kind that contains the
;; given pixel of the level.
;; in:  de = int16_t x
;;      hl = int16_t y
;; clobbers: af, bc, de, hl
remove_block:
        call find_block
.row:   push bc
        push de
.cell:  push bc
        call remove_cell
        ex de,hl
        ld bc,CELL_SIZE
        add hl,bc
        ex de,hl
        pop bc
        djnz .cell
        ld c,CELL_SIZE
        add hl,bc
        pop de
        pop bc
        dec c
        jr nz,.row
        ret
        ENDIF

        IFUSED find_block
;; Finds the position and size of a block of cells, such as a door. The block is the rectangle of cells of one kind that
;; contains the given pixel of the level.
;; in:  de = int16_t x
;;      hl = int16_t y
;; out: de = int16_t level_block_x: the block's left edge, in pixels
;;      hl = int16_t level_block_y: the block's top edge, in pixels
;;      b = uint8_t level_block_columns: the block's width in cells
;;      c = uint8_t level_block_rows: the block's height in cells
;; clobbers: af
find_block:
        push hl
        push de
        call kind_address
        ld bc,1 << 8 | 1
        jr nc,.outside
        ld a,(hl)
        ld de,-1
        call .run
        ex (sp),hl
        call .back
        ex (sp),hl
        ld de,(stride)
        dec de
        ld c,a
        ld a,e
        cpl
        ld e,a
        ld a,d
        cpl
        ld d,a
        ld a,c
        call .run
        pop de
        ex (sp),hl
        call .back
        ex (sp),hl
        push de
        push hl
        ld de,(stride)
        call .run
        ld c,b
        pop hl
        ld de,1
        call .run
        inc b
        inc c
.outside:
        pop de
        pop hl
        ret
; Steps by DE for as long as the next cell is of kind A, and counts the steps in B.
.run:   ld b,-1
.step:  inc b
        add hl,de
        cp (hl)
        jr z,.step
        or a
        sbc hl,de
        ret
; Takes the position in HL to its cell's edge, and B cells back.
.back:  push af
        push de
        ld a,l
        and ~WITHIN_CELL
        ld l,a
        ld de,-CELL_SIZE
        inc b
        jr .count
.cell:  add hl,de
.count: djnz .cell
        pop de
        pop af
        ret
        ENDIF

        ENDMODULE
