; Knows which lines of a high level the pages have. `rows.asm` moves them.
        MODULE slide

; The lines of a strip
        STRUCT Window
blocks  WORD
top     BYTE                                    ; where its first block starts, if it has only half of that,
bottom  BYTE                                    ; and where its last ends. Otherwise no block does so there
        ENDS

        IF @screen.IS_SMOOTH
        IF HAS_ROWS
span:           DB 0
strip_lines:    DB 0                            ; the same, unless the level is lower
base:           DW 0                            ; the y of the first block that a strip has some of
window_blocks:  DW 0                            ; all such blocks
upper   Window
lower   Window

; in:  hl = the new `slices`, in the same row or the next
; clobbers: af, bc, de, hl
move_window:
        ld a,(slices)
        xor l
        and STRIPS
        jr nz,set_window
.in_row:
        ld (slices),hl
        ld a,l
        DUP 4
        add a,a
        EDUP
        ld (keep_in_window.seam),a
        ret

; in:  hl = the new `slices`
; clobbers: af, bc, de, hl
set_window:
        push hl
        call upper_top
        ld c,a
        and ~(STRIP - 1)
        ld l,a
        ld (.base),hl
        call .window
        push de
        push hl
        ld a,c
        add a,SLICE
        ld c,a
        call .window
        di
        ld (lower.blocks),de
        ld (lower.top),hl
        pop hl
        ld (upper.top),hl
        pop bc
        ld (upper.blocks),bc
.base+1:
        ld hl,0
        ld (base),hl
        pop hl
        call move_window.in_row
        ei
        ld a,e
        or c
        ld l,a
        ld a,d
        or b
        ld h,a
        ld (window_blocks),hl
        ret
; in:  c = a strip's first line
; out: de = its Window's blocks, l and h = its `top` and `bottom`
.window:
        ld a,c
        call blocks_above
        push de
        ld a,(strip_lines)
        add a,c
        add a,SLICE
        ld b,a
        call blocks_above
        pop hl
        ld a,b
        cp c
        sbc a,a                                 ; it goes round the ring's seam
        push af
        xor l
        xor e
        ld e,a
        pop af
        xor h
        xor d
        ld d,a
        ld a,c
        sub SLICE
        ld l,a
        ld h,b
        ret

; in:  hl = `slices`
; out: hl = the first y of the strips that are not lower, and a = its low byte
; clobbers: f
upper_top:
        ld a,l
        sra h
        rra
        and ~(SLICE - 1)
        ld l,a
        ret

; The pages have changed places, so the strips that are lower end a strip sooner or later.
; clobbers: af, bc, de, hl
shift_window:
        ld a,(slices)
        and STRIPS - 1
        ret z
        call mark_seam
        ld hl,(slices)
        dec hl
        ld a,(mirror)
        or a
        jr z,.shifted
        inc hl
        inc hl
.shifted:
        push hl
        call move_window
        pop hl
        ld a,l
        and STRIPS - 1
        ret nz
; Has both ends of the far page's outer strips drawn again, where a side has got other lines without a new slice.
; clobbers: af, bc, de, hl
mark_outer_ends:
        ld hl,(most_slices)
        ld a,h
        or l
        ret z
        xor a
        call .end
        ld a,(span)
.end:   call end_block
        ld c,-1
        call mark
        ld c,STRIPS
        jp mark

; Where the lower strips end, two strips of a new far page lack a slice of those that take their place.
; in:  a = the second of the two
; clobbers: af, bc, de, hl
mark_seam:
        ld c,a
        ld a,(mirror)
        or a
        jr z,.have_end
        ld a,STRIPS
        sub c
        ld c,a
        ld a,(span)
.have_end:
        call end_block
        ld hl,(take_step.way)
        ld b,l
        ld a,c
        call mark_way
        ld a,c
        dec a
        jp mark_way

; in:  a = a line, counted from the top of the strips that are not lower
; out: de = its block
; clobbers: af, b, hl
end_block:
        ld b,a
        ld hl,(slices)
        call upper_top
        add a,b
        jp block_at
        ENDIF
        ENDIF

        ENDMODULE
