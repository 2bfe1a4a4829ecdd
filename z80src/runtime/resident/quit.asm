; Ends the game.
        MODULE quit

;; Quits the game. It stops all sound, restores the old interrupt hook and starts Disk BASIC. Without Disk BASIC, it
;; shows a text screen. It does not return.
game:
        ld sp,memory.TOP
        call screen.reset_view
        IFUSED @bar.show
        call bar.hide
        ENDIF
        ld a,vdp.VRAM_64K_CHIPS
        ld c,vdp.MODE_2
        call vdp.set_register
        IF @screen.CHOSEN_HERTZ
.timing+1:
        ld a,0                                  ; the machine's own
        ld c,vdp.MODE_3
        call vdp.set_register
        ENDIF
        call frame.remove
        IFUSED @effect.play
        call effect.stop_all
        ENDIF
        IFUSED @music.tick
        call music.stop
        ENDIF
        call screen.wait_for_command
        BIOS_CALL .in_system
.in_system:
        xor a
        call bios.CHGMOD
        ld ix,bios.INIPLT
        call bios.EXTROM
        call bios.KILBUF
        IFN @medium.IS_CARTRIDGE
        call medium.start_basic
        ENDIF
        ld hl,.text
        jr stop_with_text
.text:  DZ "The game has ended.\r\nReset to play again."

; Prints a text and idles for good. The BIOS must be in page 0.
; in:  hl = the text and a zero
stop_with_text:
        ld a,(hl)
        inc hl
        or a
        jr z,.idle
        call bios.CHPUT
        jr stop_with_text
.idle:  ei
        halt
        jr .idle

        ENDMODULE

opll.is_present: DB 0                           ; non-zero if the loader found MSX-Music
