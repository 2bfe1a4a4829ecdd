; Draws cells, text and fills wherever the two pages have their part of the level.
        MODULE slide

        IF @screen.IS_SMOOTH
wanted:         DB 0                            ; the command that `put` has, by pixels
start_x:        DB 0                            ; its source's x, less its x on the page that is being drawn on
whole_width:    DB 0                            ; less 1
source_x:       DB 0
is_near_only:   DB 0                            ; non-zero while `draw` is at the first page

; Draws a cell again, if either page has it.
; in:  de = x, hl = y
; out: carry if one has
; clobbers: a, bc
redraw_cell:
        push hl
        push de
        ld a,e
        and ~level.WITHIN_CELL
        ld e,a
        ld a,l
        and ~level.WITHIN_CELL
        ld l,a
        push hl
        ld bc,(top)
        or a
        sbc hl,bc
        IF @level.CELL_SIZE > SLICE
        ld bc,level.CELL_SIZE - SLICE
        add hl,bc
        ENDIF
        ld a,(span)
        add a,level.CELL_SIZE - 1
        sub l
        ld a,0
        sbc a,h
        ld a,h
        pop hl
        ccf
        jr nc,.done
        or a
        jr nz,.done
        ld bc,level.CELL_SIZE
        ld (job.height),bc
        push iy
        call put_cell
        pop iy
.done:  pop de
        pop hl
        ret

; Draws a slice of a strip.
; in:  de = its left edge, hl = its top
; clobbers: af, bc, de, hl, iy
put_slice:
        IF @level.CELL_SIZE < STRIP             ; the far page copies it from the near one if it can: one job, not two
        ld bc,(origin)
        ld a,e
        sub c
        ld c,a
        ld a,d
        sbc a,b
        jr z,.is_near
        push de
        push hl
        call put_cell
        pop hl
        pop de
        set 3,e
        jr put_cell
.is_near:
        ld iy,near
        push bc
        push de
        push hl
        call .cell
        pop hl
        pop de
        pop bc
        ret nc
        ld a,(job.x)
        push af
        push bc
        set 3,e
        set 3,c
        call .cell
        pop hl
        pop af
        ld c,a
        ld a,(job.y)
        ld b,a
        ld a,(job.page)
        call set_source
        ld bc,STRIP_RATE << 8 | (STRIP_RATE + 1) / 2 + START_DELAY
        ld (job.lines),bc
        ld a,STRIP
        ld (job.width),a
        ld h,0
        jr put_cell.far
.cell:  push bc
        call take_cell
        pop hl
        ret nc
        call put_whole
        scf
        ret
        ENDIF

; Draws as many lines of a cell as `job` says.
; in:  de = its left edge, hl = the first line's y
; out: carry if it is in the level
; clobbers: a, bc, de, hl, iy
put_cell:
        call take_cell
        ret nc
        ld hl,(origin)
        ex de,hl
        or a
        sbc hl,de
        ld iy,near
        ld a,h
        or a
        call z,put_whole
; in:  hl = its x on the near page
.far:   push hl
        ld a,(is_near_only)
        or a
        jr nz,.sides
        ld iy,far
        ld a,(job.y)
        call share_of
        call on_far_page
        ld a,h
        or a
        call z,put_whole
.sides: pop hl
        ld a,l
        sub 2 * STRIP
        cp screen.WIDTH - 4 * STRIP
        ret c
        ld a,(job.width)
        dec a
        ld b,a
        ld a,vdp.LMMM
        call begin_put
        call put_sides
        scf
        ret

; Queues the priced copy in `job`, which is within a strip: for the page at IY, or for its outer strip.
; in:  l = its x on the page
; clobbers: af, bc, de
put_whole:
        push hl
        ld a,l
        sub STRIP
        cp LAST_STRIP - STRIP
        ld h,(iy + Page.number)
        ld a,l
        jr c,.placed
        ld a,(are_tiles_moved)
        or a
        jr z,.done
        call strips_of
        xor l
        and ~(2 * STRIP - 1)
        xor l
        ld h,TILE_PAGE
.placed:
        ld (job.x),a
        ld a,h
        ld (job.page),a
        call add_job.priced
.done:  pop hl
        ret

; in:  a = a command that goes by pixels, b = the width less 1
begin_put:
        ld (wanted),a
        ld a,b
        ld (whole_width),a
        ld a,(job.source_x)
        ld (source_x),a
        ret

; Draws a rectangle within a band. `job` has its source, y and height.
; in:  a = a command that goes by pixels, de = its x in the level, b = its width less 1
; clobbers: af, bc, de, hl, iy
put:
        call begin_put
        ld hl,(origin)
        ex de,hl
        or a
        sbc hl,de
        ld iy,near
        push hl
        call clip
        call c,put_inside
        pop hl
        push hl
        ld iy,far
        ld a,(job.y)
        call share_of
        call on_far_page
        call clip
        call c,put_inside
        pop hl
; Draws what is in the two pages' own first and last strips.
; in:  hl = the rectangle's x on the near page
put_sides:
        ld iy,near
        push hl
        call clip
        call c,is_at_side
        jr nc,.far
        call put_at_sides
        call note_need
.far:   pop hl
        ld a,(is_near_only)
        or a
        ret nz
        ld iy,far
        ld a,SIDES_SHARE
        call on_far_page
        call clip
        call c,is_at_side
        ret nc
; Draws what is in the page's first and last strips, and not blank.
put_at_sides:
        ld a,(iy + Page.phase)
        ld b,a
        ld c,STRIP - 1
        call on_page
        ld a,(iy + Page.phase)
        add a,LAST_STRIP - 1
        ld b,LAST_STRIP
        ld c,a
        jr on_page

