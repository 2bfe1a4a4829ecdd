; Keeps the time within a frame, by the line interrupt, and knows when the VDP must be free.
;
; On a real chip, writing vdp.ADJUST while a command runs corrupts the command. It is written at VSYNC and at the bar, so
; a job that would run past either is cut, and its rest waits.
        MODULE slide

; Times are lines of the screen, counted from a line in the border below it: the last at which an edge's copy can start.
FIRST_LINE      EQU 238
TOP_TIME        EQU 262 - FIRST_LINE
BAR_TIME        EQU TOP_TIME + bar.WARNING_LINE
BAR_DEADLINE    EQU BAR_TIME - 12               ; the Z80's writes to VRAM slow a command by a line for every 20 bytes
AFTER_BAR_TIME  EQU TOP_TIME + bar.TOP
VSYNC_TIME      EQU TOP_TIME + screen.HEIGHT - 1
BUSY_TIME       EQU TOP_TIME + 112                  ; `yield_time` in a plain level that is as high as the screen
NEVER           EQU 255
; These are lines too.
SOONEST         EQU 7                           ; for the next interrupt, so that it is set in time if this one is 1,000 cycles late
LATE_DELAY      EQU 16                          ; that a song can take the first interrupt into the picture
BAR_GAIN        EQU 6                           ; by which the VDP is faster in the bar, without sprites
HEAD_START      EQU 4                           ; by which the first interrupt comes sooner,
RING_DELAY      EQU 3                           ; and more if a late frame's edges would have to go round the whole ring
        ASSERT FIRST_LINE - HEAD_START <= 234   ; at 60 Hz, MAME has no interrupt on a later line
SHORT_EDGE      EQU 9                           ; an edge's job that takes no longer is waited for
EDGE_DELAY      EQU 24                          ; by which the edges of a late frame reach into the picture

        IF @screen.IS_SMOOTH
is_due:         DB 0                            ; 1 if the next VSYNC moves the camera
is_lent:        DB 0                            ; non-zero while a command of the game's own may run
adjust:         DB 0                            ; vdp.ADJUST above the bar
is_adjusted:    DB 0                            ; non-zero if the VDP has that
deadline:       DB 0                            ; the time by which the VDP must be free
yield_time:     DB 0                            ; from which the far page's jobs wait for a game that is still busy
edges_left:     DB 0
next_edge:      DW 0
; The jobs that move the edges of the picture, which run first: a fill, and a copy in one piece or two.
edges:  DS Job, 0
        DUP 2
        Job 0, 0, 0, TILE_PAGE
        EDUP

; Runs before the hook, which then sends the view.
on_vsync:
        push af
        push bc
        push hl
        ld a,(is_due)
        or a
        call nz,take_move
        call restore_adjust
        ld a,(ring_height + 1)
        neg
        and RING_DELAY
        add a,HEAD_START
        ld b,a
        ld a,(is_lent)
        or a
        jr nz,.timing
        ld a,(edges_left)
        or a
        jr z,.timing
        call start_edge
        ld b,HEAD_START
.timing:
        ld a,(frame.view.y)
        sub TOP_TIME
        ld (feed.scroll),a
        add a,low (TOP_TIME + FIRST_LINE)
        sub b
        ld (frame.view.line),a
        ld a,(screen.lines)
        cp screen.HEIGHT
        ld a,VSYNC_TIME
        jr z,.timed
.bar+1: ld a,BAR_DEADLINE
.timed: ld (deadline),a
        sub SOONEST
        ld (feed.latest),a
        ld hl,on_first_tick
        ld (frame.interrupt.if_not_vsync),hl
        pop hl
        pop bc
        pop af
        ret

; As `frame.send_if_in_border`, for a view that moves the camera. Its edges can be ready only if they start before the
; first interrupt. A move up or down has none.
; out: a = 0 and z if it is too late
; clobbers: bc, hl
show_if_early:
        ld a,(edge_count)
        ld hl,far.is_held
        or (hl)
        jr nz,.sideways
        call frame.send_if_in_border.view
        ret z
        call on_vsync
        jr .restart
.sideways:
        ld a,(edges + Job.command)
        cp vdp.HMMV
        jr nc,.in_time
        ei                                      ; by pixels, the edges take the lines by which that interrupt may be overdue
        nop
        di
