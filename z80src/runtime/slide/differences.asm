; Knows which blocks of the level differ from those 32 pixels to their left, and so what a new far page lacks.
; tools/project/pack/differences.rs writes the table.
        MODULE slide

        IF @screen.IS_SMOOTH
        IF HAS_ROWS
column_bytes:   DB 0                            ; in `level.differences`
        ENDIF

; The pages have changed places. The way that led there has nothing left to do, and so is right for going back. The
; other becomes the way on.
; clobbers: af, bc, de, hl
renew_ways:
        ld hl,mark.way_right
        ld a,(hl)
        xor WAY_SPACING
        ld (hl),a
        ld hl,take_step.way
        ld a,(hl)
        xor WAY_SPACING
        ld (hl),a
; Starts the way in use, for a far page that is whole for the other.
; clobbers: af, bc, de, hl
load_way:
        xor a
        ld (take_step.tiles_due),a
        IF HAS_ROWS
        ld a,(base)
        call blocks_above
        ld hl,(window_blocks)
        ld a,l
        ld (.low_kept),a
        ld a,h
        ld (.high_kept),a
        ld a,e
        ld (.low),a
        ld a,d
        ld (.high),a
        ld a,(column_bytes)
        ld c,a
        ELSE
        ld c,2
        ENDIF
        ld de,STRIP
        ld hl,-2 - HAS_ROWS
        ld a,(mirror)
        or a
        ld b,0
        jr z,.right
        ld de,screen.WIDTH
        sbc hl,bc
        ld c,b
.right: add hl,bc
        ld (.stride),hl
        ld hl,(near_x)
        add hl,de
        ex de,hl
        IF HAS_ROWS
        ld hl,(base)
        ENDIF
        call find_difference
        ld de,(take_step.way)
        ld a,e
        add a,Way.steps
        ld (de),a
        inc e
        ld (de),a
        ld e,a
        push de
        IF HAS_ROWS
        add a,2 * STRIPS
        ld (.end),a
.strip: ld c,(hl)                               ; blocks above the ring's seam are in the next word
        inc hl
        ld b,(hl)
        inc hl
        ld a,(hl)
        xor c
.low+1: and 0
        xor c
.low_kept+1:
        and 0
        ld (de),a
        inc e
        inc hl
        ld a,(hl)
        xor b
.high+1:
        and 0
        xor b
.high_kept+1:
        and 0
        ld (de),a
        inc e
.stride+1:
        ld bc,0
        add hl,bc
        ld a,e
.end+1: cp 0
        ELSE
        ld a,STRIPS
.strip: ldi
        ldi
.stride+1:
        ld bc,0
        add hl,bc
        dec a
        ENDIF
        jp nz,.strip
        pop hl                                  ; an outer strip differs as the side beside it does, and the sides are blank in part
        push hl
        call .side
        ld hl,-4
        add hl,de
        pop de
        dec e
        dec e
.side:  ldi
        ldi
        ld bc,(ring_blocks)
        dec l
        ld (hl),b
        dec l
        ld (hl),c
        ret

; in:  de = an x in the level, hl = a y
; out: hl = the word of `level.differences` that has its block
; clobbers: af, bc, de
find_difference:
        ld a,e
        DUP 3
        srl d
        rra
        EDUP
        and ~1
        ld e,a
        IF HAS_ROWS
        ld a,h
        add a,a
        ld c,a
        sbc a,a
        ld b,a
        ld hl,(level.differences)
        add hl,bc
        ld a,(column_bytes)
        rrca
.bit:   srl a
        jr nc,.doubled
        add hl,de
.doubled:
        ret z
        sla e
        rl d
        jr .bit
        ELSE
        ld hl,(level.differences)
        add hl,de
        ret
        ENDIF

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
        ld a,l
        push af
        call find_difference
        pop af
        push hl
        call block_at
        pop hl
        call .add
        IF HAS_ROWS
        ld a,(column_bytes)
        add a,a
        dec a
        ld c,a
        ld b,0
        ELSE
        ld bc,2 * 2 - 1
        ENDIF
        add hl,bc
        call .add
        pop hl
        pop de
        ret
.add:   ld a,(hl)
        or e
        ld (hl),a
        inc hl
        ld a,(hl)
        or d
        ld (hl),a
        ret
        ENDIF

        ENDMODULE
