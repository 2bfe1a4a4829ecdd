; Draws the loaded level into the ring of pages 0 and 1, around the camera.
;
; Each column has 256 lines drawn, from `column_top` down. Neighbouring columns change their tops at different
; camera positions, so a pixel of scrolling costs a few tiles rather than a cell of it a whole row. On an MSX2+ the
; rows share out the sideways scrolling in the same way.
        MODULE level

; How far the camera may move in a frame. The lines that it has just left are on the screen until the next VSYNC.
MOST_SCROLL     EQU 7

        IFUSED draw
first_x:        DW 0                            ; the columns that are kept drawn start here,
kept:           DB 0                            ; and are this many
origin:         DW 0                            ; the level's x at the ring's left edge

;; Draws the part of the level that the camera sees, and shows it. If the display is on and a spare VRAM page is
;; available, it draws there, so the whole picture appears at once.
;; clobbers: af, bc, de, hl, the shadow registers
draw:
        IFUSED @dialog.show
        ld a,1
        ld (dialog.is_over_level),a
        ENDIF
        IFUSED @camera.place
        call camera.settle
        IF @screen.IS_SMOOTH
        SLIDE_IF_WANTED slide.draw
        call slide.make_way
        call camera.is_smooth
        ENDIF
        ld hl,0
        jr nz,.have_origin
        ENDIF
        ld hl,(camera.x)
        ld a,(bios.RG0SAV + vdp.MODE_1)
        and vdp.DISPLAY_ON
        jr z,.have_origin
        ld a,(frame.view.page)
        cp vram.SHOW_PAGE_0
        jr nz,.have_origin
        dec h
.have_origin:
        ld (origin),hl
        call aim
        call clear_around
        ld de,(first_x)
        ld a,(kept)
.column:
        push af
        call draw_column
        ld hl,CELL_SIZE
        add hl,de
        ex de,hl
        pop af
        dec a
        jr nz,.column
        call screen.wait_for_command
        ld a,vram.SHOW_NO_SPRITES               ; they were placed for another view
        ld (frame.next.sprites),a
        jp frame.show_now

; Prepares the view for the camera's position, and notes which columns that needs.
aim:
        IF @screen.IS_SMOOTH
        SLIDE_IF_WANTED slide.aim
        ENDIF
        ld hl,(camera.x)
        push hl
        ld de,(origin)
        or a
        sbc hl,de
        ld (screen.ring_x),hl
        call screen.aim
        pop hl
        ld b,screen.WIDTH / CELL_SIZE
        IFUSED @camera.place
        ld a,(frame.next.mode)
        or a
        jr z,.set
        ld b,camera.ROW_SPAN / CELL_SIZE + 1
        ld de,-CELL_SIZE
        add hl,de
        ld a,l
        and ~WITHIN_CELL
        ld l,a
        ENDIF
.set:   ld (first_x),hl
        ld a,b
        ld (kept),a
        ret

; Fills with colour 0 what a level that is smaller than the screen leaves.
clear_around:
        ld e,0
        ld a,(width + 1)
        or a
        jr z,.fill
        ld de,(height)
        ld a,e
        sub screen.HEIGHT
        ld a,d
        sbc a,0
        ret nc
.fill:  ld a,screen.HEIGHT
        sub e
        ld (.height),a
        ld a,(screen.ring_x + 1)
        call .page
        ld a,(frame.next.mode)
        or a
        ret z
        ld a,d
        inc a
.page:  and 1
        ld d,a
        ld (.y),de
        ld hl,.command
        jp screen.run_command
.command:
        DW 0, 0, 0
.y:     DW 0, screen.WIDTH
.height:
        DW 0
        DB 0, 0, vdp.HMMV

; in:  de = a column's x
; out: hl = the first y that is drawn in it
; clobbers: af, bc
column_top:
        ld a,d
        LEVEL_COLUMN e
        and WITHIN_CELL
        add a,MOST_SCROLL
        neg
        ld c,a
        ld b,-1
        ld hl,(camera.y)
        add hl,bc
        ld a,l
        and ~WITHIN_CELL
        ld l,a
        ret

; After a copy the VDP's DY is at the cell below, so only a column's first cell needs a whole command, and the one
; where the ring starts again.
; in:  de = its x
draw_column:
        call column_top
        ld b,h
        inc b
        bit 7,h
        jr nz,.second
        push hl
        ld c,0
        call .run
        pop hl
        ld b,h
        inc b
