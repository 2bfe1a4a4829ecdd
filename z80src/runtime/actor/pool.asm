; Makes actors, finds them and removes them.
        MODULE actor

COUNT   EQU 32
HAS_FAST_STATES EQU WANTS_FAST_STATES && FAST_SLOTS

; Casts. Only a HERO and a FOE are ever tested against each other.
NONE    EQU 0
FOE     EQU 1
HERO    EQU 2
CARRIED EQU 3                                   ; what `carry` makes of an actor

SIDE    EQU %00000011                           ; the bits of a cast that are one of those

FURTHEST_BEFORE EQU 64                          ; that a touching box starts. Other offsets count up to 191
NEW_BOX EQU 255                                 ; in an animation, instead of a frame's ticks

; An actor's bytes in `beside`
FLASH_LEFT      EQU 0
IS_FROM_WAVE    EQU 1
PATH            EQU 2                           ; four bytes
LIFT_SPEED      EQU 6                           ; two

; Gives a = an actor's cast without its groups.
        MACRO ACTOR_SIDE actor?
        ld a,(actor? + @Actor.cast)
        IFUSED @actor.regroup
        and @actor.SIDE
        ENDIF
        ENDM

; Gives hl = one of the bytes that the actor at IX has in `beside`.
; clobbers: af
        MACRO ACTOR_BESIDE byte?
        ld a,ixl
        IF byte?
        add a,byte?
        ENDIF
        ld l,a
        ld h,high @actor.beside
        ENDM

        ASSERT Actor == 56                      ; so no two slots, nor the pool's end, share a low byte
        IFUSED clear
reach:  DW 0                                    ; how far any foe's touching box goes past its corner, and before it
slots:  DB 0                                    ; how many have been in use, and so are looked at
slots_end: DB 0                                 ; the low byte of the next

;; Removes all actors.
;; clobbers: f, bc, de, hl
clear:
        IFUSED @wave.start
        call wave.forget
        ENDIF
        IFUSED @lift.start
        call lift.forget
        ENDIF
        IFUSED regroup
        ld hl,is_regrouped
        ld (hl),0
        ENDIF
        IF HAS_FAST_STATES
        IFUSED update
        call skip_turns
        ENDIF
        ENDIF
        ld hl,0
        ld (reach),hl
        ld hl,low (pool + Actor) << 8 | 1
        ld (slots),hl
        ld hl,pool
        ld de,pool + 1
        ld bc,COUNT * Actor - 1
        ld (hl),0
        ldir
        ret
        ENDIF

        IFUSED spawn
;; Spawns an actor in the first free actor slot. Its box has the size that the manifest gives its sprite. Actors in
;; earlier slots are drawn in front.
;; in:  hl = const State *state: the actor's first state
;;      de = int16_t x: the left edge of its box in the level
;;      bc = int16_t y: the top edge of its box in the level
;; out: iy if carry = Actor *: the new actor, if a slot was free
;; clobbers: a, bc, de, hl
spawn:
        push hl
        push de
        push bc
        ld hl,pool + Actor.state + 1
        ld de,Actor
        ld b,COUNT
        xor a
.slot:  cp (hl)
        jr z,.free
        add hl,de
        djnz .slot
        pop bc
        pop de
        pop hl
        or a
        ret
.free:  ld de,-(Actor.state + 1)
        add hl,de
        push hl
        pop iy
        ld c,b
        ld b,Actor / 8
.empty: DUP 7                                   ; a slot starts at a multiple of 8
        ld (hl),a
        inc l
        EDUP
        ld (hl),a
        inc hl
        djnz .empty
        IFUSED clear_beside
        call clear_beside
        ENDIF
        dec (iy + Actor.y_fraction)             ; so that the first `body.fall` finds the floor
        ld a,COUNT + 1
        sub c
        ld h,a
        ld a,(slots)
        cp h
        jr nc,.known
        ld a,h
        ld h,l
        ld l,a
        ld (slots),hl
