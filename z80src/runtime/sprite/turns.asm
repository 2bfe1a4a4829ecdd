; Lets sprites take turns where there are more than the VDP has slots. The layers of one sprite are a stack, which
; shows or hides as a whole. Steady sprites are never hidden.
        MODULE sprite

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
        ENDIF

        ENDMODULE
