; Feeds the VDP from the queues. The VDP cannot say when a command has ended, so the line interrupt is set for then.
;
; On a real chip, writing vdp.ADJUST while a command runs corrupts the command. It is written at VSYNC and at the bar, so
; a job that would run past either is cut, and its rest waits.
        MODULE slide

; Times are lines of the screen, counted from a line in the border below it: the last at which edges can start in time.
FIRST_LINE      EQU 238
TOP_TIME        EQU 262 - FIRST_LINE
BAR_TIME        EQU TOP_TIME + bar.WARNING_LINE
BAR_DEADLINE    EQU BAR_TIME - 12               ; the Z80's writes to VRAM slow a command by a line for every 20 bytes
AFTER_BAR_TIME  EQU TOP_TIME + bar.TOP
VSYNC_TIME      EQU TOP_TIME + screen.HEIGHT - 1
; These are lines too.
START_DELAY     EQU 2                           ; that a job takes beside its command
CUT_DELAY       EQU 5                           ; more, if it is cut
SOONEST         EQU 7                           ; for the next interrupt, so that it is set in time if this one is 1,000 cycles late
POLL_DELAY      EQU 2                           ; that the polls for a late command may take
IDLE_DELAY      EQU 120                         ; between looks at queues that are empty,
EAGER_DELAY     EQU 14                          ; and the same while the camera is about to fill them
LATE_DELAY      EQU 16                          ; that a song can take the first interrupt into the picture
BAR_GAIN        EQU 5                           ; by which the VDP is faster in the bar, without sprites
HEAD_START      EQU 4                           ; by which the first interrupt comes sooner, if the edges have begun
SHORT_EDGE      EQU 9                           ; an edge's job that takes no longer is waited for
EDGE_DELAY      EQU 24                          ; by which the edges of a late frame reach into the picture
MOST_POLLS      EQU 10                          ; of 39 cycles, for a command that takes longer than was thought

        IF @screen.IS_SMOOTH
is_due:         DB 0                            ; 1 if the next VSYNC moves the camera
is_lent:        DB 0                            ; non-zero while a command of the game's own may run
adjust:         DB 0                            ; vdp.ADJUST above the bar
is_adjusted:    DB 0                            ; non-zero if the VDP has that
edges_left:     DB 0
next_edge:      DW 0
; The jobs that move the edges of the picture, which run first: a fill, and a copy in one piece or two.
edges:  DS Job, 0
        DUP 2
        Job 0, 0, 0, 0, TILE_PAGE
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
        ld a,(is_lent)
        or a
        ld a,0
        jr nz,.timing
        ld a,(edges_left)
        or a
        jr z,.timing
        call start_edge
        ld a,HEAD_START
.timing:
        ld (on_first_tick.head_start),a
        ld b,a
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
        ld a,BAR_DEADLINE
.timed: ld (feed.deadline),a
        sub SOONEST
        ld (feed.latest),a
        ld hl,on_first_tick
        ld (frame.interrupt.if_not_vsync),hl
        pop hl
        pop bc
        pop af
        ret

; As `frame.send_if_in_border`, for a view that moves the camera. Its edges can be ready only if they start before the
; first interrupt.
; out: a = 0 and z if it is too late
; clobbers: bc, hl
show_if_early:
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
        cp SHORT_EDGE + 1
        jr c,.edge
.head_start+1:
        sub 0
        cp TOP_TIME + START_DELAY
        jp nc,tick_after
.no_edge:
        ld a,TOP_TIME + START_DELAY
        jp tick_after

; Chooses what the bar's switch does with vdp.ADJUST.
; clobbers: af, b, hl
before_bar:
        ld a,(is_active)
        or a
        ret z
        ld a,vdp.COMMAND_STATUS
        VDP_OUT vdp.STATUS_SELECT
        ld b,MOST_POLLS
.poll:  in a,(port.VDP_CONTROL)
        rrca
        jr nc,.known
        djnz .poll
