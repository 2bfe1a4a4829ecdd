; Moves boxes through the loaded level. Solid cells and the level's edges stop them.
        MODULE box

HIT_ACROSS      EQU %00000001
HIT_DOWN        EQU %00000010                   ; on the vertical axis, either way

WITHIN_CELL     EQU level.CELL_SIZE - 1

; Moves a box along one axis, as far as it can go.
; in:  ix = the box, a = pixels, -8 to 8
; out: carry if it was stopped
; clobbers: a, bc, de, hl
        MACRO BOX_MOVE_ALONG position?, size?, is_blocked?
        or a
        ret z
        ld c,a
        ld l,(ix + position?)
        ld h,(ix + position? + 1)
        jp m,.back
        ld b,0
        ld a,l
        add a,(ix + size?)
        neg
        and WITHIN_CELL                         ; the room before the next cell
        cp c
        jr nc,.free
        push af
        push hl
        add hl,bc
        ld e,(ix + size?)
        ld d,b
        add hl,de
        dec hl
        jr .probe
.back:  ld b,-1
        ld a,l
        and WITHIN_CELL
        add a,c
        jr c,.free
        sub c
        neg
        push af
        push hl
        add hl,bc
.probe: push bc                                 ; hl = the leading edge after the move
        call is_blocked?
        pop bc
        pop hl
        pop de
        jr c,.stopped
.free:  add hl,bc
        or a
        jr .store
.stopped:
        ld c,d
        ld a,d
        rlca
        sbc a,a
        ld b,a
        add hl,bc
        scf
.store: ld (ix + position?),l
        ld (ix + position? + 1),h
        ret
        ENDM

; Moves a box across and then down, so that it slides along walls. It must start on free cells inside the level.
; in:  ix = a Box, d = pixels across, e = pixels down: -8 to 8
; out: a = HIT_* for each axis on which it was stopped; z if on neither
; clobbers: f, bc, de, hl
move:
        push de
        ld a,d
        call move_across
        pop de
        sbc a,a
        and HIT_ACROSS
        push af
        ld a,e
        call move_down
        sbc a,a
        and HIT_DOWN
        pop de
        or d
        ret

move_across:
        BOX_MOVE_ALONG Box.x, Box.width, column_is_blocked

move_down:
        BOX_MOVE_ALONG Box.y, Box.height, row_is_blocked

; Tests every cell that the box's height covers at an x.
; in:  hl = x
; out: carry if one is solid, or x is outside the level
column_is_blocked:
        ld de,(level.width)
        call is_outside
        ret c
        ex de,hl
        ld l,(ix + Box.y)
        ld h,(ix + Box.y + 1)
        ld a,l
        ld b,(ix + Box.height)
        call cells_covered
        call level.kind_address
        ld de,(level.columns)
        jr any_solid

; Tests every cell that the box's width covers at a y.
; in:  hl = y
; out: carry if one is solid, or y is outside the level
row_is_blocked:
        ld de,(level.height)
        call is_outside
        ret c
        ld e,(ix + Box.x)
        ld d,(ix + Box.x + 1)
        ld a,e
        ld b,(ix + Box.width)
        call cells_covered
        call level.kind_address
        ld de,1
; in:  hl = the first kind, de = the distance to the next, b = how many
any_solid:
        ld a,kind.SOLID
.next:  cp (hl)
        scf
        ret z
        add hl,de
        djnz .next
        ret

; out: carry if hl is not below de; a negative hl is not
; clobbers: a
is_outside:
        ld a,l
        sub e
        ld a,h
        sbc a,d
        ccf
        ret

; in:  a = the low byte of a position, b = a length in pixels
; out: b = how many cells that covers
; clobbers: af
cells_covered:
        and WITHIN_CELL
        dec b
        add a,b
        rra
        DUP @level.CELL_SHIFT - 1
        srl a
        EDUP
        inc a
        ld b,a
        ret

        ENDMODULE
