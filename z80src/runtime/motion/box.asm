; Moves boxes through the loaded level. Only a move that takes an edge into another cell looks at the level.
        MODULE box

HIT_LEFT        EQU %00000100                   ; the same bits as the directions of `input`
HIT_RIGHT       EQU %00001000
HIT_UP          EQU %00000001
HIT_DOWN        EQU %00000010
HIT_SIDE        EQU HIT_LEFT | HIT_RIGHT

; A kind from STOPS_FALLS up stops what comes from above, and one from STOPS_ALL up everything.
STOPS_FALLS     EQU $40
STOPS_ALL       EQU $80
LAST_CELL       EQU 256 - level.CELL_SIZE       ; of those that share a high byte

; Which pixel of a box is meant on an axis
OWN             EQU 0                           ; its position
AHEAD           EQU 1                           ; its leading edge, in B, after a move forward from C
BEHIND          EQU 2                           ; its position after a move up, in B
TO_LEFT         EQU 3                           ; one in the cell before that of its x, which is in C

; Gives what LEVEL_ROW does. Within a level that is not long, a position's high byte fits the bits that count within
; a cell. Before such a level, the place is that of row 254.
        MACRO BOX_PLACE position?, pixel?
        IF pixel? == @box.OWN
        ld a,(ix + position?)
        and ~@level.WITHIN_CELL
        or (ix + position? + 1)
        ELSEIF pixel? == @box.TO_LEFT
        ld a,c
        and ~@level.WITHIN_CELL
        or (ix + position? + 1)
        ELSE
        ld a,b
        and ~@level.WITHIN_CELL
        IF pixel? == @box.AHEAD
        cp c
        adc a,(ix + position? + 1)
        ELSE
        cp @box.LAST_CELL                       ; no carry if the low byte has gone round
        adc a,(ix + position? + 1)
        dec a
        ENDIF
        ENDIF
        ENDM

; The same on an axis that may be long. It also gives h = the table of rows for that position.
        MACRO BOX_FAR_PLACE position?, pixel?
        ld l,(ix + position? + 1)
        IF pixel? == @box.OWN
        ld a,(ix + position?)
        ELSEIF pixel? == @box.TO_LEFT
        ld a,c
        ELSE
        ld a,b
        IF pixel? == @box.AHEAD
        cp c
        jp nc,.same_page
        inc l
        ELSE
        cp @box.LAST_CELL
        jp c,.same_page
        dec l
        ENDIF
.same_page:
        ENDIF
        xor l
        and ~@level.WITHIN_CELL
        xor l
        ld h,high @level.row_tables
        ld h,(hl)
        ENDM

; Gives hl = the cell at a pixel of the box, and a = its kind.
        MACRO BOX_READ_CELL across?, down?
        IF @level.HAS_MANY_COLUMNS
        BOX_FAR_PLACE Box.x, across?
        ex af,af'
        IF @level.HAS_MANY_ROWS
        push hl
        BOX_FAR_PLACE Box.y, down?
        ld l,a
        pop af
        cp h
        jr c,.have_table
        ld h,a
.have_table:
        ELSE
        BOX_PLACE Box.y, down?
        ld l,a
        ENDIF
        ex af,af'
        ELSE
        IF @level.HAS_MANY_ROWS
        BOX_FAR_PLACE Box.y, down?
        ELSE
        BOX_PLACE Box.y, down?
        ld h,high @level.row_table
        ENDIF
        ld l,a
        BOX_PLACE Box.x, across?
        ENDIF
        DUP @level.CELL_SHIFT
        rrca
        EDUP
        LEVEL_ADDRESS
        IF across? == @box.TO_LEFT
        dec hl                                  ; before a row is the kind.EDGE that ends the row above
        ENDIF
        ld a,(hl)
        ENDM

; in:  a = the low byte of a position
; out: carry if the box ends in the first cell; or else a = the pixels that follow, less 1
        MACRO BOX_REST size?
        and @level.WITHIN_CELL
        add a,(ix + size?)
        sub @level.CELL_SIZE + 1
        ENDM

        IFUSED move
kind_across:    DB 0                            ; the kind.* that last stopped a box sideways,
kind_down:      DB 0                            ; and up or down

