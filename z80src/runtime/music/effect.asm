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

;; Plays a sound effect, starting on the next frame. It is not played if an effect with a higher priority is using its
;; channel.
;; in:  hl = const Effect *effect: effects.NAME
;; out: carry = bool: if the effect was not played
;; clobbers: af, bc, de, hl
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

;; Stops all sound effects.
;; clobbers: af, bc, de, hl, ix, iy
stop_all:
        di
        ld ix,slots
        ld b,SLOTS
.next:  push bc
        ld a,(ix + Slot.priority)
        or a
        call nz,finish
        ld bc,Slot
        add ix,bc
        pop bc
        djnz .next
        SLIDE_LATE_EI
        ret

; Effects count sixtieths of a second, so a 50 Hz machine takes six steps in five frames.
tick:
        ld a,opcode.LD_HL
        ld (music.tick.effects),a
        ld a,(song.rare.rate)
        or a
        jr z,for_each
        ld hl,frames_to_extra_step
        dec (hl)
        jr nz,for_each
        ld (hl),5
        call for_each
; Takes a step in each slot that is in use.
for_each:
        DUP SLOTS, number
        ld hl,slots + number * Slot
        ld a,(hl)
        or a
        call nz,step
        EDUP
        ret
        ASSERT Slot.priority == 0 && Slot.wait == 1 && Slot.position == 2

; in:  hl = the slot
step:
        ld a,opcode.CALL_
        ld (music.tick.effects),a
        inc hl
        dec (hl)
        ret nz
        inc hl
        ld e,(hl)
        inc hl
        ld d,(hl)
.next:  ld a,(de)
        inc de
        sub chips.PSG
        jr c,.opll
        cp WAIT - chips.PSG
        jr nc,.wait
        out (port.PSG_ADDRESS),a
        cp psg.MIXER
        ld a,(de)
        inc de
        call z,.take_mixer
        out (port.PSG_WRITE),a
        jp .next
.opll:  add a,chips.PSG
        push hl
        ld l,a
        ld a,(de)
        inc de
        ld c,a
        call chips.force
        pop hl
        jr .next
.wait:  ld (hl),d
        dec hl
        ld (hl),e
        dec hl
        sub WAIT - chips.PSG
        ld (hl),a
        ret nz
        dec hl
        push hl
        pop ix
        jr finish
; Gives the mixer with the effect's bits in it. While those let noise through, the song cannot change the noise.
.take_mixer:
        push hl
        inc hl
        inc hl
        ld b,(hl)
        ASSERT Slot.mixer_bits == Slot.position + 3
        ld c,a
        cpl
        and b
        and %00111000
        jr z,.own_bits
        ld a,1 << chips.ON_PSG_BIT | chips.BORROWED
        ld (chips.flags + chips.PSG + psg.NOISE),a
.own_bits:
        ld hl,chips.effect_mixer
        ld a,c
        xor (hl)
        and b
        xor (hl)
        ld (hl),a
        inc hl
        ld a,b
        or (hl)
        ld (hl),a
        pop hl
        jp chips.mix

; Gives the channel back to the song.
; in:  ix = the slot
finish:
        ld (ix + Slot.priority),0
        ld a,(ix + Slot.channel)
        sub music.PSG_A
        jr nc,.on_psg
        ld l,opll.KEY + VOICE
        ld c,0
        call chips.force                        ; the effect's last note ends, even if the song is not to be heard
        ld a,VOICE
        ld b,chips.BORROWED
        jp chips.let_go
.on_psg:
        ld e,a
        add a,psg.VOLUME
        ld d,a
        out (port.PSG_ADDRESS),a
        xor a
        out (port.PSG_WRITE),a                  ; likewise
        ld h,high chips.flags
        ld a,e
        add a,a
        call .give_back
        ld a,l
        sub chips.PSG - 1
        call .give_back
        ld a,d
        call .give_back
        ld hl,chips.effect_bits
        ld a,(ix + Slot.mixer_bits)
        cpl
        and (hl)
        ld (hl),a
        ld a,psg.MIXER
        out (port.PSG_ADDRESS),a
        call chips.mix
        out (port.PSG_WRITE),a
        ld a,(hl)
        or a
        ret nz
        ld h,high chips.flags                   ; all channels share the noise, so it is the song's again only now
        ld a,psg.NOISE
; in:  a = one of the PSG's registers, h = the page of the flags
.give_back:
        add a,chips.PSG
        ld l,a
        ld a,(hl)
        and ~chips.BORROWED
        ld (hl),a
        dec h
        ld c,(hl)
        call chips.flagged
        inc h
        ret
        ENDIF

        ENDMODULE