.in_time:
        ld hl,(frame.interrupt.if_not_vsync)
        ld bc,on_first_tick
        xor a
        sbc hl,bc
        jr nz,.too_late
        ld a,(edges_left)
        or a
        jr nz,.too_late
        ld a,(edge_count)
        or a
        jr z,.show
        ld a,(edges + Job.width)
        sub 3
        cp WIDEST_EDGE - 2                      ; so wide a fill would take too long
        jr c,.too_late
.show:  call on_vsync
        ld hl,frame.view
        ld bc,View.line << 8 | port.VDP_CONTROL
        otir
.edge:  ld a,(edges_left)                       ; the first interrupt's line may pass meanwhile
        or a
        jr z,.restart
        call start_edge
        cp SHORT_EDGE + 1
        jr c,.edge
.restart:
        ld a,TOP_TIME + SOONEST + EDGE_DELAY
        call restart_clock
        or 1
        ret
.too_late:
        xor a
        ret

; Gives the picture its place and its sprites back, once the VDP has finished.
; clobbers: af, b
restore_adjust:
        ld a,(is_adjusted)
        or a
        ret nz
        ld a,(bios.RG8SAV + vdp.MODE_2 - 8)
        VDP_OUT vdp.MODE_2
        ld a,(is_lent)
        ld b,a
        ld a,vdp.COMMAND_STATUS
        VDP_OUT vdp.STATUS_SELECT
.busy:  in a,(port.VDP_CONTROL)
        rrca
        jr nc,.free
        bit 0,b
        jr z,.busy
        jr .done
.free:  ld a,(adjust)
        VDP_OUT vdp.ADJUST
        ld (is_adjusted),a
.done:  xor a
        VDP_OUT vdp.STATUS_SELECT
        ret

; Goes on from frame.interrupt, with AF on the stack.
        MACRO SLIDE_TICK
        ld a,vdp.LINE_STATUS
        VDP_OUT vdp.STATUS_SELECT
        in a,(port.VDP_CONTROL)
        rrca
        jp nc,bar.interrupt.other_device
        push bc
        push hl
        ld a,vdp.COMMAND_STATUS
        VDP_OUT vdp.STATUS_SELECT
        ENDM

; The edges have to be drawn before the picture begins, so only the last of them is left to run.
on_first_tick:
        SLIDE_TICK
        ld hl,on_tick
        ld (frame.interrupt.if_not_vsync),hl
        xor a
        ld (feed.now),a
.edge:  in a,(port.VDP_CONTROL)
        ld b,a
        and vdp.IN_BORDER
        ld a,TOP_TIME + LATE_DELAY
        jp z,tick_after
        ld a,(is_lent)
        or a
        jr nz,.no_edge
        ld a,(edges_left)
        or a
        jr z,.no_edge
        rr b
        jr c,.edge
        call send_edge
        ld hl,feed.now
        cp SHORT_EDGE + 1
        jr nc,.is_left
        add a,(hl)
        ld (hl),a
        jr .edge
.no_edge:
        ld hl,feed.now
        xor a
.is_left:
        add a,(hl)
        ld (hl),0
        sub TOP_TIME + HEAD_START
        jr nc,.in_picture
        xor a                                   ; no line interrupt can come before the picture's first line
.in_picture:
        add a,TOP_TIME
        jp tick_after

; Chooses what the bar's switch does with vdp.ADJUST.
; clobbers: af, hl
before_bar:
        ld a,(is_active)
        ld (bar.interrupt.if_busy),a
        or a
        ret z
        ld hl,bar.interrupt.across + 1
        ld (hl),vdp.TO_REGISTER | vdp.ADJUST
        ld a,(is_lent)
        or a
        ret z
        ld a,vdp.COMMAND_STATUS
        VDP_OUT vdp.STATUS_SELECT
        in a,(port.VDP_CONTROL)
        rrca
        ld a,vdp.LINE_STATUS
        VDP_OUT vdp.STATUS_SELECT
        ret nc
        xor a                                   ; the game's own command may be long, so the bar is shown out of place
        ld (bar.interrupt.if_busy),a
skip_adjust:
        ld a,vdp.TO_REGISTER | vdp.SCROLL_X
        ld (bar.interrupt.across + 1),a
        ret

; A job still runs at the bar's switch. The bar stays dark for the few lines that it takes.
; clobbers: a
on_overrun:
        ld a,(bar.interrupt.off)
        ld (bar.interrupt.on),a
        jr skip_adjust

