; Fills and copies rectangles at places on the screen, wherever the camera has scrolled it.
        MODULE screen

        IFUSED fill
;; Fills a rectangle of the screen with a colour. The rectangle must be completely inside the status bar or completely
;; above it.
;; in:  d = uint8_t x
;;      e = uint8_t y
;;      b = uint8_t width: in pixels; 0 means 256
;;      c = uint8_t height
;;      a = uint8_t colour: an index in the palette
;; clobbers: af, bc, de, hl
fill:
        ld l,a
        add a,a
        add a,a
        add a,a
        add a,a
        or l
        ld (paint.colour),a
        ld a,vdp.LMMV
        jp paint
        ENDIF

        IFUSED paint
; Runs a command on a rectangle, in as many pieces as the ring's seams cut it into.
; in:  a = the command, d = x, e = y, b = the width, c = the height; a copy's source is in `.source_x` and `.source_y`
paint:
        ld (.wanted),a
        IF IS_SMOOTH
        ld a,(slide.is_active)
        or a
        jp nz,slide.paint
        ENDIF
        dec b                                   ; from here on, sizes are one too small
        dec c
        ld a,(lines)
        dec a
        cp e
        ld l,d
        ld h,vram.BAR / vram.PAGE_SIZE
        jr c,.piece
        ld a,(camera.y)
        add a,e
        ld hl,(ring_x)
        ld e,d
        ld d,0
        add hl,de
        ld e,a
        ld a,h
        and 1
        ld h,a
        ld a,e
        cpl
        cp c
        jr nc,.band
        push bc
        push hl
        push af
        ld c,a
        call .band
        pop de
        pop hl
        pop bc
        ld a,(.source_y)
        scf
        adc a,d
        ld (.source_y),a
        ld a,c
        scf
        sbc a,d
        ld c,a
        ld e,0
; in:  h = the page, l = x, e = y
.band:  ld a,l
        cpl
        cp b
        jr nc,.piece
        push bc
        push de
        push hl
        ld b,a
        call .piece
        pop hl
        pop de
        pop bc
        ld a,(.source_x)
        push af
        sub l
        ld (.source_x),a
        ld a,b
        add a,l
        ld b,a
        ld l,0
        ld a,h
        xor 1
        ld h,a
        call .piece
        pop af
        ld (.source_x),a
        ret
.piece: ld d,h
        ld (.y),de
        ld a,l
        ld (.x),a
        ld h,0
        ld l,c
        inc hl
        ld (.height),hl
        ld h,0
        ld l,b
        inc hl
        ld (.width),hl
        or l
        ld hl,.source_x
        or (hl)
        rrca
.wanted+1:
        ld a,0
        jr c,.run                               ; an odd edge needs the slower kind
        bit 3,a
        ASSERT vdp.UNLESS_0 == 1 << 3
        jr nz,.run
        or vdp.BY_BYTES
.run:   ld (.command),a
        jp run_command
.source_x:      DW 0
.source_y:      DB 0, vram.FONTS / vram.PAGE_SIZE
.x:             DW 0
.y:             DW 0
.width:         DW 0
.height:        DW 0
.colour:        DB 0, 0
.command:       DB 0
        ENDIF

        ENDMODULE
