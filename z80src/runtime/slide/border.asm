; Moves the picture at VSYNC, and starts the jobs for its edges in the border that follows.
        MODULE slide

; These are times, as `clock.asm` has them.
LATE_TIME       EQU 24                          ; after the edges of a late frame,
SECOND_TIME     EQU 16                          ; and for the second piece of an edge's copy
EDGE_DELAY      EQU 32                          ; lines, after a piece that has begun within the picture
; These are lines in the border below the picture.
LAST_LINE       EQU 234                         ; at 60 Hz, MAME has no interrupt on a later one
SHORT_FILL_LINE EQU 230                         ; at which the edge's fill is over, unless the level has rows
RING_DELAY      EQU 3                           ; by which a late frame must then come sooner

        IF @screen.IS_SMOOTH
will_move:      DB 0                            ; odd if the view that is being prepared moves the camera
is_due:         DB 0                            ; 1 if the next VSYNC does
drawn_phase:    DB 0                            ; `phase`, as the near page's sides have it
adjust:         DB 0                            ; vdp.ADJUST above the bar
first_time:     DB 0                            ; at which the edges are over
edges_left:     DB 0                            ; the pieces of the edge's copy that have not started

; Runs before the hook, which then sends the view.
on_vsync:
        push af
        push bc
        push hl
        ld a,(is_due)
        or a
.late_line+1:
        ld b,LAST_LINE
        call nz,take_move
        push bc
        call restore_adjust
        pop bc
        ld a,(frame.view.y)
        ld (feed.scroll),a
        add a,b
        ld (frame.view.line),a
        inc b
        ld hl,on_edge_tick
        djnz .chosen
        ld hl,on_tick
.chosen:
        ld (frame.interrupt.if_not_vsync),hl
        ld a,(screen.lines)
        cp screen.HEIGHT
        ld a,VSYNC_TIME
        jr z,.timed
        ld a,BAR_DEADLINE
.timed: ld (feed_last.deadline),a
        sub BEFORE_DEADLINE
        ld (feed.latest),a
        xor a
        ld (feed.now),a
        ld (after_bar.lines),a
        pop hl
        pop bc
        pop af
        ret

; At VSYNC, the view that has been prepared is shown.
; out: b = the line for the first interrupt
; clobbers: af, c, hl
take_move:
        ld hl,(phase)
        ld (drawn_phase),hl
        ld hl,edge_count
        ld a,(hl)
        ld (edges_left),a
        ld b,0
        ld (hl),b
        or a
        ld a,b
        ld (is_due),a
        ret z
        ld a,(feed.job)
        cp low side
        call z,aim_side
.fill_line+1:
        ld b,SHORT_FILL_LINE
        IF HAS_ROWS
        ld a,(edge_copy.command)
        cp vdp.HMMM
        ret nz
        dec b                                   ; a fill by bytes is quicker than a line
        ENDIF
        ret

; Gives the picture its place and its sprites back, once the VDP has finished, and starts the edge's fill.
; clobbers: af, bc, hl
restore_adjust:
        ld a,vdp.COMMAND_STATUS
        VDP_OUT vdp.STATUS_SELECT
.look:  in a,(port.VDP_CONTROL)
        rrca
        jr c,.busy
        ld a,(adjust)
        VDP_OUT vdp.ADJUST
        ld a,(edges_left)
        or a
        jr z,.done
        ld a,vdp.COMMAND_DX
        VDP_OUT vdp.INDIRECT_SELECT
        ld c,port.VDP_INDIRECT
        ld hl,edge_fill.x
        xor a
        call send_job.from_x
.done:  xor a
        VDP_OUT vdp.STATUS_SELECT
        ld a,(bios.RG8SAV + vdp.MODE_2 - 8)
        VDP_OUT vdp.MODE_2
        ret
.busy:  ld a,(work)
        rlca
        ASSERT LENT_BIT == 7
        jr nc,.look
        jr .done

