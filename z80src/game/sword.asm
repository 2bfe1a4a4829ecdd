; The sword is a separate actor, which exists while the hero swings. Each enemy's `on_touch` handles being hit by it.
        MODULE sword

; A sword animation. Its hitbox is 3 pixels larger than its box on every side, which makes hitting easier.
        MACRO BLADE frame?
        ANIM_BOX -3, -3, sprites.sword.BOX_WIDTH + 6, sprites.sword.BOX_HEIGHT + 6
        ANIM_FRAME frame?, 1
        ANIM_END
        ENDM

down:   BLADE sprites.sword.frame0
up:     BLADE sprites.sword.frame1
side:   BLADE sprites.sword.frame2

; Spawns the sword in the hero's hand.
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

; The sword waits 2 frames before it cuts bushes. Spawning both it and a puff in one frame would be too slow.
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

; Tells whether the sword has touched an enemy. Call it from the enemy's `on_touch`.
; in:  iy = the actor that touched the enemy
; out: carry if that is the sword
; clobbers: a
is_other:
        ld a,(iy + Actor.class)                 ; the sword's class is 0, because it is not a map object like the hero
        cp 1
        ret

        ENDMODULE