.known: ld a,vdp.LINE_STATUS
        VDP_OUT vdp.STATUS_SELECT
        ld hl,bar.interrupt.across + 1
        ld (hl),vdp.TO_REGISTER | vdp.ADJUST
        ret nc
        ld (hl),vdp.TO_REGISTER | vdp.SCROLL_X
        ld a,(is_lent)
        or a
        ret nz
        ld a,(bar.interrupt.off)                ; the bar stays dark for the few lines that the job still takes
        ld (bar.interrupt.on),a
        ret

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
        ld (feed.deadline),a
        ld a,VSYNC_TIME - SOONEST
        ld (feed.latest),a
        ld a,AFTER_BAR_TIME
        ld (feed.now),a
        ld a,vdp.COMMAND_STATUS
        VDP_OUT vdp.STATUS_SELECT
        ld a,(bar.interrupt.on)
        ld hl,bios.RG0SAV + vdp.MODE_1
        cp (hl)
        jr z,feed
.busy:  in a,(port.VDP_CONTROL)
        rrca
        jr c,.busy
        ld a,(bar.interrupt.across)
        VDP_OUT vdp.ADJUST
        ld a,(hl)
        VDP_OUT vdp.MODE_1
        jp bar.interrupt.done

on_tick:
        SLIDE_TICK
; Starts the next job, sets the next interrupt and returns from this one.
feed:
        ld a,(edges_left)
        or a
        jr nz,.edge
        ld hl,(far.done)
        ld a,(far.is_held)
        or a
        jr nz,.far_first
.near:  ld bc,(near.done)
        ld a,c
        cp b
        ASSERT Page.done == 0 && Page.allowed == 1
        jr z,.far
        ld bc,near.done
        ld hl,(near.queue - 1)
        jr .job
.far_first:
        ld a,l
        cp h
        jr z,.near
.far:   ld a,l
        cp h
        jr z,.idle
        ld bc,far.done
        ld hl,(far.queue - 1)
.job:   add a,a
        ld l,a
        jr nc,.found
        inc h
.found: push bc
        in a,(port.VDP_CONTROL)
        rrca
        jr c,.busy
.free:
.now+1: ld a,0
        add a,(hl)
        jr c,cut_job
.latest+1:
        cp 0
        jr nc,.last
        ld (.now),a
.scroll+1:
        add a,0
        ld (frame.view.line),a
        VDP_OUT vdp.INTERRUPT_LINE
.send:  inc l
        inc l
        call send_job
        pop hl
        ld a,(hl)
        add a,QUEUE_STEP
        ld (hl),a
        xor a
        ld (is_lent),a
        jp bar.interrupt.done

.last:  dec a
.deadline+1:
        cp 0
        jr nc,cut_job
        call await_deadline
        jr .send

.busy:  ld a,(.now)
        add a,POLL_DELAY
        ld (.now),a
        ld b,MOST_POLLS
.poll:  in a,(port.VDP_CONTROL)
        rrca
        jr nc,.free
        djnz .poll
        pop bc
.again: ld a,SOONEST
        jr tick_after

.edge:  in a,(port.VDP_CONTROL)
        rrca
        jr c,.again
        call send_edge
        cp SOONEST
        jr nc,tick_after
        jr .again

.idle:  in a,(port.VDP_CONTROL)
        rrca
        jr c,.lent
        xor a
        ld (is_lent),a
.lent:
.idle_delay+1:
        ld a,IDLE_DELAY
; Sets the next interrupt and returns from this one.
; in:  a = the lines until then
tick_after:
        ld hl,feed.now
        add a,(hl)
        jr c,last_tick
        ld bc,(feed.latest - 1)
        cp b
        jr nc,last_tick
        call set_tick
        jp bar.interrupt.done

; Starts as many of a job's lines as there is time for, and leaves the rest in the queue.
; in:  hl = the job; and a word on the stack
cut_job:
        pop bc
        ld a,(feed.now)
        add a,START_DELAY + CUT_DELAY
        ld b,a
        ld a,(feed.deadline)
        sub b
        jr c,last_tick
        cp SOONEST                              ; with less, working it out would delay the bar
        call nc,send_part
last_tick:
        call await_deadline
        jp bar.interrupt.done

