; Lets sprites take turns where a line has more than the VDP can show.
        MODULE sprite

PER_LINE        EQU 8
BAND            EQU SIZE                        ; lines
BANDS           EQU 15
BAND_MASK       EQU 256 - BAND                  ; turns a line into its band's place in `bands`
HIDDEN          EQU 0                           ; as a line in the queue
; What an empty band counts from, in turn. The sum of two bands then carries if they have too many sprites.
EMPTY_EVEN      EQU (256 - PER_LINE) / 2
EMPTY_ODD       EQU 255 - PER_LINE - EMPTY_EVEN

        IFUSED begin
; Only where two bands together start more sprites than a line can show are the lines counted. It leaves `bands` and
; `lines` empty.
; in:  e' = the queue's length
; clobbers: all but ix, iy and af'
share_lines:
        ld hl,bands
        ld bc,EMPTY_EVEN << 8 | EMPTY_ODD
        DUP BANDS / 2, NUMBER
        ld a,(hl)
        ld (hl),b
        ld l,(2 * NUMBER + 1) * BAND
        add a,(hl)
        call c,count_odd_lines
        ld a,(hl)
        ld (hl),c
        ld l,(2 * NUMBER + 2) * BAND
        add a,(hl)
        call c,count_lines
        EDUP
        ld (hl),b
        ld bc,4
        ld a,b
        ld (make_room.chance),a
        ld hl,queue
        ld d,high lines
.sprites:
        ld a,b
        DUP 8
        ld e,(hl)
        ld (de),a
        add hl,bc
        EDUP
        ld a,(length)
        dec a
        cp l
        jp nc,.sprites
        ret

; clobbers: af, b, hl
empty_bands:
        ld hl,bands
        ld b,EMPTY_EVEN
.band:  ld (hl),b
        ld a,EMPTY_EVEN ^ EMPTY_ODD
        xor b
        ld b,a
        ld a,l
        add a,BAND
        ld l,a
        jr nc,.band
        ret

count_odd_lines:
        dec a
        ASSERT EMPTY_ODD == EMPTY_EVEN - 1
; Goes down a band with the number of sprites on each line, less PER_LINE + 1.
; in:  hl = the band, a = that number for the sprites that start in it and in the one above
count_lines:
        sub (hl)
        add a,EMPTY_EVEN
        inc h
        ASSERT lines == bands + 256
        ld d,h
        ld e,l
        ld bc,-BAND
        add hl,bc
        ld b,BAND / 4
.line:  DUP 2
        sub (hl)
        inc l
        ex de,hl
        add a,(hl)
        call p,make_room_at_l
        inc l
        add a,(hl)
        ex de,hl
        sub (hl)
        call p,make_room_at_e
        inc l
        inc e
        EDUP
        djnz .line
        dec h
        add a,PER_LINE + 1 + EMPTY_EVEN         ; those of the band that still show
        bit 4,l
        ASSERT BAND == 1 << 4
        jr z,.counted
        dec a
.counted:
        ld (hl),a
        ld bc,EMPTY_EVEN << 8 | EMPTY_ODD
        ret

make_room_at_e:
        ld c,e
        jp make_room
make_room_at_l:
        ld c,l
; Hides stacks until a line has room. Each band goes round the queue, from where it stopped the last time. A hidden
; sprite keeps its slot, above the screen, so its colours need no upload.
; in:  c = the line, a = one less than the sprites that are too many, e' = the queue's length
; out: a = that number now
; clobbers: f, bc', d', hl'
make_room:
        exx
        ld c,a
        exx
        ld a,c
        exx
        ld d,a
        or BAND - 1
        ld l,a
        ld h,high bands
        push hl
.dice+1:
        ld a,0                                  ; two crowds that share a sprite could fall into step and always hide it,
        ld b,a                                  ; so each after the frame's first starts a little later by chance
        add a,a
        add a,a
        add a,b
        inc a
        ld (.dice),a
        rlca
        rlca
        rlca
        rlca
.chance+1:
        and 0
        add a,(hl)
        dec h
        ASSERT bands == queue + 256
        ld l,a
        ld a,%1100
        ld (.chance),a
        ld a,l
        ld b,2                                  ; the second time at the queue's end, all have been looked at
        jr .sprite
.round: xor a
        djnz .within
.too_steady:
        jr .done
.next:  ld a,l
        add a,4
.sprite:
        cp e
        jr nc,.round
.within:
        ld l,a
        ld a,d
        sub (hl)
        cp SIZE
        jr nc,.next
        dec l
        dec l
        ld a,(hl)
        DUP 4
        inc l
        EDUP
        or (hl)
        dec l
        dec l
        and 1 << HAS_LAYER_BIT | 1 << STEADY_BIT
        jr nz,.stack
        call .hide
.hidden:
        bit 7,c
        jr z,.next
        ld a,l
        add a,4
.done:  pop hl
        ld (hl),a
        ld a,c
        exx
        ret

.stack: inc l
        inc l
        bit STEADY_BIT,(hl)
        dec hl
        dec hl
        jr nz,.next
        call to_stack
.layer: call .hide
        inc l
        inc l
        bit HAS_LAYER_BIT,(hl)
        dec hl
        dec hl
        jr z,.hidden
        DUP 4
        inc l
        EDUP
        jr .layer

; in:  hl = a sprite on the line
.hide:  ld a,l
        SPRITE_POINT
        ld a,(send.to_vdp)
        ASSERT HIDDEN == 0 && (END_OF_TABLE & 7) != 7 ; `to_vdp` is a line before a band, so it never ends the table
        out (port.VDP_DATA),a
        push hl
        ld a,(hl)
        ld (hl),HIDDEN
        ld l,a
        ld h,high lines
        dec (hl)
        pop hl
        dec c
        ret
        ENDIF

        ENDMODULE
