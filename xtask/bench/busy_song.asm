; Plays a song through a fade that never ends, with an effect starting or ending all the time.

main:
        ld hl,songs.theme
        call music.play
.fade:  ld a,12
        call fade.from_silence
        ld b,8
.effect:
        push bc
        ld hl,effects.shot
        call effect.play
        ld a,21
        call frame.pause
        pop bc
        djnz .effect
        jr .fade