;; Moves a box, with collisions against the level. It moves horizontally and then vertically, so it slides along walls.
;; Solid cells and the level's edges stop it from all sides. One-way cells and the tops of ladders stop it only from
;; above. It follows slopes. The box must start inside the level.
;; in:  ix = Box *box: up to 240x240 pixels
;;      d = int8_t across: pixels to the right, from -8 to 8
;;      e = int8_t down: pixels down, from -8 to 8
;; out: a = uint8_t: a box.HIT_* bit for each side that hit something
;;      z: if it hit nothing
;; clobbers: f, bc, de, hl, the shadow registers
move:
        IF @level.HAS_SLOPES
        ld c,(ix + Box.x)
        ld b,(ix + Box.x + 1)
        ld l,(ix + Box.width)
        call slope.is_near
        jp c,slope.move
        ENDIF
.among_cells:
        ld a,d
        dec a
        jp m,.not_right
        ld c,(ix + Box.x)
        add a,(ix + Box.width)
        add a,c
        ld b,a                                  ; the leading edge after the move
        and level.WITHIN_CELL
        cp d
        jr c,.test_right
.go_right:
        ld a,d
        ld d,0                                  ; from here on, the hits
.add_x: add a,c
        ld (ix + Box.x),a
        jr c,.carry_x
.vertical:
        ld a,e
        dec a
        jp m,.not_down
.down:  ld c,(ix + Box.y)
        add a,(ix + Box.height)
        add a,c
        ld b,a
        and level.WITHIN_CELL
        cp e
        jr c,.test_down
.go_down:
        ld a,e
.add_y: add a,c
        ld (ix + Box.y),a
        jr c,.carry_y
.done:  ld a,d
        or a
        ret
.carry_x:
        inc (ix + Box.x + 1)
        jr .vertical
.carry_y:
        inc (ix + Box.y + 1)
        jr .done

.test_right:
        BOX_READ_CELL AHEAD, OWN
        or a
        jp p,.more_right
.stop_right:
        ld (kind_across),a
        ld a,b
        and level.WITHIN_CELL
        cpl                                     ; less than 0 by as much as the edge went too far
        add a,d
        ld d,HIT_RIGHT
        jr nz,.add_x
        ld a,e
        dec a
        jp p,.down
        jp .not_down

.test_down:
        BOX_READ_CELL OWN, AHEAD
.floor+1:
        cp STOPS_FALLS
        jr c,.more_down
.stop_down:
        ld (kind_down),a
        ld a,b
        and level.WITHIN_CELL
        cpl
        add a,e
        jr nz,.down_to_floor
        ld a,d
        or HIT_DOWN
        ret
.down_to_floor:
        set 1,d
        ASSERT HIT_DOWN == 1 << 1
        jp .add_y
.more_down:
        ld a,(ix + Box.x)
        BOX_REST Box.width
        jp c,.go_down
.next_down:
        inc hl
.floor_bit+1:
        bit 6,(hl)
        jr nz,.floor_found
        sub level.CELL_SIZE
        jr nc,.next_down
        jp .go_down
.floor_found:
        ld a,(hl)
        jr .stop_down

.more_right:
        ld a,(ix + Box.y)
        BOX_REST Box.height
        jp c,.go_right
        push de
.stride_right+1:
        ld de,0                                 ; `level.load` puts the stride here
.next_right:
        add hl,de
        bit 7,(hl)
        jr nz,.wall_right
        sub level.CELL_SIZE
        jr nc,.next_right
        pop de
        jp .go_right
.wall_right:
        pop de
        ld a,(hl)
        jp .stop_right

.not_right:
        inc a
        jr z,.after_left
        ld d,0
        ld c,(ix + Box.x)
        add a,c
        ld b,a
        xor c
        and level.CELL_SIZE
        jr nz,.test_left
.go_left:
        ld (ix + Box.x),b
.after_left:
        ld a,e
        dec a
        jp p,.down
.not_down:
        inc a
        jr z,.end
        ld c,(ix + Box.y)
        add a,c
        ld b,a
        xor c
        and level.CELL_SIZE
        jr nz,.test_up
.go_up: ld (ix + Box.y),b
.end:   ld a,d
        or a
        ret

.test_left:
        BOX_READ_CELL TO_LEFT, OWN
        or a
        jp p,.more_left
.stop_left:
        ld (kind_across),a
        ld d,HIT_LEFT
        ld a,c
        and ~level.WITHIN_CELL
        ld (ix + Box.x),a
        ld a,e
        dec a
        jp p,.down
        jp .not_down

.test_up:
        BOX_READ_CELL OWN, BEHIND
        or a
        jp p,.more_up
