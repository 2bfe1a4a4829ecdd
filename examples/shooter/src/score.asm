; The score and the high score. They are stored as text, so printing them needs no division.
        MODULE score

DIGITS  EQU 5                                   ; the score is shown with one more digit, which is always 0
MOST_AT_ONCE EQU 255 - '9'

line:   DB "SCORE "
digits: DS DIGITS, '0'
        DB "0", 0
best_line: DB "BEST "
best:   DS DIGITS, '0'
        DB "0", 0

; clobbers: b, hl
reset:
        ld hl,digits
        ld b,DIGITS
.digit: ld (hl),'0'
        inc hl
        djnz .digit
        ret

; Adds points to the score.
; in:  a = the points divided by 10, up to MOST_AT_ONCE
; clobbers: af, bc, hl
earn:
        ld hl,digits + DIGITS - 1
        ld b,DIGITS
.digit: add a,(hl)
        ld c,0                                  ; the carry to the next digit
.tens:  cp '9' + 1
        jr c,.fits
        sub 10
        inc c
        jr .tens
.fits:  ld (hl),a
        dec hl
        ld a,c
        or a
        ret z
        djnz .digit
        ret

; Makes the score the new high score, if it is higher.
keep_best:
        ld hl,digits
        ld de,best
        ld bc,DIGITS
.digit: ld a,(de)
        cp (hl)
        jr c,.higher
        ret nz
        inc de
        cpi
        jp pe,.digit
        ret
.higher: ldir
        ret

        ENDMODULE
