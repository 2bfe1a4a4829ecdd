; A scene for measuring: the camera passes 500 objects, each of which lives for 20 frames.
main:   ld hl,levels.crowded
        call level.load
        call level.draw
        call screen.show
        ld hl,foes
        call wave.start
        ld hl,$80
        call scroll.down
.frame: call frame.wait
        call scroll.update
.waves: call wave.update
.draw:  call sprite.begin
        call actor.update
        call sprite.finish
        jr .frame

foes:   WAVE class.BAT, bat, count_touch, wave.ONCE
        SPAWN_END
bat:    TIMED_STATE sprites.bat.fly, actor.NONE, 0, 20, 0
        ret

        INCLUDE "common.asm"
