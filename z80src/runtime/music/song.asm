; Reads a song's stream where it lies. tools/music/stream/play.rs counts this code's cycles.
; While it runs: de = the next byte, b = one more than the entries left of a repeat, h = the page of the copies.
        MODULE song

        IFUSED @music.tick
        ASSERT $80 + 3 * DEEPEST_REPEAT <= 256

; Advances the song by a frame. The steps are negative, so a carry means that no tick is due yet.
tick:
        ret                                     ; a NOP while a song plays
.fraction+1:
        ld hl,0
.step+1:
        ld de,0
        add hl,de
        ld (.fraction),hl
.due+1: ld a,0
.whole_step+1:
        adc a,0
        ld (.due),a
        ret c
run:
.position+1:
        ld de,0
.count+1:
        ld b,0
        ld h,high chips.copies
        jp next

        IF @music.HAS_PSG
; in:  a = one of the PSG's codes
on_psg: cp PSG_PITCH
        jp nc,psg_pitch.near
        ld c,a
        srl c
        srl c
        and %00000011
        cp PSG_OTHER
        jr z,.other
        add a,chips.PSG + psg.VOLUME
        ld l,a
        ld (hl),c
        inc h
        ld a,(hl)
        dec h
        cp 1 << chips.ON_PSG_BIT
        jr nz,flagged
        ld a,l
        sub chips.PSG
        out (port.PSG_ADDRESS),a
        ld a,c
        out (port.PSG_WRITE),a
        jp next
.other: ld a,c
        cp PSG_FAR_PITCH
        jp nc,psg_pitch.far
        add a,chips.PSG
        ENDIF
literal:
        ld l,a
        ld a,(de)
        inc de
last_write:
        ld c,a
        ld (hl),a
        inc h
        ld a,(hl)
        dec h
        or a
        jr nz,flagged
        ld a,l
        out (port.OPLL_ADDRESS),a
        ld a,c
        out (port.OPLL_DATA),a
next:   djnz fetch
        ld a,(depth)
        sub 3
        jp p,next                               ; no repeat was under way: the count has only wrapped
        ld (depth),a
        ld l,a
        ld e,(hl)
        inc l
        ld d,(hl)
        inc l
        ld b,(hl)
        jp next
        ASSERT low stack == $80

flagged:
        call chips.flagged
        jp next

fetch:  ld a,(de)
        inc de
.limit+1:
        cp RELEASE                              ; a song for the PSG makes these two `cp WAIT` and `jr c,on_psg`
.jump+1:
        jr c,literal
.after:
        cp WAIT
        jr c,voice
        cp NEAR_REPEAT
        jr nc,other
        sub WAIT - 1
wait:   ld hl,tick.due
        add a,(hl)
        ld (hl),a
        ld h,high chips.copies
        jr nc,next
        ld (run.position),de
        ld a,b
        ld (run.count),a
        ret

voice:  cp BEND
        jr nc,.pitched
        sub QUIETER - opll.VOLUME
        ld l,a
        cp opll.VOLUME
        jr c,.keyed
        ld a,(hl)
        inc a
        jp last_write
.keyed: cp opll.KEY                             ; RESTRIKE has become opll.KEY, and RELEASE $10 less
        jr nc,.restrike
        add a,opll.KEY - (RELEASE - QUIETER + opll.VOLUME)
        ld l,a
        ld a,(hl)
        and ~opll.KEY_ON
        jp last_write
        ASSERT RESTRIKE - QUIETER + opll.VOLUME == opll.KEY
.restrike:
        ld c,(hl)
        res 4,c
        call chips.write
        ld a,(hl)
        or opll.KEY_ON
        jp last_write
.pitched:
        sub STRIKE - opll.KEY
        ld l,a
        bit 5,l                                 ; STRIKE has become opll.KEY, and BEND opll.PITCH_LOW
        jr z,.pitch
        ld c,(hl)
        res 4,c
        call chips.write
        ld a,l
        sub opll.KEY - opll.PITCH_LOW
        ld l,a
        ASSERT BEND - STRIKE == opll.PITCH_LOW - opll.KEY
.pitch: ld a,(de)
        inc de
        push de
        ld e,a
        ld d,high (music.buffer + 1)
        ASSERT low (music.buffer + 1) == 0
        ld a,(de)
        ld c,a
        call chips.write
        ld a,l
        add a,opll.KEY - opll.PITCH_LOW
        ld l,a
        inc e
        ld a,(de)
        pop de
        jp last_write

