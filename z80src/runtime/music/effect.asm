; Plays sound effects over the song, each on a channel that it borrows.
        MODULE effect

        STRUCT Slot
priority BYTE                                   ; 0 while it is free
wait    BYTE
position WORD
channel BYTE
mixer_bits BYTE
        ENDS

        IFUSED play
slots:
        Slot 0, 0, 0, music.PSG_A, %00001001
        Slot 0, 0, 0, music.PSG_B, %00010010
        Slot 0, 0, 0, music.PSG_C, %00100100
        Slot 0, 0, 0, VOICE, 0
SLOTS   EQU ($ - slots) / Slot

frames_to_extra_step: DB 1

; Starts an effect on the next frame, unless one with a higher priority has its channel.
; in:  hl = effects.NAME
; out: carry if it was refused
; clobbers: af, bc, de, hl
play:
        push ix
        ld e,(hl)
        inc hl
        ld d,0
        ld ix,slots
        DUP Slot
        add ix,de
        EDUP
        ld a,(hl)
        inc hl
        di
        cp (ix + Slot.priority)
        jr c,.done
        ld (ix + Slot.priority),a
        ld (ix + Slot.wait),1
        ld (ix + Slot.position),l
        ld (ix + Slot.position + 1),h
        ld a,(ix + Slot.channel)
        ld b,chips.BORROWED
        call chips.hold_back
        ld a,opcode.CALL_
        ld (music.tick.effects),a
        or a
.done:  ei
        pop ix
        ret

; Ends every effect.
; clobbers: af, bc, de, hl, ix, iy
stop_all:
        di
        ld iy,finish
        call for_each
        SLIDE_LATE_EI
        ret

; Effects count sixtieths of a second, so a 50 Hz machine takes six steps in five frames.
tick:
        ld a,opcode.LD_HL
        ld (music.tick.effects),a
        ld iy,step
        ld a,(song.rare.rate)
        or a
        jr z,for_each
        ld hl,frames_to_extra_step
        dec (hl)
        jr nz,for_each
        ld (hl),5
        call for_each
; Calls the routine at IY for each slot that is in use, which is at IX.
for_each:
        ld ix,slots
        ld b,SLOTS
.next:  push bc
        ld a,(ix + Slot.priority)
        or a
        call nz,.routine
        ld bc,Slot
        add ix,bc
        pop bc
        djnz .next
        ret
.routine:
        jp (iy)

step:
        ld a,opcode.CALL_
        ld (music.tick.effects),a
        dec (ix + Slot.wait)
        ret nz
        ld e,(ix + Slot.position)
        ld d,(ix + Slot.position + 1)
        ld h,high chips.copies
.next:  ld a,(de)
        inc de
        ld l,a
        sub WAIT
        jr z,finish
        jr nc,.wait
        ld a,(de)
        inc de
        ld c,a
        ld a,l
        cp chips.PSG + psg.MIXER
        call z,.take_mixer
        call chips.force
        jr .next
.wait:  ld (ix + Slot.wait),a
        ld (ix + Slot.position),e
        ld (ix + Slot.position + 1),d
        ret
.take_mixer:
        push hl
        ld hl,chips.effect_mixer
        ld a,c
        xor (hl)
        and (ix + Slot.mixer_bits)
        xor (hl)
        ld (hl),a
        inc hl
        ld a,(ix + Slot.mixer_bits)
        or (hl)
        ld (hl),a
        pop hl
        ret

; Gives the channel back to the song.
finish:
        ld (ix + Slot.priority),0
        ld a,(ix + Slot.channel)
        call chips.entry_of
        inc de
        inc de
        ld a,(de)
        ld l,a
        ld c,0
        call chips.force                        ; the effect's last note ends, even if the song is not to be heard
        ld a,(ix + Slot.channel)
        ld b,chips.BORROWED
        call chips.let_go
        ld a,(ix + Slot.mixer_bits)
        or a
        ret z
        ld hl,chips.effect_bits
        cpl
        and (hl)
        ld (hl),a
        ld hl,chips.copies + chips.PSG + psg.MIXER
        call chips.send
        ld a,(chips.effect_bits)
        or a
        ret nz
        dec l                                   ; all channels share the noise, so it is the song's again only now
        jp chips.send
        ENDIF

        ENDMODULE
