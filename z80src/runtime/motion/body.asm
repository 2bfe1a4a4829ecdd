; Moves bodies at speeds in fractions of a pixel, with gravity and ladders for games that are seen from the side.
        MODULE body

CLIMBING        EQU %00010000                   ; in Body.hits

; Changes the sign of a speed, which is in two registers too.
        MACRO BODY_TURN speed?, high?, low?
        xor a
        sub low?
        ld (ix + speed?),a
        sbc a,a
        sub high?
        ld (ix + speed? + 1),a
        ENDM

; Adds the speeds to their fractions. If no edge of the body enters another cell, it moves the body and returns from the
; routine, with no hits. Otherwise it joins `box.move` where that looks at the cell, and gives what that gives, with the
; speeds in BC' and DE'. Popping the fields is much faster than indexing them.
        MACRO BODY_ADVANCE
        di
        ld (.stack),sp
        ld sp,ix
        pop bc                                  ; x
        pop de                                  ; y
        pop hl                                  ; width and height
        exx
        pop bc                                  ; speed_x
        pop de                                  ; speed_y
        pop hl                                  ; the fractions
        ld a,h
        add a,e
        ld h,a
        adc a,d
        sub h
        ex af,af'
        ld a,l
        add a,c
        ld l,a
        push hl
        adc a,b
        sub l
.stack+1:
        ld sp,0
        ei
        exx
        IF @level.HAS_SLOPES
        push af
        call @slope.is_near
        jr c,.near_slope
        pop af
        ENDIF
        jp m,.left
        ld b,a
        add a,c
        jr c,.both
        ld (ix + Body.x),a
        add a,l
        dec a
        and @level.WITHIN_CELL
        cp b
        jr c,.cell_right
        ex af,af'
        jp m,.up
.down:  ld d,a
        add a,e
        jr c,.vertical
        ld (ix + Body.y),a
        add a,h
        dec a
        and @level.WITHIN_CELL
        cp d
        jr c,.cell_down
        xor a
        ld (ix + Body.hits),a
        ret

.left:  add a,c
        ld (ix + Body.x),a
        xor c
        and @level.CELL_SIZE
        jr nz,.cell_left
        ex af,af'
        jp p,.down
.up:    add a,e
        ld (ix + Body.y),a
        xor e
        and @level.CELL_SIZE
        jr nz,.cell_up
        ld (ix + Body.hits),a
        ret

        IF @level.HAS_SLOPES
.near_slope:
        pop de
        ex af,af'
        ld e,a
        or d
        call nz,@slope.move
        jp .moved
        ENDIF

.vertical:
        ld e,d
        ld d,0
        jr .whole
.both:  ex af,af'
        ld e,a
        ld d,b
.whole: call @box.move.among_cells
        jr .moved

.cell_right:
        ld (ix + Body.x),c
        ld a,b
        add a,c
        add a,l
        dec a
        ld d,b
        ld b,a
        ex af,af'
        ld e,a
        call @box.move.test_right
        jp .moved
.cell_left:
        ld b,(ix + Body.x)
        ld d,0
        ex af,af'
        ld e,a
        call @box.move.test_left
        jp .moved
.cell_up:
        ld b,(ix + Body.y)
        ld c,e
        ld d,0
        call @box.move.test_up
        jp .moved
.cell_down:
        ld (ix + Body.y),e
        ld a,d
        add a,e
        add a,h
        dec a
        ld b,a
        ld c,e
        ld e,d
        ld d,0
        call @box.move.test_down
.moved:
        ENDM

        IFUSED fall
gravity:        DW $40                          ; what `fall` adds to the speed each frame,
fastest_fall:   DW $400                         ; up to this

;; Applies gravity to a body, and then moves it like `body.move`. While the body stands on something, box.HIT_DOWN is
;; set in its `hits`.
;; in:  ix = Body *body
;; out: a = uint8_t: the body's `hits`: a box.HIT_* bit for each side that hit something
;;      z: if it hit nothing
;; clobbers: f, bc, de, hl, the shadow registers
fall:
        ld l,(ix + Body.speed_y)
        ld h,(ix + Body.speed_y + 1)
        ld de,(gravity)
        add hl,de
        bit 7,h
        jr nz,.set
        ld de,(fastest_fall)
        ld a,l
        sub e
        ld a,h
        sbc a,d
        jr c,.set
        ex de,hl
.set:   ld (ix + Body.speed_y),l
        ld (ix + Body.speed_y + 1),h
        IFUSED @lift.start
        jp lift.fall
        ELSE
        jp move
        ENDIF
        ENDIF

        IFUSED move
