; Gives every actor its turn, and then tests the heroes against the foes.
        MODULE actor

        IFUSED update
; Runs each actor's state, advances its animation and draws it; then calls the `on_touch` of each hero that touches
; a foe, and after it the foe's. Call it between `sprite.begin` and `sprite.finish`.
; clobbers: all
update:
        xor a
        ld (.others_end),a
        ld ix,pool
.actor: ld a,(ix + Actor.state + 1)
        or a
        jr z,.next
        ld h,a
        ld l,(ix + Actor.state)
        ld de,State
        add hl,de
        push ix
        call run_state
        pop ix
        dec (ix + Actor.ticks)
        call z,next_step
        ld a,(ix + Actor.cast)
        and HERO & CARRIED
        or (ix + Actor.blink)
        jr nz,.unusual
.show:  ld l,(ix + Actor.frame)
        ld h,(ix + Actor.frame + 1)
        call sprite.draw_box
.next:  ld de,Actor
        add ix,de
        ld a,(slots_end)
        cp ixl
        jp nz,.actor

        ld hl,others
.other: ld a,(.others_end)
        cp l
        ret z
        ld e,(hl)
        inc l
        ld d,(hl)
        inc l
        push hl
        bit 0,e
        res 0,e
        push de
        pop ix
        IFUSED carry
        call nz,follow_carrier
        ENDIF
        call meet_foes
        pop hl
        jr .other

.unusual:
        ld a,(ix + Actor.cast)
        cp HERO
        jr c,.blink
.others_end+1:
        ld hl,others
        ld e,ixl
        ld d,ixh
        cp CARRIED
        jr nz,.note
        inc e                                   ; an odd address: it is drawn once its carrier has moved
.note:  ld (hl),e
        inc l
        ld (hl),d
        inc l
        ld (.others_end),hl
        cp CARRIED
        jr z,.next
.blink: ld a,(ix + Actor.blink)
        or a
        jr z,.show
        dec (ix + Actor.blink)
        and 2
        jr z,.show
        jr .next

run_state:
        jp (hl)

; Looks through the pool by the low bytes of the places, and closely at those that may be near.
; in:  ix = an actor, which may be a hero
meet_foes:
        ld a,(ix + Actor.cast)
        cp HERO
        ret nz
        ld de,(reach)
        ld a,(ix + Actor.y)
        add a,(ix + Actor.touch_y)
        sub e
        ld (.top),a
        ld a,(ix + Actor.x)
        add a,(ix + Actor.touch_x)
        sub e
        ld c,a
        ld a,d
        add a,e
        ld e,a
        add a,(ix + Actor.touch_height)
        ld (.height),a
        ld a,e
        add a,(ix + Actor.touch_width)
        ld (.width),a
        ld hl,pool
        ld a,(slots)
        ld b,a
        ld de,Actor
.slot:  ld a,(hl)
        sub c
.width+1:
        cp 0
        jr c,.same_x
.far:   add hl,de
        djnz .slot
        ret
.same_x:
        set 1,l
        ASSERT Actor.y == 2
        ld a,(hl)
        res 1,l
.top+1: sub 0
.height+1:
        cp 0
        jr nc,.far
        push hl
        pop iy
        ld a,(iy + Actor.cast)
        cp FOE
        jr nz,.far
        push hl
        push bc
        call meet
        pop bc
        pop hl
        ld de,Actor
        ld a,(ix + Actor.cast)
        cp HERO
        jr z,.far
        ret

; in:  ix = a hero, iy = a foe
meet:
        call overlap
        ret nc
        push ix
        push iy
        call .tell
        pop ix
        pop iy
        push iy
        ld a,(ix + Actor.cast)
        cp FOE
        call z,.tell
        pop ix
        ret
.tell:  ld l,(ix + Actor.state)
        ld h,(ix + Actor.state + 1)
        ld de,State.on_touch
        add hl,de
        jp call_if_any
        ENDIF

; Goes to `apart?` unless the touching boxes of IX and IY overlap on one axis.
        MACRO ACTOR_UNLESS_OVERLAP position?, offset?, size?, apart?
        ld a,(ix + position?)
        sub (iy + position?)
        ld b,a
        ld a,(ix + position? + 1)
        sbc a,(iy + position? + 1)
        rlc b
        adc a,0
        jr nz,apart?                            ; their corners are 128 pixels apart or more
        ld a,b
        rrca
        add a,(ix + offset?)
        sub (iy + offset?)
        ld b,(ix + size?)
        dec b
        jp m,apart?
        add a,b
        ld c,a                                  ; from the other's first pixel to this one's last
        ld a,(iy + size?)
        dec a
        jp m,apart?
        add a,b
        cp c
        jr c,apart?
        ENDM

        IFUSED overlap
; Tells whether the touching boxes of two actors share a pixel.
; in:  ix, iy = the actors
; out: carry if they do
; clobbers: a, bc
overlap:
        ACTOR_UNLESS_OVERLAP Actor.x, Actor.touch_x, Actor.touch_width, are_apart
        ACTOR_UNLESS_OVERLAP Actor.y, Actor.touch_y, Actor.touch_height, are_apart
        scf
        ret
are_apart:
        or a
        ret
        ENDIF

        IFUSED draw_all
; Draws the actors as they are, for a frame in which the game is paused.
; clobbers: af, bc, de, hl, ix
draw_all:
        ld ix,pool
        ld b,COUNT
.actor: push bc
        ld l,(ix + Actor.frame)
        ld h,(ix + Actor.frame + 1)
        ld a,(ix + Actor.state + 1)
        or a
        call nz,sprite.draw_box
        ld de,Actor
        add ix,de
        pop bc
        djnz .actor
        ret
        ENDIF

        ENDMODULE
