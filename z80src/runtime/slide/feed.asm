; Feeds the VDP its jobs. The VDP cannot say when a command has ended, so the line interrupt is set for then.
        MODULE slide

; These are lines of the screen.
SOONEST         EQU 8                           ; for the next interrupt, so that it is set in time if this one is 1,000 cycles late
MOST_POLLED     EQU 4                           ; for a command that takes longer than was thought
STEP_TIME       EQU 10                          ; the same, where `take_step` runs meanwhile
LOOK_DELAY      EQU 10                          ; that `next_job` takes at most,
USUAL_DELAY     EQU 6                           ; mostly,
QUEUE_DELAY     EQU 3                           ; and with a job in the queue
SLOW_DELAY      EQU 3                           ; by which it may outlast the interrupt that has been set
IDLE_DELAY      EQU 100                         ; between looks for work
WAIT_DELAY      EQU 32                          ; the same, where some is waiting
CUT_DELAY       EQU 1                           ; that a job which is cut takes beside its command
SHORTEST_CUT    EQU 4
CUT_TIME        EQU 14                          ; that the interrupt which cuts it may take
FEWEST_LEFT     EQU 3                           ; lines of a job that are worth a second piece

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
.ticked:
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
        jr nc,feed_last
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
        jr feed_last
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

; Starts the last job before the deadline, or as much of it as there is time for.
; in:  hl = the job
feed_last:
        ld de,(feed.now)
.deadline+1:
        ld a,0
        cp VSYNC_TIME
        jr nc,.have_deadline
.margin+1:
        sub 0                                   ; BUSY_MARGIN, until the game has finished its frame
.have_deadline:
        ld d,a
        sub e
        jr c,.done
        cp (hl)
        jr c,feed_part
.whole: SLIDE_POINT
        in a,(port.VDP_CONTROL)
        rrca
        jr c,.busy
        call send_job
        call await_deadline
        xor a
        ld (after_bar.lines),a
        ld hl,no_job
        ld a,e
        sub LAST_BAR_TIME - STEP_TIME
        cp AFTER_BAR_TIME - (LAST_BAR_TIME - STEP_TIME)
        call nc,next_job                        ; not where that could delay the bar
        ld (feed.job),hl
        jp feed.done
.done:  call await_deadline
        jp feed.done
.busy:  call await_deadline
        ld hl,feed.now
        inc (hl)
        inc (hl)
        jr poll

; Starts the upper lines of `run`, and leaves the rest as the next job. In a line of the screen, the VDP copies 1.25 of
; its lines or fills 2.25. Cutting takes the Z80's time, so it is only for steps that are urgent.
; in:  hl = the job, a = the lines of the screen that there are for it, d = the deadline, e = the time
feed_part:
        sub SHORTEST_CUT
        jr c,feed_last.done
        ld bc,run
        sbc hl,bc
        jr nz,feed_last.done
        add a,SHORTEST_CUT - CUT_DELAY
        ld c,a
.step+1:
        ld a,0                                  ; the place of `run`'s step
        and WAY_SPACING - 1
.urgent+1:
        cp 0
        jr nc,feed_last.done
        ld a,(run.command)
        cp vdp.HMMM
        sbc a,a
        and c
        add a,c
        srl c
        srl c
        add a,c
        ld b,a
        ld a,(run.height)
        ld (.height),a
        dec a
        sub b
        ld hl,run
        jr c,feed_last.whole
        cp FEWEST_LEFT
        jr nc,.cut
        ld a,d
        cp VSYNC_TIME                           ; that deadline can wait for so few
        jr nc,feed_last.whole
.cut:
        SLIDE_POINT
        in a,(port.VDP_CONTROL)
        rrca
        call c,.shorten
        ld a,b
        ld (run.height),a
        IF HAS_ROWS
        xor a
        ld (run.height + 1),a
        ENDIF
        call send_job
        call await_deadline
        ld a,(run.height)
        ld b,a
.height+1:
        ld a,0
        call shorten_run
        ld a,d
        cp VSYNC_TIME
        jr nc,.done
        ld a,(run.command)
        cp vdp.HMMM
        ld b,COPIED_IN_BAR
        jr z,.rated
        ld b,FILLED_IN_BAR
.rated: ld a,(run.height)
        sub FEWEST_LEFT + 1
        jr c,.all
        cp b
        ld a,b
        jr nc,.set
.all:   ld a,(run.height)
.set:   ld (after_bar.lines),a
        ld a,d
        cp BAR_DEADLINE
        jr z,.done
        sub e
        cp CUT_TIME
        ld a,LAST_BAR_TIME                      ; by then, the game may have finished its frame
        call nc,set_tick
.done:  jp feed.done
; The last command is late. A turn of this loop is as long as a line of a copy, or two of a fill.
.shorten:
        ld l,MOST_POLLED + 1
.turn:  ld a,(run.command)
        cp vdp.HMMM
        ld a,b
        sbc a,1
        ld b,a
        jr c,.too_late
        jr z,.too_late
        ld h,2
.poll:  in a,(port.VDP_CONTROL)
        rrca
        jr nc,.is_free
        dec h
        jr nz,.poll
        dec l
        jr nz,.turn
.too_late:
        pop hl
        ld a,SOONEST + MOST_POLLED
        call tick_after
        jr .done
.is_free:
        ld hl,run
        ret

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
