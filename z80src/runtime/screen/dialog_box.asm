; Makes room for the dialog's box, and afterwards puts back what was under it.
        MODULE dialog

        IFUSED show
; A picture has the whole of page 1 to keep its part in.
keep_picture:
        DW X
.from_y: DW 0
        DW X
.to_y:  DW 0
        DW WIDTH, HEIGHT
        DB 0, 0, vdp.HMMM

open:
        call frame.wait                         ; the sprites that were drawn last are now those on the screen
        IF @screen.IS_SMOOTH
        call slide.freeze
        ENDIF
        IFUSED @sprite.begin
        ld hl,hide_sprite
        call for_each_sprite
        ENDIF
        ld de,0 << 8 | 1
        ld a,(is_over_level)
        or a
        call z,copy_picture
        call rectangle
        ld a,(rim)
        jp screen.fill

close:
        IFUSED @level.draw
        ld a,(is_over_level)
        or a
        jr z,.picture
        call rectangle
        call level.redraw
        jr .restored
.picture:
        ENDIF
        ld de,1 << 8 | 0
        call copy_picture
.restored:
        call screen.wait_for_command
        IF @screen.IS_SMOOTH
        call slide.thaw
        ENDIF
        IFUSED @sprite.begin
        ld hl,restore_sprite
        call for_each_sprite
        ENDIF
        jp frame.show_now

; Gives d, e = the box's x and y; b, c = its width and height.
rectangle:
        ld de,(y)
        ld d,X
        ld bc,WIDTH << 8 | HEIGHT
        ret

; in:  d = the page to copy from, e = the one to copy to
copy_picture:
        ld a,(y)
        ld l,a
        ld h,d
        ld (keep_picture.from_y),hl
        ld h,e
        ld (keep_picture.to_y),hl
        ld hl,keep_picture
        jp screen.run_command

        IFUSED @sprite.begin
sprite_lines:
        DS sprite.SLOTS, 0

; Lets a routine change the Y of each sprite on the screen.
; in:  hl = the routine, which gets a = the Y and de = its byte of `sprite_lines`, and gives a = the new Y
for_each_sprite:
        ld (.routine),hl
        ld a,(frame.view.sprites)
        rrca
        and high $3FFF & ~1
        ld h,a
        ld l,0
        ld de,sprite_lines
.sprite:
        ld a,vram.SPRITE_TABLES >> 14
        di
        VDP_OUT vdp.ADDRESS_HIGH
        ld a,l
        out (port.VDP_CONTROL),a
        ld a,h
        out (port.VDP_CONTROL),a
        ei
        ex (sp),hl                              ; the VDP needs a moment to fetch the byte
        ex (sp),hl
        in a,(port.VDP_DATA)
        cp sprite.END_OF_TABLE
        ret z
.routine+1:
        call 0
        ld c,a
        ld a,vram.SPRITE_TABLES >> 14
        call vdp.write_at
        ld a,c
        out (port.VDP_DATA),a
        inc de
        ld a,l
        add a,4
        ld l,a
        jp p,.sprite
        ASSERT 4 * sprite.SLOTS == 1 << 7
        ret

; A sprite that has a line in common with the box goes above the screen.
hide_sprite:
        ld (de),a
        ld c,a
        ld a,(frame.view.y)
        sub sprite.SIZE
        ld b,a
        ld a,(y)
        add a,b
        sub c
        neg
        cp HEIGHT + sprite.SIZE - 1
        ld a,c
        ret nc
        ld a,b
        dec a
        cp sprite.END_OF_TABLE
        ret nz
        dec a
        ret

restore_sprite:
        ld a,(de)
        ret
        ENDIF
        ENDIF

        ENDMODULE
