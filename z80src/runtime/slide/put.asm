; Draws cells, text and fills on the near page. The far page then copies their blocks as it does all others.
        MODULE slide

        IF @screen.IS_SMOOTH
; Draws a cell again, if either page has it.
; in:  de = x, hl = y
; clobbers: af, bc
redraw_cell:
        ld a,(work)
        and 1 << PAUSED_BIT
        ret nz
        IF HAS_ROWS
        push hl
        ld bc,(base)
        sbc hl,bc
        ld a,(span)
        add a,STRIP - 1
        sub l
        ld a,0
        sbc a,h
        pop hl
        ret c
        ENDIF
        call put_cell
        ret nc
; Calls `mark` for the block at a pixel, if either page has it.
; in:  de = x, hl = y
; clobbers: af, bc
mark_pixel:
        push hl
        push de
        ld b,l
        call on_near_page
        ld a,h
        inc a
        cp 3
        jr nc,.done
        DUP 4
        add hl,hl
        EDUP
        ld c,h
        ld a,b
        call block_at
        call mark
.done:  pop de
        pop hl
        ret

; in:  de = an x in the level
; out: hl = that on the near page, and a = its high byte, with z if that is 0
; clobbers: de
on_near_page:
        ld hl,(near_x)
        ex de,hl
        or a
        sbc hl,de
        ld a,h
        or a
        ret

; Draws a cell, if it is on the near page. Its lines must be among those that the page has.
; in:  de = x, hl = y
; out: carry if it is in the level
; clobbers: a, bc
put_cell:
        push hl
        push de
        ld a,l
        and ~level.WITHIN_CELL
        ld (job.y),a
        call level.kind_address
        jr nc,.done
        push hl
        call on_near_page
        ld a,l
        pop hl
        jr nz,.is_inside
        and ~level.WITHIN_CELL
        ld e,a
        ld bc,level.CELL_SIZE
        ld (job.height),bc
        push de
        call put_tile
        pop de
        ld a,e
        call show_side
.is_inside:
        scf
.done:  pop de
        pop hl
        ret

; Queues the copy of a cell's tile to the near page. `job` has the lines: all of the cell's, or a slice.
; in:  hl = the address of its kind, e = its x on the page
; clobbers: af, bc, de, hl
put_tile:
        call level.find_tile
        call tile_place
        ld (job.source_page),a
        ld d,CELL_LINES
        IF HAS_ROWS && @level.CELL_SIZE > SLICE
        ld a,(job.height)
        cp SLICE
        jr nz,.have_source
        ld d,SOONEST
        ld a,(job.y)
        and SLICE
        or b
        ld b,a
.have_source:
        ENDIF
        ld (job.source_x),bc
        ld a,d
        ld (job.lines),a
        ld a,e
        call find_whole
        ld (job.x),a
        ld l,h
        ld h,level.CELL_SIZE
        ld (job.page),hl
        ld a,vdp.HMMM
        ld (job.command),a
        jp add_job.priced

        IFUSED @screen.paint
start_x:        DB 0                            ; the source's x, less its x on the page

; As `screen.paint`, which has noted the command.
paint:
        ld hl,(screen.paint.source_y)
        ld (job.source_y),hl
        ld a,(screen.paint.colour)
        ld (job.colour),a
        dec b
        ld a,(screen.lines)
        dec a
        cp e
        jr c,.on_bar
        push bc
        push de
        call make_flip
        pop de
        pop bc
.band:  ld a,(frame.next.y)
        add a,e
        ld (job.y),a
        or ~(STRIP - 1)
        neg
        cp c
        jr c,.have_height
        ld a,c
.have_height:
        ld l,a
        ld h,0
        ld (job.height),hl
        push bc
        push de
        push hl
        call paint_band
        pop hl
        pop de
        pop bc
        ld a,(job.source_y)
        add a,l
        ld (job.source_y),a
        ld a,e
        add a,l
        ld e,a
        ld a,c
        sub l
        ld c,a
        jr nz,.band
        ret