;; Moves a body at its speed, with the same collisions as `box.move`. If the body hits something, its speed on that axis
;; becomes 0.
;; in:  ix = Body *body
;; out: a = uint8_t: the body's `hits`: a box.HIT_* bit for each side that hit something
;;      z: if it hit nothing
;; clobbers: f, bc, de, hl, the shadow registers
move:
        BODY_ADVANCE
        ld (ix + Body.hits),a
        ret z
        ld b,a                                  ; it is left touching, so that the least push hits again
        ld c,0
        and box.HIT_UP | box.HIT_DOWN
        jr z,.across
        rrca
        sbc a,a
        cpl
        ld (ix + Body.y_fraction),a
        ld (ix + Body.speed_y),c
        ld (ix + Body.speed_y + 1),c
.across:
        ld a,b
        and box.HIT_SIDE
        jr z,.done
        cp box.HIT_RIGHT
        sbc a,a
        cpl
        ld (ix + Body.x_fraction),a
        ld (ix + Body.speed_x),c
        ld (ix + Body.speed_x + 1),c
.done:  ld a,b
        or a
        ret
        ENDIF

        IFUSED bounce
;; Moves a body at its speed, like `body.move`. If the body hits something, it bounces: its speed on that axis is
;; reversed.
;; in:  ix = Body *body
;; out: a = uint8_t: the body's `hits`: a box.HIT_* bit for each side that hit something
;;      z: if it hit nothing
;; clobbers: f, bc, de, hl, the shadow registers
bounce:
        BODY_ADVANCE
        ld (ix + Body.hits),a
        ret z
        exx
        ld l,a
        cp box.HIT_LEFT
        ASSERT (box.HIT_UP | box.HIT_DOWN) < box.HIT_LEFT && box.HIT_LEFT < box.HIT_RIGHT
        jr c,.turn_down
        BODY_TURN Body.speed_x, b, c
        ld a,l
        and box.HIT_UP | box.HIT_DOWN
        jr nz,.turn_down
        or l
        ret
.turn_down:
        BODY_TURN Body.speed_y, d, e
        ld a,l
        or a
        ret
        ENDIF

; Adds a speed to a position and its fraction.
        MACRO BODY_FLY position?, speed?, fraction?
        ld a,(ix + fraction?)
        add a,(ix + speed?)
        ld (ix + fraction?),a
        ld a,(ix + speed? + 1)
        adc a,0
        jr z,.done
        jp p,.add
        dec (ix + position? + 1)
.add:   add a,(ix + position?)
        ld (ix + position?),a
        jr nc,.done
        inc (ix + position? + 1)
.done:
        ENDM

        IFUSED fly
;; Moves a body at its speed, without collisions. It passes through walls.
;; in:  ix = Body *body
;; clobbers: af
fly:
        BODY_FLY Body.x, Body.speed_x, Body.x_fraction
        BODY_FLY Body.y, Body.speed_y, Body.y_fraction
        ret
        ENDIF

        IFUSED turn
;; Reverses a body's horizontal speed.
;; in:  ix = Body *body
;; clobbers: af
turn:
        xor a
        sub (ix + Body.speed_x)
        ld (ix + Body.speed_x),a
        ld a,0
        sbc a,(ix + Body.speed_x + 1)
        ld (ix + Body.speed_x + 1),a
        ret
        ENDIF

        IFUSED accelerate
;; Brings a body's horizontal speed one step closer to a target speed. Use it for acceleration and for friction.
;; in:  ix = Body *body
;;      de = int16_t speed: the target, in 256ths of a pixel a frame
;;      c = uint8_t step: the most that the speed changes in this call
;; clobbers: af, b, hl
accelerate:
        ld l,(ix + Body.speed_x)
        ld h,(ix + Body.speed_x + 1)
        xor a
        ld b,a
        sbc hl,de
        jp m,.too_low
        or a
        sbc hl,bc
        jr .stepped
.too_low:
        add hl,bc
.stepped:
        jr nc,.short
        ld h,b
        ld l,b
.short: add hl,de
        ld (ix + Body.speed_x),l
        ld (ix + Body.speed_x + 1),h
        ret
        ENDIF

        IFUSED jump
;; Starts a jump, if the body is standing on something or climbing a ladder.
;; in:  ix = Body *body
;;      hl = int16_t speed: the vertical speed, in 256ths of a pixel a frame; negative is up
;; out: carry = bool: if the body jumped
;; clobbers: a
jump:
        ld a,(ix + Body.hits)
        and box.HIT_DOWN | CLIMBING
        ret z
;; Starts a jump even in mid-air, for example for a double jump or a spring. In assembly, it sets the carry flag.
;; in:  ix = Body *body
;;      hl = int16_t speed: the vertical speed, in 256ths of a pixel a frame; negative is up
;; clobbers: f
launch:
        ld (ix + Body.hits),0
        ld (ix + Body.speed_y),l
        ld (ix + Body.speed_y + 1),h
        scf
        ret
        ENDIF

        IFUSED drop
