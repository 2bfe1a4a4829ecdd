; Turns the queue into the sprite table that is not on the screen.
        MODULE sprite

; Points the VDP at byte A of the places in the table that is being made.
        MACRO SPRITE_POINT
        di
        out (port.VDP_CONTROL),a
        ld a,(@sprite.places)
        ei
        out (port.VDP_CONTROL),a
        ENDM

        IFUSED begin
places: DB 0                                    ; the second byte of that
length: DB 0                                    ; of the queue, without the shots and the sprites that have no slot

start:
        ld hl,queue
        ld de,queue + 1
        ld bc,3 * 256 - 1
        ASSERT lines == queue + 2 * 256
        ld (hl),l
        ldir
        call empty_bands
        IF IS_CACHED
        call empty_cache
        ENDIF
        IF @sprite.PATTERN_BYTES
        ld hl,pattern_file
        call file.open
        ld a,vram.SPRITE_PATTERNS >> 14
        ld hl,vram.SPRITE_PATTERNS & $3FFF
        ld bc,PATTERN_BYTES
        call file.read_to_vram
        ENDIF
;; Hides all sprites at the next `frame.wait`.
;; clobbers: af, bc, de, hl
hide_all:
        call begin
;; Ends this frame's list of sprites and uploads it. The sprites appear at the next `frame.wait`. If there are more than
;; the VDP can show, they flicker. The layers of one sprite are always shown or hidden together.
;; clobbers: af, bc, de, hl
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
        add a,vdp.TO_WRITE + high vram.SPRITE_PLACES
        ld (places),a
        ld a,vram.SPRITE_TABLES >> 14
        di
        VDP_OUT vdp.ADDRESS_HIGH
        xor a
        SPRITE_POINT
        ld a,(draw.tail)
        or a
        jr z,end_table
        IFUSED @shot.open_queue
        call part_from_shots
        ELSE
        cp 4 * SLOTS + 1
        call nc,share_slots
        ld (send_rest.length),a
        ENDIF
        ld (length),a
        ld hl,queue
        ld c,port.VDP_DATA
        call count_outis
        cp 3 * PER_LINE + 1
        IF HAS_QUICK_FLICKER
        call nc,can_catch_up
        ENDIF
        jr nc,send_counting
        or a
        call nz,send
; Sends the shots, and ends the table unless all its slots are used.
send_rest:
        IFUSED @shot.open_queue
        call send_shots
        ENDIF
.length+1:
        ld a,0
        rlca
        ret c
end_table:
        ld a,END_OF_TABLE
        out (port.VDP_DATA),a
        ret

; in:  a = bytes of the queue
; out: a, b = three for each of their sprites
count_outis:
        ld b,a
        rrca
        rrca
        neg
        add a,b
        ld b,a
        ret

; The rest of a sprite, after its Y in A. It leaves z after the last.
        MACRO SPRITE_SEND
        cp END_OF_TABLE
        call z,move_up
        SPRITE_SEND_AS_IT_IS
        ENDM

        MACRO SPRITE_SEND_AS_IT_IS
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
        jp nz,send
        ret

move_up:
        dec a
        ret

; As `send`, for more sprites than a line can show. It counts where each starts, in `bands` and in `lines`.
send_counting:
        exx
        push bc
        push de
        push hl
        ld a,(send.to_vdp)
        ld b,a
        ld c,BAND_MASK
        ld d,high bands
        ld h,high lines
        exx
.sprite:
        ld a,(hl)
        exx
        ld l,a
        inc (hl)
        and c
        ex de,hl
        ld l,a
        inc (hl)
        ld a,e
        add a,b
        exx
        SPRITE_SEND_AS_IT_IS
        jr z,.sent
        ld a,(hl)                               ; the same, with the two pages the other way round
        exx
        ld e,a
        and c
        ld l,a
        inc (hl)
        ex de,hl
        inc (hl)
        ld a,l
        add a,b
        exx
        SPRITE_SEND_AS_IT_IS
        jp nz,.sprite
.sent:
        call send_rest
        exx
        ld a,END_OF_TABLE
        sub b
        ld l,a
        ld h,high lines
        ld b,(hl)
        inc b
        dec b
        call nz,move_all_up
        ld de,(length)
        exx
        call share_lines
        exx
        pop hl
        pop de
        pop bc
        exx
        ret

; Sends the Y of sprites again that would end the table. That is quicker than testing each as it is sent.
; in:  a = their line, b = how many
move_all_up:
        ld hl,queue - 4
        ld de,4
.sprite:
        add hl,de
        cp (hl)
        jr nz,.sprite
        ld a,l
        SPRITE_POINT
        ld a,END_OF_TABLE - 1
        out (port.VDP_DATA),a
        ld a,(hl)
        djnz .sprite
        ret
        ENDIF

        ENDMODULE