.on_bar:
        ld a,e
        ld (job.y),a
        ld l,c
        ld h,0
        ld (job.height),hl
        ld l,d
        call clip
        ld bc,screen.WIDTH - 1
        ld hl,vram.BAR / vram.PAGE_SIZE
        jp put_span

; Draws a rectangle within a row of blocks. `job` has its lines.
; in:  d, e = its x and y on the screen, b = its width less 1
; clobbers: af, bc, de, hl
paint_band:
        ld a,d
        ld d,0
        ld hl,(camera.y)
        add hl,de
        push hl
        ld e,a
        ld hl,(left)
        add hl,de
        ld e,camera.MASKED
        sbc hl,de
        push hl
        push bc
        ex de,hl
        call on_near_page
        call clip
        call c,.put
        pop bc
        pop de
        pop hl
        ld a,(work)
        and 1 << PAUSED_BIT
        ret nz
        ld a,e
        and STRIP - 1
        add a,b
        rra
        DUP 3
        srl a
        EDUP
.block: push af
        call mark_pixel
.note:  call note_change
        ex de,hl
        ld bc,STRIP
        add hl,bc
        ex de,hl
        pop af
        dec a
        jp p,.block
        ret
.put:   ld hl,(near_page)
        ld h,0
        ld a,(work)
        and 1 << PAUSED_BIT
        jr z,.has_level
        ld a,(phase)                            ; the last level's picture stands still, and new tiles may lie in its outer strips
        ld b,a
        add a,WINDOW - 1
        ld c,a
        jr put_span
.has_level:
        ld bc,STRIP << 8 | (LAST_STRIP - 1)
        call put_span
        xor a
        ld bc,STRIP - 1
        call .outer
        push de
        ld a,d
        cp STRIP
        call c,show_side
        pop de
        ld a,STRIP - LAST_STRIP
        ld bc,LAST_STRIP << 8 | (screen.WIDTH - 1)
        call .outer
        ld a,e
        cp LAST_STRIP
        ret c
        jp show_side
.outer: ld hl,near_strips
        add a,(hl)
        ld h,a
        ld l,TILE_PAGE
; Draws those of the pixels from D to E that are from B to C. It goes by bytes where that will do.
; in:  h = what is added to their x, l = the page
; clobbers: af, bc, hl
put_span:
        ld a,d
        cp b
        jr c,.have_first
        ld b,a
.have_first:
        ld a,e
        cp c
        jr c,.have_last
        ld a,c
.have_last:
        sub b
        ret c
        inc a
        ld (job.width),a
        ld c,a
        ld a,l
        ld (job.page),a
        ld a,b
        add a,h
        ld (job.x),a
        or c
        ld c,a
        ld a,(screen.paint.wanted)
        ld h,a
        and vdp.HAS_SOURCE
        jr z,.choose
        ld a,(start_x)
        add a,b
        ld (job.source_x),a
        or c
        ld c,a
.choose:
        ld a,h
        rr c
        jr c,.set
        bit 3,a
        ASSERT vdp.UNLESS_0 == 1 << 3
        jr nz,.set
        or vdp.BY_BYTES
.set:   ld (job.command),a
        push de
        call add_job
        pop de
        ret

; in:  hl = the rectangle's x on a page, b = its width less 1
; out: carry if some of it is on the page, and then d, e = its first and last pixel there
; clobbers: a, h
clip:
        ld a,(screen.paint.source_x)
        sub l
        ld (start_x),a
        ld a,b
        ld d,l
        inc h
        jr z,.from_left
        dec h
        jr nz,.outside
        add a,l
        jr nc,.have_last
        sbc a,a
.have_last:
        ld e,a
        scf
        ret
.from_left:
        ld d,h
        add a,l
        ld e,a
        ret
.outside:
        or a
        ret
        ENDIF

        IFUSED @dialog.show
; Stops `paint` from noting changes. All that it draws must be wiped off again before `thaw`, and then does not slow the
; scrolling down for the rest of the level.
; clobbers: a
freeze:
        ld a,opcode.LD_BC
        jr thaw.set
; clobbers: a
thaw:
        ld a,opcode.CALL_
.set:   ld (paint_band.note),a
        ret
        ENDIF
        ENDIF

        ENDMODULE
