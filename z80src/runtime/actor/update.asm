; Gives every actor its turn, and then tests the heroes against the foes.
        MODULE actor

; Lists that `update` makes in a page: 4 bytes for each foe, and the addresses of the others that have a cast.
foes    EQU lists
others  EQU lists + 4 * COUNT

        IFUSED update
; Runs each actor's state, advances its animation and draws it; then calls the `on_touch` of each hero that touches
; a foe, and after it the foe's. Call it between `sprite.begin` and `sprite.finish`.
; clobbers: all
update:
        xor a
        ld (.foes_end),a
        ld a,low others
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
        call jump
        pop ix
        dec (ix + Actor.ticks)
        call z,next_step
        ld a,(ix + Actor.cast)
        dec a
        ASSERT FOE == 1
        jr nz,.not_foe
.foes_end+1:
        ld hl,foes
        ld a,(ix + Actor.x)
        add a,(ix + Actor.touch_x)
        ld (hl),a
        inc l
        ld a,(ix + Actor.y)
        add a,(ix + Actor.touch_y)
        ld (hl),a
        inc l
        ld a,ixl
        ld (hl),a
        inc l
        ld a,ixh
        ld (hl),a
        inc l
        ld (.foes_end),hl
.draw:  ld a,(ix + Actor.blink)
        or a
        jr nz,.blink
.show:  ld l,(ix + Actor.frame)
        ld h,(ix + Actor.frame + 1)
        call sprite.draw_box
.next:  ld de,Actor
        add ix,de
        ld a,ixl
        cp low (pool + COUNT * Actor)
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

.blink: dec (ix + Actor.blink)
        and 2
        jr z,.show
        jr .next
.not_foe:
        inc a
        jr z,.draw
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
        jr nz,.draw
        jr .next

jump:   jp (hl)

; Looks through the foes by the low bytes of their places, and closely at those that may be near.
; in:  ix = an actor, which may be a hero
meet_foes:
        ld hl,foes
.from:  ld a,(ix + Actor.cast)
        cp HERO
        ret nz
        ld a,(update.foes_end)
        sub l
        ret z
        rrca
        rrca
        ld b,a
        ld a,(ix + Actor.touch_width)
        add a,31
        ld c,a
        ld a,(ix + Actor.x)
        add a,(ix + Actor.touch_x)
        sub 31
        ld e,a
        ld a,(ix + Actor.y)
        add a,(ix + Actor.touch_y)
        sub 31
        ld d,a
.foe:   ld a,(hl)
        inc l
        sub e
        cp c
        jr c,.same_x
.far:   inc l
        inc l
        inc l
        djnz .foe
        ret
.same_x:
        ld a,(hl)
        sub d
        sub 31
        jr c,.near
        cp (ix + Actor.touch_height)
        jr nc,.far
.near:  inc l
        ld a,(hl)
        ld iyl,a
        inc l
        ld a,(hl)
        ld iyh,a
        inc l
        push hl
        call meet
        pop hl
        jr .from

; in:  ix = a hero, iy = an actor that was a foe
meet:
        ld a,(iy + Actor.cast)
        cp FOE
        ret nz
        call overlap
        ret nc
        call .tell
        ld a,(iy + Actor.cast)
        cp FOE
        ret nz
        call swap
        call .tell
        jp swap
.tell:  push ix
        push iy
        ld l,(ix + Actor.state)
        ld h,(ix + Actor.state + 1)
        ld de,State.on_touch
        add hl,de
        call call_if_any
        pop iy
        pop ix
        ret
        ENDIF

; Returns without carry unless the touching boxes of IX and IY overlap on one axis.
        MACRO ACTOR_UNLESS_OVERLAP position?, offset?, size?
        ld l,(ix + position?)
        ld h,(ix + position? + 1)
        ld e,(iy + position?)
        ld d,(iy + position? + 1)
        ld a,(ix + offset?)
        sub (iy + offset?)
        ld b,(ix + size?)
        ld c,(iy + size?)
        call @actor.overlap.axis
        ret nc
        ENDM

        IFUSED overlap
; Tells whether the touching boxes of two actors share a pixel.
; in:  ix, iy = the actors
; out: carry if they do
; clobbers: a, bc, de, hl
overlap:
        ACTOR_UNLESS_OVERLAP Actor.x, Actor.touch_x, Actor.touch_width
        ACTOR_UNLESS_OVERLAP Actor.y, Actor.touch_y, Actor.touch_height
        ret
.axis:  dec b
        jp m,.apart
        dec c
        jp m,.apart
        add a,b
        call add_signed                         ; the first one's last pixel
        or a
        sbc hl,de
        ld a,h
        or a
        ret nz
        ld a,b
        add a,c
        cp l
        ccf
        ret
.apart: or a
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
