; The shop scene. The shopkeeper sells tea, which refills the hero's hearts.
        MODULE shop

PRICE           EQU 3                           ; gems
YES             EQU 0

visit:
        ld hl,PRICE
        ld (numbers.price),hl
        call count_gems
        ld hl,texts.offer
        call say
        ret c
        cp YES
        ret nz
        ld a,(hero.hearts)
        cp hero.MOST_HEARTS
        ld hl,texts.unhurt
        jp z,say
        ld a,(hero.gems)
        sub PRICE
        ld hl,texts.too_poor
        jp c,say
        ld (hero.gems),a
        ld a,hero.MOST_HEARTS
        ld (hero.hearts),a
        ld hl,texts.thanks
        jp say

        ENDMODULE
