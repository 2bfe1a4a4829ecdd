; Forty lines of a game, which the bench repeats with a number for each hash sign.
        MODULE foe#
SPEED   EQU 3 + # % 4
HEALTH  EQU 12

        MACRO STEP_# field?
        ld a,(ix + field?)
        add a,SPEED
        ld (ix + field?),a
        ENDM

; Moves, and turns at the edge.
update:
        STEP_# 0
        cp 256 - 16
        jr c,.inside
        ld hl,timer
        dec (hl)
        call z,turn
.inside:
        ld de,frames + 2 * (HEALTH & 1)
        bit 7,(ix + HEALTH)
        ret nz
        ex de,hl
        jp @foe0.turn

turn:   push bc
        ld b,low (SPEED << 2)
.wait:  djnz .wait                              ; a short pause
        pop bc
        IF SPEED > 4
        neg
        ENDIF
        ret

timer:  DB 0
frames: DW update, turn, $1234
name:   DB "foe #", 0
        ENDMODULE