.second:
        ld c,l
        ld h,b
        ld l,0
; Draws from y = HL to just above y = BC, or to the level's end.
.run:   ld a,(height)
        sub c
        ld a,(height + 1)
        sbc a,b
        jr nc,.have_end
        ld bc,(height)
.have_end:
        ld a,c
        sub l
        ld c,a
        ld a,b
        sbc a,h
        ret c
        LEVEL_COLUMN c
        or a
        ret z
        push af
        call draw_cell
        pop bc
        ret nc
        dec b
        ret z
        push de
        call copy_down
        pop de
        ret

; Copies tiles below the last. Each starts as soon as the one before has ended, with as few writes as can be.
; in:  hl = the address of that tile, b = how many more
copy_down:
        exx
        ld bc,CELL_SIZE << 8 | port.VDP_CONTROL
        ld de,(vdp.TO_REGISTER | vdp.COMMAND_NY) << 8 | vdp.HMMM
        ld h,vdp.TO_REGISTER | vdp.COMMAND
        exx
        ld c,port.VDP_INDIRECT
        ld a,(bios.RG0SAV + vdp.MODE_1)
        and vdp.DISPLAY_ON
        ld a,opcode.CALL_
        jr nz,.chosen
        ld a,opcode.LD_DE
.chosen:
        ld (.cell),a
        ld de,(stride)
        ld (.stride),de
        IF HAS_SHORT_TILES && HAS_LONG_TILES
        ld a,(has_short_tiles)
        dec a
        and .long - .short
        ld (.to_own_kind),a
        ENDIF
.cell:  call screen.wait_for_command            ; the bar's interrupt cannot wait as long as the loop below may
.stride+1:
        ld de,0
        IF HAS_SHORT_TILES
        IF HAS_LONG_TILES
.to_own_kind+1:
        jr .long
        ENDIF
.short:
        ld a,(hl)
        or ~WITHIN_CELL
        add a,1
        ex af,af'
        add hl,de
        LEVEL_SHORT_TILE d, e
        IF HAS_LONG_TILES
        jr .have_tile
        ENDIF
        ENDIF
        IF HAS_LONG_TILES
.long:  inc hl
        ld a,(hl)
        add a,CELL_SIZE                         ; carry if that copy takes SY into the next page
        ex af,af'
        add hl,de
        add hl,de
        ld e,(hl)
        dec hl
        ld d,(hl)
        ENDIF
.have_tile:
        push hl
        ld hl,vram.TILES / vram.PAGE_SIZE << 8
        ld a,vdp.COMMAND_SX
        di
        VDP_OUT vdp.INDIRECT_SELECT
        ld a,vdp.COMMAND_STATUS
        VDP_OUT vdp.STATUS_SELECT
        ex af,af'
        jr c,.with_page
.busy:  in a,(port.VDP_CONTROL)
        rrca
        jr c,.busy
        out (c),d
        out (c),l
        out (c),e
.start: exx
        out (c),b
        out (c),d
        out (c),e
        out (c),h
        exx
        xor a
        VDP_OUT vdp.STATUS_SELECT
        ei
        pop hl
        djnz .cell
        ret
.with_page:
        in a,(port.VDP_CONTROL)
        rrca
        jr c,.with_page
        out (c),d
        out (c),l
        out (c),e
        out (c),h
        jr .start

; Draws a cell where the ring has it.
; in:  de = its left edge, hl = its top
; out: carry if it is in the level, and then hl = its tile's address
; clobbers: a, bc
draw_cell:
        ld a,l
        ld (.y),a
        call kind_address
        ret nc
        ld bc,(origin)
        ld a,e
        sub c
        ld (.x),a
        ld a,d
        sbc a,b
        and 1
        ld (.page),a
        call find_tile
; Copies the tile at C, B to `.x`, `.y` and `.page`.
.copy:  ld a,vdp.COMMAND_SX
        di
        VDP_OUT vdp.INDIRECT_SELECT
.wait:  SCREEN_TEST_BUSY
        jr c,.wait
        ld a,c
        ld c,port.VDP_INDIRECT
        out (port.VDP_INDIRECT),a
        xor a                                   ; the high bytes, the colour and the direction
        out (port.VDP_INDIRECT),a
        out (c),b
        ld b,vram.TILES / vram.PAGE_SIZE
        out (c),b
.x+1:   ld b,0
        out (c),b
        out (port.VDP_INDIRECT),a
.y+1:   ld b,0
        out (c),b
