; Draws a level on both pages, and starts and stops the scrolling.
        MODULE slide

        IF @screen.IS_SMOOTH
is_active:      DB 0                            ; 1 while such a level is on the screen
ring_height:    DW 0                            ; the lines of a page that the level uses

; Another level is about to be loaded. The picture stays as the camera has left it.
; clobbers: af, bc, de
leave_level:
        push hl
        call make_flip
        call pause
        pop hl
        ret

; Takes note of the level that has been loaded.
; clobbers: af, de, hl
on_new_level:
        IF HAS_ROWS
        ld hl,(level.height)
        dec hl
        ld a,h
        inc a
        add a,a
        ld (column_bytes),a
        ENDIF
        jp clear_ways

; As `level.draw`.
draw:
        call pause
        call screen.wait_for_command
        ld a,(bios.RG0SAV + vdp.MODE_1)
        and vdp.DISPLAY_ON
        push af
        call z,stop
        call move_tiles
        ld a,(frame.view.page)
        cp vram.SHOW_PAGE_1
        sbc a,a
        neg
        call set_near_page
        call size_ring
        IF HAS_ROWS
        call start_rows
        ENDIF
        xor a
        ld (flip_way),a
        ld (old_phase),a
        ld (rest),a
        call aim
        ld a,(screen.WIDTH + 2 * STRIP) / level.CELL_SIZE
        ld (level.kept),a
        call .near
        ld a,vram.SHOW_NO_SPRITES               ; they were placed for another view
        ld (frame.next.sprites),a
        pop af
        call nz,start
        call draw_far
        call even_out
        call screen.wait_for_command
        jp start

.near:  ld a,(left)
        and STRIP - 1
        ld (phase),a
        ld (drawn_phase),a
        ld hl,STRIP                             ; as `draw_far` leaves it
        ld (left_phase),hl
        xor a
        call blank_side
        ld a,LAST_STRIP
        call blank_side
        ld a,(near_page)
        call clear_below
        IF HAS_ROWS
        ld hl,(base)
        ld a,(span)
        add a,STRIP - 1
        DUP @level.CELL_SHIFT
        srl a
        EDUP
        ld b,a
        inc b
        ELSE
        ld hl,0
        ld b,HIGHEST_WHOLE / level.CELL_SIZE
        ENDIF
.row:   push bc
        ld de,(near_x)
        ld b,screen.WIDTH / level.CELL_SIZE
.cell:  push bc
        call put_cell
        ex de,hl
        ld bc,level.CELL_SIZE
        add hl,bc
        ex de,hl
        pop bc
        djnz .cell
        ld c,level.CELL_SIZE
        add hl,bc
        pop bc
        djnz .row
        call clear_goals
        ld a,1 << HELD_BIT | 1 << CHORES_BIT
        ld (work),a
        jp wait_for_jobs

; Leaves both ways with nothing due.
; clobbers: af, hl
clear_goals:
        ld hl,(FIRST_WAY + Way.steps) * $101
        ld (ways + FIRST_WAY),hl
        ld hl,(FIRST_WAY + WAY_SPACING + Way.steps) * $101
        ld (ways + FIRST_WAY + WAY_SPACING),hl
        ret

; Draws the whole far page for the way left. From there, the way right needs only the blocks that differ.
; clobbers: af, bc, de, hl
draw_far:
        ld a,(near_page)
        xor 1
        call clear_below
        ld hl,work
        set HELD_BIT,(hl)
        ld a,(mirror)
        or a
        call z,turn_round
        call clear_goals
        ld hl,(take_step.way)
        inc l
        ld de,(ring_blocks)
        ld b,STEPS + 1
.word:  inc l
        ld (hl),e
        inc l
        ld (hl),d
        djnz .word
        xor a
        ld (take_step.tiles_due),a
        ld hl,work
        res HELD_BIT,(hl)
        ld a,2 * STEPS
        call set_goal
        call wait_for_jobs
        call turn_round
        call wait_for_jobs
        IF HAS_ROWS
        call load_way
        call mark_outer_ends
        ld a,(slices)
        and STRIPS - 1
        ret z
        inc a
        jp mark_seam
        ELSE
        jp load_way
        ENDIF

; Works out how much of the ring the level uses, and what that means for the edges.
; clobbers: af, bc, de, hl
size_ring:
        ld hl,(level.height)
        IF HAS_ROWS
        ld bc,-HIGHEST_WHOLE - 1
        add hl,bc
        ld bc,SHORT_FILL_LINE << 8 | LAST_LINE
        ld a,0
        jr nc,.timed
        ld bc,LAST_LINE << 8 | (LAST_LINE - RING_DELAY)
        ld a,(bios.RG8SAV + vdp.MODE_3 - 8)
        and vdp.PAL_TIMING
        sub 1
        sbc a,a
        and LONG_EDGE_TIME