; The game has finished its frame, so it writes no more to VRAM.
; clobbers: af
use_margin:
        di
        ld a,(feed.deadline)
        cp BAR_DEADLINE
        jr nz,.done
        ld a,BAR_TIME
        ld (feed.deadline),a
        ld a,BAR_TIME - SOONEST
        ld (feed.latest),a
.done:  ei
        ret

; Lets the next interrupt be the bar's, or VSYNC.
; clobbers: af
await_deadline:
        ld a,(feed.deadline)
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

; Starts a command. The VDP must be free, and interrupts off.
; in:  hl = a job's `source_x`
; out: hl = after the job
; clobbers: af, bc
send_job:
        ld a,vdp.COMMAND_SX
        VDP_OUT vdp.INDIRECT_SELECT
        ld c,port.VDP_INDIRECT
        ld a,(hl)
        ld (.colour),a
        xor a
        outi
        out (port.VDP_INDIRECT),a
        DUP Job.page - Job.source_y - 1
        outi
        EDUP
        out (port.VDP_INDIRECT),a
        DUP Job.height - Job.y
        outi
        EDUP
        out (port.VDP_INDIRECT),a
        outi
        outi
.colour+1:
        ld b,0
        out (c),b
        inc a
        ASSERT vdp.DOWNWARDS == 1
        out (port.VDP_INDIRECT),a
        outi
        ret

; A job of up to 16 lines is cut between any two, and a higher one after a multiple of 16.
; in:  hl = a job, a = the lines of the screen that there are for it
; clobbers: af, bc, hl
send_part:
        push de
        push hl
        ex (sp),ix
        ld l,a
        ld h,0
        push hl
        ld l,(ix + Job.rate)
        DUP 3
        add hl,hl
        EDUP
        ex de,hl
        pop hl
        ld c,l
        ld a,(ix + Job.height)
        dec a
        cp 16
        push af
        jr nc,.count
        DUP 4
        add hl,hl
        EDUP
.count: xor a
        ld b,4
.bit:   sbc hl,de
        jr nc,.fits
        add hl,de
.fits:  rla
        srl d
        rr e
        or a
        djnz .bit
        xor %1111
        ld b,a
        pop af
        ld d,a
        jr nc,.high
        DUP 4
        add hl,hl
        EDUP
        ld l,h
        inc l
        ld a,b
        jr .counted
.high:  ld a,b
        DUP 4
        add a,a
        EDUP
.counted:
        or a
        jr z,.done
        ld b,a
        ld a,d
        cp b
        jr c,.done                              ; a single slow line
        ld a,l
        sub c
        add a,(ix + Job.lines)
        ld (ix + Job.lines),a
        ld a,(ix + Job.height)
        sub b
        ld e,a
        ld d,b
        ld (ix + Job.height),b
        ld (ix + Job.height + 1),0
        push ix
        pop hl
        inc l
        inc l
        call send_job
        ld (ix + Job.height),e
        ld a,(ix + Job.y)
        add a,d
        ld (ix + Job.y),a
        ld a,(ix + Job.source_y)
        add a,d
        ld (ix + Job.source_y),a
.done:  pop ix
        pop de
        ret

; As `send_edge`, once the VDP is free.
start_edge:
        call wait_for_vdp
; Starts the next job of `edges`.
; out: a = its lines
; clobbers: f, bc, hl
send_edge:
        ld hl,edges_left
        dec (hl)
        ld hl,(next_edge)
        ld a,(hl)
        push af
        inc hl
        inc hl
        call send_job
        ld (next_edge),hl
        pop af
        ret

; Interrupts must be off.
; clobbers: af
wait_for_vdp:
        ld a,vdp.COMMAND_STATUS
        VDP_OUT vdp.STATUS_SELECT
.busy:  in a,(port.VDP_CONTROL)
        rrca
        jr c,.busy
        xor a
        VDP_OUT vdp.STATUS_SELECT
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

; Interrupts have been off for long, so one may have been missed, and the time is not known. In the border the picture's start is still to come, and
; in the picture perhaps the bar.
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
