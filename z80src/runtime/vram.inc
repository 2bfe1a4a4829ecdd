; Where things are in the 128 KB of VRAM.
        MODULE vram
PAGE_SIZE       EQU $8000
LINE_SIZE       EQU 128
SCREEN          EQU $00000      ; pages 0 and 1: a ring of 512x256 that the camera looks at
TILES           EQU $10000      ; page 2
FONTS           EQU $18000      ; page 3, lines 0 to 159
MOVED_TILES     EQU $1B000      ; with smooth scrolling, its lines 96 to 159: the right quarter of page 2
SPRITE_PATTERNS EQU $1D000
SPRITE_TABLES   EQU $1D800      ; two of 1 KB: the colours, and at SPRITE_PLACES the positions
SPRITE_PLACES   EQU $200
BAR             EQU $1E000      ; page 3, lines 192 to 211
NO_SPRITES      EQU $1EC00      ; a third sprite table, which is empty
MESSAGE_FONT    EQU $1F000      ; the disk error's screen, which leaves the game's picture whole
MESSAGE_TEXT    EQU $1F800

; Values for vdp.NAME_TABLE and vdp.SPRITE_TABLE
SHOW_PAGE_0     EQU %00011111
SHOW_PAGE_1     EQU %00111111
SHOW_BAR        EQU %01111111
SHOW_SPRITES    EQU low ((SPRITE_TABLES + SPRITE_PLACES) >> 7) | %00000011
OTHER_SPRITES   EQU %00001000   ; added to that, the second table
SHOW_NO_SPRITES EQU low ((NO_SPRITES + SPRITE_PLACES) >> 7) | %00000011
        ENDMODULE
