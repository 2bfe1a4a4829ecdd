; A scene for measuring: actors that bounce through the walking game's level, one of them a hero.
main:   ld hl,levels.garden
        call level.load
        call level.draw
        call screen.show
.frame: call frame.wait
        call input.read
        call sprite.begin
        call actor.update
        call sprite.finish
        ld hl,(turns)
        inc hl
        ld (turns),hl
        jr .frame

; What the script calls
        DW actor.spawn, actor.clear, box.is_free_at, music.play, screen.hide
walker  Box 16, 16, 16, 16
touches: DW 0
turns:  DW 0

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

count_touch:
        ld hl,(touches)
        inc hl
        ld (touches),hl
        ret
