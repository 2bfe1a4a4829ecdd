; Uses the time up to a deadline. A job that would run past it is cut, and its rest waits.
        MODULE slide

; These are lines of the screen.
CUT_DELAY       EQU 1                           ; that a job which is cut takes beside its command
SHORTEST_CUT    EQU 4
CUT_TIME        EQU 14                          ; that the interrupt which cuts it may take
; These are lines of a strip.
FEWEST_LEFT     EQU 3                           ; that are worth a second piece
COPIED_IN_BAR   EQU 33                          ; that there is time for from the bar to VSYNC
FILLED_IN_BAR   EQU 60

        IF @screen.IS_SMOOTH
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
        ld a,VSYNC_TIME - 1
        cp d
        jr c,.has_time
        ld a,e
        cp LAST_BAR_TIME - STEP_TIME            ; after that, it could delay the bar
.has_time:
        call c,next_job
        ld (feed.job),hl
        jp feed.done
.done:  call await_deadline
        jp feed.done
.busy:  call await_deadline
        ld hl,feed.now
        inc (hl)
        inc (hl)
        jp poll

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
.cut:   SLIDE_POINT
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

; A command still runs at the bar's switch. For a job, the bar stays dark for the few lines that it takes. The game's own
; command may be long, so the bar is shown out of place.
; clobbers: af
on_overrun:
        ld a,vdp.TO_REGISTER | vdp.SCROLL_X
        ld (bar.interrupt.across + 1),a
        ld a,(work)
        rlca
        ret c
        ld a,(bar.interrupt.off)
        ld (bar.interrupt.on),a
        ret

; Goes on from bar.interrupt.
after_bar:
        ld hl,bar.interrupt.across + 1
        ld a,vdp.TO_REGISTER | vdp.ADJUST
        cp (hl)
        jr nz,.not_adjusted
.lines+1:
        ld a,0                                  ; of `run`, if it was cut at the bar
        ld b,a
        or a
        jr z,.look
        VDP_OUT vdp.COMMAND_NY                  ; the other registers are where the last piece has left them
        ld a,(run.command)
        VDP_OUT vdp.COMMAND
        ld a,(run.height)
        cp b
        jr z,.feed
        call shorten_run
        jr .done
.look:  ld a,(work)
        and TO_DO
        jr z,.done
.feed:  ld hl,on_tick
        ld (frame.interrupt.if_not_vsync),hl
        xor a
        ld (feed.scroll),a
        ld a,VSYNC_TIME + BAR_GAIN
        ld (feed_last.deadline),a
        ld a,LAST_VSYNC_TIME + 1
        ld (feed.latest),a
        ld a,vdp.COMMAND_STATUS
        VDP_OUT vdp.STATUS_SELECT
        push de
        ld a,AFTER_BAR_TIME
        ld (feed.now),a
        inc b
        dec b
        jp z,feed
        ld a,(run.lines)                        ; without sprites, it takes three quarters of that
        ld b,a
        srl b
        srl b
        sub b
        add a,AFTER_BAR_TIME - 1
        ld d,a
        cp LAST_VSYNC_TIME + 1
        jp c,feed.sent
        call next_job
        ld (feed.job),hl
        jp feed.done
.not_adjusted:
        ld b,a
        ld a,(is_active)
        or a
        jr z,.done
        ld (hl),b
        ld a,(work)
        rlca
        jr c,.done
.busy:  ld a,vdp.COMMAND_STATUS
        VDP_OUT vdp.STATUS_SELECT
        SLIDE_AWAIT
        ld a,(bar.interrupt.across)
        VDP_OUT vdp.ADJUST
        ld a,(bios.RG0SAV + vdp.MODE_1)
        VDP_OUT vdp.MODE_1
.done:  jp bar.interrupt.done
        ENDIF

        ENDMODULE
