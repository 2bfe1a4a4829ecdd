; Scrolls sideways on an MSX2. vdp.ADJUST moves the picture by the camera's phase, 0 to 15 pixels, and then the two
; pages change places. A page shows WINDOW pixels from its phase on and is blank beside them, so the edges stand still.
        MODULE slide

WINDOW          EQU screen.WIDTH - STRIP

        IF @screen.IS_SMOOTH
is_wanted:      DB 0                            ; non-zero if the camera has chosen this way for the level
is_active:      DB 0                            ; 1 while such a level is on the screen
left:           DW 0                            ; the level's x at the window's left edge,
origin:         DW 0                            ; and at the near page's
owed:           DB 0                            ; the pixel that the last move has left out: 1, -1 or 0

; Prepares the view for the camera's position.
; clobbers: af, bc, de, hl
aim:
        call aim_down
        ld hl,(camera.x)
        ld de,camera.MASKED
        add hl,de
        ld (left),hl
        ld a,l
        and ~(STRIP - 1)
        ld l,a
        ld (origin),hl
        DUP 4
        rrca
        EDUP
        ld (is_lower.first_strip),a
        ld de,-STRIP
        add hl,de
        ld (level.first_x),hl
        call forget_window
        ld a,(near.number)
        rrca
        rrca
        rrca
        or vram.SHOW_PAGE_0
        ld (frame.next.page),a
        ret

; Moves the camera sideways. A move of several pixels ends on an even one, because the edges are then drawn by bytes and
; are ready before the picture begins.
; in:  b = how many pixels, c = 1 or -1
; out: no carry
; clobbers: a, bc, de, hl
move_across:
        push iy
        ld hl,(left)
        ld a,b
        dec a
        jr z,.have_count
        xor l
        rra
        ld a,0
        jr c,.have_count
        dec b
        ld a,c
.have_count:
        ld (owed),a
        ld a,b
        bit 7,c
        jr z,.have_step
        neg
.have_step:
        ld e,a
        rlca
        sbc a,a
        ld d,a
        ld a,l
        add hl,de
        xor l
        and STRIP
        push hl
        ld hl,(camera.x)
        add hl,de
        jr nz,.flip
        ld (camera.x),hl
        pop hl
        ld (left),hl
        call keep_up
.done:  pop iy
        or a
        ret
.flip:  ex (sp),hl
        push bc
        call settle
        pop bc
        push bc
        call turn_all
        call match_sides
        pop bc
        ld a,c
        rlca
        sbc a,a
        and STEPS
        ld (turned),a
        pop hl
        push bc
        ld (camera.x),hl
        call swap_pages
        call aim
        pop bc
        xor a                                   ; the far page is still on the screen
        call set_goal
        jr .done

; Shows the near page, if the far one is still on the screen.
; clobbers: af, bc, de, hl
settle:
        ld a,(far.is_held)
        or a
        ret z
        jp show

swap_pages:
        ld hl,near
        ld de,far
        ld b,Page
        di
.byte:  ld a,(de)
        ld c,(hl)
        ld (hl),a
        ld a,c
        ld (de),a
        inc hl
        inc de
        djnz .byte
        ld a,1
        ld (far.is_held),a
        ei
        ret

; Moves the camera up or down.
; in:  b = how many pixels, c = 1 or -1
; clobbers: af, bc, de, hl
move_down:
        push iy
.pixel: push bc
        ld hl,(camera.y)
        ld a,(span)
        sub SLICE
        ld e,a
        ld d,0
        inc hl
        ld (camera.y),hl
        dec c
        jr z,.have_line
        dec hl
        dec hl
        ld (camera.y),hl
        inc hl
        ld de,-SLICE
.have_line:
        ld a,l
        and SLICE - 1
        ld c,a                                  ; the strips whose number has these low bits get a slice
        xor l
        ld l,a
        add hl,de
        ld (put_slice.y),hl
        ld a,l
        ld (job.y),a
        push bc
        call aim_down
        ld hl,SLICE
        ld (job.height),hl
        pop bc
        ld a,(is_lower.first_strip)
        cpl
        add a,c
        add a,2
        and SLICE - 1                           ; counted from the one before the near page
        DUP 4
        add a,a
        EDUP
        sub STRIP
        ld l,a
        sbc a,a
        ld h,a
.strip: push hl
        call put_slice
        pop hl
        ld de,SLICE * STRIP
        add hl,de
        ld a,l
        sub STRIP
        ld a,h
        sbc a,1
        jr c,.strip
        pop bc
        djnz .pixel
        pop iy
        jp note_need

; As `level.draw`.
draw:
        push iy
        call settle
        call screen.wait_for_command
        ld a,(bios.RG0SAV + vdp.MODE_1)
        and vdp.DISPLAY_ON
        push af
        call z,stop
        call move_tiles
        ld a,(frame.view.page)
        DUP 3
        rlca
        EDUP
        ld hl,near.number
        xor (hl)
        rrca
        call nc,swap_pages
        ld a,(screen.lines)
        call span_for
        ld (span),a
        ld hl,(level.height)
        ld a,h
        or a
        jr z,.have_ring
        ld hl,256
