; Keeps a game in step with the screen.
        MODULE frame

next    View                                    ; what the game is preparing
dropped: DW 0                                   ; VSYNCs that came while the game was still busy
began:  DB 0                                    ; the low byte of `count` when this frame began

; Ends a frame: its sprites and its scrolling appear together, at the VSYNC that this waits for.
; clobbers: af, hl
wait:
        push bc
        push de
        IFUSED show_load
        ld a,(bios.RG0SAV + vdp.BORDER)
        call set_border
        ENDIF
        call commit
        ld a,(count)
        ld b,a
        ei
        ld hl,began
        sub (hl)
        ld e,a
        ld d,0
        ld hl,(dropped)
        add hl,de
        ld (dropped),hl
.sleep: di
        ld a,(count)
        cp b
        jr nz,.awake
        ei
        halt
        jr .sleep
.awake: ei
        ld (began),a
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
; Waits for some frames.
; in:  a = how many, at least 1
; clobbers: af, hl
pause:
        push af
        call wait
        pop af
        dec a
        jr nz,pause
        ret
        ENDIF

        IFUSED show_load
; From now on, colours the border for as long as the game works on each frame.
; in:  a = the colour, or 0 to stop
show_load:
        ld (wait.colour),a
        ret

set_border:
        ld c,vdp.BORDER
        jp vdp.set_register_only
        ENDIF

; Shows what has been prepared without waiting. The time before it does not count as dropped frames.
; clobbers: af, bc, de, hl
show_now:
        call commit
        call send_view
        ld a,(count)
        ld (began),a
        ei
        ret

commit:
        ld hl,next
        ld de,view
        ld bc,View
        di
        ldir
        ret

        ENDMODULE