.page+1:
        ld b,0
        out (c),b
        ld b,CELL_SIZE
        DUP 2
        out (c),b
        out (port.VDP_INDIRECT),a
        EDUP
        out (port.VDP_INDIRECT),a
        out (port.VDP_INDIRECT),a
        ld a,vdp.HMMM
        out (port.VDP_INDIRECT),a
        scf
        ret
        ENDIF

        IFUSED draw_spaced
; Draws cells of one row that are camera.PHASES apart.
; in:  de = the first one's left edge, hl = the row's top, b = how many
; clobbers: af, bc, de, hl
draw_spaced:
        push bc
        push hl
        call draw_cell
        IF CELL_SIZE == 8                       ; larger cells seldom have a second on the screen
        jr c,.inside
        ENDIF
        ld hl,camera.PHASES
        add hl,de
        ex de,hl
        pop hl
        pop bc
        djnz draw_spaced
        ret
        IF CELL_SIZE == 8
.inside:
        pop bc
        push hl
        ld hl,(width)
        sbc hl,de
        ex de,hl                                ; the pixels of the level that are right of this one
        pop hl
.next:  pop bc
        dec b
        ret z
        ld a,e
        sub camera.PHASES
        ld e,a
        jr nc,.step
        dec d
        ret m
.step:  push bc
        ld a,(draw_cell.x)
        add a,camera.PHASES
        ld (draw_cell.x),a
        jr nc,.tile
        ld a,(draw_cell.page)
        xor 1
        ld (draw_cell.page),a
.tile:  ld bc,CELL_SIZE
        add hl,bc
        IF HAS_SHORT_TILES
        LEVEL_IF_LONG_TILES .long
        LEVEL_SHORT_TILE c, b
        call draw_cell.copy
        jp .next
        ENDIF
        IF HAS_LONG_TILES
.long:  add hl,bc
        ld c,(hl)
        inc hl
        ld b,(hl)
        dec hl
        call draw_cell.copy
        jp .next
        ENDIF
        ENDIF
        ENDIF

        IFUSED redraw_cell
; Draws a cell again, if it is near enough to the camera to be drawn at all.
; in:  de = x, hl = y
; clobbers: af, bc
redraw_cell:
        IF @screen.IS_SMOOTH
        SLIDE_IF_WANTED slide.redraw_cell
        ENDIF
        push hl
        push de
        ld a,e
        and ~WITHIN_CELL
        ld e,a
        ld a,l
        and ~WITHIN_CELL
        ld l,a
        push hl
        ld hl,(first_x)
        ld a,e
        sub l
        ld l,a
        ld a,d
        sbc a,h
        cp 2
        jr nc,.far
        LEVEL_COLUMN l
        ld hl,kept
        cp (hl)
        jr nc,.far
        call column_top
        pop bc
        push bc
        ld a,c
        sub l
        ld a,b
        sbc a,h
        cp 1
.far:   pop hl
        call c,draw_cell
        pop de
        pop hl
        ret
        ENDIF

        IFUSED redraw
;; Redraws the level in a rectangle of the screen. Use it to erase text and filled rectangles.
;; in:  d = uint8_t x
;;      e = uint8_t y
;;      b = uint8_t width: in pixels; 0 means 256
;;      c = uint8_t height
;; clobbers: af, bc, de, hl
redraw:
        ld a,d
        ld d,0
        ld hl,(camera.y)
        add hl,de
        push hl
        ld e,a
        ld hl,(camera.x)
        add hl,de
        ex de,hl
        pop hl
        call cells_covered
.row:   push bc
        push de
.cell:  push bc
        call redraw_cell
        ex de,hl
        ld bc,CELL_SIZE
        add hl,bc
        ex de,hl
        pop bc
        djnz .cell
        ld c,CELL_SIZE
        add hl,bc
        pop de
        pop bc
        dec c
        jr nz,.row
        ret
        ENDIF

        IFUSED cells_covered
; in:  de = x, hl = y, b = a width, c = a height
; out: b, c = how many cells that covers each way
; clobbers: af
cells_covered:
        ld a,l
        dec c
        call .count
        push af
        ld a,e
        ld c,b
        dec c
        call .count
        ld b,a
        pop af
        ld c,a
        ret
.count: and WITHIN_CELL
        add a,c
        rra
        DUP @level.CELL_SHIFT - 1
        srl a
        EDUP
        inc a
        ret
        ENDIF

        ENDMODULE
