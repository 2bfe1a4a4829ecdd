; Plays a song and nothing else.

main:
        ld hl,songs.theme
        call music.play
.idle:  call frame.wait
        jr .idle
