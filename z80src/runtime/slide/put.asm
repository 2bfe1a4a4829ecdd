; Draws cells, text and fills wherever the two pages have their part of the level.
        MODULE slide

; Makes `job` go to the place that is never blank, for the x in L on the page at IY.
; out: l, h = that place's x and page
; clobbers: af
        MACRO SLIDE_AIM_WHOLE
        ld a,(iy + Page.number)
        call find_whole
        ld a,l
        ld (job.x),a
        ld a,h
        ld (job.page),a
        ENDM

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
; in:  hl = its x on the near page; its top is in `.y` and in `job`
; clobbers: af, bc, de, hl, iy
put_slice:
        ld a,(are_tiles_moved)
        or a
        ret z
        ld iy,near
        ld (.x),hl
        ld a,h
        or a
        jr z,.have_home
        call on_outer_strips                    ; it is beside the near page, so only the far one may have it
        ld a,h
        or a
        ret nz
        ld iy,far
.have_home:
        SLIDE_AIM_WHOLE
.x+1:   ld hl,0
        ld de,(origin)
        add hl,de
        ex de,hl
.y+1:   ld hl,0
        call draw_strip
        ret nc
        IF @level.CELL_SIZE < STRIP             ; the other places copy it from that one: one job, not two
        ld a,(job.y)
        ld b,a
        ld a,(job.x)
        ld c,a
        ld a,(job.page)
        call set_source
        ld a,SLICE_LINES
        ld (job.lines),a
        ld a,STRIP
        ld (job.width),a
        ENDIF
        ld hl,(.x)
        ld a,h
        or a
        jr z,put_cell.far
        jr put_side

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
.far:   ld a,(is_near_only)
        or a
        jr nz,.sides
        ld iy,far
        push hl
        ld bc,-STRIP
        add hl,bc
        call find_seam
        dec a
        cp l
        push af
        call nc,put_if_inner
        ld bc,2 * STRIP
        add hl,bc
        pop af
        cp l
        call c,put_if_inner
        pop hl
.sides: ld a,l
        sub 2 * STRIP
        cp screen.WIDTH - 4 * STRIP
        ret c
        push hl
        ld a,(is_near_only)
        or a
        call z,put_if_outer
        pop hl
; Draws the piece in `job` where it is in a page's first or last strip. At most one of those four has it.
; in:  hl = its x on the near page, within two strips of either edge
; out: carry
put_side:
        ld a,(job.width)
        dec a
        ld b,a
        ld a,vdp.LMMM
        call begin_put
        ld a,l
        rla
        ld a,h
        rla
        dec a
        jp m,.first
        bit 4,l
        ASSERT STRIP == 1 << 4
        call nz,put_near_last
        bit 4,l
        call z,put_far_last
        scf
        ret
.first: bit 4,l
        call z,put_near_first
        bit 4,l
        call nz,put_far_first
        scf
        ret

; in:  hl = an x on the near page
put_if_outer:
        call on_outer_strips
        ld a,l
        sub STRIP
        cp LAST_STRIP - STRIP
        ret c
        ld a,h
        or a
        jr z,put_whole
        ret

; in:  hl = an x on the far page
put_if_inner:
        ld a,l
        sub STRIP
        cp LAST_STRIP - STRIP
        ret nc
        ld a,h
        or a
        ret nz
        ld a,l
        ld (job.x),a
        ld a,(far.number)
        ld (job.page),a
        push hl
        call add_job.priced
        pop hl
        ret

; Queues the priced copy in `job`, which is within a strip: for the page at IY, or for its outer strip.
; in:  l = its x on the page
; clobbers: af, bc, de
put_whole:
        push hl
        SLIDE_AIM_WHOLE
        ld a,(are_tiles_moved)
        inc a
        cp h
        ASSERT TILE_PAGE == 2                   ; the outer strips' place may have the tiles of a new level
        call nc,add_job.priced
        pop hl
        ret