.known:
        pop bc
        pop de
        pop hl
        ld (iy + Actor.x),e
        ld (iy + Actor.x + 1),d
        ld (iy + Actor.y),c
        ld (iy + Actor.y + 1),b
        ld (iy + Actor.frame),low nothing
        ld (iy + Actor.frame + 1),high nothing
        push iy
        ex (sp),ix
        call set_state
        ld l,(ix + Actor.frame)
        ld h,(ix + Actor.frame + 1)
        ld de,sprite.BOX_SIZE
        add hl,de
        ld a,(hl)
        ld (ix + Actor.width),a
        inc hl
        ld a,(hl)
        ld (ix + Actor.height),a
        ld l,(ix + Actor.animation)
        ld h,(ix + Actor.animation + 1)
        ld a,h
        or a
        call nz,animate                         ; again, now that it has a box
        pop ix
        scf
        ret
        ENDIF

        IFUSED clear_beside
; in:  iy = a new actor
; clobbers: af
clear_beside:
        push hl
        ld a,iyl
        ld l,a
        ld h,high beside
        xor a
        DUP PATH + 4
        ld (hl),a
        inc l
        EDUP
        pop hl
        ret
        ENDIF

        IFUSED spawn_from
;; Spawns an actor at the centre of another actor. The new actor faces the same way as that one.
;; in:  ix = Actor *other
;;      hl = const State *state: the new actor's first state
;; out: iy if carry = Actor *: the new actor, if a slot was free
;; clobbers: a, bc, de, hl
spawn_from:
        call spawn
        ret nc
        call centre_across
        ld a,(ix + Actor.height)
        sub (iy + Actor.height)
        rra
        call place_down
        ld a,(ix + Actor.facing)
        push iy
        ex (sp),ix
        call face
        pop ix
        scf
        ret
        ENDIF

        IFUSED centre_across
; These two put the actor at IY by the one at IX.
centre_across:
        ld a,(ix + Actor.width)
        sub (iy + Actor.width)
        rra
        ld l,(ix + Actor.x)
        ld h,(ix + Actor.x + 1)
        call add_signed
        ld (iy + Actor.x),l
        ld (iy + Actor.x + 1),h
        ret

; in:  a = pixels down
place_down:
        ld l,(ix + Actor.y)
        ld h,(ix + Actor.y + 1)
        call add_signed
        ld (iy + Actor.y),l
        ld (iy + Actor.y + 1),h
        ret
        ENDIF

        IFUSED add_signed
; Adds A to HL.
; clobbers: af
add_signed:
        or a
        jp p,.add
        dec h
.add:   add a,l
        ld l,a
        ret nc
        inc h
        ret
        ENDIF

        IFUSED spawn_objects
;; Removes all actors, and then spawns an actor for each of the level's objects whose class is in the table. They are
;; spawned in the table's order. An actor stands on the middle of its object's bottom edge. If the object is a point,
;; the actor's top left corner is put there. A check fails if there are not enough actor slots.
;; in:  hl = const Spawn *table: one entry for each class to spawn
;; clobbers: all
spawn_objects:
        push hl
        call clear
        pop hl
.class: ld a,(hl)
        or a
        ret z
        inc hl
        ld ix,(level.spawns)
.object:
        bit 7,(ix + field.CLASS + 1)
        jr nz,.next_class
        push af
        push hl
        push ix
        cp (ix + field.CLASS)
        call z,.spawn
        pop ix
        pop hl
        pop af
        ld de,field.END
        add ix,de
        jr .object
.next_class:
        ld de,4
        add hl,de
        jr .class
.spawn: call spawn_object
        jp c,call_if_any
.no_room:
        ret
        ENDIF

        IFUSED spawn_object
; in:  ix = the record, hl = the state and the setup routine in a table
; out: carry if there was a slot, and then ix = the actor, iy = the record, hl = the setup routine's place
spawn_object:
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        push hl
        ex de,hl
        ld e,(ix + field.X)
        ld d,(ix + field.X + 1)
        ld c,(ix + field.Y)
        ld b,(ix + field.Y + 1)
        call spawn
        pop hl
        ret nc
        push hl
        call swap
        push iy
        pop hl
        ld (ix + Actor.object),l
        ld (ix + Actor.object + 1),h
        ld a,(iy + field.CLASS)
        ld (ix + Actor.class),a
        ld l,(iy + field.WIDTH)
        ld h,(iy + field.WIDTH + 1)
        ld a,h
        or l
        jr z,.placed
        ld e,(ix + Actor.width)
        call .subtract
        sra h
        rr l
        ld e,(ix + Actor.x)
        ld d,(ix + Actor.x + 1)
        add hl,de
        ld (ix + Actor.x),l
        ld (ix + Actor.x + 1),h
        ld l,(iy + field.HEIGHT)
        ld h,(iy + field.HEIGHT + 1)
        ld e,(ix + Actor.height)
        call .subtract
        ld e,(ix + Actor.y)
        ld d,(ix + Actor.y + 1)
        add hl,de
        ld (ix + Actor.y),l
        ld (ix + Actor.y + 1),h
