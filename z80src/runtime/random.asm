; Random numbers. The same seed gives the same numbers, and every game starts with the same seed.
        MODULE random

        IFUSED next
;; A 16-bit xorshift, by 7, 9 and 8: it gives every number but 0 before it repeats.
;; out: hl = uint16_t: the number
;;      a: a byte of it
;; clobbers: f
next:
.state+1:
        ld hl,$B5A3
        ld a,h
        rra
        ld a,l
        rra
        xor h
        ld h,a
        ld a,l
        rra
        ld a,h
        rra
        xor l
        ld l,a
        xor h
        ld h,a
        ld (.state),hl
        ret
        ENDIF

        IFUSED seed
;; Starts another sequence of numbers.
;; in:  hl = uint16_t seed: any number, such as frame.count when the player leaves the title
;; clobbers: af, hl
seed:
        ld a,h
        or l
        jr nz,.set
        dec hl
.set:   ld (next.state),hl
        ret
        ENDIF

        IFUSED below
;; Gives a random number.
;; in:  a = uint8_t limit: at least 1
;; out: a = uint8_t: a number from 0 to one less than the limit
;; clobbers: f, bc, de, hl
below:
        ld c,a
        call next
        ex de,hl
        ld hl,0
        ld a,c
        ld bc,8 << 8
.bit:   add hl,hl                               ; a, hl = the limit times de
        rla
        jr nc,.added
        add hl,de
        adc a,c
.added: djnz .bit
        ret
        ENDIF

        ENDMODULE
