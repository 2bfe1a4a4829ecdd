; Moves boxes through the loaded level. Only a move that takes an edge into another cell looks at the level.
        MODULE box

HIT_LEFT        EQU %00000100                   ; the same bits as the directions of `input`
HIT_RIGHT       EQU %00001000
HIT_UP          EQU %00000001
HIT_DOWN        EQU %00000010
HIT_SIDE        EQU HIT_LEFT | HIT_RIGHT

; A kind with bit 7 stops everything, and one with bit 6 what comes from above.
; These two switch to the shadow registers and test the cells that the box covers in a column or a row. They jump
; with HL at the first that stops it, or else switch back.

; in:  a = the column
        MACRO BOX_TEST_COLUMN stopped?
        exx
        ld c,a
        ld b,(ix + Box.y)
        ld a,(ix + Box.y + 1)
        LEVEL_ROW b
        ld l,a
        ld a,c
        LEVEL_ADDRESS
        bit 7,(hl)
        jr nz,stopped?
        ld a,b
        and @level.WITHIN_CELL
        add a,(ix + Box.height)
        sub @level.CELL_SIZE + 1
        jr c,$ + 14
        ld de,0                                 ; `level.load` puts the stride here
        add hl,de
        bit 7,(hl)
        jr nz,stopped?
        sub @level.CELL_SIZE
        jr nc,$ - 7
        exx
        ENDM
COLUMN_STRIDE   EQU 12                          ; bytes from that place to the macro's end

; in:  a = the row's place in level.row_table
        MACRO BOX_TEST_ROW bit?, stopped?
        exx
        ld l,a
        ld b,(ix + Box.x)
        ld a,(ix + Box.x + 1)
        LEVEL_COLUMN b
        LEVEL_ADDRESS
        bit bit?,(hl)
        jr nz,stopped?
        ld a,b
        and @level.WITHIN_CELL
        add a,(ix + Box.width)
        sub @level.CELL_SIZE + 1
        jr c,$ + 11
        inc hl
        bit bit?,(hl)
        jr nz,stopped?
        sub @level.CELL_SIZE
        jr nc,$ - 7
        exx
        ENDM
FIRST_ROW_BIT   EQU 23                          ; bytes from each bit test's second byte to the macro's end
ROW_BIT         EQU 8

        IFUSED move
kind_across:    DB 0                            ; the kind.* that last stopped a box sideways,
kind_down:      DB 0                            ; and up or down

; Moves a box across and then down, so that it slides along walls. Solid cells and the level's edges stop it, and
; one-way cells and the tops of ladders do from above. It must start inside the level.
; in:  ix = a Box of up to 32x32, d = pixels across, e = pixels down: -8 to 8
; out: a = the box.HIT_* of the sides that were stopped; z if none
; clobbers: f, bc, de, hl, the shadow registers
move:
        ld a,d
        dec a
        jp m,.not_right
        ld c,(ix + Box.x)
        add a,(ix + Box.width)
        add a,c
        ld b,a                                  ; the leading edge after the move
        and level.WITHIN_CELL
        cp d
        jp nc,.go_right
        ld a,b
        cp c
        ld a,(ix + Box.x + 1)
        adc a,0
        LEVEL_COLUMN b
        BOX_TEST_COLUMN .stopped_right
.stride_right EQU $ - COLUMN_STRIDE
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
        ld c,(ix + Box.y)
        add a,(ix + Box.height)
        add a,c
        ld b,a
        and level.WITHIN_CELL
        cp e
        jp nc,.go_down
        ld a,b
        cp c
        ld a,(ix + Box.y + 1)
        adc a,0
        LEVEL_ROW b
        BOX_TEST_ROW 6, .stopped_down
.first_floor_test EQU $ - FIRST_ROW_BIT
.floor_test EQU $ - ROW_BIT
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

.stopped_right:
        ld a,(hl)
        ld (kind_across),a
        exx
        ld a,b
        and level.WITHIN_CELL
        cpl                                     ; less than 0 by as much as the edge went too far
        add a,d
        ld d,HIT_RIGHT
        jp z,.vertical
        jr .add_x
.stopped_down:
        ld a,(hl)
        ld (kind_down),a
        exx
        ld a,b
        and level.WITHIN_CELL
        cpl
        set 1,d
        ASSERT HIT_DOWN == 1 << 1
        add a,e
        jr nz,.add_y
        or d
        ret
.carry_y:
        inc (ix + Box.y + 1)
        jr .done

.not_right:
        inc a
        jp z,.vertical
        ld d,0
        ld c,(ix + Box.x)
        add a,c
        ld b,a
        xor c
        and level.CELL_SIZE
        jp z,.go_left
        ld a,c
        cp b
        ld a,(ix + Box.x + 1)
        sbc a,d
        jr c,.at_left_edge
        ld l,a
        LEVEL_COLUMN b
        BOX_TEST_COLUMN .stopped_left
.stride_left EQU $ - COLUMN_STRIDE
        ld (ix + Box.x + 1),l
.go_left:
        ld (ix + Box.x),b
        jp .vertical
.at_left_edge:
        ld a,kind.EDGE
        jr .stop_left
.stopped_left:
        ld a,(hl)
        exx
.stop_left:
        ld (kind_across),a
        ld d,HIT_LEFT
        ld a,c
        and level.WITHIN_CELL
        jp z,.vertical
        xor c
        ld (ix + Box.x),a
        jp .vertical

.not_down:
        inc a
        jr z,.end
        ld c,(ix + Box.y)
        add a,c
        ld b,a
        xor c
        and level.CELL_SIZE
        jp z,.go_up
        ld a,c
        cp b
        ld a,(ix + Box.y + 1)
        sbc a,0
        ld l,a
        LEVEL_ROW b
        BOX_TEST_ROW 7, .stopped_up
        ld (ix + Box.y + 1),l
.go_up: ld (ix + Box.y),b
.end:   ld a,d
        or a
        ret
.stopped_up:
        ld a,(hl)
        ld (kind_down),a
        exx
        ld a,c
        and level.WITHIN_CELL
        jp z,.at_ceiling
        xor c
        ld (ix + Box.y),a
.at_ceiling:
        ld a,HIT_UP
        or d
        ret
        ENDIF

        IFUSED move_through
; As `move`, but only solid cells stop it from above.
; out: a = the box.HIT_*; z if none
; clobbers: f, bc, de, hl, the shadow registers
move_through:
        ld l,opcode.BIT_7_HL
        call .set_tests
        call move
        ld l,opcode.BIT_6_HL
.set_tests:
        push af
        ld a,l
        ld (move.first_floor_test),a
        ld (move.floor_test),a
        pop af
        ret
        ENDIF

        IFUSED walk
nudge:  DB 6                                    ; the most pixels of a corner that `walk` steps around

; As `move`, but a box that goes along one axis and catches on a corner is led round it, a pixel a frame.
; out: a = the box.HIT_*; z if none
; clobbers: f, bc, de, hl, the shadow registers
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
