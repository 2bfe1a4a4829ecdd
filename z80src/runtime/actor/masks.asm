; Tests the pixels of two actors whose boxes overlap. A mask has a bit for each pixel of a frame's box, row by row,
; each row in whole bytes. They are compared in strips of 8 pixels across.
        MODULE actor

; Where the shared part of the boxes is in one of them
        STRUCT Share
mask    WORD                                    ; its first row; a high byte of 0 if it has no mask
stride  BYTE
x       BYTE
width   BYTE                                    ; these two are what is left of the box from there
height  BYTE
        ENDS

        IFUSED overlap
        IF @sprite.HAS_MASKS
first   Share
second  Share
strip:  DS LARGEST_BOX, 0

; in:  ix, iy = the actors
; out: carry if they have a pixel in common
; clobbers: a, bc
masks_overlap:
        push de
        push hl
        call find_mask
        ld (first.mask),de
        call swap
        call find_mask
        call swap
        ld (second.mask),de
        ld a,(first.mask + 1)
        or d
        scf
        call nz,.compare
        pop hl
        pop de
        ret
.compare:
        ld hl,first
        call find_share
        call swap
        ld hl,second
        call find_share
        call swap
        ld hl,(first.width)
        ld de,(second.width)
        ld a,h
        cp d
        jr c,.have_rows
        ld a,d
.have_rows:
        ld (and_strip.rows),a
        ld a,l
        cp e
        jr c,.strip
        ld a,e
; in:  a = the pixels across that are left
.strip: push af
        ld b,a
        ld c,$FF
        cp 8
        jr nc,.fill
        ld c,0
.bit:   scf
        rr c
        djnz .bit
.fill:  ld hl,strip
        ld a,(and_strip.rows)
        ld b,a
.row:   ld (hl),c
        inc hl
        djnz .row
        ld hl,first
        call and_strip
        ld hl,second
        call and_strip
        pop af
        inc c
        dec c
        scf
        ret nz
        sub 8
        ret z
        jr nc,.strip
        or a
        ret

; in:  ix = an actor
; out: de = its frame's mask; d = 0 if that has none, or the touching box is not the frame's
; clobbers: af, hl
find_mask:
        ld l,(ix + Actor.frame)
        ld h,(ix + Actor.frame + 1)
        ld de,sprite.MASK
        add hl,de
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        ASSERT sprite.BOX_SIZE == sprite.MASK + 2
        ld a,(hl)
        xor (ix + Actor.touch_width)
        or (ix + Actor.touch_x)
        or (ix + Actor.touch_y)
        jr nz,.none
        inc hl
        ld a,(hl)
        cp (ix + Actor.touch_height)
        ret z
.none:  ld d,0
        ret

; in:  hl = the Share of the actor at IX, with its mask
find_share:
        push hl
        inc hl
        inc hl
        ld a,(ix + Actor.touch_width)
        add a,7
        DUP 3
        srl a
        EDUP
        ld (hl),a
        push af
        inc hl
        ACTOR_DISTANCE Actor.x, Actor.touch_x
        call .passed
        ld (hl),a
        inc hl
        ld a,(ix + Actor.touch_width)
        sub c
        ld (hl),a
        inc hl
        ACTOR_DISTANCE Actor.y, Actor.touch_y
        call .passed
        ld a,(ix + Actor.touch_height)
        sub c
        ld (hl),a
        pop af
        pop hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc d
        dec d
        ret z
        ex de,hl
        ld b,0
.byte:  add hl,bc
        dec a
        jr nz,.byte
        ex de,hl
        ld (hl),d
        dec hl
        ld (hl),e
        ret
; Gives a, c = the pixels of the box that lie before the other box.
.passed:
        xor a
        sub c
        and b
        ld c,a
        ret

; Clears the bits of `strip` that a mask does not have, and goes on to the next strip.
; in:  hl = a Share, c = the bits that any row of `strip` has
; out: c = those bits now
and_strip:
        ld e,(hl)
        inc hl
        ld a,(hl)
        or a
        ret z
        ld d,a
        inc hl
        ld a,(hl)
        ld (.stride),a
        inc hl
        ld a,(hl)
        ld c,a
        add a,8
        ld (hl),a
        ld a,c
        cpl
        and 7
        ld (.shift),a
        DUP 3
        srl c
        EDUP
        ld b,0
        ex de,hl
        add hl,bc
        ld de,strip
.rows+2:
        ld bc,0
.row:   push hl
        ld a,(hl)
        inc hl
        ld l,(hl)
        ld h,a
.shift+1:
        jr .shifts
.shifts:
        DUP 7
        add hl,hl
        EDUP
        ld a,(de)
        and h
        ld (de),a
        inc de
        or c
        ld c,a
        pop hl
        ld a,l
.stride+1:
        add a,0
        ld l,a
        jr nc,.same_page
        inc h
.same_page:
        djnz .row
        ret
        ENDIF
        ENDIF

        ENDMODULE
