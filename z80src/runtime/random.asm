; Random numbers. The same seed gives the same numbers, and every game starts with the same seed.
        MODULE random

        IFUSED next
;; Returns a random 16-bit number. The generator is a xorshift with shifts of 7, 9 and 8. It returns every number except
;; 0 once before it repeats.
;; out: hl = uint16_t: a number from 1 to 65535
;;      a: the high byte of that number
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
;; Seeds the random number generator. The same seed always gives the same sequence of numbers.
;; in:  hl = uint16_t seed: any number, such as frame.count when the player leaves the title screen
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
;; Returns a random number that is less than a limit.
;; in:  a = uint8_t limit: at least 1
;; out: a = uint8_t: a number from 0 to limit - 1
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
