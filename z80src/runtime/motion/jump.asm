; The jump that players of platform games expect.
        MODULE body

        IFUSED jump_by_button
;; Makes a body jump when a button is pressed. Call it once a frame, before `body.fall`. The body can still jump for a
;; few frames after it leaves the ground (coyote time). A press also counts for a few frames before it lands (jump
;; buffer). Releasing the button slows the rise, so a tap gives a low jump.
;; in:  ix = Body *body
;;      iy = Jump *jump: the jump's settings; each body needs its own
;;      a = uint8_t button: any value but 0 while the button is held
;; out: carry = bool: if the body jumped in this frame
;; clobbers: a, bc, de, hl
jump_by_button:
        ld b,(iy + Jump.button)
        ld (iy + Jump.button),a
        or a
        call z,.brake
        jr z,.footing
        ld a,b
        or a
        jr nz,.footing
        ld a,(iy + Jump.early)
        inc a
        ld (iy + Jump.urge),a
.footing:
        ld c,(iy + Jump.late)
        inc c
        ld a,(ix + Body.hits)
        and box.HIT_DOWN | CLIMBING
        jr nz,.have_footing
        ld c,a
        bit 7,(ix + Body.speed_y + 1)
        jr nz,.have_footing
        or (iy + Jump.footing)
        jr z,.have_footing
        dec a
        ld c,a
.have_footing:
        ld (iy + Jump.footing),c
        ld a,(iy + Jump.urge)
        or a
        ret z
        dec (iy + Jump.urge)
        ld a,c
        or a
        ret z
        ld (iy + Jump.urge),0
        ld (iy + Jump.footing),0
        ld l,(iy + Jump.speed)
        ld h,(iy + Jump.speed + 1)
        jp launch

; out: z
.brake: ld l,(ix + Body.speed_y)
        ld h,(ix + Body.speed_y + 1)
        bit 7,h
        ret z
        ld e,(iy + Jump.brake)
        ld d,(iy + Jump.brake + 1)
        add hl,de
        ld (ix + Body.speed_y),l
        ld (ix + Body.speed_y + 1),h
        xor a
        ret
        ENDIF

        ENDMODULE
