; Gives every actor its turn.
        MODULE actor

DRAW_BYTES      EQU 14

; One slot's turn. With the addresses written out, it takes 140 cycles less than in a loop.
        MACRO ACTOR_TURN slot?
        IF HAS_FAST_STATES
.start: jr .done                                ; `aim_turn` makes this `ld ix,slot?`
        DW slot?
        IF @sdcc.IS_USED
        ld hl,slot?
        ENDIF
        call 0
        ASSERT $ - .start == TO_STATE_CALL + 2
        ELSE
        ld hl,(slot? + Actor.state)
        ld a,h
        or a
        jr z,.done
        ld ix,slot?
        call run_state
        ENDIF
        ld hl,slot? + Actor.ticks
        dec (hl)
        call z,next_step
        IF HAS_FAST_STATES
        ld a,(slot? + Actor.blink)
        ELSE
        ld a,(slot? + Actor.cast)
        and HERO & CARRIED
        ld hl,slot? + Actor.blink
        or (hl)
        ENDIF
        IFUSED flash
        ld hl,beside + low (slot?) + FLASH_LEFT
        or (hl)
        ELSE
        IF HAS_FAST_STATES
        or a
        ENDIF
        ENDIF
.unusual:
        call nz,unusual_at                      ; `aim_turn` makes this a plain call for a hero or a carried actor
.draw:  ld de,(slot? + Actor.x)
        ld bc,(slot? + Actor.y)
        ld hl,(slot? + Actor.frame)
        call sprite.draw
.done:  ASSERT .done - .draw == DRAW_BYTES
        IF HAS_FAST_STATES
        ASSERT .done - .start == TURN_BYTES && .unusual - .start == TO_UNUSUAL
        ENDIF
        ENDM

        IFUSED update
;; Runs each actor's state, advances its animation and draws it. Then it tests for collisions. When a hero touches a
;; foe, the hero's `on_touch` is called first, and then the foe's. Call it once a frame, between `sprite.begin` and
;; `sprite.finish`.
;; clobbers: all
update:
        ld hl,others
        ld (unusual.others_end),hl
        IF FAST_SLOTS
.turns: DUP FAST_SLOTS, NUMBER
        IF NUMBER && NUMBER % 8 == 0
        ld a,(slots)
        cp NUMBER + 1
        jp c,meet_others
        ENDIF
        IF HAS_FAST_STATES
        ASSERT $ == update.turns + NUMBER * TURN_BYTES + NUMBER / 8 * GAP_BYTES
        ENDIF
        ACTOR_TURN pool + NUMBER * Actor
        EDUP
        ENDIF
        IF FAST_SLOTS < COUNT
        IF FAST_SLOTS
        ld a,(slots)
        cp FAST_SLOTS + 1
        jr c,meet_others
        ENDIF
        ld ix,pool + FAST_SLOTS * Actor
.actor: ld h,(ix + Actor.state + 1)
        ld a,h
        or a
        jr z,.next
        ld l,(ix + Actor.state)
        push ix
        call run_state
        pop ix
        ld e,ixl
        ld d,ixh
        ld hl,Actor.ticks
        add hl,de
        dec (hl)
        call z,next_step
        call unusual
.next:  ld de,Actor
        add ix,de
        ld a,(slots_end)
        cp ixl
        jr nz,.actor
        ENDIF

; Draws the carried, and tests the heroes against the foes.
meet_others:
        ld hl,others
.other: ld a,(unusual.others_end)
        cp l
        ret z
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        push hl
        bit 0,e
        res 0,e
        ld ixl,e
        ld ixh,d
        IFUSED carry
        call nz,follow_carrier
        ENDIF
        call meet_foes
        pop hl
        jr .other

run_state:
        ld de,State
        add hl,de
        jp (hl)

        IF FAST_SLOTS
; Returns past the drawing in ACTOR_TURN.
unusual_at:
        pop hl
        inc hl
        inc hl
        ld a,(hl)                               ; the address in `ld de,(slot? + Actor.x)`
        ld ixl,a
        inc hl
        ld a,(hl)
        ld ixh,a
        ASSERT Actor.x == 0
        ld de,DRAW_BYTES - 3
        add hl,de
        push hl
        ENDIF
; Draws an actor that may be a hero, be carried, blink or flash.
unusual:
        ACTOR_SIDE ix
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
        inc hl
        ld (hl),d
        inc hl
        ld (.others_end),hl
        cp CARRIED
        ret z
.blink: ld a,(ix + Actor.blink)
        or a
        jp z,show
        dec (ix + Actor.blink)
        and 2
        ret nz
        jp show
        ENDIF

        IFUSED show
; in:  ix = an actor
show:
        IFUSED flash
        ACTOR_BESIDE FLASH_LEFT
        ld a,(hl)
        or a
        jp nz,show_flashing
        ENDIF
        ld l,(ix + Actor.frame)
        ld h,(ix + Actor.frame + 1)
        jp sprite.draw_box
        ENDIF

        IFUSED draw_all
;; Draws all actors without updating them. Call it instead of `actor.update` while the game is paused.
;; clobbers: af, bc, de, hl, ix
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
