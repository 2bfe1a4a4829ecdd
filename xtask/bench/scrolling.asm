; A scene for measuring: a hero and 11 foes bounce about while the camera goes where the script sends it.
main:   call bar.show
        ld hl,levels.tall
        call level.load
        call level.draw
        call screen.show
.frame: call frame.wait
        call input.read
.move:  ld de,(target)
        ld hl,(target + 2)
        call camera.move_to
.moved: call sprite.begin
        call actor.update
        call sprite.finish
        call count_turn
        jr .frame

; What the script calls
        DW actor.spawn, actor.clear, music.play, camera.place

target: DW 0, 0

hero:   STATE sprites.crab.walk, actor.HERO, count_touch
        jp body.bounce
foe:    STATE sprites.bat.fly, actor.FOE, count_touch
        jp body.bounce

        INCLUDE "common.asm"
