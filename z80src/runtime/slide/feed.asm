; Feeds the VDP from the queues. The VDP cannot say when a command has ended, so the line interrupt is set for then.
        MODULE slide

; These are lines of the screen.
START_DELAY     EQU 2                           ; that a job takes beside its command
CUT_DELAY       EQU 5                           ; the same for one that is cut
POLL_DELAY      EQU 2                           ; that the polls for a late command may take
IDLE_DELAY      EQU 120                         ; between looks at queues that are empty,
EAGER_DELAY     EQU 14                          ; and the same while the camera is about to fill them

MOST_POLLS      EQU 10                          ; of 39 cycles, for a command that takes longer than was thought

        IF @screen.IS_SMOOTH
; Starts the job at HL, and takes it off the queue whose `done` has its address on the stack.
        MACRO SLIDE_SEND
        inc l
        call send_job
        pop hl
        ld a,(hl)
        SLIDE_NEXT_PLACE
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
        ld a,(.now)
.yield+1:
        cp NEVER
        jp nc,last_tick
        ld a,l
        ld bc,far.done
        ld hl,(far.queue - 1)
.job:   ld l,a
        push bc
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
; the screen, the VDP copies 1.25 such lines or fills 2.25.
; in:  hl = a job, a = the lines of the screen that there are for it
; clobbers: af, b, hl
send_part:
        push de
        sub CUT_DELAY
        ld d,a
        ld a,l
        add a,Job.height
        ld l,a
        ld e,(hl)
        dec l
        ASSERT Job.width == Job.height - 1
        ld a,(hl)
        cp STRIP
        jr nz,.done
        DUP Job.command - Job.width
        inc l
        EDUP
        ld a,(hl)
        cp vdp.HMMV
        jr c,.done
        ld b,d
        jr z,.rated
        ld b,0
.rated: ld a,d
        srl a
        srl a
        add a,d
        jr c,.all_but_one
        add a,b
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
        ld a,l
        sub Job.height - Job.source_x
        ld l,a
        call send_job
        pop hl
        ld b,(hl)
        ld a,e
        sub b
        ld (hl),a
        ld a,l
        sub Job.height
        ld l,a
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
        ENDIF

        ENDMODULE
