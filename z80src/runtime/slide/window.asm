; Knows which lines of the level the two pages have, and which of their blocks differ.
;
; A strip has `span` lines, from `top` or from a slice below it. Neighbouring strips take the step from one to the other
; at different positions of the camera, which spreads the work. Blocks are 16x16, and are counted from `base`.
        MODULE slide

        IF @screen.IS_SMOOTH
top:            DW 0
span:           DB 0
ring_height:    DW 0                            ; the lines of a page that the level uses
column_bytes:   DB 0                            ; in `level.differences`
is_stale:       DB 0                            ; non-zero until `find_window` has worked out what follows
base:           DW 0
upper:          DW 0                            ; a strip's first line and the one after its last, from `base`,
lower:          DW 0                            ; and the same once it has moved a slice down
all_blocks:     DW 0                            ; a bit for each block that a strip has some of
end_blocks:     DW 0                            ; those that only some strips have whole
stale_blocks:   DW 0                            ; those that are copied even if they look the same
outer_blocks:   DW 0, 0                         ; those that differ in the far page's two outer strips

; Notes where the camera's y is.
; clobbers: af, de, hl
aim_down:
        ld hl,(camera.y)
        ld a,l
        and SLICE - 1
        inc a
        ld (is_lower.slices),a
        ld de,-SLICE
        add hl,de
        ld a,l
        and ~(SLICE - 1)
        ld l,a
        ld a,(top)
        ld (top),hl
        cp l
        call nz,forget_window
        jp screen.aim_down

; clobbers: a
forget_window:
        ld a,1
        ld (is_stale),a
        ret

; in:  a = a strip of the near page, or one beside it
; out: carry if it starts a slice below `top`
; clobbers: a
is_lower:
.first_strip+1:
        add a,0
        and SLICE - 1
.slices+1:
        cp 0
        ret

; Works out the variables above.
; clobbers: af, de, hl
find_window:
        push bc
        xor a
        ld (is_stale),a
        call find_lines
        call find_blocks
        call find_edge_lines
        pop bc
        ret

find_lines:
        ld hl,(top)
        ld a,l
        and SLICE
        ld c,a
        xor l
        ld l,a
        ld e,c
        bit 7,h
        jr z,.have_base
        ld hl,0
        ld c,-SLICE
        ld e,l
.have_base:
        ld (base),hl
        ld a,l
        DUP 4
        rrca
        EDUP
        ld (turn_band.first),a
        push de
        ex de,hl
        ld hl,(level.height)
        or a
        sbc hl,de
        ld b,l                                  ; the lines that the level has left
        ld a,h
        or a
        jr z,.have_rest
        ld b,255
.have_rest:
        pop hl
        call .end
        ld (upper),hl
        ld a,c
        add a,SLICE
        ld c,a
        ld l,a
        call .end
        ld (lower),hl
        ret
.end:   ld a,(span)
        add a,c
        ld h,a
        cp b
        ret c
        ld h,b
        ret

; in:  hl = `lower`
find_blocks:
        ld a,h
        dec a
        ld de,$FFFF
        jr .count
.fewer: srl d
        rr e
.count: add a,STRIP
        jr nc,.fewer
        ld (all_blocks),de
        ld bc,(upper)
        or a
        sbc hl,bc
        jr z,.have_ends
        ld h,d
        ld l,e
        srl d
        rr e
        or a
        sbc hl,de
        set 0,l
.have_ends:
        ld (end_blocks),hl
        ld de,(origin)
        ld hl,STRIP
        add hl,de
        ex de,hl
        ld hl,(base)
        call find_difference
        ld (column_blocks.column),hl
        ld (column_blocks.bit),a
        xor a
        call .outer
        ld (outer_blocks),de
        ld a,STEPS - 1
        call .outer
        ld (outer_blocks + 2),de
        ret
.outer: call column_blocks
add_end_blocks:
        ld hl,(end_blocks)
        ld a,d
        or h
        ld d,a
        ld a,e
        or l
        ld e,a
        ret

; in:  a = a strip of the far page
; out: de = a bit for each of its blocks that a step changes
; clobbers: af, bc, hl
column_blocks:
.column+1:
        ld hl,0
        call pass_columns
        ld e,(hl)
        inc hl
        ld d,(hl)
.bit+1: ld a,0
        or a
        jr z,.aligned
        ld b,a
        inc hl
        ld a,(hl)
.shift: rra
        rr d
        rr e
        djnz .shift
.aligned:
        ld hl,(stale_blocks)
        ld bc,(all_blocks)
        ld a,d
        or h
        and b
        ld d,a
        ld a,e
        or l
        and c
        ld e,a
        ret

; in:  hl = a place in `level.differences`, a = how many columns to go on
; clobbers: af, bc
pass_columns:
        ld c,a
        ld b,0
        ld a,(column_bytes)
.bit:   srl a
        jr nc,.doubled
        add hl,bc
.doubled:
        ret z
        sla c
        rl b
        jp .bit

; Finds a block's bit in `level.differences`.
; in:  de = an x in the block, hl = a y
; out: hl = the byte, a = the bit's number
; clobbers: f, bc, de
find_difference:
        add hl,hl
        push hl
        ld l,h
        ld h,0
        ld bc,(level.differences)
        add hl,bc
        inc hl
        ex de,hl
        call in_strips
        ex de,hl
        ld a,e
        call pass_columns
        ld a,(column_bytes)
        inc d
        jr .pages
.page:  ld b,a
        ld c,0
        add hl,bc
.pages: dec d
        jr nz,.page
        pop bc
        ld a,c
        rlca
        rlca
        rlca
        and 7
        ret

; Divides HL by STRIP.
; clobbers: af
in_strips:
        ld a,l
        DUP 4
        srl h
        rra
        EDUP
        ld l,a
        ret

; A block has changed, so it has to be copied whenever it takes another's place or gives up its own.
; in:  de = an x in it, hl = a y
; clobbers: af, bc
note_change:
        push hl
        call level.kind_address
        pop hl
        ret nc
        ld bc,(level.width)
        dec bc
        inc b
        dec b
        ret z
        push de
        push hl
        call find_difference
        ld b,a
        inc b
        ld a,%10000000
.shift: rlca
        djnz .shift
        ld e,a
        call .mark
        ld a,2
        call pass_columns
        call .mark
        pop hl
        pop de
        ret
.mark:  ld a,(hl)
        and e
        ret nz
        ld a,(hl)
        or e
        ld (hl),a
        jp forget_window

; Takes note of the level that has been loaded.
; clobbers: af, hl
on_new_level:
        ld hl,(level.height)
        dec hl
        add hl,hl
        ld a,h
        inc a
        ld (column_bytes),a
        ld hl,-SLICE
        ld (top),hl
        jp forget_window
        ENDIF

        ENDMODULE
