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

; Which cell of a box is meant on an axis
OWN             EQU 0                           ; the one that its position is in
AHEAD           EQU 1                           ; the one that starts at the low byte in B
BEHIND          EQU 2                           ; the one before its own

; Gives what LEVEL_ROW does. Within a level that is not long, a position's high byte fits the bits that count within
; a cell. Before such a level, the place is that of row 254.
        MACRO BOX_PLACE low?, high?, cell?
        IF cell? == @box.AHEAD
        ld a,b
        cp low?
        adc a,high?
        ELSE
        ld a,low?
        and ~@level.WITHIN_CELL
        IF cell? == @box.BEHIND
        sub @level.CELL_SIZE
        sbc a,0
        ENDIF
        add a,high?
        ENDIF
        ENDM

; The same on an axis that may be long. It also gives h = the table of rows for that position.
        MACRO BOX_FAR_PLACE low?, high?, cell?
        ld l,high?
        IF cell? == @box.AHEAD
        ld a,b
        cp low?
        jr nc,.same_page
        inc l
        ELSE
        ld a,low?
        IF cell? == @box.BEHIND
        sub @level.CELL_SIZE
        jr nc,.same_page
        dec l
        ENDIF
        ENDIF
.same_page:
        xor l
        and ~@level.WITHIN_CELL
        xor l
        ld h,high @level.row_tables
        ld h,(hl)
        ENDM

; in:  c = the low byte of the box's x, de = its y
; out: hl = the address of a cell's kind
        MACRO BOX_FIND_CELL across?, down?
        IF @level.HAS_MANY_COLUMNS
        BOX_FAR_PLACE c, (ix + Box.x + 1), across?
        push af
        IF @level.HAS_MANY_ROWS
        push hl
        BOX_FAR_PLACE e, d, down?
        ld l,a
        pop af
        cp h
        jr c,.have_table
        ld h,a
.have_table:
        ELSE
        BOX_PLACE e, d, down?
        ld l,a
        ENDIF
        pop af
        ELSE
        IF @level.HAS_MANY_ROWS
        BOX_FAR_PLACE e, d, down?
        ELSE
        BOX_PLACE e, d, down?
        ld h,high @level.row_table
        ENDIF
        ld l,a
        BOX_PLACE c, (ix + Box.x + 1), across?
        ENDIF
        DUP @level.CELL_SHIFT
        rrca
        EDUP
        LEVEL_ADDRESS
        ENDM

; Gives b = the low byte of where the first cell after the box starts.
        MACRO BOX_NEXT_CELL low?, size?
        ld a,size?
        add a,@level.WITHIN_CELL
        add a,low?
        and ~@level.WITHIN_CELL
        ld b,a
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
; Each axis stores the position's new low byte first, and takes it back if a cell stops the box. C and E keep the low
; bytes from before. AF' has the move down during the move across, and then the hits.
.among_cells:
        ld a,e
        or a
        ex af,af'
        ld e,(ix + Box.y)
        ld a,d
        or a
        jp z,.vertical
        ld c,(ix + Box.x)
        jp m,.left
        ld l,(ix + Box.width)
        add a,c
        jr c,.carry_x
.right: ld (ix + Box.x),a
        add a,l
        dec a
        and level.WITHIN_CELL
        cp d
        jr nc,.free_across
        ld d,(ix + Box.y + 1)
; BODY_ADVANCE joins at the four tests. This one needs l = the width.
.test_right:
        BOX_NEXT_CELL c, l
        BOX_FIND_CELL AHEAD, OWN
        ld a,(hl)
        or a
        jp p,.more_right
.stop_right:
        ld (kind_across),a
        ld a,b
        sub (ix + Box.width)
        ld (ix + Box.x),a
        ld a,HIT_RIGHT
        or a
        jp .vertical

; The tests take the high byte from before the move, so it changes after them.
.carry_x:
        ex af,af'
        push af
        xor a
        ex af,af'
        call .right
        ld b,a
        pop af
        ex af,af'
        ld a,(ix + Box.x)
        cp c
        jr nc,.hits_across
        inc (ix + Box.x + 1)
.hits_across:
        ld a,b
        or a
        jr .vertical

.more_right:
        ld a,e
        BOX_REST Box.height
        jr c,.free_across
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
.free_across:
        xor a
.vertical:
        ex af,af'
        jp m,.up
        jr z,.done
        ld b,a
        add a,e
        jr c,.carry_y
.down:  ld (ix + Box.y),a
        ld h,(ix + Box.height)
        add a,h
        dec a
        and level.WITHIN_CELL
        cp b
        jr c,.cell_down
.done:  ex af,af'
        ret
.wall_right:
        pop de
        ld a,(hl)
        jr .stop_right

.carry_y:
        call .down
        ld b,a
        ld a,(ix + Box.y)
        cp e
        jr nc,.hits
        inc (ix + Box.y + 1)
.hits:  ld a,b
        or a
        ret

.cell_down:
        ld d,(ix + Box.y + 1)
; in:  h = the height
.test_down:
        BOX_NEXT_CELL e, h
        ld c,(ix + Box.x)
        BOX_FIND_CELL OWN, AHEAD
        ld a,(hl)
.floor+1:
        cp STOPS_FALLS
        jr c,.more_down
.stop_down:
        ld (kind_down),a
        ld a,b
        sub (ix + Box.height)
        ld (ix + Box.y),a
        ex af,af'
        or HIT_DOWN
        ret
.more_down:
        ld a,c
        BOX_REST Box.width
        jr c,.free_down
.next_down:
        inc hl
.floor_bit+1:
        bit 6,(hl)
        jr nz,.floor_found
        sub level.CELL_SIZE
        jr nc,.next_down
.free_down:
        ex af,af'
        ret
.floor_found:
        ld a,(hl)
        jr .stop_down

.left:  add a,c
        ld (ix + Box.x),a
        xor c
        and level.CELL_SIZE
        jp z,.vertical
        ld d,(ix + Box.y + 1)
.test_left:
        BOX_FIND_CELL OWN, OWN
        dec hl                                  ; before a row is the kind.EDGE that ends the row above
        ld a,(hl)
        or a
        jp p,.more_left
.stop_left:
        ld (kind_across),a
        ld a,c
        and ~level.WITHIN_CELL
        ld (ix + Box.x),a
        ld a,HIT_LEFT
        or a
        jp .vertical
.more_left:
        ld a,e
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
        cp level.CELL_SIZE
        jp nc,.free_across
        dec (ix + Box.x + 1)
        jp .free_across
.wall_left:
        pop de
        ld a,(hl)
        jr .stop_left

.up:    add a,e
        ld (ix + Box.y),a
        xor e
        and level.CELL_SIZE
        jr z,.moved_up
        ld d,(ix + Box.y + 1)
.test_up:
        ld c,(ix + Box.x)
        BOX_FIND_CELL OWN, BEHIND
        ld a,(hl)
        or a
        jp p,.more_up
.stop_up:
        ld (kind_down),a
        ld a,e
        and ~level.WITHIN_CELL
        ld (ix + Box.y),a
        ex af,af'
        or HIT_UP
        ret
.more_up:
        ld a,c
        BOX_REST Box.width
        jr c,.free_up
.next_up:
        inc hl
        bit 7,(hl)
        jr nz,.ceiling
        sub level.CELL_SIZE
        jr nc,.next_up
.free_up:
        ld a,e
        cp level.CELL_SIZE
        jr c,.borrow_y
.moved_up:
        ex af,af'
        ret
.borrow_y:
        dec (ix + Box.y + 1)
        jr .moved_up
.ceiling:
        ld a,(hl)
        jr .stop_up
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