.placed:
        ld a,ixl                                ; so that a level's actors do not all move their legs together
        rrca
        rrca
        rrca
        and 7
        add a,(ix + Actor.ticks)
        jr c,.set_up
        ld (ix + Actor.ticks),a
.set_up:
        pop hl
        scf
        ret
.subtract:
        xor a
        ld d,a
        sbc hl,de
        ret
        ENDIF

        IFUSED swap
;; Exchanges IX and IY, so that assembly can call a routine for the other actor. C has no use for it.
;; clobbers: ix, iy
swap:
        push ix
        ex (sp),iy
        pop ix
        ret
        ENDIF

        IFUSED call_if_any
; Calls the routine whose address is at HL, unless that is 0.
call_if_any:
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        or h
        ret z
        CALL_BACK
        ENDIF

        IFUSED for_each
;; Calls a routine once for every actor. In assembly, the routine gets the actor in IX and may change any register.
;; in:  hl = ActorRoutine routine
;; clobbers: all
for_each:
        ld ix,pool
.actor: push ix
        push hl
        ld a,(ix + Actor.state + 1)
        or a
        call nz,.call
        pop hl
        pop ix
        ld de,Actor
        add ix,de
        ld a,(slots_end)
        cp ixl
        jr nz,.actor
        ret
.call:  CALL_BACK
        ENDIF

        IFUSED find
;; Finds the first actor that was spawned from a map object of the given class.
;; in:  a = Class class
;; out: iy if carry = Actor *: the actor, if there is one
;; clobbers: b, de
find:
        ld iy,pool
        ld de,Actor
        ld b,COUNT
.slot:  cp (iy + Actor.class)
        scf
        ret z
        add iy,de
        djnz .slot
        ret
        ENDIF

        IFUSED remove
;; Removes an actor from the game and frees its slot. If it was carrying another actor, that one is released.
;; in:  ix = Actor *actor
;; clobbers: af, bc, de, hl, the shadow registers
remove:
        IFUSED carry
        call part
        ENDIF
        IFUSED @wave.start
        call wave.on_removal
        ENDIF
        IFUSED @lift.start
        call lift.stop
        ENDIF
        xor a
        ld (ix + Actor.state),a
        ld (ix + Actor.state + 1),a
        ld (ix + Actor.cast),a
        ld (ix + Actor.class),a
        ld (ix + Actor.ticks),a
        ld (ix + Actor.frame),low nothing
        ld (ix + Actor.frame + 1),high nothing
        IF HAS_FAST_STATES
        IFUSED update
        call aim_turn
        ENDIF
        ENDIF
        ret

        IF @sprite.HAS_MASKS
        DW 0
        ENDIF
        DB 16, 16
        DW nothing
; A frame that shows nothing, with a box of 16x16.
nothing:
        DB sprite.NO_MORE
        ENDIF

        IFUSED is_in_view
;; Tells whether any part of an actor's box is on the screen. The actor also counts as in view if its top left corner is
;; up to 32 pixels above the screen or left of it.
;; in:  ix = Actor *actor
;; out: carry = bool: if the actor is in view
;; clobbers: a, de, hl
is_in_view:
        ld l,(ix + Actor.x)
        ld h,(ix + Actor.x + 1)
        ld de,(camera.x)
        or a
        sbc hl,de
        ld d,(ix + Actor.width)
        ld a,low (screen.WIDTH - 1)
        call .within
        ret nc
        ld l,(ix + Actor.y)
        ld h,(ix + Actor.y + 1)
        ld de,(camera.y)
        or a
        sbc hl,de
        ld d,(ix + Actor.height)
        ld a,(screen.lines)
        dec a
; in:  hl = the position on the screen, a = the last that shows, d = the size
.within:
        inc h
        jr z,.before
        dec h
        jr nz,.outside
        cp l
        ccf
        ret
.before:
        ld a,l
        add a,32
        ret c
        dec d
        ld a,l
        add a,d
        ret
.outside:
        or a
        ret
        ENDIF

        ENDMODULE
