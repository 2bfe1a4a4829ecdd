; Keeps the time within a frame, by the line interrupt, and knows when the VDP must be free.
;
; On a real chip, writing vdp.ADJUST while a command runs corrupts the command. It is written at VSYNC and at the bar, so
; those are the deadlines.
        MODULE slide

; A time is a line of the picture, for which an interrupt is set. That finds the VDP free or busy 2 lines later.
BAR_DEADLINE    EQU bar.TOP - 6
BUSY_MARGIN     EQU 12                          ; the Z80's writes to VRAM slow a command by a line for every 20 bytes
AFTER_BAR_TIME  EQU bar.TOP
VSYNC_TIME      EQU screen.HEIGHT - 1
BAR_GAIN        EQU 4                           ; lines by which the VDP is faster in the bar, without sprites
BEFORE_DEADLINE EQU 9                           ; lines that the last interrupt needs
LAST_VSYNC_TIME EQU VSYNC_TIME - 6
LAST_BAR_TIME   EQU BAR_DEADLINE - BEFORE_DEADLINE - 1
IDLE_DELAY      EQU 100                         ; lines between looks for work,
WAIT_DELAY      EQU 32                          ; and the same where some is waiting

        IF @screen.IS_SMOOTH
; As `take_tick`, for code outside the interrupt.
take_interrupt:
        call take_tick
        ld a,0
        VDP_OUT vdp.STATUS_SELECT
        ret

; Sets the next interrupt for another look for work.
; clobbers: af, bc, hl
tick_when_idle:
        ld a,(work)
        and TO_DO
        ld a,IDLE_DELAY
        jr z,tick_after
        ld a,WAIT_DELAY
; Sets the next interrupt, unless the deadline is too near.
; in:  a = the lines until then
; clobbers: af, bc, hl
tick_after:
        ld hl,feed.now
        add a,(hl)
        jr c,await_deadline
        ld hl,feed.latest
        cp (hl)
        jr nc,await_deadline
; in:  a = a time
; out: a = vdp.INTERRUPT_LINE
; clobbers: f, hl
set_tick:
        ld (feed.now),a
        ld hl,on_tick
        ld (frame.interrupt.if_not_vsync),hl
        ld hl,feed.scroll
        add a,(hl)
        ld l,a
        VDP_OUT vdp.INTERRUPT_LINE
        ld a,l
        ret

; Lets the next interrupt be the bar's, or VSYNC.
; out: a = the deadline
; clobbers: f, bc
await_deadline:
        ld a,(feed_last.deadline)
        cp VSYNC_TIME
        ret nc
        ld bc,bar.interrupt
        ld (frame.interrupt.if_not_vsync),bc
        ld a,(feed.scroll)
        add a,bar.WARNING_LINE
        VDP_OUT vdp.INTERRUPT_LINE
        ld a,BAR_DEADLINE
        ret

; The BIOS takes over the interrupts, and may keep them for many frames.
; clobbers: af, bc, hl
on_suspend:
        ld a,(is_active)
        or a
        ret z
        ld a,opcode.CALL_C
        ld (frame.interrupt.slide),a
        xor a
        ld (after_bar.lines),a                  ; it may run commands of its own
.edge:  ld a,(edges_left)
        or a
        jp z,restore_adjust
        call restart_clock
        jr .edge

; The BIOS has had the interrupts, so the time is not known. In the border the picture's start is still to come, and in
; the picture perhaps the bar.
; clobbers: f
on_resume:
        push af
        push bc
        push hl
        ld a,(is_active)
        or a
        jr z,.done
        ld a,opcode.CALL_
        ld (frame.interrupt.slide),a
        ld a,vdp.COMMAND_STATUS
        VDP_OUT vdp.STATUS_SELECT
        in a,(port.VDP_CONTROL)
        and vdp.IN_BORDER
        jr z,.lost
        call on_vsync
        ld a,SOONEST
        call restart_clock
        jr .done
.lost:  call await_deadline
        ld (feed.now),a                         ; so an interrupt that has been set already starts nothing
        call take_interrupt
.done:  pop hl
        pop bc
        pop af
        ret

; Interrupts have been off for long. If a job's has come meanwhile, the time is not known.
; clobbers: f
on_late:
        push af
        push bc
        push hl
        ld hl,(frame.interrupt.if_not_vsync)
        ld bc,-on_tick
        add hl,bc
        ld a,h
        or l
        call z,take_interrupt
        jr c,on_resume.lost
        jr on_resume.done
        ENDIF

        ENDMODULE
