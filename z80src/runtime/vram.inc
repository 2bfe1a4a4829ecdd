; Where things are in the 128 KB of VRAM.
        MODULE vram
PAGE_SIZE       EQU $8000
SCREEN          EQU $00000
SPRITE_COLOURS  EQU $07400
SPRITE_TABLE    EQU $07600
SPRITE_PATTERNS EQU $07800
TILES           EQU $08000      ; a whole page that is never shown
MESSAGE_FONT    EQU $1F000      ; the disk error's screen, which leaves the game's picture whole
MESSAGE_TEXT    EQU $1F800
        ENDMODULE
