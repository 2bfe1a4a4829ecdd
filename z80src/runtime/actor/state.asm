; An actor's state, its animation and the way it faces.
        MODULE actor

        IFUSED change_state
;; Puts an actor in a state, like `actor.set_state`. Does nothing if the actor is already in that state.
;; in:  ix = Actor *actor
;;      hl = const State *state
;; clobbers: af, bc, de, hl, the shadow registers
change_state:
        call is_in_state
        ret z
        jp set_state
        ENDIF

        IFUSED change_animation
;; Starts an animation, like `actor.animate`. Does nothing if the actor already has that animation.
;; in:  ix = Actor *actor
;;      hl = const Animation *animation
;; clobbers: af, de, hl
change_animation:
        ld a,l
        cp (ix + Actor.animation)
        jp nz,animate
        ld a,h
        cp (ix + Actor.animation + 1)
        ret z
        jp animate
        ENDIF

        IFUSED is_in_state
;; Tells whether an actor is in the given state.
;; in:  ix = Actor *actor
;;      hl = const State *state
;; out: z = bool: if the actor is in that state
;; clobbers: a
is_in_state:
        ld a,l
        cp (ix + Actor.state)
        ret nz
        ld a,h
        cp (ix + Actor.state + 1)
        ret
        ENDIF

        IFUSED count_down
; A TIMED_STATE's first call. It returns to the state's code only while there is time left.
; in:  hl = the next state
count_down:
        ld a,(ix + Actor.timer)
        or a
        jr z,.by_animation
        dec (ix + Actor.timer)
        ret nz
.over:  pop af
        jp set_state
.by_animation:
        or (ix + Actor.step + 1)
        ret nz
        jr .over
        ENDIF

        IFUSED set_state
;; Puts an actor in a state, and starts that state's animation. If the actor is being carried, it is released, unless
;; the new state's cast is actor.CARRIED.
;; in:  ix = Actor *actor
;;      hl = const State *state: the new state, or 0 to remove the actor
;; clobbers: af, bc, de, hl, the shadow registers
set_state:
        ld a,h
        or a
        jp z,remove
        ld (ix + Actor.state),l
        ld (ix + Actor.state + 1),h
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        IFUSED carry
        ld a,(hl)
        cp CARRIED
        push hl
        push de
        call nz,slip_away
        pop de
        pop hl
        ENDIF
        ld a,(hl)
        IFUSED regroup
        cp (ix + Actor.cast)
        call nz,on_new_cast
        ENDIF
        ld (ix + Actor.cast),a
        inc hl
        inc hl
        inc hl
        ld a,(hl)
        ld (ix + Actor.timer),a
        IF HAS_FAST_STATES
        IFUSED update
        push de
        call aim_turn
        pop de
        ENDIF
        ENDIF
        ex de,hl
        ld a,h
        or a
        ret z
;; Plays an animation on an actor, from its first frame. The hitbox is reset to the actor's whole box.
;; in:  ix = Actor *actor
;;      hl = const Animation *animation
;; clobbers: af, de, hl
animate:
        ld (ix + Actor.animation),l
        ld (ix + Actor.animation + 1),h
        xor a
        ld (ix + Actor.touch_x),a
        ld (ix + Actor.touch_y),a
        ld a,(ix + Actor.width)
        ld (ix + Actor.touch_width),a
        call reach_at_least
        ld a,(ix + Actor.height)
        ld (ix + Actor.touch_height),a
        call reach_at_least
        push bc
        ld a,ixl
        add a,Actor.step
        ld e,a
        adc a,ixh
        sub e
        ld d,a
        call take_step
        pop bc
        inc (ix + Actor.ticks)                  ; `update` counts a tick before it draws
        ret

reach_at_least:
        ld d,a
        ld a,(reach)
        cp d
        ret nc
        ld a,d
        ld (reach),a
        ret

; in:  hl = an actor's `ticks`
; clobbers: af, bc, de, hl, ix
next_step:
        dec hl
        ld d,(hl)
        dec hl
        ld e,(hl)
        ASSERT Actor.step == Actor.ticks - 2
        ex de,hl
        ld a,h
        or a
        ret z