.timed: ld (plan_edges.time),a
        ld a,c
        ld (on_vsync.late_line),a
        ld a,b
        ld (take_move.fill_line),a
        cp LAST_LINE
        ld hl,YIELD_TIME << 8 | 0
        jr nz,.paced
        ld hl,LATE_YIELD_TIME << 8 | ALL_STEPS
.paced: ld a,l
        ld (keep_up.urgency),a
        ld a,h
        ld (take_if_behind.time),a
        xor a
        ld (edge_copy.source_y),a
        ld (edge_copy.y),a
        ld (edge_copy.argument),a
        ld hl,(level.height)
        or h
        jr z,.have_height
        ld hl,256
.have_height:
        ENDIF
        ld (ring_height),hl
        ld (edge_copy.height),hl
        dec hl
        ld a,l
        add a,STRIP
        call blocks_above.long
        ld (ring_blocks),de
        ret

; Fills with colour 0 what a level that is lower than the screen leaves, on a page and in its outer strips.
; in:  a = the page
; clobbers: af, bc, de, hl
clear_below:
        ld c,a
        ld hl,(ring_height)
        ld a,l
        ld (job.y),a
        ex de,hl
        ld hl,screen.HEIGHT - 1
        or a
        sbc hl,de
        ret c
        inc l
        ld (job.height),hl
        push bc
        xor a
        ld b,a
        call .clear
        pop bc
        ld a,c
        DUP 3
        rrca
        EDUP
        or STRIPS_X
        ld bc,2 * STRIP << 8 | TILE_PAGE
.clear: call make_blank
        jp add_job

        IF HAS_ROWS
; The bar has come or gone.
; in:  a = the lines above it
; clobbers: af, hl
on_new_lines:
        call span_for
        ld hl,span
        scf
        sbc a,(hl)
        ret c
        ld a,(work)
        and 1 << PAUSED_BIT
        ret nz
        push bc
        push de
        call level.draw
        pop de
        pop bc
        ret
        ENDIF

; Starts the clock at the next VSYNC, and shows the near page.
start:
        ld a,1
        ld (will_move),a
        ld a,(is_active)
        or a
        jr nz,show
        ld a,(bios.RG8SAV + vdp.MODE_2 - 8)
        or vdp.NO_SPRITES
        ld l,a
        ld h,vdp.TO_REGISTER | vdp.MODE_2
        push hl
        call prepare.move
        call frame.commit
        pop hl
        ld (bar.interrupt.spare),hl
        call own_adjust
        and ~(STRIP - 1)
        ld l,a
        ld h,vdp.TO_REGISTER | vdp.ADJUST
        ld (bar.interrupt.across),hl
        ld a,1
        ld (is_active),a
        ld (is_due),a
        ld (bar.interrupt.if_busy),a
        ld a,opcode.CALL_
        ld (frame.interrupt.slide),a
        call show.wait
        jp bar.choose_interrupt

; As `frame.show_now`, but it has to wait for VSYNC.
show:
        call prepare
        call frame.commit
.wait:  ld a,(frame.count)
        ld hl,frame.count
.sleep: ei
        halt
        di
        cp (hl)
        jr z,.sleep
        ld a,opcode.NOP_
        jp frame.begin

; Gives the screen to something that does not scroll in this way.
; clobbers: af, bc, de, hl
make_way:
        xor a
        ld (is_wanted),a
        call stop
        jp put_tiles_back

stop:
        ld a,(is_active)
        or a
        ret z
        call pause
        call screen.wait_for_command
        di
        ld a,opcode.CALL_C
        ld (frame.interrupt.slide),a
        xor a
        ld (is_active),a
        ld (flip_way),a
        ld (bar.interrupt.if_busy),a
        ld hl,work
        res HELD_BIT,(hl)
        ld hl,(vdp.TO_REGISTER | vdp.SCROLL_X) << 8
        ld (bar.interrupt.across),hl
        ld (bar.interrupt.spare),hl
        call own_adjust
        VDP_OUT vdp.ADJUST
        ld a,(bios.RG8SAV + vdp.MODE_2 - 8)
        VDP_OUT vdp.MODE_2
        ld a,(frame.view.y)
        add a,bar.WARNING_LINE
        ld (frame.view.line),a
        ld (frame.next.line),a
        VDP_OUT vdp.INTERRUPT_LINE
        jp bar.choose_interrupt

; Gives a = vdp.ADJUST as the machine's owner has set it.
own_adjust:
        ld a,(bios.RG8SAV + vdp.ADJUST - 8)
        ret
        ENDIF

        ENDMODULE