; Goes on from bar.interrupt.
after_bar:
        ld a,(is_active)
        or a
        jp z,bar.interrupt.done
        ld hl,on_tick
        ld (frame.interrupt.if_not_vsync),hl
        xor a
        ld (is_adjusted),a
        ld a,-TOP_TIME
        ld (feed.scroll),a
        ld a,VSYNC_TIME + BAR_GAIN
        ld (deadline),a
        ld a,VSYNC_TIME - SOONEST
        ld (feed.latest),a
        ld a,AFTER_BAR_TIME
        ld (feed.now),a
        ld a,vdp.COMMAND_STATUS
        VDP_OUT vdp.STATUS_SELECT
        ld a,(bar.interrupt.on)
        ld hl,bios.RG0SAV + vdp.MODE_1
        cp (hl)
        jp z,feed
.busy:  in a,(port.VDP_CONTROL)
        rrca
        jr c,.busy
        ld a,(bar.interrupt.across)
        VDP_OUT vdp.ADJUST
        ld a,(hl)
        VDP_OUT vdp.MODE_1
        jp bar.interrupt.done

; The game has finished its frame, so it writes no more to VRAM and interrupts do not delay it.
; clobbers: af
use_margin:
        ld a,NEVER
        ld (feed.yield),a
        ld a,BAR_TIME
        ld (on_vsync.bar),a
        di
        ld a,(deadline)
        cp BAR_DEADLINE
        jr nz,.done
        ld a,BAR_TIME
        ld (deadline),a
        ld a,BAR_TIME - SOONEST
        ld (feed.latest),a
.done:  ei
        ret

; As `await_deadline`, but it looks again where a margin starts, which the game may have given up by then.
; in:  a = the time
await_margin:
        cp BAR_DEADLINE - SOONEST
        jr nc,await_deadline
        ld a,(deadline)
        cp BAR_DEADLINE
        jr z,set_tick
; Lets the next interrupt be the bar's, or VSYNC.
; clobbers: af
await_deadline:
        ld a,(deadline)
        ld (feed.now),a                         ; so an interrupt that has been set already starts nothing
        cp VSYNC_TIME
        ret nc
        ld a,BAR_TIME
        push hl
        ld hl,bar.interrupt
        ld (frame.interrupt.if_not_vsync),hl
        pop hl
; in:  a = a time
; clobbers: af
set_tick:
        ld (feed.now),a
        push hl
        ld hl,feed.scroll
        add a,(hl)
        pop hl
        ld (frame.view.line),a
        VDP_OUT vdp.INTERRUPT_LINE
        ret

; The BIOS takes over the interrupts, and may keep them for many frames.
; clobbers: af, bc, hl
on_suspend:
        ld a,(is_active)
        or a
        ret z
        ld a,opcode.CALL_C
        ld (frame.interrupt.slide),a
        call restore_adjust
; Starts the jobs of `edges` that are left, each as soon as the VDP is free.
; clobbers: af, bc, hl
finish_edges:
        ld a,(edges_left)
        or a
        ret z
        call start_edge
        jr finish_edges

; Interrupts have been off for long, so one may have been missed, and the time is not known. In the border the picture's
; start is still to come, and in the picture perhaps the bar.
; clobbers: f
on_resume:
        push af
        ld a,(is_active)
        or a
        call nz,.restart
        pop af
        ret
.restart:
        ld a,opcode.CALL_
        ld (frame.interrupt.slide),a
        ld a,vdp.COMMAND_STATUS
        VDP_OUT vdp.STATUS_SELECT
        in a,(port.VDP_CONTROL)
        and vdp.IN_BORDER
        ld a,TOP_TIME + SOONEST
        jr nz,restart_clock
        call await_deadline
        jr forget_interrupt

; in:  a = the time for the next interrupt
; clobbers: af
restart_clock:
        call set_tick
        push hl
        ld hl,on_tick
        ld (frame.interrupt.if_not_vsync),hl
        pop hl
forget_interrupt:
        ld a,vdp.LINE_STATUS
        VDP_OUT vdp.STATUS_SELECT
        in a,(port.VDP_CONTROL)
        xor a
        VDP_OUT vdp.STATUS_SELECT
        ret
        ENDIF

        ENDMODULE
