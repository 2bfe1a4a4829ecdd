; The sword: an actor of its own, which lasts as long as the hero's swing. Enemies notice it themselves.
        MODULE sword

; It reaches 3 pixels beyond its box, in the player's favour.
        MACRO BLADE frame?
        ANIM_BOX -3, -3, sprites.sword.BOX_WIDTH + 6, sprites.sword.BOX_HEIGHT + 6
        ANIM_FRAME frame?, 1
        ANIM_END
        ENDM

down:   BLADE sprites.sword.frame0
up:     BLADE sprites.sword.frame1
side:   BLADE sprites.sword.frame2

; Puts the sword into the hero's hand.
; in:  ix = the hero
; clobbers: all
draw:
        ld hl,effects.sword
        call effect.play
        ld iy,(hero.heading)
        ld l,(ix + Actor.y)
        ld h,(ix + Actor.y + 1)
        ld e,(iy + hero.Heading.blade_y)
        ld d,(iy + hero.Heading.blade_y + 1)
        add hl,de
        ld b,h
        ld c,l
        ld l,(ix + Actor.x)
        ld h,(ix + Actor.x + 1)
        ld e,(iy + hero.Heading.blade_x)
        ld d,(iy + hero.Heading.blade_x + 1)
        add hl,de
        ex de,hl
        ld hl,appears
        call actor.spawn
        ret nc
        call actor.swap
        ld a,(iy + Actor.facing)
        call actor.face
        ld iy,(hero.heading)
        ld l,(iy + hero.Heading.blade)
        ld h,(iy + hero.Heading.blade + 1)
        jp actor.animate

; It cuts a little later, so that no frame has to make both the sword and a puff.
appears:
        TIMED_STATE sprites.sword.still, actor.HERO, 0, 2, cuts
        ret

cuts:
        STATE 0, actor.HERO, 0
        push ix
        ld ix,(hero.self)
        ld hl,hero.swings
        call actor.is_in_state
        pop ix
        jp nz,actor.remove
        ld a,kind.BUSH
        call box.touches
        ret nc
        ld bc,effects.bush
        jp things.puff_away

; For an enemy's `on_touch`.
; in:  iy = what touched it
; out: carry if that is the sword
; clobbers: a
is_other:
        ld a,(iy + Actor.class)                 ; only the hero came from the map, and has a class
        cp 1
        ret

        ENDMODULE
