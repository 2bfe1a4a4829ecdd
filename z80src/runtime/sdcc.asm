; What only a game with C needs. The build adds a wrapper for each routine that the C calls.
        MODULE sdcc

        IFUSED timed_state
; What a TIMED_STATE of C's calls. The next state and its own routine, or 0, follow the call.
; in:  ix = the actor
timed_state:
        pop hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        ld c,(hl)
        inc hl
        ld b,(hl)
        ex de,hl
        call actor.count_down
        ld a,b
        or a
        ret z
        push bc
        push ix
        pop hl
        ret
        ENDIF

        ENDMODULE
