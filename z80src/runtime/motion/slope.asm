; Moves boxes over slopes. A slope's pixels are solid, and a box rests on the highest that is under it.
;
; To `box.move` a slope's cell is free. Near one, a box goes across a pixel at a time: it steps up a pixel where it must,
; and down one where it has been resting on the slope.
        MODULE slope

BLOCK           EQU 32                          ; pixels across for each entry of `level.slopes`

        IF @level.HAS_SLOPES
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

        IFUSED @box.move
; As `box.move`.
move:
        call make_list
        jp z,box.move.among_cells
        ld hl,(box.kind_across)
        push hl
        push de
        xor a
        call measure_beside
        pop de
        sub RESTING
        call c,.come_out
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
        push de
        ld e,a
        ld d,0
        call box.move.among_cells
        pop de
        call make_list
        push de
        xor a
        call measure_beside
        pop de
        ret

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
