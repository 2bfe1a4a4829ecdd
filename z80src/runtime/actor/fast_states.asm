; With `fast_states`, each unrolled turn of `update` calls its state's code directly. These routines write that call
; whenever a state changes, and with it whether the actor is a hero or is carried.
        MODULE actor

; The shape of an ACTOR_TURN
TO_STATE_CALL   EQU 5 + 3 * sdcc.IS_USED
GAP_BYTES       EQU 8                           ; before every eighth
TO_UNUSUAL      = TO_STATE_CALL + 13
        IFUSED flash
TO_UNUSUAL      = TO_UNUSUAL + 3
        ENDIF
TURN_BYTES      EQU TO_UNUSUAL + 17
SKIP_TURN       EQU (TURN_BYTES - 2) << 8 | opcode.JR_

        IF HAS_FAST_STATES
        IFUSED update
turns:  DUP FAST_SLOTS, NUMBER
        DW update.turns + NUMBER * TURN_BYTES + NUMBER / 8 * GAP_BYTES
        EDUP

; Makes `update` skip every slot.
; clobbers: f, bc, de, hl
skip_turns:
        ld hl,turns
        ld b,FAST_SLOTS
.turn:  ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        ex de,hl
        ld (hl),low SKIP_TURN
        inc hl
        ld (hl),high SKIP_TURN
        ex de,hl
        djnz .turn
        ret

; Makes an actor's turn suit its state and its cast, or skip the slot.
; in:  ix = the actor
; clobbers: af, bc, de, hl
aim_turn:
        ld a,ixl
        and ~7
        ld c,a
        DUP 3
        add a,a
        EDUP
        add a,c
        neg                                     ; 8 times the slot's number
        ASSERT (-9 * Actor & $FF) == 8 && (low pool) == 0
        IF FAST_SLOTS < COUNT
        cp 8 * FAST_SLOTS
        ret nc
        ENDIF
        rrca
        rrca
        ld c,a
        ld b,0
        ld hl,turns
        add hl,bc
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        DUP 3
        inc hl
        EDUP
        ld a,ixh
        cp (hl)
        ret nz
        dec hl
        ld a,ixl
        cp (hl)
        ret nz                                  ; the actor is not in the pool
        dec hl
        ld a,(ix + Actor.state + 1)
        or a
        jr z,.skip
        ld d,a
        ld e,(ix + Actor.state)
        ld (hl),opcode.LD_HL
        dec hl
        ld (hl),opcode.IX_PREFIX
        ld c,TO_STATE_CALL
        add hl,bc
        ex de,hl
        ld c,State
        add hl,bc
        IF @sdcc.IS_USED
        call past_c_entry
        ENDIF
        ex de,hl
        ld (hl),e
        inc hl
        ld (hl),d
        ld bc,TO_UNUSUAL - TO_STATE_CALL - 1
        add hl,bc
        ld (hl),opcode.CALL_NZ
        bit 1,(ix + Actor.cast)
        ASSERT (HERO & CARRIED) == 1 << 1
        ret z
        ld (hl),opcode.CALL_
        ret
.skip:  ld (hl),high SKIP_TURN
        dec hl
        ld (hl),low SKIP_TURN
        ret

        IF @sdcc.IS_USED
; A state of C starts with `push ix`, `pop hl` and a jump to its function. The turn has the actor in HL already.
; in:  hl = a state's code
; out: hl = that function, if it has one
; clobbers: af, bc
past_c_entry:
        ld b,h
        ld c,l
        ld a,(bc)
        cp opcode.IX_PREFIX
        ret nz
        inc bc
        ld a,(bc)
        cp opcode.PUSH_HL
        ret nz
        inc bc
        ld a,(bc)
        cp opcode.POP_HL
        ret nz
        inc bc
        ld a,(bc)
        cp opcode.JP_
        ret nz
        inc bc
        ld a,(bc)
        ld l,a
        inc bc
        ld a,(bc)
        ld h,a
        ret
        ENDIF
        ENDIF
        ENDIF

        ENDMODULE
