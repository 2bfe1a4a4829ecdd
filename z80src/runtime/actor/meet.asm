; Finds the heroes and the foes that touch.
        MODULE actor

; Calls `meet` if the low bytes of its place say that the actor at HL may be near.
        MACRO ACTOR_IF_NEAR
        ld a,(hl)
        sub c
        add a,b
        call nc,meet
        ENDM

        IFUSED update
; in:  ix = an actor, which may be a hero
meet_foes:
        ACTOR_SIDE ix
        cp HERO
        ret nz
        IFUSED regroup
        call regroup
        ENDIF
        ld de,(reach)
        ld a,(ix + Actor.y)
        add a,(ix + Actor.touch_y)
        sub e
        ld (meet.top),a
        ld a,(ix + Actor.touch_height)
        call .beyond
        ld (meet.beyond),a
        ld a,(ix + Actor.x)
        add a,(ix + Actor.touch_x)
        sub e
        ld c,a
        ld a,(ix + Actor.touch_width)
        call .beyond
        ld b,a
        IFUSED regroup
        jp meet_groups
        ELSE
        ld a,(slots)
        add a,3
        and ~3
        DUP 3
        add a,a
        EDUP
        neg
        ASSERT Actor == 64 - 8 && (low pool) == 0
        ld (.end),a
        ld hl,pool
        ld de,Actor
.slots: DUP 4
        ACTOR_IF_NEAR
        add hl,de
        EDUP
        ld a,l
.end+1: cp 0
        jp nz,.slots
        ret
        ENDIF
; in:  a = the hero's size, de = `reach`
; out: a = how many of the 256 low bytes are too far for a foe's corner
.beyond:
        add a,e
        jr c,.none
        add a,d
        jr c,.none
        neg
        ret
.none:  xor a
        ret

; Tells the hero and the foe, if that is what they still are and they touch.
; in:  ix = a hero, hl = another slot
; clobbers: af, iy
meet:
        set 1,l
        ASSERT Actor.y == 2
        ld a,(hl)
        res 1,l
.top+1: sub 0
.beyond+1:
        add a,0
        ret c
        push hl
        pop iy
        ACTOR_SIDE iy
        dec a
        ASSERT FOE == 1
        ret nz
        ACTOR_SIDE ix
        cp HERO
        ret nz
        push bc
        IFUSED regroup
        call share_a_group
        call c,overlap
        ELSE
        call overlap
        ENDIF
        jr nc,.apart
        push de
        push ix
        push hl
        call touch
        pop ix
        pop iy
        push iy
        push ix
        ACTOR_SIDE ix
        dec a
        call z,touch
        pop hl
        pop ix
        pop de
.apart: pop bc
        ret
        ENDIF

        IFUSED touch
; Calls the `on_touch` of the actor at IX.
touch:
        ld l,(ix + Actor.state)
        ld h,(ix + Actor.state + 1)
        DUP State.on_touch
        inc hl
        EDUP
        jp call_if_any
        ENDIF

; Gives bc = how far the touching box of IX is past that of IY on one axis.
        MACRO ACTOR_DISTANCE position?, offset?
        ld a,(ix + position?)
        sub (iy + position?)
        ld c,a
        ld a,(ix + position? + 1)
        sbc a,(iy + position? + 1)
        ld b,a
        ld a,(ix + offset?)
        cp (iy + offset?)
        jr z,.done
        add a,FURTHEST_BEFORE
        add a,c
        ld c,a
        jr nc,.other
        inc b
.other: ld a,(iy + offset?)
        add a,FURTHEST_BEFORE
        cpl
        scf
        adc a,c
        ld c,a
        jr c,.done
        dec b
.done:
        ENDM

; Returns without carry unless the touching boxes of IX and IY overlap on one axis.
        MACRO ACTOR_UNLESS_OVERLAP position?, offset?, size?
        ACTOR_DISTANCE position?, offset?
        ld a,c
        inc b
        jr z,.before
        djnz .apart
        cp (iy + size?)
        ret nc
        xor a
        cp (ix + size?)
        jr c,.done
.apart: or a
        ret
.before:
        add a,(ix + size?)
        ret nc
        jr z,.apart
        xor a
        cp (iy + size?)
        ret nc
.done:
        ENDM

        IFUSED overlap
;; Tells whether the hitboxes of two actors overlap. If a sprite has a mask, the test is pixel-perfect: only the
;; sprite's own pixels count.
;; in:  ix = Actor *one
;;      iy = Actor *other
;; out: carry = bool: if they overlap
;; clobbers: a, bc
overlap:
        ACTOR_UNLESS_OVERLAP Actor.x, Actor.touch_x, Actor.touch_width
        ACTOR_UNLESS_OVERLAP Actor.y, Actor.touch_y, Actor.touch_height
        IF @sprite.HAS_MASKS
        jp masks_overlap
        ELSE
        ret
        ENDIF
        ENDIF

        ENDMODULE
