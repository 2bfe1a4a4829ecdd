; The status bar: the screen's last 20 lines, which stay put while the rest scrolls.
        MODULE bar

TOP     EQU 192
HEIGHT  EQU screen.HEIGHT - TOP

; The first interrupt may be late, so it only waits for the second, by which the switch is timed.
WARNING_LINE    EQU TOP - 5 - screen.IS_SMOOTH
SWITCH_LINE     EQU TOP - 2

; The switch, timed in turns of two loops and in pairs of bytes to the VDP. A line lasts 228 cycles.
MOST_POLLS      EQU 20 + 6 * screen.IS_SMOOTH   ; of 39 cycles: a little more than from one of those lines to the other
PAIRS_AT_ONCE   EQU 2                           ; those that show no sooner than on the next line
LINE_END_DELAY  EQU 5                           ; of 18 cycles: until the line that is blanked has begun
FAST_PAIRS      EQU 6                           ; up to turning the display on again, before that line ends

        IFUSED show
; Draws the bar as the manifest has it.
start:
        IF @bar.HAS_PICTURE
        ld hl,picture_file
        call file.open
        ld a,vram.BAR >> 14
        ld hl,vram.BAR & $3FFF
        ld bc,vram.LINE_SIZE * HEIGHT
        jp file.read_to_vram
        ELSE
        ld hl,.command
        jp screen.run_command
.command:
        DW 0, 0, 0, vram.BAR / vram.LINE_SIZE, screen.WIDTH, HEIGHT
        DB 0, 0, vdp.HMMV
        ENDIF

;; Shows the status bar. From then on, text and filled rectangles at a y of bar.TOP or more are drawn on the bar. Call
;; it before `level.draw`.
;; clobbers: af, hl
show:
        ld a,TOP
        jr set_lines

;; Hides the status bar, so that the level or the picture uses its lines again. The bar keeps what was drawn on it.
;; clobbers: af, hl
hide:
        ld a,screen.HEIGHT
set_lines:
        ld (screen.lines),a
        IF @screen.IS_SMOOTH && @slide.HAS_ROWS
        call slide.on_new_lines
        ENDIF
; Turns the line interrupt on if the bar or `slide` needs it, and otherwise off.
; clobbers: af, hl
choose_interrupt:
        IF @screen.IS_SMOOTH
        ld a,(slide.is_active)
        or a
        jr nz,.on
        ENDIF
        ld hl,interrupt
        ld (frame.interrupt.if_not_vsync),hl
        ld a,(screen.lines)
        sub screen.HEIGHT
        jr z,.set
.on:    ld a,vdp.GRAPHIC_4 | vdp.LINE_INTERRUPT
.set:   ld (frame.mode_0),a
        or vdp.GRAPHIC_4
        di
        VDP_OUT vdp.MODE_0
        ei
        ret

; Goes on from frame.interrupt, with AF on the stack. The display is off for the bar's first line, which hides
; the writes.
interrupt:
        ld a,vdp.LINE_STATUS
        VDP_OUT vdp.STATUS_SELECT
        in a,(port.VDP_CONTROL)
        rrca
        jr nc,.other_device
        push bc
        push hl
.line+1:
        ld a,0                                  ; vdp.INTERRUPT_LINE in the frame that is on the screen
        add a,SWITCH_LINE - WARNING_LINE
        VDP_OUT vdp.INTERRUPT_LINE
        ld a,(bios.RG0SAV + vdp.MODE_1)
        ld (.on),a
        and ~vdp.DISPLAY_ON
        ld (.off),a
        ld hl,.off
        ld bc,MOST_POLLS << 8 | port.VDP_CONTROL
.poll:  in a,(port.VDP_CONTROL)
        rrca
        jr c,.switch
        djnz .poll
        ld a,vdp.COMMAND_STATUS                 ; the line is long past, and perhaps the picture too
        VDP_OUT vdp.STATUS_SELECT
        in a,(port.VDP_CONTROL)
        and vdp.IN_BORDER
        jr nz,.done
.switch:
        ld b,.end - .off
        DUP 2 * PAIRS_AT_ONCE
        outi
        EDUP
        IF @screen.IS_SMOOTH                    ; this takes as long as the delay
        outi
        outi
        inc hl
        dec hl
        in a,(port.VDP_CONTROL)
        in a,(port.VDP_CONTROL)
.if_busy+1:
        and 0
        call nz,slide.on_overrun
        ELSE
        ld a,LINE_END_DELAY
.delay: dec a
        jr nz,.delay
        ENDIF
        DUP 2 * FAST_PAIRS
        outi
        EDUP
        otir
        in a,(port.VDP_CONTROL)                 ; the new scroll may have matched the old line
        IF @screen.IS_SMOOTH
        jp slide.after_bar
        ENDIF
.done:  pop hl
        pop bc
        xor a
        VDP_OUT vdp.STATUS_SELECT
        pop af
        ei
        ret
.other_device:
        xor a
        VDP_OUT vdp.STATUS_SELECT
        jp frame.other_device
.off:   DB 0, vdp.TO_REGISTER | vdp.MODE_1
        DB vram.SHOW_NO_SPRITES, vdp.TO_REGISTER | vdp.SPRITE_TABLE
        IF @screen.IS_SMOOTH
        DB vdp.COMMAND_STATUS, vdp.TO_REGISTER | vdp.STATUS_SELECT
        ENDIF
.across:
        DB 0, vdp.TO_REGISTER | vdp.SCROLL_X    ; an MSX2 has none of these three, and `slide` uses two of their places
.spare: DB 0, vdp.TO_REGISTER | vdp.SCROLL_X_BACK
        DB 0, vdp.TO_REGISTER | vdp.MODE_4
        DB 0, vdp.TO_REGISTER | vdp.SCROLL_Y
        DB vram.SHOW_BAR, vdp.TO_REGISTER | vdp.NAME_TABLE
.on:    DB 0, vdp.TO_REGISTER | vdp.MODE_1
        ASSERT $ - .off == 2 * (PAIRS_AT_ONCE + FAST_PAIRS + screen.IS_SMOOTH)
        DB 0, vdp.TO_REGISTER | vdp.INTERRUPT_LINE
        DB vdp.LINE_STATUS, vdp.TO_REGISTER | vdp.STATUS_SELECT
.end:
        ENDIF

        ENDMODULE