; out: carry if the pixels from D to E reach the first or the last strip
is_at_side:
        ld a,d
        cp STRIP
        ret c
        ld a,LAST_STRIP - 1
        cp e
        ret

; Turns an x on the near page into that on the far one, which is a strip to the right or to the left.
; in:  a = the share, hl = the x
; clobbers: f, bc
on_far_page:
        ld bc,(turned)
        cp c
        ld bc,STRIP
        jr nc,.shift
        ld bc,-STRIP
.shift: add hl,bc
        ret

; in:  hl = the rectangle's x on a page
; out: carry if some of it is on the page, and then d, e = its first and last pixel there
clip:
        ld a,(source_x)
        sub l
        ld (start_x),a
        ld a,(whole_width)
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

; Draws what is between the page's outer strips, and what is in those beside the tiles.
; clobbers: af, bc, hl
put_inside:
        ld bc,STRIP << 8 | (LAST_STRIP - 1)
        call on_page
        call is_at_side
        ret nc
        ld a,(are_tiles_moved)
        or a
        ret z
        call strips_of
        ld h,a
        ld l,TILE_PAGE
        push hl
        ld bc,STRIP - 1
        call put_span
        pop hl
        ld a,h
        add a,STRIP - LAST_STRIP
        ld h,a
        ld bc,LAST_STRIP << 8 | (screen.WIDTH - 1)
        jr put_span

on_page:
        ld h,0
        ld l,(iy + Page.number)
; Draws those of the pixels from D to E that are from B to C.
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
        ld a,(wanted)
        ld h,a
        and vdp.HAS_SOURCE
        jr z,.choose
        ld a,(start_x)
        add a,b
        ld (job.source_x),a
        or c
        ld c,a
.choose:
        call choose_command
        push de
        call add_job
        pop de
        ret

; Gives `job` a command by bytes where that will do.
; in:  h = the command by pixels, c = an odd number if some x or the width is odd
choose_command:
        ld a,h
        rr c
        jr c,.set
        bit 3,a
        ASSERT vdp.UNLESS_0 == 1 << 3
        jr nz,.set
        or vdp.BY_BYTES
.set:   ld (job.command),a
        ret

; Gives a = the x of the outer strips of the page at IY.
strips_of:
        ld a,(iy + Page.number)
        rrca
        rrca
        rrca
        add a,STRIPS_X
        ret

; The next picture has to wait for all that is in near's queue.
note_need:
        ld a,(near.end)
        ld (needed),a
        ret

; Finds a block's bit in `level.differences`.
; in:  de = an x in the block, hl = a y
; out: hl = the byte, a = the bit's number, bc = the rows of blocks
; clobbers: f, de
find_difference:
        call in_strips
        ld bc,(level.differences)
        add hl,bc
        push hl
        ld hl,(level.height)
        ld bc,STRIP - 1
        add hl,bc
        call in_strips
        ld b,h
        ld c,l
        ex de,hl
        add hl,hl
        ld a,h
        ld h,l
        ex (sp),hl
        push bc
.bit:   srl a
        jr nc,.doubled
        add hl,bc
.doubled:
        sla c
        rl b
        or a
        jr nz,.bit
        pop bc
        pop af
        rlca
        rlca
        rlca
        and 7
        ret

; Divides HL by STRIP.
; clobbers: af
in_strips:
        ld a,l
        DUP 4
        srl h
        rra
        EDUP
        ld l,a
        ret

; A block has changed, so it has to be copied whenever it takes another's place or gives up its own.
; in:  de = an x in it, hl = a y
; clobbers: af, bc
note_change:
        push hl
        call level.kind_address
        pop hl
        ret nc
        ld bc,(level.width)
        dec bc
        inc b
        dec b
        ret z
        push de
        call .mark
        ex de,hl
        ld bc,2 * STRIP
        add hl,bc
        ex de,hl
        call .mark
        pop de
        ret
.mark:  push de
        push hl
        call find_difference
        ld b,a
        inc b
        ld a,%10000000
.shift: rlca
        djnz .shift
        or (hl)
        ld (hl),a
        pop hl
        pop de
        ret

        IFUSED @screen.paint
; As `screen.paint`, which has noted the command.
paint:
        push iy
        ld hl,(screen.paint.source_y)
        ld (job.source_y),hl
        dec b
.band:  ld a,(screen.lines)
        dec a
        cp e
        ld a,e
        jr c,.have_line
        ld a,(camera.y)
        add a,e
.have_line:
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
        call .piece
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
        pop iy
        ret

.piece: ld a,(screen.paint.wanted)
        and vdp.HAS_SOURCE
        ld a,(screen.paint.colour)
        jr z,.have_source
        ld a,(screen.paint.source_x)
.have_source:
        ld (job.source_x),a
        ld a,(screen.lines)
        dec a
        cp e
        jr c,.on_bar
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
        push de
        push bc
        ld a,e
        and STRIP - 1
        add a,b
        rra
        DUP 3
        srl a
        EDUP
.block: push af
        call note_change
        ex de,hl
        ld bc,STRIP
        add hl,bc
        ex de,hl
        pop af
        dec a
        jp p,.block
        pop bc
        pop de
        ld a,(screen.paint.wanted)
        jp put

.on_bar:
        ld a,(job.source_x)
        sub d
        ld (start_x),a
        ld a,(screen.paint.wanted)
        ld (wanted),a
        ld a,d
        add a,b
        ld e,a
        ld bc,screen.WIDTH - 1
        ld hl,vram.BAR / vram.PAGE_SIZE
        ld iy,near
        jp put_span
        ENDIF
        ENDIF

        ENDMODULE
