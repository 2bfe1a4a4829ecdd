; Turns the queue into the sprite table that is not on the screen.
        MODULE sprite

        IFUSED begin
slot_colours:
        DS 2 * SLOTS, -1                        ; for each of the two tables, the colours that its slots have

start:
        ld hl,bands
        xor a
.empty: ld (hl),a
        inc l
        jr nz,.empty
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
        ld de,slot_colours
        ld hl,high (vram.SPRITE_TABLES & $3FFF) << 8 | vram.SHOW_SPRITES
        ld a,(frame.view.sprites)
        cp l
        jr nz,.chosen
        ld de,slot_colours + SLOTS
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
        ld a,(draw.tail)
        or a
        jr z,end_table
        cp 4 * SLOTS + 1
        call nc,share_slots
        ld (make_room.length),a
        ld hl,queue
        ld c,port.VDP_DATA
        ld b,a
        rrca
        rrca
        neg
        add a,b
        ld b,a                                  ; three times `outi` for each
        cp 3 * PER_LINE + 1
        jr nc,send_counting

; The rest of a sprite, after its Y in A. It leaves z after the last.
        MACRO SPRITE_SEND
        cp END_OF_TABLE
        call z,move_up
        out (port.VDP_DATA),a
        inc l
        outi
        outi
        ld a,(de)
        cp (hl)
        call nz,recolour
        inc de
        outi
        ENDM

; in:  hl = the queue, b = three times its sprites, c = the VDP's port, de = the first slot in `slot_colours`
send:
        ld a,(hl)
.to_vdp+1:
        add a,0
        SPRITE_SEND
        jr nz,send
end_table:
        ld a,END_OF_TABLE
        out (port.VDP_DATA),a
        ret

move_up:
        dec a
        ret

; As `send`, for more sprites than a line can show. In `bands`, it adds 1 where each starts and takes 1 away after its
; end.
send_counting:
        exx
        push bc
        push de
        push hl
        ld a,(send.to_vdp)
        ld b,a
        ld de,BAND_MASK << 8 | SIZE + 7
        ld h,high bands
        exx
.sprite:
        ld a,(hl)
        exx
        ld c,a
        and d
        ld l,a
        inc (hl)
        ld a,c
        add a,e
        and d
        ld l,a
        dec (hl)
        ld a,c
        add a,b
        exx
        SPRITE_SEND
        jp nz,.sprite
        bit 7,l
        call z,end_table                        ; unless all slots are used
        exx
        pop hl
        pop de
        pop bc
        exx
        jp share_lines

; Gives a slot its colours, and points the VDP back at the slot's last byte.
; in:  hl = their number in the queue, de = the slot in `slot_colours`
recolour:
        push hl
        push bc
        ld a,l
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
; Points the VDP at byte A of the places in the table that is being made.
.point: di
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
        ENDIF

        ENDMODULE
