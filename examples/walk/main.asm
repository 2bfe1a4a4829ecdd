; Walk: the player moves a sprite through a level with solid walls, while music plays.

main:
        ld hl,levels.garden
        call level.load
        call level.draw
        ld hl,songs.theme
        call music.play
        call screen.show

.frame: call frame.wait
        call input.read
        and input.ESCAPE
        ret nz                                  ; the runtime cleans up and quits the game

        call input.direction
        ld ix,player
        call box.move

        call sprite.begin
        ld hl,sprites.player
        ld de,(player.x)
        ld bc,(player.y)
        call sprite.draw
        call sprite.finish
        jr .frame

player  Box 16, 16, 16, 16

; For a level larger than the screen, add `call camera.follow` after `box.move`.
