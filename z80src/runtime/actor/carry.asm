; Lets an actor carry another over its head, and throw it.
        MODULE actor

        IFUSED carry
BEFORE  EQU Actor.speed_x                       ; a carried actor keeps its last state here

;; Makes an actor pick up another and carry it overhead. The carried actor runs the animation and the code of `state`,
;; but collides with nothing. It follows the carrier until it is thrown or its state changes. If the carrier is removed,
;; the carried actor returns to its previous state.
;; in:  ix = Actor *carrier
;;      iy = Actor *other: the actor to pick up
;;      hl = const State *state: the state of `other` while it is carried
;; out: carry = bool: if it was picked up; this fails if either actor already carries or is carried
;; clobbers: a, bc, de, hl, the shadow registers
carry:
        ld a,(ix + Actor.partner + 1)
        or (iy + Actor.partner + 1)
        ret nz
        call .link
        call swap
        ld a,(ix + Actor.state)
        ld (ix + BEFORE),a
        ld a,(ix + Actor.state + 1)
        ld (ix + BEFORE + 1),a
        call set_state
        ld (ix + Actor.cast),CARRIED
        IF HAS_FAST_STATES
        IFUSED update
        call aim_turn
        ENDIF
        ENDIF
        call .link
        call swap
        scf
        ret
.link:  ld a,iyl
        ld (ix + Actor.partner),a
        ld a,iyh
        ld (ix + Actor.partner + 1),a
        ret

; out: nz if the actor at IX has a partner, and then iy = that
get_partner:
        ld a,(ix + Actor.partner + 1)
        or a
        ret z
        ld iyh,a
        ld a,(ix + Actor.partner)
        ld iyl,a
        ret

; Puts a carried actor on its carrier, if it still has one, and draws it.
follow_carrier:
        call get_partner
        call nz,on_top
        jp show

; in:  ix = the carried, iy = the carrier
on_top:
        call swap
        call centre_across
        ld a,(ix + Actor.y)
        sub (iy + Actor.height)
        ld (iy + Actor.y),a
        ld a,(ix + Actor.y + 1)
        sbc a,0
        ld (iy + Actor.y + 1),a
        call swap
        ld a,(iy + Actor.facing)
        jp face

; Parts an actor that is being removed from its partner.
part:
        ld a,(ix + Actor.cast)
        cp CARRIED
        jr z,slip_away
        push iy
        call get_partner
        jr z,.done
        call swap
        ld l,(ix + BEFORE)
        ld h,(ix + BEFORE + 1)
        call set_state
        call swap
.done:  pop iy
        ret

; If the actor at IX is carried, lets it go where it is clear of solid cells: overhead, or else at the carrier's
; feet, in the middle or flush with one side.
slip_away:
        ld a,(ix + Actor.cast)
        cp CARRIED
        ret nz
        push iy
        call get_partner
        jr z,.done
        xor a
        ld (ix + Actor.partner),a
        ld (ix + Actor.partner + 1),a
        ld (iy + Actor.partner),a
        ld (iy + Actor.partner + 1),a
        ld (ix + Actor.speed_x),a
        ld (ix + Actor.speed_x + 1),a
        ld (ix + Actor.speed_y),a
        ld (ix + Actor.speed_y + 1),a
        ld (ix + Actor.hits),a
        call on_top
        call .find_room
        jr c,.done
        call swap
        ld a,(ix + Actor.height)
        sub (iy + Actor.height)
        call place_down
        call swap
        call .find_room
.done:  pop iy
        ret
.find_room:
        xor a
        call .try
        ret c
        ld a,(ix + Actor.width)
        sub (iy + Actor.width)
        inc a
        sra a
        push af
        call .try
        pop bc
        ret c
        xor a
        sub b
.try:   push af
        ld d,a
        ld e,0
        call box.is_free_at
        pop bc
        ret nc
        ld a,b
        ld l,(ix + Actor.x)
        ld h,(ix + Actor.x + 1)
        call add_signed
        ld (ix + Actor.x),l
        ld (ix + Actor.x + 1),h
        scf
        ret
        ENDIF

        IFUSED throw
;; Throws the actor that `carrier` is carrying, in the direction that the carrier faces.
;; in:  ix = Actor *carrier
;;      hl = const State *state: the new state of the thrown actor
;;      de = int16_t speed_forward: in 256ths of a pixel a frame
;;      bc = int16_t speed_down: in 256ths of a pixel a frame; negative is up
;; out: iy if carry = Actor *: the thrown actor, if one was being carried
;; clobbers: a, bc, de, hl, the shadow registers
throw:
        ld a,(ix + Actor.cast)
        xor CARRIED
        ret z
        call get_partner
        ret z
        call swap
        push de
        push bc
        push hl
        call slip_away
        pop hl
        call set_state
        pop bc
        pop de
        ld (ix + Actor.speed_y),c
        ld (ix + Actor.speed_y + 1),b
        call go_forward
        call swap
        scf
        ret
        ENDIF

        ENDMODULE
