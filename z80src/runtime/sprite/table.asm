; Turns the queue into the sprite table that is not on the screen. A sprite that must sit out a frame keeps its
; slot, above the screen, so that the slots' colours seldom change.
        MODULE sprite

PER_LINE        EQU 8
HIDDEN          EQU 0                           ; as a line in the queue

BANDS           EQU 32                          ; of 8 lines

        IFUSED begin
first:  DB 0                                    ; the place in the queue that has the first claim

start:
        ld hl,slot_colours
        ld b,2 * SLOTS
.forget:
        ld (hl),-1
        inc l
        djnz .forget
        IF @sprite.PATTERN_BYTES
        ld hl,pattern_file
        call file.open
        ld a,vram.SPRITE_PATTERNS >> 14
        ld hl,vram.SPRITE_PATTERNS & $3FFF
        ld bc,PATTERN_BYTES
        call file.read_to_vram
        ENDIF
; Takes all sprites off the screen at the next `frame.wait`.
; clobbers: af, bc, de, hl
hide_all:
        call begin
; Ends a frame's sprites, which appear at the next `frame.wait`. Where there are more than the VDP can show, they
; take turns, and the layers of one sprite show or hide together.
; clobbers: af, bc, de, hl
finish:
        ld a,(draw_box.tail)
        cp 4 * PER_LINE + 1
        call nc,take_turns
        ld a,(draw_box.tail)
        cp 4 * SLOTS + 1
        call nc,drop_hidden
; in:  a = the queue's length
send:
        rrca
        rrca
        push af
        ld de,slot_colours
        ld hl,high (vram.SPRITE_TABLES & $3FFF) << 8 | vram.SHOW_SPRITES
        ld a,(frame.view.sprites)
        cp l
        jr nz,.chosen
        ld e,low slot_colours + SLOTS
        ld hl,high (vram.SPRITE_TABLES + $400 & $3FFF) << 8 | vram.SHOW_SPRITES | vram.OTHER_SPRITES
.chosen:
        ld a,l
        ld (frame.next.sprites),a
        ld a,h
        ld (recolour.table),a
        add a,high vram.SPRITE_PLACES
        ld h,a
        ld l,0
        ld a,vram.SPRITE_TABLES >> 14
        call vdp.write_at
        pop af
        or a
        jr z,.end
        ld b,a
        add a,a
        add a,b
        ld b,a                                  ; the two `outi` count too
        ld c,port.VDP_DATA
        ld hl,queue
.sprite:
        ld a,(hl)
.to_vdp+1:
        add a,0
        cp END_OF_TABLE
        jr z,.move_up
.place: out (port.VDP_DATA),a
        inc l
        outi
        outi
        ld a,(de)
        out (port.VDP_DATA),a
        cp (hl)
        call nz,recolour
        inc l
        inc e
        djnz .sprite
        bit 7,l
        ret nz                                  ; all slots are used
.end:   ld a,END_OF_TABLE
        out (port.VDP_DATA),a
        ret
.move_up:
        dec a
        jr .place

; Gives a slot its colours, and points the VDP at the next slot's place.
; in:  hl = their number in the queue, de = the slot in `slot_colours`
recolour:
        push hl
        push bc
        ld a,l
        dec a
        and ~3
        add a,a
        add a,a
        di
        out (port.VDP_CONTROL),a
.table+1:
        ld a,0
        adc a,vdp.TO_WRITE
        ei
        out (port.VDP_CONTROL),a
        ld a,(hl)
        ld (de),a
        add a,a
        ld l,a
        ld h,0
        push af
        add hl,hl
        add hl,hl
        add hl,hl
        ld bc,line_colours
        add hl,bc
        pop af
        ld bc,SIZE << 8 | port.VDP_DATA
        jr c,.early
        DUP SIZE
        outi
        EDUP
.back:  pop bc
        pop hl
        ld a,l
        inc a
        di
        out (port.VDP_CONTROL),a
        ld a,(.table)
        add a,vdp.TO_WRITE + high vram.SPRITE_PLACES
        ei
        out (port.VDP_CONTROL),a
        ret
.early: ld a,(hl)
        inc hl
        or EARLY_CLOCK
        out (port.VDP_DATA),a
        djnz .early
        jr .back

; Hides what the VDP could not show. It goes round the queue from the sprite that was hidden first the last time.
; in:  a = the queue's length
take_turns:
        ld b,a
        ld hl,bands + BANDS - 1
        ld a,PER_LINE
.empty: DUP 4
        ld (hl),a
        dec l
        EDUP
        jp p,.empty
        ld a,opcode.LD_ADDRESS_A
        ld (refuse.note_first),a
        ld d,high queue
        ld a,(first)
        cp b
        jr c,.find_start
        xor a
.find_start:                                    ; the queue has changed, so it may now be in the middle of a stack
        ld c,a
        sub 2
        jr c,.have_start
        ld e,a
        ld a,(de)
        and LAYERS_AFTER
        jr z,.have_start
        ld a,c
        sub 4
        jr .find_start
.have_start:
        ld e,c
        ld c,SLOTS
        push de
        call admit
        pop de
        ld b,e
        xor a
        ld e,a
        cp b
        ret z
; Counts sprites into their bands.
; in:  de = the first in the queue, b = the place after the last, c = the free slots, h = the page of the bands
admit:
        ld a,(de)
        rrca
        rrca
        rrca
        cp BANDS                                ; below that, it starts a band and so touches only two
        jr c,.two_bands
        and BANDS - 1
        ld l,a
        dec (hl)
        ld a,(hl)
        inc l
.count: dec (hl)
        or (hl)
        inc l
        dec (hl)
        or (hl)
        dec c
        or c
        ld a,e
        call m,refuse
        add a,4
        ld e,a
        cp b
        jp c,admit
        ret
.two_bands:
        ld l,a
        jr .count

; Hides the whole stack that a sprite belongs to, and gives back what its layers have taken.
; in:  de = the sprite, l = its last band
; out: a = the stack's last place
refuse:
        push bc
        ld a,(de)
        and 7
        ld b,2
        jr z,.have_bands
        inc b
.have_bands:
        ld c,0
.earlier:
        inc c
        ld a,e
        sub 2
        jr c,.give_back
        ld e,a
        ld a,(de)
        inc e
        inc e
        and LAYERS_AFTER
        jr z,.give_back
        DUP 4
        dec e
        EDUP
        jr .earlier
.give_back:
        ld a,(hl)
        add a,c
        ld (hl),a
        dec l
        djnz .give_back
        ld a,c
        pop bc
        add a,c
        ld c,a
        ld a,e
.note_first:
        ld (first),a
        ld a,opcode.LD_A_ADDRESS
        ld (.note_first),a
.layer: xor a
        ASSERT HIDDEN == 0
        ld (de),a
        inc e
        inc e
        ld a,(de)
        inc e
        inc e
        and LAYERS_AFTER
        jr nz,.layer
        ld a,e
        sub 4
        ret

; Closes up the queue.
; in:  a = its length
; out: a = its new length
drop_hidden:
        ld hl,queue
        ld d,h
        ld e,l
        ld (.length),a
.sprite:
        ld bc,4
        ld a,(hl)
        or a
        jr z,.skip
        ldir
.skip:  add hl,bc
        ld a,l
.length+1:
        cp 0
        jr c,.sprite
        ld a,e
        ret
        ENDIF

        ENDMODULE