.have_ring:
        ld (ring_height),hl
        ld b,BUSY_TIME                          ; the more the VDP has to copy, the less it can wait
        dec h
        jr nz,.have_time
        ld b,AFTER_BAR_TIME
.have_time:
        ld hl,(level.differences)
        ld a,(hl)
        ld (is_dense),a
        or b
        ld (yield_time),a
        ASSERT NEVER == $FF
        ld a,(screen.WIDTH + 2 * STRIP) / level.CELL_SIZE
        ld (level.kept),a
        call aim
        call .near
        ld a,vram.SHOW_NO_SPRITES               ; they were placed for another view
        ld (frame.next.sprites),a
        pop af
        call nz,start
        call .far
        call screen.wait_for_command
        pop iy
        jp start

.near:  ld iy,near
        ld a,(left)
        and STRIP - 1
        ld (near.phase),a
        ld (near.right_phase),a
        xor a
        call blank_strip
        ld a,LAST_STRIP
        call blank_strip
        call .clear_below
        ld a,1
        ld (is_near_only),a
        ld hl,(top)
        ld b,256 / level.CELL_SIZE
.row:   push bc
        ld de,(origin)
        ld b,screen.WIDTH / level.CELL_SIZE
.cell:  push bc
        call redraw_cell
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
        xor a
        ld (is_near_only),a
        ret

.far:   ld iy,far
        call .clear_below
        ld a,(left)
        and STRIP - 1
        ld (turned),a
        xor a
        ld (goal + 1),a
        ld hl,$FFFF
        call .set_stale
        xor a
.step:  push af
        ld hl,turned
        cp (hl)
        ld c,1
        jr c,.turn
        ld c,-1
.turn:  call turn
        pop af
        inc a
        cp STEPS
        jr c,.step
        ld hl,0
.set_stale:
        ld (stale_blocks),hl
        jp forget_window

; Fills with colour 0 what a level that is lower than the screen leaves, on the page and in its outer strips.
.clear_below:
        ld hl,(level.height)
        inc h
        dec h
        ret nz
.slice: ld a,l
        cp screen.HEIGHT
        ret nc
        push hl
        xor a
        ld b,a
        call .clear
        call strips_of
        ld (job.x),a
        ld a,TILE_PAGE
        ld (job.page),a
        ld a,2 * STRIP
        ld (job.width),a
        call add_job
        pop hl
        ld a,l
        add a,SLICE
        ld l,a
        jr .slice
.clear: ld c,l
        call make_blank
        ld a,c
        ld (job.y),a
        ld hl,SLICE
        ld (job.height),hl
        jp add_job

; in:  a = the lines above the bar
; out: a = the `span` that they need
span_for:
        add a,3 * SLICE - 3
        and ~(SLICE - 1)
        ret

; The bar has come or gone.
; clobbers: af, hl
on_new_lines:
        call span_for
        ld hl,span
        scf
        sbc a,(hl)
        ret c
        ld a,(is_active)
        or a
        ret z
        push bc
        push de
        call level.draw
        pop de
        pop bc
        ret

; Starts the clock at the next VSYNC, and shows the near page.
start:
        ld a,(is_active)
        or a
        jr nz,show
        ld (is_adjusted),a
        ld a,(bios.RG8SAV + vdp.MODE_2 - 8)
        or vdp.NO_SPRITES
        ld l,a
        ld h,vdp.TO_REGISTER | vdp.MODE_2
        ld (bar.interrupt.spare),hl
        call own_adjust
        and ~(STRIP - 1)
        ld (bar.interrupt.across),a
        call prepare.active
        call frame.commit
        ld a,1
        ld (is_active),a
        ld (is_due),a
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
        call settle
        call screen.wait_for_command
        di
        ld a,opcode.CALL_C
        ld (frame.interrupt.slide),a
        xor a
        ld (is_active),a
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

; out: a = 1 if the next view moves the camera, or else 0 and z
; clobbers: hl
is_move:
        ld a,(is_active)
        or a
        ret z
        ld a,(frame.view.y)
        ld hl,frame.next.y
        xor (hl)
        ld hl,edge_count
        or (hl)
        ld hl,far.is_held
        or (hl)
        ret z
        ld a,1
        ret

; At VSYNC, the view that has been prepared is shown.
; clobbers: af, hl
take_move:
        ld hl,adjust
        ld a,(next_adjust)
        cp (hl)
        ld (hl),a
        ld a,0
        jr z,.adjusted
        ld (is_adjusted),a
.adjusted:
        ld (is_due),a
        ld (far.is_held),a
        ld hl,edge_count
        ld b,(hl)
        ld (hl),a
        ld a,b
        ld (edges_left),a
        ld a,(far.end)
        ld (far.allowed),a
        ld a,EAGER_DELAY
        ld (feed.idle_delay),a
        ret
        ENDIF

        ENDMODULE
