; Passes the song's writes on to the OPLL and the PSG, and keeps a copy of each. A channel can be held back from
; the chip while its copy stays up to date, so that it can rejoin the song at any moment.
        MODULE chips

        IFUSED @music.tick
; Registers are numbered as in the stream. Their copies fill the start of one page, and their flags the next.
PSG     EQU $40                                 ; the first of the PSG's registers

; A register's flags. With none, a write goes straight to the OPLL.
MUTED           EQU %00000001
BORROWED        EQU %00000010                   ; by an effect
PAUSED          EQU %00000100
TURNED_OFF      EQU %00001000                   ; by the master volume
ABSENT          EQU %00010000
HELD_BACK       EQU MUTED | BORROWED | PAUSED | TURNED_OFF | ABSENT
QUIETER_BIT     EQU 5
ON_PSG_BIT      EQU 6

; Each channel's three registers in the order that they are restored, and what to keep of the last to silence it.
channels:
        DUP opll.VOICES, voice
        DB opll.VOLUME + voice, opll.PITCH_LOW + voice, opll.KEY + voice, ~opll.KEY_ON
        EDUP
        DUP 3, tone
        DB PSG + 2 * tone, PSG + 2 * tone + 1, PSG + psg.VOLUME + tone, 0
        EDUP
        DB opll.RHYTHM, opll.RHYTHM, opll.RHYTHM, opll.RHYTHM_ON
CHANNELS        EQU ($ - channels) / 4
        ASSERT CHANNELS == music.DRUMS + 1

attenuation:    DB 0                            ; in steps of 3 dB, for the registers with QUIETER_BIT
effect_mixer:   DB 0                            ; the PSG mixer's bits that effects own,
effect_bits:    DB 0                            ; and which those are

; Clears all flags but those that say where each register is.
; clobbers: af, b, hl
start:
        ld a,(opll.is_present)
        cp 1
        sbc a,a
        and ABSENT
        ld hl,flags
        ld b,PSG
.opll:  ld (hl),a
        inc l
        djnz .opll
        ld b,song.REGISTERS - PSG
.psg:   ld (hl),1 << ON_PSG_BIT
        inc l
        djnz .psg
        ret

; Sends a register's copy to the chip again.
; in:  hl = the copy
; clobbers: af, c
send:
        ld c,(hl)
; Writes a register for the song. Interrupts must be off.
; in:  hl = the register's copy, c = the value
; clobbers: af, c
write:
        ld (hl),c
        inc h
        ld a,(hl)
        dec h
        or a
        jr nz,flagged
; As `write`, with no regard for flags or the copy. The call, the return and the code before this take the 84 cycles
; that the OPLL needs after a write.
to_opll:
        ld a,l
        out (port.OPLL_ADDRESS),a
        ld a,c
        out (port.OPLL_DATA),a
        ret

; in:  a = the register's flags, and as for `write`
flagged:
        cp 1 << ON_PSG_BIT
        jr z,to_psg
        and HELD_BACK
        ret nz
        ld a,l
        cp PSG
        jr nc,.psg_volume
        call quieter
        ld a,l
        cp opll.VOLUME + 7
        jr c,to_opll
        ld a,(copies + opll.RHYTHM)             ; in rhythm mode these two hold a second drum's volume
        and opll.RHYTHM_ON
        jr z,to_opll
        call .swap
        call quieter
        call .swap
        jr to_opll
.swap:  ld a,c
        DUP 4
        rrca
        EDUP
        ld c,a
        ret
.psg_volume:
        ld a,(attenuation)
        or a
        jr z,to_psg
        bit 4,c
        jr z,.fixed
        ld c,13                                 ; an envelope cannot be turned down, so a level stands in for it
.fixed: neg
        add a,c
        ld c,a
        jr c,to_psg
        ld c,0
to_psg:
        ld a,l
        sub PSG
        out (port.PSG_ADDRESS),a
        cp psg.MIXER
        ld a,c
        call z,mix
        out (port.PSG_WRITE),a
        ret

; Gives the song's mixer with the effects' bits in it.
mix:
        push hl
        ld hl,(effect_mixer)
        ld a,(copies + PSG + psg.MIXER)
        xor l
        or h
        xor h
        xor l
        pop hl
        ret

; Adds the attenuation to the low half of C, up to 15.
quieter:
        ld a,(attenuation)
        add a,c
        xor c
        and %11110000
        ld a,(attenuation)
        jr nz,.most
        add a,c
        ld c,a
        ret
.most:  ld a,c
        or %00001111
        ld c,a
        ret

; Writes a register past its flags and its copy, if its chip is there. Interrupts must be off.
; in:  hl = the register's copy, c = the value
; clobbers: af
force:
        ld a,l
        cp PSG
        jr nc,to_psg
        ld a,(opll.is_present)
        or a
        jp nz,to_opll
        ret

; in:  a = a channel
; out: de = its entry in `channels`, h = the page of the flags
; clobbers: af, l
entry_of:
        add a,a
        add a,a
        ld e,a
        ld d,0
        ld hl,channels
        add hl,de
        ex de,hl
        ld h,high flags
        ret

; Holds a channel back from the chip and silences it, unless an effect has it. Interrupts must be off.
; in:  a = the channel, b = the flag that says why
; clobbers: af, c, de, hl
hold_back:
        call entry_of
        DUP 3
        ld a,(de)
        inc de
        ld l,a
        ld a,(hl)
        ld c,a
        or b
        ld (hl),a
        EDUP
        ld a,c
        and BORROWED
        ret nz
        dec h
        ld a,(de)
        and (hl)
        ld c,a
        jr force

; Takes a flag off a channel. If it had it, the channel rejoins the song. Interrupts must be off.
; in:  a = the channel, b = the flag
; clobbers: af, c, de, hl
let_go:
        call entry_of
        call .register
        call .register
.register:
        ld a,(de)
        inc de
        ld l,a
        ld a,(hl)
        and b
        ret z
        xor (hl)
        ld (hl),a
        dec h
        ld a,l
        cp opll.RHYTHM
        jr nz,.send
        ld a,(hl)                               ; a drum that was struck meanwhile is over
        and opll.RHYTHM_ON
        ld (hl),a
.send:  call send
        inc h
        ret

; Calls `hold_back` or `let_go` for every channel.
; in:  ix = which, b = the flag
; clobbers: af, c, de, hl
for_all:
        ld a,CHANNELS
.next:  dec a
        push af
        call .routine
        pop af
        jr nz,.next
        ret
.routine:
        jp (ix)

; Sets every register as a song expects to find it: each voice at its quietest, on a patch that dies at once.
; Interrupts must be off.
; clobbers: af, bc, de, hl
reset:
        ld de,.runs
        ld h,high copies
.run:   ld a,(de)
        inc de
        ld b,a
        or a
        ret z
        ld a,(de)
        inc de
        ld l,a
.next:  ld a,(de)
        ld c,a
        call write
        inc l
        djnz .next
        inc de
        jr .run
; How many registers, the first, and their value.
.runs:  DB 2, 0, $20
        DB 4, 2, 0
        DB 2, 6, $0F
        DB opll.VOICES, opll.VOLUME, $0F
        DB opll.VOICES, opll.KEY, 0
        DB 1, opll.RHYTHM, 0
        DB opll.VOICES, opll.PITCH_LOW, 0
        DB 6, PSG + psg.VOLUME, 0
        DB 7, PSG, 0
        DB 1, PSG + psg.MIXER, psg.MIXER_ALL_OFF
        DB 0
        ENDIF

        ENDMODULE
