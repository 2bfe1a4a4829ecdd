; The ending scene. It stays on the screen until the player has read its text.
        MODULE ending

show:
        ld hl,pictures.ending
        call open_picture
        ld hl,songs.ending
        call music.play
        call fade_in
        call count_gems
        ld a,screen.HEIGHT - dialog.HEIGHT
        ld (dialog.y),a
        ld hl,texts.story
        call dialog.show
        jp fade_out

        ENDMODULE
