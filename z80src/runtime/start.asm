; Starts the runtime, and then the game at its label `main`.
        MODULE start

entry:
        call screen.start
        call sprite.start
        call music.start
        call frame.install
        call @main
        jp quit.game

        ENDMODULE
