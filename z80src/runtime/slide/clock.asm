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
CUT_DELAY       EQU 5                           ; the same for one that is cut
SOONEST         EQU 7                           ; for the next interrupt, so that it is set in time if this one is 1,000 cycles late
POLL_DELAY      EQU 2                           ; that the polls for a late command may take
IDLE_DELAY      EQU 120                         ; between looks at queues that are empty,
EAGER_DELAY     EQU 14                          ; and the same while the camera is about to fill them
LATE_DELAY      EQU 16                          ; that a song can take the first interrupt into the picture
BAR_GAIN        EQU 6                           ; by which the VDP is faster in the bar, without sprites
HEAD_START      EQU 4                           ; by which the first interrupt comes sooner, if the edges have begun
SHORT_EDGE      EQU 9                           ; an edge's job that takes no longer is waited for
EDGE_DELAY      EQU 24                          ; by which the edges of a late frame reach into the picture
MOST_POLLS      EQU 10                          ; of 39 cycles, for a command that takes longer than was thought

        IF @screen.IS_SMOOTH
is_due:         DB 0                            ; 1 if the next VSYNC moves the camera
is_lent:        DB 0                            ; non-zero while a command of the game's own may run
adjust:         DB 0                            ; vdp.ADJUST above the bar
is_adjusted:    DB 0                            ; non-zero if the VDP has that
deadline:       DB 0                            ; the time by which the VDP must be free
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
        jr z,feed
.busy:  in a,(port.VDP_CONTROL)
        rrca
        jr c,.busy
        ld a,(bar.interrupt.across)
        VDP_OUT vdp.ADJUST
        ld a,(hl)
        VDP_OUT vdp.MODE_1
        jp bar.interrupt.done

; Starts the job at HL, and takes it off the queue whose `done` has its address on the stack.
        MACRO SLIDE_SEND
        inc l
        call send_job
        pop hl
        ld a,(hl)
        add a,QUEUE_STEP
        ld (hl),a
        ENDM

on_tick:
        SLIDE_TICK
; Starts the next job, sets the next interrupt and returns from this one.
feed:
        ld a,(edges_left)
        or a
        jp nz,.edge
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
        jp z,.idle
        ld bc,far.done
        ld hl,(far.queue - 1)
.job:   add a,a
        ld l,a
        jr nc,.found
        inc h
.found: push bc
        ld a,(hl)
        cp SOONEST
        jr c,.short
.now+1: add a,0
        jp c,last_job
.latest+1:
        cp 0
        jp nc,last_job
        ld b,a
.scroll+1:
        add a,0
        ld (frame.view.line),a
        VDP_OUT vdp.INTERRUPT_LINE
        SLIDE_POINT
        in a,(port.VDP_CONTROL)
        rrca
        jr c,.busy
        ld a,b
        ld (.now),a
        SLIDE_SEND
        jp bar.interrupt.done

.busy:  call await_vdp
        ld a,(hl)
        ld (.lines),a
        SLIDE_SEND
.lines+1:
        ld a,0
        jr tick_after

; This one ends before another interrupt could come, so the next follows it at once. Waiting for it adds POLL_DELAY.
.short: ld bc,(.now)
        add a,c
        ld bc,(.latest)
        cp c
        jr nc,last_job
        SLIDE_POINT
        in a,(port.VDP_CONTROL)
        rrca
        call c,await_vdp
        ld a,(.now)
        add a,(hl)
        sub POLL_DELAY
        ld (.now),a
        SLIDE_SEND
        jp feed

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

; Polls for a command that is late. If that does not end, it leaves the job for later and returns from the interrupt.
; in:  a word on the stack
; clobbers: af, b
await_vdp:
        ld a,(feed.now)
        add a,POLL_DELAY
        ld (feed.now),a
        ld b,MOST_POLLS
.poll:  in a,(port.VDP_CONTROL)
        rrca
        ret nc
        djnz .poll
        pop bc
        pop bc
        jr feed.again

; Starts the last job before the deadline, or as much of it as there is time for.
; in:  hl = the job; and a word on the stack
last_job:
        in a,(port.VDP_CONTROL)
        rrca
        call c,await_vdp
        ld a,(feed.now)
        ld b,a
        call await_margin
        SLIDE_POINT
        ld a,(deadline)
        sub b
        jr c,.none
        cp (hl)
        jr c,.cut
        jr z,.cut
        SLIDE_SEND
        jp bar.interrupt.done
.cut:   cp SOONEST + 1                          ; with less, it would delay the bar
        call nc,send_part
.none:  pop bc
        jp bar.interrupt.done

last_tick:
        call await_deadline
        jp bar.interrupt.done

; The game has finished its frame, so it writes no more to VRAM.
; clobbers: af
use_margin:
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

; Starts a command, after SLIDE_POINT. The VDP must be free.
; in:  hl = a job's `source_x`
; out: hl = after the job
; clobbers: af, b
send_job:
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
        DUP Job.command - Job.height
        outi
        EDUP
        inc a
        ASSERT vdp.DOWNWARDS == 1
        out (port.VDP_INDIRECT),a
        outi
        dec a
        ld (is_lent),a
        ret

; Starts the upper lines of a job that goes by bytes and is a strip wide, and leaves the rest in the queue. In a line of
; the screen, the VDP copies 1.25 such lines or fills 2.
; in:  hl = a job, a = the lines of the screen that there are for it
; clobbers: af, b, hl
send_part:
        push de
        sub CUT_DELAY
        ld d,a
        set 3,l
        ASSERT Job.width == 7 && Job.height == 8 && Job.command == 11
        ld e,(hl)
        dec l
        ld a,(hl)
        cp STRIP
        jr nz,.done
        DUP Job.command - Job.width
        inc l
        EDUP
        ld a,(hl)
        cp vdp.HMMV
        jr c,.done
        ld a,d
        jr z,.rated
        srl a
        srl a
.rated: add a,d
        jr c,.all_but_one
        cp e
        jr c,.have_lines
.all_but_one:
        ld a,e
        dec a
        jr z,.done
.have_lines:
        DUP Job.command - Job.height
        dec l
        EDUP
        ld (hl),a
        push hl
        res 3,l
        inc l
        call send_job
        pop hl
        ld b,(hl)
        ld a,e
        sub b
        ld (hl),a
        res 3,l
        ld a,(hl)
        sub d
        cp SHORTEST_JOB
        jr nc,.timed
        ld a,SHORTEST_JOB
.timed: ld (hl),a
        inc l
        inc l
        call lower_job
.done:  pop de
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
        SLIDE_POINT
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
