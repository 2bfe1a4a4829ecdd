; Keeps a game in step with the screen.
        MODULE frame

next    View                                    ; what the game is preparing
dropped: DW 0                                   ; VSYNCs that came while the game was still busy
began:  DB 0                                    ; the low byte of `count` when this frame began
        IF @sprite.HAS_QUICK_FLICKER
late_starts:
        DB 0                                    ; a bit for each frame that began after its VSYNC; bit 0 is this one
        ENDIF

;; Ends the frame and waits for VSYNC. The frame's sprites and scrolling appear together at that VSYNC. If it has just
;; passed and the VDP has not begun the next picture, they appear at once. So a slow frame can borrow time from the
;; next.
;; clobbers: af, hl
wait:
        push bc
        push de
        IFUSED show_load
        ld a,(bios.RG0SAV + vdp.BORDER)
        call set_border
        ENDIF
        IF @screen.IS_SMOOTH
        call slide.prepare
        ENDIF
        IF VSYNCS > 1
        IF @screen.IS_SMOOTH
        call slide.on_game_idle
        ENDIF
        ld hl,began
        jr .too_soon
.rest:  ei                                      ; the earlier VSYNCs must not show the frame yet
        halt
.too_soon:
        di
        ld a,(count)
        sub (hl)
        cp VSYNCS - 1
        jr c,.rest
.rested:
        ld a,(hl)
        add a,VSYNCS - 1
        ld (hl),a
        ENDIF
        IF @sprite.HAS_QUICK_FLICKER
        ld hl,late_starts
        sla (hl)
        ENDIF
        call commit
        ld a,(count)
        ld b,a
        ld hl,began
        sub (hl)
        jr z,.sleep
        ld e,a
        ld d,0
        push bc
        call send_if_in_border
        pop bc
        jr z,.missed
        dec e
        IF @sprite.HAS_QUICK_FLICKER
        ld hl,late_starts
        inc (hl)
        ENDIF
.missed:
        ld hl,(dropped)
.is_counted:
        add hl,de
        ld (dropped),hl
        or a
        jr nz,.awake
.sleep:
        IF @screen.IS_SMOOTH
        ei                                      ; `slide`'s interrupt may be overdue
        call slide.on_game_idle
        jr .look
        ENDIF
.idle:  ei
        halt
.look:  di
        ld a,(count)
        cp b
        jr z,.idle
.awake: ld a,opcode.ADD_HL_DE
        call begin
        IFUSED show_load
.colour+1:
        ld a,0
        or a
        call nz,set_border
        ENDIF
        pop de
        pop bc
        ret

        IFUSED pause
;; Waits for the given number of frames.
;; in:  a = uint8_t frames: at least 1
;; clobbers: af, hl
pause:
        push af
        call wait
        pop af
        dec a
        jr nz,pause
        ret
        ENDIF

        IFUSED show_load
;; Turns on a CPU meter. In every frame, the border has this colour for as long as the game is busy.
;; in:  a = uint8_t colour: an index in the palette, or 0 to turn the meter off
show_load:
        ld (wait.colour),a
        ret

set_border:
        ld c,vdp.BORDER
        jp vdp.set_register_only
        ENDIF

; Shows what has been prepared without waiting. A frame that calls it does not count as dropped.
; clobbers: af, bc, de, hl
show_now:
        IF @screen.IS_SMOOTH
        ld a,(slide.is_active)
        or a
        jp nz,slide.show
        ENDIF
        call commit
        call send_view
        ld a,opcode.NOP_
begin:  ld (wait.is_counted),a
        ld a,(count)
        ld (began),a
        IF @screen.IS_SMOOTH
        ld a,slide.BUSY_JOBS * VSYNCS
        ld (slide.spare_jobs),a
        ld a,slide.BUSY_MARGIN
        ld (slide.feed_last.margin),a
        ENDIF
        IFUSED @bar.show
        ld a,(view.y)
        add a,bar.WARNING_LINE
        ld (bar.interrupt.line),a
        ENDIF
        ei
        IF @screen.IS_SMOOTH
        ld a,(slide.work)
        and 1 << slide.HELD_BIT
        jp nz,slide.after_flip
        ENDIF
        ret

; The border lasts for a line after the VDP last says so, which is time enough.
; out: a = 0 and z if it is too late
send_if_in_border:
        IF @screen.IS_SMOOTH
        ld a,(slide.is_due)
        or a
        jp nz,slide.show_if_early
        ENDIF
.view:  ld a,vdp.COMMAND_STATUS
        VDP_OUT vdp.STATUS_SELECT
        ld hl,view
        ld c,port.VDP_CONTROL
        in a,(port.VDP_CONTROL)
        and vdp.IN_BORDER
        jr z,.done
        DUP View
        outi
        EDUP
.done:  ld b,a
        xor a
        VDP_OUT vdp.STATUS_SELECT
        ld a,b
        or a
        ret

; out: interrupts off
commit:
        IF @screen.IS_SMOOTH
        ld hl,slide.will_move
        ld b,(hl)
        ld (hl),0
        ENDIF
        ld hl,next
        ld de,view
        di
        IF @screen.IS_SMOOTH
        ld a,(slide.is_active)
        and b
        ld (slide.is_due),a
        ld a,(slide.is_active)
        or a
        jr z,.copy
        ld a,(view.line)                        ; that is `slide`'s
        ld (next.line),a
.copy:
        ENDIF
        DUP View
        ldi
        EDUP
        IFUSED @camera.place
        ld a,(view.mode)
        or a
        ld a,opcode.JR_
        jr z,.set
        ld a,opcode.LD_B
.set:   ld (hook.sideways),a
        ENDIF
        ret

        ENDMODULE