; Finds the place of a page's pixels that is never blank.
; in:  a = the page's number, l = an x on it
; out: l, h = that place's x and page
; clobbers: af
find_whole:
        ld h,a
        ld a,l
        sub STRIP
        cp LAST_STRIP - STRIP
        ret c
        ld a,h
        call strips_of.number
        xor l
        and ~(2 * STRIP - 1)
        xor l
        ld l,a
        ld h,TILE_PAGE
        ret

; Gives a = the x on the far page from which its inner strips are those for a camera that goes left.
; clobbers: f
find_seam:
        ld a,(turned)
        cp 1
        adc a,0
        cp STEPS
        adc a,-1
        DUP 4
        add a,a
        EDUP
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
        ld bc,STRIP << 8 | (LAST_STRIP - 1)
        xor a
        call put_shifted
        push hl
        call clip
        call c,put_outer
        pop hl
        ld iy,far
        call find_seam
        push af
        ld b,STRIP
        ld c,a
        dec c
        ld a,-STRIP
        call put_shifted
        pop bc
        ld c,LAST_STRIP - 1
        ld a,STRIP
        call put_shifted
        push hl
        call on_outer_strips
        call clip
        call c,put_outer
        pop hl
        call put_near_first
        call put_near_last
        call put_far_first
; These four draw what is in a page's first or last strip, and is not blank there.
; in:  hl = the rectangle's x on the near page
; clobbers: af, bc, de, iy
put_far_last:
        ld a,(turned)
        cp STEPS
        call on_far_side
        ret nz
        jr put_last

put_far_first:
        ld a,(turned)
        cp 1
        call on_far_side
        ret nz
put_first:
        ld b,(iy + Page.phase)
        ld c,STRIP - 1
        jr put_shifted

put_near_first:
        call is_at_near_side
        ret nc
        call put_first
        jp note_need

put_near_last:
        call is_at_near_side
        ret nc
        call put_last
        jp note_need

; out: carry if the rectangle reaches the near page's first or last strip; iy = that page, a = 0
is_at_near_side:
        ld iy,near
        push hl
        call clip
        pop hl
        call c,is_at_side
        ld a,0
        ret

; in:  carry if the strip is the one for a camera that goes left
; out: iy = the far page, a = what turns an x on the near page into that on it; nz if only the near one is being drawn
on_far_side:
        ld iy,far
        ld b,STRIP
        jr c,.have_shift
        ld b,-STRIP
.have_shift:
        ld a,(is_near_only)
        or a
        ld a,b
        ret

put_last:
        ld b,a
        ld a,(iy + Page.right_phase)
        add a,LAST_STRIP - 1
        ld c,a
        ld a,b
        ld b,LAST_STRIP
; Draws what is between two pixels of the page at IY.
; in:  hl = the rectangle's x on the near page, a = what turns it into that on this one, b and c = the pixels
; clobbers: af, bc, de
put_shifted:
        ld d,a
        ld a,c
        cp b
        ret c
        ld a,d
        push hl
        call actor.add_signed
        call clip
        ld h,0
        ld l,(iy + Page.number)
        call c,put_span
        pop hl
        ret

; out: carry if the pixels from D to E reach the first or the last strip
is_at_side:
        ld a,d
        cp STRIP
        ret c
        ld a,LAST_STRIP - 1
        cp e
        ret

; Turns an x on the near page into that on the far one, as it is for the outer strips at the lines of `job`.
; in, out: hl = the x
; clobbers: af, bc
on_outer_strips:
        ld a,(job.y)
        DUP 4
        rrca
        EDUP
        and STEPS - 1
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

; Draws those of the pixels from D to E that are in the outer strips of the page at IY.
; clobbers: af, bc, hl
put_outer:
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
.number:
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

.piece: ld a,(screen.paint.colour)
        ld (job.colour),a
        ld a,(screen.paint.source_x)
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