other:  cp FAR_REPEAT
        jr nc,.far
        ld c,a
        or %11111100
        ex af,af'
        ld a,c
        rrca
        rrca
        and %00000111
        ld c,a
        ld a,(de)
        inc de
        jp .repeat
.far:   cp DRUMS
        jr nc,rare
        sub FAR_REPEAT
.counted:
        ld c,a
        ld a,(de)
        inc de
        ex af,af'
        ld a,(de)
        inc de
        ex af,af'
; in:  a' and a = the distance, which is negative; c = the count less one
.repeat:
        ld hl,depth
        ld l,(hl)
        ld h,high stack
        ld (hl),e
        inc l
        ld (hl),d
        inc l
        ld (hl),b
        add a,e
        ld e,a
        jr nc,.carried
        inc d
.carried:
        ex af,af'
        add a,d
        ld d,a
        ld a,l
        inc a
        ld (depth),a
        ld b,c
        inc b
        jp fetch

rare:   jr z,.drums
        cp CUE
        jr nc,.marks
        cp LONG_WAIT
        ld a,(de)
        inc de
        jp z,wait
        dec a
        jr other.counted
.drums: ld l,opll.RHYTHM
        ld a,(de)
        cpl
        and (hl)
        ld c,a
        call chips.write
        ld a,(de)
        inc de
        or (hl)
        jp last_write
.marks: jr z,.cue
        cp JUMP
        jr c,.tempo
        jr nz,halt_song
        ex de,hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        add hl,de
.resume:
        ex de,hl
        ld h,high chips.copies
        jp next
.cue:   ld a,(de)
        inc de
        ld (cue),a
        jp next
.tempo: push de
        push bc
.rate+1:
        ld hl,0                                 ; 3 on a 50 Hz machine, whose step comes second
        add hl,de
        ld de,tick.step
        ldi
        ldi
        ld a,(hl)
        ld (tick.whole_step),a
        pop bc
        pop de
        ld hl,6
        add hl,de
        jr .resume

; clobbers: a
halt_song:
        ld a,0
        ld (music.is_playing),a
        ld a,opcode.RET_
        ld (tick),a
        ret

        IF @music.HAS_PSG
; Writes a period from the table of pitches.
psg_pitch:
.far:   add a,a
        add a,chips.PSG - 2 * PSG_FAR_PITCH
        ld l,a
        ld a,(de)
        inc de
        jp .write
.near:  ld c,a
        DUP 4
        rlca
        EDUP
        and %00001110
        add a,chips.PSG - PSG_PITCH / 16
        ld l,a
        ld a,c
        and NEAR_PITCHES - 1
        add a,a
        ASSERT NEAR_PITCHES == 32
.write: push de
        ld e,a
        ld d,high (music.buffer + 1)
        ld a,(de)
        ld (hl),a
        ld c,a
        inc e
        ld a,(de)
        pop de
        inc l
        ld (hl),a
        inc h
        ld a,(hl)
        dec h
        cp 1 << chips.ON_PSG_BIT
        jp nz,next                              ; a period has no other flags than those that hold it back
        ld a,l
        sub chips.PSG + 1
        out (port.PSG_ADDRESS),a
        ld a,c
        out (port.PSG_WRITE),a
        ld a,l
        sub chips.PSG
        out (port.PSG_ADDRESS),a
        ld a,(hl)
        out (port.PSG_WRITE),a
        jp next
        ENDIF

depth:  DB 0                                    ; the low byte of the stack's next place
cue:    DB 0

; Makes the set-up writes of the song in music.buffer, and prepares its first frame. Interrupts must be off.
; clobbers: af, bc, de, hl
begin:
        ld hl,music.buffer
        ld e,(hl)
        ld d,0
        inc hl
        add hl,de
        add hl,de
        IF @music.HAS_PSG
        ld de,RELEASE << 8 | low (literal - fetch.after)
        ld a,(hl)
        cp PSG_CODES
        jr nz,.codes
        inc hl
        ld de,WAIT << 8 | low (on_psg - fetch.after)
.codes: ld a,d
        ld (fetch.limit),a
        ld a,e
        ld (fetch.jump),a
        ASSERT on_psg - fetch.after >= -128
        ENDIF
        ld (run.position),hl
        ld hl,0
        ld (tick.fraction),hl
        ld h,$80                                ; half a tick, so that each falls on its nearest frame
        ld (tick.step),hl
        ld a,-1
        ld (tick.whole_step),a
        ld (tick.due),a
        xor a
        ld (run.count),a
        ld (cue),a
        ld a,low stack
        ld (depth),a
        jp run
        ENDIF

        ENDMODULE
