; Starts the parts of the runtime that the game uses, and then the game at its label `main`.
        MODULE start

entry:
        call screen.start
        IFUSED @sprite.begin
        call sprite.start
        ENDIF
        IFUSED @text.print
        call text.start
        ENDIF
        IFUSED @bar.show
        call bar.start
        ENDIF
        IFUSED @actor.pool
        call actor.clear
        ENDIF
        IFUSED @music.tick
        call music.start
        ENDIF
        IFN @medium.IS_CARTRIDGE
        call cache.start
        ENDIF
        IF @text.GAME_BYTES
        call text.reload
        ENDIF
        call frame.install
        IF @sdcc.IS_USED
        call @_msxkit_start
        ENDIF
        call @main
        jp quit.game

        ENDMODULE
