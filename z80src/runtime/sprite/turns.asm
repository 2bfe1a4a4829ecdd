; Lets sprites take turns where there are more than the VDP can show. The layers of one sprite are a stack, which
; shows or hides as a whole. Steady sprites are never hidden.
        MODULE sprite

PER_LINE        EQU 8
BANDS           EQU 32                          ; of 8 lines
BAND_MASK       EQU %11111000                   ; turns a line into its band's place in `bands`
FIRST_BAND      EQU SIZE                        ; the place of the first that is on the screen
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

; Goes down the bands with the number of sprites in each, less PER_LINE + 1, and empties `bands` on its way.
share_lines:
        ld a,(low_sprites)
        sub PER_LINE + 1
        ld hl,bands
        ld de,8
        ld bc,BANDS / 4 << 8
.band:  DUP 4
        add a,(hl)
        ld (hl),c
        call p,make_room
        add hl,de
        EDUP
        djnz .band
        dec h
        ld (hl),c                               ; where the end of a low sprite that was hidden has gone
        ret

; Hides stacks until a band has room. Each band goes round the queue, from where it stopped the last time. A hidden
; sprite keeps its slot, above the screen, so its colours need no upload.
; in:  hl = the band, a = one less than the sprites that are too many
; out: a = that number now
make_room:
        push bc
        push de
        ld c,a
        ld a,l
        cp FIRST_BAND
        jr c,.done
        add a,7
        ld d,a                                  ; the band's last line
        inc l
        push hl
        ld l,(hl)
        ld h,high queue
.length+1:
        ld e,0
        ld b,SLOTS
.sprite:
        ld a,l
        cp e
        jr c,.within
        ld l,0
.within:
        ld a,d
        sub (hl)
        cp SIZE + 7
        call c,.hide
        ld a,l
        add a,4
        ld l,a
        bit 7,c
        jr nz,.has_room
        djnz .sprite
.too_steady:
        nop                                     ; a place for the check
.has_room:
        ld a,l
        pop hl
        ld (hl),a
        dec l
.done:  ld a,c
        pop de
        pop bc
        ret
; in:  hl = a sprite in the band
; out: hl = the last of its stack
.hide:  inc l
        inc l
        bit STEADY_BIT,(hl)
        dec hl
        dec hl
        ret nz
        call to_stack
.layer: push hl
        ld a,(hl)
        ld (hl),HIDDEN
        add a,SIZE + 7
        and BAND_MASK
        ld l,a
        ld h,high bands
        inc (hl)
        pop hl
        dec c
        ld a,l
        call recolour.point
        ld a,(send.to_vdp)
        ASSERT HIDDEN == 0 && (END_OF_TABLE & 7) != 7 ; `to_vdp` is a line before a band, so it never ends the table
        out (port.VDP_DATA),a
        inc l
        inc l
        bit HAS_LAYER_BIT,(hl)
        dec hl
        dec hl
        ret z
        DUP 4
        inc l
        EDUP
        jr .layer
        ENDIF

        ENDMODULE