; in:  hl = the step, de = the actor's `step`
take_step:
        ld a,(hl)
        inc hl
        ld c,(hl)
        inc hl
        ld b,(hl)
        inc hl
        or a
        jr z,step_to
        cp NEW_BOX
        jr z,step_box
        ex de,hl
        ld (hl),e
        inc hl
        ld (hl),d
        inc hl
        ld (hl),a
        inc hl
        ld (hl),c
        inc hl
        ld (hl),b
        inc hl
        bit 7,(hl)
        ASSERT Actor.frame == Actor.ticks + 1 && Actor.facing == Actor.frame + 2
        ret z
        dec bc
        ld a,(bc)
        dec hl
        ld (hl),a
        dec bc
        ld a,(bc)
        dec hl
        ld (hl),a
        ASSERT sprite.MIRROR_IMAGE == -2
        ret

step_to:
        ld h,b
        ld l,c
        or b
        jp nz,take_step
        inc de
        ld (de),a
        ret

step_box:
        push de
        ld ix,-Actor.step
        add ix,de
        ld (ix + Actor.touch_x),c
        ld (ix + Actor.touch_y),b
        ld a,(hl)
        inc hl
        ld (ix + Actor.touch_width),a
        ld a,(hl)
        inc hl
        ld (ix + Actor.touch_height),a
        ld e,b
        call reach_past
        ld e,c
        ld a,(ix + Actor.touch_width)
        call reach_past
        IF @sdcc.IS_USED
        ld a,(hl)                               ; C's steps have three bytes each, so its boxes end with one to spare
        inc a
        jr nz,.mirror
        inc hl
        ASSERT NEW_BOX == 255
        ENDIF
.mirror:
        bit 7,(ix + Actor.facing)
        call nz,mirror_box
        pop de
        jr take_step

mirror_box:
        ld e,(ix + Actor.touch_x)
        ld a,(ix + Actor.width)
        sub e
        sub (ix + Actor.touch_width)
.set:   ld (ix + Actor.touch_x),a
        cp e
        ret z
        ld e,a
        ld a,(ix + Actor.touch_width)
; Lets `reach` cover a side of a touching box, unless that is a hero's.
; in:  e = its offset, a = its size
reach_past:
        ld d,a
        ACTOR_SIDE ix
        cp HERO
        ret z
        ld a,e
        add a,FURTHEST_BEFORE
        jr nc,.after
        ld a,FURTHEST_BEFORE
        ld (reach + 1),a
        ld e,0
.after: ld a,e
        add a,d
        jp nc,reach_at_least
        sbc a,a
        jp reach_at_least
        ENDIF

        IFUSED face_its_way
;; Makes an actor face the direction that it moves in, left or right. Does nothing if its horizontal speed is 0.
;; in:  ix = Actor *actor
;; clobbers: af, de, hl
face_its_way:
        ld a,(ix + Actor.speed_x + 1)
        or (ix + Actor.speed_x)
        ret z
        ld a,(ix + Actor.speed_x + 1)
        jp face
        ENDIF

        IFUSED face
;; Makes an actor face left or right. Draw your sprites facing right: an actor that faces left shows them mirrored.
;; in:  ix = Actor *actor
;;      a = int8_t side: negative for left, otherwise right
;; clobbers: af, de, hl
face:
        rlca
        sbc a,a
        cp (ix + Actor.facing)
        ret z
        ld (ix + Actor.facing),a
        call mirror_box
        ld l,(ix + Actor.frame)
        ld h,(ix + Actor.frame + 1)
        dec hl
        ld a,(hl)
        ld (ix + Actor.frame + 1),a
        dec hl
        ld a,(hl)
        ld (ix + Actor.frame),a
        ASSERT sprite.MIRROR_IMAGE == -2
        ret
        ENDIF

        IFUSED go_forward
;; Sets an actor's horizontal speed, in the direction that it faces.
;; in:  ix = Actor *actor
;;      de = int16_t speed: in 256ths of a pixel a frame
;; clobbers: af
go_forward:
        ld (ix + Actor.speed_x),e
        ld (ix + Actor.speed_x + 1),d
        bit 7,(ix + Actor.facing)
        ret z
        jp body.turn
        ENDIF

        ENDMODULE
