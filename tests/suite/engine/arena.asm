; A shooter's frame with nothing in it. The scripts call the runtime, or set `each_frame`.
main:   ld hl,levels.field
        call level.load
        call level.draw
        call screen.show
.frame: call frame.wait
        call scroll.update
        call wave.update
        call sprite.begin
        call draw_crowd
        call actor.update
        ld a,(is_paused)
        or a
        push af
        call z,shot.update
        pop af
        call nz,shot.draw_all
        call sprite.finish
.done:  jr .frame

; What the scripts call
        DW actor.spawn, actor.spawn_objects, actor.overlap, actor.is_in_view, actor.flash, actor.set_flash_colour
        DW actor.face, wave.put_away, scroll.loop, shot.fire, shot.fire_at, shot.clear, angle.set_speed, wave.start, path.start_there
        DW scroll.down, scroll.across, scroll.stop_at, scroll.go_on, scroll.carry, camera.place, camera.keep_in_view
is_paused:
        DB 0
thing   Body 120, 100, 16, 16
other   Body 0, 0, 16, 16

; Draws the frames at the places in `crowd`, which a frame of 0 ends.
draw_crowd:
        ld ix,crowd
.next:  ld l,(ix + 4)
        ld h,(ix + 5)
        ld a,h
        or a
        ret z
        call sprite.draw_box
        ld de,6
        add ix,de
        jr .next
crowd:  DS 6 * 64

        MACRO STANDS animation?, cast?
        STATE animation?, cast?, count_touch
        ret
        ENDM

idle:   STANDS sprites.dot.still, actor.NONE
hero:   STANDS sprites.dot.still, actor.HERO
foe:    STANDS sprites.dot.still, actor.FOE
pair:   STANDS sprites.pair.still, actor.NONE
tall_hero: STANDS sprites.tall.still, actor.HERO
tall_foe: STANDS sprites.tall.still, actor.FOE
wide_hero: STANDS sprites.wide.still, actor.HERO
wide_foe: STANDS sprites.wide.still, actor.FOE
boxing_foe: STANDS punch, actor.FOE
boxing_hero: STANDS punch, actor.HERO
ring:   STANDS sprites.ring.still, actor.FOE
wedge:  STANDS sprites.wedge.still, actor.HERO
        IFDEF HAS_GROUPS
hero_1: STANDS sprites.dot.still, actor.HERO | actor.GROUP_1
hero_26: STANDS sprites.dot.still, actor.HERO | actor.GROUP_2 | actor.GROUP_6
foe_1:  STANDS sprites.dot.still, actor.FOE | actor.GROUP_1
foe_6:  STANDS sprites.dot.still, actor.FOE | actor.GROUP_6
foe_12: STANDS sprites.dot.still, actor.FOE | actor.GROUP_1 | actor.GROUP_2
bolt_1: SHOT sprites.pip.still, actor.HERO | actor.GROUP_1, $200, 1, 0, shot.PIERCES
        ENDIF
punch:  ANIM_BOX -20, 2, 30, 4
        ANIM_FRAME sprites.dot.frame0, 2
        ANIM_END

count_touch:
        inc (ix + Actor.counter)
        ret

bolt:   SHOT sprites.pip.still, actor.HERO, $400, 3, add_power, 0
lance:  SHOT sprites.dot.still, actor.HERO, $400, 1, 0, shot.PIERCES
spark:  SHOT sprites.pip.glow, actor.FOE, $180, 5, add_power, 0
drop:   SHOT sprites.pip.still, actor.FOE, $200, 1, 0, shot.ENDS_AT_WALLS
rocket: SHOT sprites.pip.still, actor.FOE, $7F8, 1, 0, 0

add_power:
        ld a,(ix + Actor.health)
        add a,(iy + Actor.health)
        ld (ix + Actor.health),a
        ret

drones: WAVE class.DRONE, idle, 0, wave.ONCE
        WAVE class.BAT, idle, 0, wave.RETURNS
        WAVE class.PILOT, flies, pilot_starts, wave.ONCE
        SPAWN_END
all_at_once:
        SPAWN class.DRONE, idle, 0
        SPAWN_END

pilot_starts:
        ld a,(iy + property.ROUTE)
        jp path.start
flies:  STATE sprites.dot.still, actor.NONE, 0
        ld de,(pace)
        call path.follow
        ret nc
        inc (ix + Actor.counter)
        ret
pace:   DW $100
