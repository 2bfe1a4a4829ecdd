; Chooses the VDP's next job while an MSX2 scrolls sideways. The interrupt does that a job ahead, so the VDP need not wait.
;
; The near page has the camera on it, and the queue of its jobs comes first. The far page is hidden, and gets the rest
; of the time.
        MODULE slide

; The bits of `work`
CHORES_BIT      EQU 0                           ; the queue may have jobs, or the last one has not been sent
UNREADY_BIT     EQU 1                           ; the far page may be short of its goal,
OTHER_WAY_BIT   EQU 2                           ; also for the way that the camera is not going
STILL_BIT       EQU 3                           ; the camera is not moving sideways, so both ways count
HELD_BIT        EQU 4                           ; the far page is still on the screen
PAUSED_BIT      EQU 5                           ; the pages do not have the level, so only the queue runs
LENT_BIT        EQU 7                           ; a command of the game's own may be running
TO_DO           EQU 1 << CHORES_BIT | 1 << UNREADY_BIT

; Gives hl = a job, and notes where `next_job` goes on once that has been sent.
        MACRO SLIDE_GIVE job?, then?
        ld hl,then?
        ld (@slide.next_job + 1),hl
        ld hl,job?
        ENDM

; Returns with hl = a job that `take_step` may follow, whose `lines` are A or the time that that takes.
        MACRO SLIDE_GIVE_TIMED job?
        ld hl,job?
        ld (hl),a
        cp STEP_TIME
        ret nc
        ld (hl),STEP_TIME
        ret
        ENDM

; Goes on to `take_step`, unless something else comes first.
        MACRO SLIDE_CHOOSE
        ld a,(work)
        and 1 << CHORES_BIT | 1 << HELD_BIT | 1 << PAUSED_BIT | 1 << LENT_BIT
        jp nz,choose.other
        ENDM

; Prepares the VDP and C for `send_job`. Interrupts must be off.
; clobbers: a
        MACRO SLIDE_POINT
        ld a,vdp.COMMAND_SX
        VDP_OUT vdp.INDIRECT_SELECT
        ld c,port.VDP_INDIRECT
        ENDM

        IF @screen.IS_SMOOTH
work:   DB 1 << PAUSED_BIT
no_job: DB 0                                    ; its `lines`

; Call it when the last job has been sent. If a command of the game's own may be running, vdp.COMMAND_STATUS must be selected.
; out: hl = the next job, or `no_job`
; clobbers: af, bc, de
next_job:
        jp choose

choose:
        SLIDE_CHOOSE
        jp take_step
.other: jp p,.ours
        ASSERT LENT_BIT == 7
        in a,(port.VDP_CONTROL)
        rrca
        jr c,.none
        ld hl,work
        res LENT_BIT,(hl)
.ours:  ld hl,(queue_start)
        ld a,l
        cp h
        jp nz,take_queued
        ld hl,work
        res CHORES_BIT,(hl)
        ld a,(hl)
        and 1 << HELD_BIT | 1 << PAUSED_BIT
        jp z,take_step
        jr .ready

; The far page has reached its goal.
.stepped:
        ld hl,work
        ld a,(hl)
        cpl
        and 1 << STILL_BIT | 1 << OTHER_WAY_BIT
        jr nz,.ready
        res OTHER_WAY_BIT,(hl)
        set UNREADY_BIT,(hl)
        call change_way
        jp take_step
.ready: res UNREADY_BIT,(hl)
.none:  SLIDE_GIVE no_job, choose
        ret

; Stops the work on the pages until `draw`.
; clobbers: af, hl
pause:
        ld hl,work
        set PAUSED_BIT,(hl)
; Waits until all jobs have started. Before the level is shown, it starts them itself.
; clobbers: af
wait_for_jobs:
        ld a,(edges_left)
        or a
        jr nz,.wait
        ld a,(work)
        and TO_DO
        ret z
        ld a,ANY_JOBS
        ld (spare_jobs),a
        ld a,(is_active)
        or a
        call z,.start_one
.wait:  ei
        jr wait_for_jobs
.start_one:
        push bc
        push de
        push hl
        ld hl,work
        res LENT_BIT,(hl)
        call next_job
        ld a,(hl)
        or a
        jr z,.done
        call screen.wait_for_command.busy
        di
        SLIDE_POINT
        call send_job
.done:  pop hl
        pop de
        pop bc
        ret
        ENDIF

        ENDMODULE
