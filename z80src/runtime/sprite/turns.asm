; Lets sprites take turns where there are more than the VDP can show. The layers of one sprite are a stack, which
; shows or hides as a whole. Steady sprites are never hidden.
        MODULE sprite

PER_LINE        EQU 8
BAND            EQU SIZE                        ; lines
BANDS           EQU 15
BAND_MASK       EQU 256 - BAND                  ; turns a line into its band's place in `bands`
HIDDEN          EQU 0                           ; as a line in the queue

        IFUSED begin
; Takes the sprites that have no slot out of the queue. One table leaves out the last ones, and the other those before
; them. So each table has the same sprites in the same slots every time, and their colours need no upload.
; in:  a = the queue's length
; out: a = its new length
; clobbers: f, bc, hl
share_slots:
        push de
        ld (.length),a
        ld l,a
        ld h,high queue
        sub 4 * SLOTS
        rrca
        rrca
        ld c,a
        call .go_back
        ld a,(frame.next.sprites)
        and vram.OTHER_SPRITES
        call nz,.go_back
        ld d,h
        ld e,l
.sprite:
        ld a,l
.length+1:
        cp 0
        jr nc,.closed
        inc l
        inc l
        ld a,(hl)
        dec l
        dec l
        bit STEADY_BIT,a
        jr nz,.keep
        DUP 4
        inc l
        EDUP
        dec c
        rrca
        ASSERT HAS_LAYER_BIT == 0
        jr c,.sprite
        ld a,c
        dec a
        jp p,.sprite
        ld a,(.length)
        sub l
        jr z,.closed
        ld c,a
        ld b,0
        ldir
.closed:
        ld a,e
        pop de
        cp 4 * SLOTS + 1
        ret c
.too_steady:
        ld a,4 * SLOTS
        ret
.keep:  push bc
        ld bc,4
        ldir
        pop bc
        jr .sprite
; Takes HL back over whole stacks, until it has passed C sprites that can take turns.
.go_back:
        ld b,c
.earlier:
        ld a,l
        sub 2
        ret c
        ld l,a
        ld a,(hl)
        dec l
        dec l
        bit STEADY_BIT,a
        jr nz,.earlier
        djnz .earlier
; Takes HL from a sprite in the queue to the first of its stack.
; clobbers: af
to_stack:
        ld a,l
        sub 2
        ret c
        ld l,a
        bit HAS_LAYER_BIT,(hl)
        inc hl
        inc hl
        ret z
        sub 2
        ld l,a
        jr to_stack

; Only where two bands together start more sprites than a line can show are the lines counted. It leaves `bands` and
; `lines` empty.
share_lines:
        ld hl,bands
        ld bc,BAND
        ld e,(BANDS - 1) / 7
.band:  DUP 7
        ld a,(hl)
        ld (hl),b
        add hl,bc
        add a,(hl)
        cp PER_LINE + 1
        call nc,count_lines
        EDUP
        dec e
        jp nz,.band
        ld (hl),b
        ld a,b
        ld (make_room.chance),a
        ld hl,queue
        ld d,high lines
        ld c,4
.sprites:
        ld a,b
        DUP 8
        ld e,(hl)
        ld (de),a
        add hl,bc
        EDUP
        ld a,(make_room.length)
        dec a
        cp l
        jp nc,.sprites
        ret

; Goes down a band with the number of sprites on each line, less PER_LINE + 1.
; in:  hl = the band, a = the sprites that start in it and in the one above
count_lines:
        sub (hl)
        sub PER_LINE + 1
        push hl
        push de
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
        call p,make_room
        inc l
        add a,(hl)
        ex de,hl
        sub (hl)
        call p,make_room_at_e
        inc l
        inc e
        EDUP
        djnz .line
        ld c,BAND
        pop de
        pop hl
        ret

make_room_at_e:
        ex de,hl
        call make_room
        ex de,hl
        ret

; Hides stacks until a line has room. Each band goes round the queue, from where it stopped the last time. A hidden
; sprite keeps its slot, above the screen, so its colours need no upload.
; in:  l = the line, a = one less than the sprites that are too many
; out: a = that number now
make_room:
        push bc
        push de
        push hl
        ld c,a
        ld d,l
        ld a,l
        and BAND_MASK
        ld l,a
        dec h
        ld (.band),hl
        inc l
        push hl
.dice+1:
        ld a,0                                  ; two crowds that share a sprite could fall into step and always hide it,
        ld e,a                                  ; so each after the frame's first starts a little later by chance
        add a,a
        add a,a
        add a,e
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
.length+1:
        ld e,0
        ld l,a
        ld a,%1100
        ld (.chance),a
        ld a,l
        ld b,SLOTS
.sprite:
        cp e
        jr nc,.round
.within:
        ld l,a
        ld a,d
        sub (hl)
        cp SIZE
        jr c,.on_line
.next:  ld a,l
        add a,4
        djnz .sprite
.too_steady:
        jr .done
.round: xor a
        jr .within

.on_line:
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
        pop hl
        pop de
        pop bc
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
.band+1:
        ld hl,0
        cp l
        jr c,.counted                           ; the band above is done with
        dec (hl)
.counted:
        pop hl
        dec c
        ret
        ENDIF

        ENDMODULE
