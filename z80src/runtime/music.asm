; Plays a song: a stream of register writes and waits.
        MODULE music

start:
        jp stop

; Loads a song and plays it from its start.
; in:  hl = songs.NAME
; clobbers: all
play:
        push hl
        call stop
        pop hl
        call file.open
        ld c,(hl)
        inc hl
        ld b,(hl)
        ld de,buffer
        call file.read
        ld hl,buffer
        ld (tick.position),hl
        ld hl,0
        ld (tick.fraction),hl
        inc l
        ld (tick.step),hl
        xor a
        ld (tick.whole_step),a
        ld (tick.due),a
        ld a,(opll.is_present)
        or a
        ret z
        xor a
        ld (tick),a
        ret

; Silences both chips.
; clobbers: af, bc
stop:
        ld a,opcode.RET_
        ld (tick),a
        ld a,(opll.is_present)
        or a
        ret z
        ld bc,opll.VOICES << 8 | opll.KEY
.voice: ld a,c
        out (port.OPLL_ADDRESS),a
        xor a
        out (port.OPLL_DATA),a
        ex (sp),hl                              ; the OPLL needs 84 cycles after a data write
        ex (sp),hl
        ex (sp),hl
        ex (sp),hl
        inc c
        djnz .voice
        ret

; Advances the song by a frame.
tick:
        ret                                     ; a NOP while a song plays
.fraction+1:
        ld hl,0
.step+1:
        ld de,0
        or a
        sbc hl,de
        ld (.fraction),hl
.due+1: ld a,0
.whole_step+1:
        sbc a,0
        ld (.due),a
        ret nc
.position+1:
        ld hl,0
.next:  ld a,(hl)
        inc hl
        cp OP_TEMPO
        jr nc,.special
        out (port.OPLL_ADDRESS),a
        ld a,(hl)
        inc hl
        out (port.OPLL_DATA),a
        ex (sp),hl                              ; the OPLL needs 84 cycles after a data write
        ex (sp),hl
        jr .next
.special:
        jr z,.tempo
        sub OP_WAIT
        jr c,.jump
        ex de,hl
        ld hl,.due
        add a,(hl)
        ld (hl),a
        ex de,hl
        jr nc,.next
        ld (.position),hl
        ret
.jump:  ld e,(hl)
        inc hl
        ld d,(hl)
        ld hl,buffer
        add hl,de
        jr .next
.tempo: push hl
        ld a,(bios.RG8SAV + vdp.MODE_3 - 8)
        and vdp.PAL_TIMING
        ld de,3
        jr z,.step_here
        add hl,de
.step_here:
        ld de,.step
        ldi
        ldi
        ld a,(hl)
        ld (.whole_step),a
        pop hl
        ld de,6
        add hl,de
        jr .next

        ENDMODULE
