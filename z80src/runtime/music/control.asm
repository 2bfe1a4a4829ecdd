; What a game does with its music.
        MODULE music

; Channels for `mute` and `unmute`. 0 to 8 are the OPLL's voices.
PSG_A   EQU 9
PSG_B   EQU 10
PSG_C   EQU 11
DRUMS   EQU 12
LOUDEST EQU 15

        IFUSED tick
is_playing:     DB 0                            ; non-zero from `play` to the song's end, and while it is paused
master:         DB 0                            ; LOUDEST less the volume

start:
        di
        ld a,(bios.RG8SAV + vdp.MODE_3 - 8)
        and vdp.PAL_TIMING
        jr z,.at_60_hz
        ld a,3
        ld (song.rare.rate),a
.at_60_hz:
        call chips.start
        jr stop

;; Loads a song and plays it from its start.
;; in:  hl = const Song *song: songs.NAME
;; clobbers: all
play:
        push hl
        call stop
        pop hl
        IF HAS_PSG
        ld a,(opll.is_present)
        or a
        jr nz,.open
        ld de,4                                 ; to the entry of the PSG's version
        add hl,de
.open:
        ENDIF
        call file.open
        ld c,(hl)
        inc hl
        ld b,(hl)
        ld de,buffer
        call file.read
;; Plays the last loaded song again from its start. It does not read the disk.
;; clobbers: af, bc, de, hl, ix
restart:
        call stop
        di
        call song.begin
        ld a,1
        ld (is_playing),a
        jr resume

;; Stops the song, and cancels any fade or pause. Sound effects keep playing.
;; clobbers: af, bc, de, hl, ix
stop:
        di
        call song.halt_song
        call chips.reset
        call fade.cancel
;; Resumes the song after `music.pause`.
;; clobbers: af, bc, de, hl, ix
resume:
        di
        ld b,chips.PAUSED
        ld ix,chips.let_go
        call chips.for_all
        ld a,(is_playing)
        or a
        ld a,opcode.NOP_
        jr z,set_gate.done
set_gate:
        ld (song.tick),a
.done:  SLIDE_LATE_EI
        ret

        IFUSED pause
;; Pauses the song until `music.resume`. Sound effects keep playing.
;; clobbers: af, bc, de, hl, ix
pause:
        di
        ld b,chips.PAUSED
        ld ix,chips.hold_back
        call chips.for_all
        ld a,opcode.RET_
        jr set_gate
        ENDIF

        IFUSED set_volume
;; Sets the volume of the current song and all later songs. Each step is 3 dB.
;; in:  a = uint8_t volume: from 0 for silence to music.LOUDEST
;; clobbers: af, bc, de, hl, ix
set_volume:
        di
        cpl
        and LOUDEST
        ld (master),a
        push af
        call fade.apply_to_all
        pop af
        cp LOUDEST
        ld b,chips.TURNED_OFF
        ld ix,chips.let_go
        jr nz,.each
        ld ix,chips.hold_back
.each:  call chips.for_all
        SLIDE_LATE_EI
        ret
        ENDIF

        IFUSED mute
;; Mutes one channel of the current song and all later songs, until `music.unmute`.
;; in:  a = uint8_t channel: 0 to 8 for an FM voice, music.PSG_* or music.DRUMS
;; clobbers: af, bc, de, hl
mute:
        di
        ld b,chips.MUTED
        call chips.hold_back
        ei
        ret
        ENDIF

        IFUSED unmute
;; Turns a channel back on after `music.mute`, so that its part of the song is heard again.
;; in:  a = uint8_t channel: 0 to 8 for an FM voice, music.PSG_* or music.DRUMS
;; clobbers: af, bc, de, hl
unmute:
        di
        ld b,chips.MUTED
        call chips.let_go
        ei
        ret
        ENDIF

        IFUSED take_cue
;; Returns the last cue that the song has passed, and clears it. A cue is a marker in the song, for timing the game to
;; the music.
;; out: a = uint8_t: the cue's number, or 0 if there is no new cue
;;      z: if there is no new cue
;; clobbers: f, hl
take_cue:
        ld hl,song.cue
        di
        ld a,(hl)
        ld (hl),0
        ei
        or a
        ret
        ENDIF

; Runs on every VSYNC. Each call is patched to `ld hl` while it has nothing to do. The profiler must see them as calls.
tick:
.fade:
        IFUSED @fade.to_silence
        call fade.tick
        ELSE
        ld hl,0
        ENDIF
.effects:
        IFUSED @effect.play
        call effect.tick
        ELSE
        ld hl,0
        ENDIF
        ASSERT $ == song.tick
        ENDIF

        ENDMODULE