;; Makes a body drop through the one-way platform (the one-way cells) that it stands on.
;; in:  ix = Body *body
;; out: carry = bool: if the body dropped through
;; clobbers: a, bc, de, hl, the shadow registers
drop:
        ld a,(ix + Body.hits)
        and box.HIT_DOWN
        ret z
        ld de,0 << 8 | 1
        call box.move_through
        ld (ix + Body.hits),a
        ret nz
        scf
        ret
        ENDIF

        IFUSED is_at_ledge
;; Tells whether a body is at a ledge. That means there is nothing to stand on just ahead of its feet, in the direction
;; that it moves.
;; in:  ix = Body *body
;; out: carry = bool: if the body is at a ledge
;; clobbers: a, de, hl
is_at_ledge:
        ld de,-1
        bit 7,(ix + Body.speed_x + 1)
        jr nz,.ahead
        ld e,(ix + Body.width)
        inc d
.ahead: call below_feet
        IFUSED @lift.start
        call lift.is_at
        ccf
        ret nc
        ENDIF
        IF @level.HAS_SLOPES                    ; the way down starts under the body's other corner
        push bc
        ld c,(ix + Body.x)
        ld b,(ix + Body.x + 1)
        push hl
        ld l,(ix + Body.width)
        call slope.is_near
        ld c,l
        pop hl
        jr nc,.flat
        ld b,0
        push hl
        add hl,bc
        call .is_open
        pop hl
        call c,.is_open
        pop bc
        ret
.is_open:
        call level.kind_address
        ld a,(hl)
        cp slope.KIND
        ret
.flat:  pop bc
        ENDIF
        call level.kind_address
        ld a,(hl)
        cpl
        rlca
        rlca
        ret
        ENDIF

        IFUSED below_feet
; in:  de = pixels from the body's left edge
; out: de = that x, hl = the y just below it
below_feet:
        ld l,(ix + Body.x)
        ld h,(ix + Body.x + 1)
        add hl,de
        ex de,hl
        ld a,(ix + Body.y)
        add a,(ix + Body.height)
        ld l,a
        ld h,(ix + Body.y + 1)
        ret nc
        inc h
        ret
        ENDIF

        IFUSED climb
;; Makes a body grab a ladder and climb it. The middle of the body's feet must be on the ladder or just above it. The
;; body lets go at the top, on the ground and when it jumps. Call this every frame, and call `body.fall` only if the
;; body is not on a ladder.
;; in:  ix = Body *body
;;      e = int8_t down: pixels to climb, from -8 to 8; negative is up
;; out: carry = bool: if the body is on a ladder
;; clobbers: a, bc, de, hl, the shadow registers
climb:
        ld c,e
        ld a,(ix + Body.hits)
        and CLIMBING
        jr nz,.hold
        or c
        ret z
        ld a,(ix + Body.speed_y + 1)
        rlca
        ccf
        ret nc                                  ; not on the way up from a jump
        call .feet
        bit 7,c
        jr z,.grab
        dec hl
.grab:  call .is_ladder
        ret nc
.hold:  xor a
        ld (ix + Body.speed_x),a
        ld (ix + Body.speed_x + 1),a
        ld (ix + Body.speed_y),a
        ld (ix + Body.speed_y + 1),a
        ld (ix + Body.y_fraction),$FF
        call .feet
        call .is_ladder
        push af
        dec hl
        jr nc,.have_rung
        inc hl
.have_rung:
        call .towards_middle
        ld e,c
        pop af
        push de
        jr nc,.to_floor
        call box.move_through
        jr .moved
.to_floor:
        call box.move
.moved: pop de
        and box.HIT_DOWN
        jr nz,.let_go
        ld c,e
        ld (ix + Body.hits),CLIMBING
        call .feet
        dec hl
        call .is_ladder
        ret c
        bit 7,c
        jr z,.let_go
        ld de,0 << 8 | 8                        ; past the top, so back down onto it
        call box.move
.let_go:
        ld (ix + Body.hits),a
        or a
        ret
.feet:  ld e,(ix + Body.width)
        srl e
        ld d,0
        jp below_feet
; out: carry if the pixel at DE, HL is on a ladder; or else a = 0
.is_ladder:
        push hl
        call level.kind_address
        ld a,(hl)
        pop hl
        and kind.NUMBER
        xor kind.LADDER
        sub 1
        sbc a,a
        ret
; Gives in D a step towards the middle of a ladder that is one or two cells wide.
.towards_middle:
        ld a,e
        and level.WITHIN_CELL
        sub level.CELL_SIZE / 2
        ld b,a                                  ; how far right of the middle the feet are
        push de
        ld a,e
        and ~level.WITHIN_CELL
        ld e,a
        dec de
        call .is_ladder
        and level.CELL_SIZE / 2
        add a,b
        ld b,a
        pop de
        ld a,e
        or level.WITHIN_CELL
        ld e,a
        inc de
        call .is_ladder
        and level.CELL_SIZE / 2
        sub b
        ld d,a
        ret z
        ld d,1
        ret p
        ld d,-1
        ret
        ENDIF

        ENDMODULE