; Starts the edge's copy. In a frame without one, it marks the end of the time in which a late frame can be shown.
on_edge_tick:
        SLIDE_TICK
        ld a,(edges_left)
        or a
        jr z,.timed
        call send_edge
        ld a,(first_time)
.timed: call tick_after_edge
        ld hl,(feed.job)                        ; the camera has mostly moved by now, so the picture's first job can be made
        ld a,(hl)
        or a
        jp nz,bar.interrupt.done
        push de
        ld a,(work)
        and TO_DO
        call nz,next_job
        ld (feed.job),hl
        jp feed.done

; Starts the next piece of the edge's copy, and the one after it if that is short. vdp.COMMAND_STATUS must be selected.
; clobbers: af, bc, hl
send_edge:
        ld hl,edges_left
        dec (hl)
        IF HAS_ROWS
        ld hl,edge_copy
        jr z,.send
        ld hl,edge_top
        call .send
        ld a,(edge_top.height)
        cp SHORT_EDGE + 1
        jr c,send_edge
        ret
        ELSE
        ld hl,edge_copy
        ENDIF
.send:  SLIDE_POINT
        SLIDE_AWAIT
        jp send_job

; Sets the picture's first interrupt. vdp.COMMAND_STATUS must be selected.
; in:  a = its time, unless the picture has begun
; clobbers: af, b, hl
tick_after_edge:
        ld b,a
        IF HAS_ROWS
        ld a,(edges_left)
        or a
        jr z,.all_sent
        ld b,SECOND_TIME
.all_sent:
        ENDIF
        in a,(port.VDP_CONTROL)
        and vdp.IN_BORDER
        ld a,b
        jr nz,.set
        ld a,(feed.now)
        add a,EDGE_DELAY
.set:   call set_tick
        ld (frame.view.line),a
        IF HAS_ROWS
        ld a,(edges_left)
        or a
        ret z
        ld hl,on_edge_tick
        ld (frame.interrupt.if_not_vsync),hl
        ENDIF
        ret

; As `frame.send_if_in_border`, for a view that moves the camera. Its edges can be ready only if they start before the
; first interrupt. A move up or down has none.
; out: a = 0 and z if it is too late
; clobbers: bc, hl
show_if_early:
        ld a,(work)
        and 1 << HELD_BIT
        ld hl,edge_count
        or (hl)
        jr nz,.sideways
        call frame.send_if_in_border.view
        ret z
        call on_vsync
        ld a,SOONEST
        jr .restart
.sideways:
        ld a,(edge_copy.command)
        cp vdp.HMMM
        jr z,.in_time
        ei                                      ; by pixels, the edges take the lines by which that interrupt may be overdue
        nop
        di
        ld a,(is_due)
        or a
        ret z                                   ; it was the next VSYNC
.in_time:
        ld hl,(frame.interrupt.if_not_vsync)
        ld bc,on_edge_tick
        xor a
        sbc hl,bc
        jr nz,.too_late
        ld a,(edge_count)
        or a
        jr z,.show
        ld a,(edge_copy.width)
        cp NARROW_EDGE + 1                      ; a wider fill would take too long
        jr nc,.too_late
.show:  call on_vsync
        IF HAS_ROWS
        call hurry_edge
        ENDIF
        ld hl,frame.view
        ld bc,View.line << 8 | port.VDP_CONTROL
        otir
        ld a,LATE_TIME
.restart:
        call restart_clock
        or 1
        ret
.too_late:
        xor a
        ret

; Starts the edge's copy, if there is one, and forgets the interrupt that was set.
; in:  a = the time for the next
; clobbers: af, bc, hl
restart_clock:
        push af
        ld a,vdp.COMMAND_STATUS
        VDP_OUT vdp.STATUS_SELECT
        ld a,(edges_left)
        or a
        call nz,send_edge
        pop af
        call tick_after_edge
        jp take_interrupt
        ENDIF

        ENDMODULE
