; Feeds the VDP its jobs. The VDP cannot say when a command has ended, so the line interrupt is set for then.
        MODULE slide

; These are lines of the screen.
SOONEST         EQU 8                           ; until the next interrupt, so that it is set in time if this one is 1,000 cycles late,
STEP_TIME       EQU 10                          ; and the same where `take_step` runs meanwhile
SLOW_DELAY      EQU 3                           ; by which that may outlast it
LOOK_DELAY      EQU 10                          ; that `next_job` takes at most,
USUAL_DELAY     EQU 6                           ; mostly,
QUEUE_DELAY     EQU 3                           ; and with a job in the queue
MOST_POLLED     EQU 4                           ; for a command that takes longer than was thought

POLLS_IN_A_LINE EQU 5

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

; Waits until the VDP is free. vdp.COMMAND_STATUS must be selected.
; clobbers: af
        MACRO SLIDE_AWAIT
.busy:  in a,(port.VDP_CONTROL)
        rrca
        jr c,.busy
        ENDM

        IF @screen.IS_SMOOTH
on_tick:
        SLIDE_TICK
        push de
; Starts the next job, sets the next interrupt and returns from this one.
feed:
.job+1: ld hl,no_job
        ld a,(hl)
        cp SOONEST
        jp c,feed_short
.now+1: add a,0
        jp c,feed_last
.latest+1:
        cp 0
        jp nc,feed_last
        ld d,a
        SLIDE_POINT
        in a,(port.VDP_CONTROL)
        rrca
        jp c,poll
.send:  call send_job
.sent:  ld a,d
        ld (.now),a
.scroll+1:
        add a,0
        VDP_OUT vdp.INTERRUPT_LINE
        call next_job
        ld (.job),hl
        in a,(port.VDP_CONTROL)
        rrca
        jr nc,.outlasted
        ld a,(hl)
        or a
        jr z,.rest
.done:  pop de
        jp bar.interrupt.done
.rest:  call tick_when_idle
        call take_tick                          ; the one that was set above may have come already
        jr .done
.outlasted:
        call take_tick
        jr nc,.done
        ld hl,.now
        ld a,(hl)
        add a,SLOW_DELAY
        ld (hl),a
        jr feed

; There was no job when the last one was sent.
look:
        ld a,(work)
        and TO_DO
        jr z,.idle
        ld a,(feed.now)
        cp AFTER_BAR_TIME
        ld e,LOOK_DELAY
        jr c,.have_delay
        ld e,USUAL_DELAY                        ; VSYNC can wait if it is more
.have_delay:
        ld hl,(queue_start)
        ld a,l
        cp h
        jr z,.timed
        ld e,QUEUE_DELAY
.timed: ld a,(feed.now)
        add a,e
        ld hl,feed.latest
        cp (hl)
        jr nc,.idle
        ld (feed.now),a
        call next_job
        ld (feed.job),hl
        ld a,(hl)
        or a
        jp nz,feed
.idle:  call tick_when_idle
        jr feed.done

; This one ends before another interrupt could come, so the next follows it at once. That one is quick to make.
; in:  hl = the job, a = its lines
feed_short:
        or a
        jr z,look
        call .fits
        jp nc,feed_last
        in a,(port.VDP_CONTROL)
        rrca
        jr c,poll
.next:  SLIDE_POINT
        SLIDE_AWAIT
        ld a,(hl)
        cp SOONEST
        jp nc,feed.send
        call send_job
        ld a,d
        ld (feed.now),a
        call next_job
        ld (feed.job),hl
        ld a,(hl)
        call .fits
        jr c,.next
        SLIDE_AWAIT
        jp feed_last
; out: d = the time after the job, and carry if an interrupt can be set for then
.fits:  ld bc,(feed.now)
        add a,c
        ld d,a
        ld bc,(feed.latest)
        cp c
        ret

; out: carry if the line interrupt had come; vdp.COMMAND_STATUS is selected
; clobbers: a
take_tick:
        ld a,vdp.LINE_STATUS
        VDP_OUT vdp.STATUS_SELECT
        in a,(port.VDP_CONTROL)
        rrca
        ld a,vdp.COMMAND_STATUS
        VDP_OUT vdp.STATUS_SELECT
        ret

; Waits a little for a command that is late, and otherwise leaves the job to a later interrupt.
poll:
        ld hl,feed.now
        ld e,MOST_POLLED
.line:  inc (hl)
        ld b,POLLS_IN_A_LINE
.poll:  in a,(port.VDP_CONTROL)
        rrca
        jp nc,feed
        djnz .poll
        dec e
        jr nz,.line
        ld a,SOONEST
        call tick_after
        jp feed.done

; Starts a command, after SLIDE_POINT. The VDP must be free.
; in:  hl = a job
; out: hl = after it
; clobbers: af, b
send_job:
        inc hl
        xor a
        outi
        out (port.VDP_INDIRECT),a
        DUP Job.x - Job.source_y
        outi
        EDUP
; The same from vdp.COMMAND_DX on, with A 0 and HL at the job's `x`.
.from_x:
        outi
        out (port.VDP_INDIRECT),a
        DUP Job.height - Job.y
        outi
        EDUP
        out (port.VDP_INDIRECT),a
        DUP Job - Job.height
        outi
        EDUP
        ret
        ENDIF

        ENDMODULE
