; A scene for measuring: the walking game's level, 12 times in a row.
main:   ld hl,levels.long
        call level.load
.frame: call frame.wait
        jr .frame

; What the script calls
        DW box.move
walker  Box 16, 16, 16, 16
