; A scene for measuring: actors that bounce through the walking game's level, one of them a hero.
main:   ld hl,levels.garden
        call level.load
        call level.draw
        call screen.show
.frame: call frame.wait
        call input.read
        ld a,(is_scrolling)
        or a
        call nz,scroll_on
        call sprite.begin
        call actor.update
        call sprite.finish
        call count_turn
        jr .frame

; What the script calls
        DW actor.spawn, actor.clear, box.is_free_at, music.play, screen.hide
is_scrolling: DB 0
walker  Box 16, 16, 16, 16

        MACRO BOUNCER animation?, cast?
        STATE animation?, cast?, count_touch
        jp body.bounce
        ENDM

bat.hero:       BOUNCER sprites.bat.fly, actor.HERO
bat.foe:        BOUNCER sprites.bat.fly, actor.FOE
crab.hero:      BOUNCER sprites.crab.walk, actor.HERO
crab.foe:       BOUNCER sprites.crab.walk, actor.FOE

delay:  dec bc
        ld a,b
        or c
        jr nz,delay
        ret

        INCLUDE "common.asm"