.stop_up:
        ld (kind_down),a
        ld a,c
        and ~level.WITHIN_CELL
        ld (ix + Box.y),a
        ld a,HIT_UP
        or d
        ret
.more_up:
        ld a,(ix + Box.x)
        BOX_REST Box.width
        jr c,.free_up
.next_up:
        inc hl
        bit 7,(hl)
        jr nz,.ceiling
        sub level.CELL_SIZE
        jr nc,.next_up
.free_up:
        ld (ix + Box.y),b
        ld a,c
        cp b
        jr c,.borrow_y
.moved_up:
        ld a,d
        or a
        ret
.borrow_y:
        dec (ix + Box.y + 1)
        jr .moved_up
.ceiling:
        ld a,(hl)
        jr .stop_up

.more_left:
        ld a,(ix + Box.y)
        BOX_REST Box.height
        jr c,.free_left
        push de
.stride_left+1:
        ld de,0
.next_left:
        add hl,de
        bit 7,(hl)
        jr nz,.wall_left
        sub level.CELL_SIZE
        jr nc,.next_left
        pop de
.free_left:
        ld a,c
        cp b
        jp nc,.go_left
        dec (ix + Box.x + 1)
        jp .go_left
.wall_left:
        pop de
        ld a,(hl)
        jp .stop_left
        ENDIF

        IFUSED move_through
;; Moves a box like `box.move`, but lets it pass down through one-way cells and the tops of ladders.
;; in:  ix = Box *box
;;      d = int8_t across: pixels to the right, from -8 to 8
;;      e = int8_t down: pixels down, from -8 to 8
;; out: a = uint8_t: a box.HIT_* bit for each side that hit something
;;      z: if it hit nothing
;; clobbers: f, bc, de, hl, the shadow registers
move_through:
        ld hl,STOPS_ALL << 8 | opcode.BIT_7_HL
        call .set_tests
        call move
        ld hl,STOPS_FALLS << 8 | opcode.BIT_6_HL
.set_tests:
        push af
        ld a,h
        ld (move.floor),a
        ld a,l
        ld (move.floor_bit),a
        pop af
        ret
        ENDIF

        IFUSED walk
nudge:  DB 6                                    ; the most pixels of a corner that `walk` steps around

;; Moves a box like `box.move`, with corner correction for top-down games. If the box moves along one axis and hits a
;; corner by up to `box.nudge` pixels, it slides around that corner, one pixel a frame.
;; in:  ix = Box *box
;;      d = int8_t across: pixels to the right, from -8 to 8
;;      e = int8_t down: pixels down, from -8 to 8
;; out: a = uint8_t: a box.HIT_* bit for each side that hit something
;;      z: if it hit nothing
;; clobbers: f, bc, de, hl, the shadow registers
walk:
        push de
        call move
        pop de
        ret z
        push af
        ld a,d
        or a
        jr z,.along_y
        ld a,e
        or a
        jr nz,.done
        ld a,d
        ld c,(ix + Box.y)
        ld b,(ix + Box.height)
        ld hl,is_free_at
        call .way_round
        ld e,a
        ld d,0
        jr .step
.along_y:
        ld a,e
        ld c,(ix + Box.x)
        ld b,(ix + Box.width)
        ld hl,.is_free_turned
        call .way_round
        ld d,a
        ld e,0
.step:  ld hl,(kind_across)
        push hl
        call move
        pop hl
        ld (kind_across),hl
.done:  pop af
        ret
; Tries the two nearest places where an edge of the box is on a cell's edge.
; in:  a = the step that was stopped; c, b = the box's position and size across it; hl = the test
; out: a = 1 or -1 towards the place that is free, or 0
.way_round:
        ld (.test),hl
        rlca
        sbc a,a
        or 1
        ld d,a
        ld a,c
        add a,b
        and level.WITHIN_CELL
        ld b,a
        neg
        push bc
        call .try
        pop bc
        ld a,-1
        ret c
        xor a
        sub c
        and level.WITHIN_CELL
        ld b,a
        call .try
        ld a,0
        adc a,a
        ret
; in:  a = an offset, b = its size
.try:   ld e,a
        ld a,(nudge)
        cp b
        ccf
        ret nc
        push de
.test+1:
        call 0
        pop de
        ret
.is_free_turned:
        ld a,d
        ld d,e
        ld e,a
        jp is_free_at
        ENDIF

        ENDMODULE
