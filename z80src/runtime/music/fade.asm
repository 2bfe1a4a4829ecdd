; Fades the song in and out, and applies the master volume.
        MODULE fade

VOLUME_REGISTERS EQU opll.VOICES + 3

        IFUSED @music.tick
level:          DB 0                            ; steps below the master volume
next_register:  DB 0

; Interrupts must be off.
; clobbers: af, bc, hl
cancel:
        xor a
        ld (level),a
        ld a,opcode.LD_HL
        ld (music.tick.fade),a
; Sends every volume again, as the master volume and the fade make it. Interrupts must be off.
; clobbers: af, bc, hl
apply_to_all:
        call set_attenuation
        ld b,VOLUME_REGISTERS
.next:  call apply_to_next
        djnz .next
        ret

set_attenuation:
        ld a,(music.master)
        ld hl,level
        add a,(hl)
        cp music.LOUDEST
        jr c,.set
        ld a,music.LOUDEST
.set:   ld (chips.attenuation),a
        ret

; Sends one volume again. A fade does one a frame, which keeps its cost small.
; clobbers: af, c, hl
apply_to_next:
        ld hl,next_register
        ld a,(hl)
        dec a
        jp p,.chosen
        ld a,VOLUME_REGISTERS - 1
.chosen:
        ld (hl),a
        add a,opll.VOLUME
        cp opll.VOLUME + opll.VOICES
        jr c,.have_register
        add a,chips.PSG + psg.VOLUME - opll.VOLUME - opll.VOICES
.have_register:
        ld l,a
        ld h,high chips.flags
        res chips.QUIETER_BIT,(hl)
        ld a,(chips.attenuation)
        or a
        jr z,.send
        set chips.QUIETER_BIT,(hl)
.send:  dec h
        jp chips.send
        ENDIF

        IFUSED to_silence
direction:      DB 0                            ; 1 on the way out, -1 on the way in
frames_a_step:  DB 0
frames_left:    DB 0

;; Starts to fade the song out, in 15 steps. The song stops when the fade ends.
;; in:  a = uint8_t frames: the length of each step, at least 1
;; clobbers: af, bc, hl
to_silence:
        di
        ld c,1
        jr begin

;; Starts to fade the song in from silence, in 15 steps. Call it after `music.play`.
;; in:  a = uint8_t frames: the length of each step, at least 1
;; clobbers: af, bc, hl
from_silence:
        di
        ld hl,level
        ld (hl),music.LOUDEST
        ld c,-1
begin:  ld (frames_a_step),a
        ld (frames_left),a
        ld a,c
        ld (direction),a
        call apply_to_all
        ld a,opcode.CALL_
        ld (music.tick.fade),a
        SLIDE_LATE_EI
        ret

tick:
        call apply_to_next
        ld hl,frames_left
        dec (hl)
        ret nz
        ld a,(frames_a_step)
        ld (hl),a
        ld a,(direction)
        or a
        jr z,.end
        ld hl,level
        add a,(hl)
        cp music.LOUDEST + 1
        jr nc,.arrived
        ld (hl),a
        jp set_attenuation
.arrived:
        inc a
        jr z,.settle
        call song.halt_song                     ; so this frame has no ticks to pay for
        ld hl,chips.copies + opll.RHYTHM
        ld de,1 << 8 | opll.RHYTHM_ON
        call .mask
        ld l,opll.KEY
        ld de,opll.VOICES << 8 | ~opll.KEY_ON & $FF
        call .mask
        ld l,chips.PSG + psg.VOLUME
        ld de,3 << 8
        call .mask
.end:   ld a,opcode.LD_HL
        ld (music.tick.fade),a
        ret
.settle:
        ld (direction),a                        ; every volume is still to be sent at the full level
        ld a,VOLUME_REGISTERS
        ld (frames_left),a
        ret
; Keeps the bits of E in D registers.
.mask:  ld a,(hl)
        and e
        ld c,a
        call chips.write
        inc l
        dec d
        jr nz,.mask
        ret
        ENDIF

        ENDMODULE
