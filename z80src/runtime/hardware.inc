; Names the MSX's ports, BIOS entries and system variables.

        MODULE port
OPLL_ADDRESS    EQU $7C
OPLL_DATA       EQU $7D
VDP_DATA        EQU $98
VDP_CONTROL     EQU $99
VDP_PALETTE     EQU $9A
VDP_INDIRECT    EQU $9B
PSG_ADDRESS     EQU $A0
PSG_WRITE       EQU $A1
PSG_READ        EQU $A2
PRIMARY_SLOTS   EQU $A8
KEY_COLUMNS     EQU $A9
KEY_ROW         EQU $AA         ; the upper half drives the cassette, the CAPS lamp and the click
        ENDMODULE

        MODULE bios
CGTABL          EQU $0004       ; holds the font's address
RDSLT           EQU $000C
WRSLT           EQU $0014
CALSLT          EQU $001C
ENASLT          EQU $0024
MSXVER          EQU $002D       ; holds 0 on an MSX1
TURBO_R         EQU 3           ; in MSXVER
CALLF           EQU $0030
KEYINT          EQU $0038
CHGMOD          EQU $005F
CHGET           EQU $009F
CHPUT           EQU $00A2
KILBUF          EQU $0156
EXTROM          EQU $015F
CHGCPU          EQU $0180       ; on a turbo R
INIPLT          EQU $0141       ; in the sub ROM

RG0SAV          EQU $F3DF       ; VDP registers 0-7
FORCLR          EQU $F3E9
MODE            EQU $FAFC
MODE_128K_VRAM  EQU %00000100
HIMEM           EQU $FC4A
SCRMOD          EQU $FCAF
EXPTBL          EQU $FCC1       ; its first byte is also the main ROM's slot
SLTTBL          EQU $FCC5
H_KEYI          EQU $FD9A
H_TIMI          EQU $FD9F
H_RUNC          EQU $FECB
HOOK_SIZE       EQU 5
RG8SAV          EQU $FFE7       ; VDP registers 8-23
SECONDARY_SLOTS EQU $FFFF       ; of the slot in page 3; reads back inverted
        ENDMODULE

; A slot's number is E000SSPP.
SLOT_EXPANDED_BIT EQU 7
SLOT_PRIMARY    EQU %00000011

        MODULE dos
START_BASIC     EQU $4022       ; in the disk ROM
BOOT_SECTOR     EQU $C000
BOOT_ENTRY      EQU $C01E
VERSION         EQU $F313       ; holds 0 while MSX-DOS 1's kernel is in charge
FIRST_DOS_2     EQU $20
MINOR_VERSIONS  EQU $10
OWN_SEGMENTS    EQU 2           ; the mapper's last, which MSX-DOS 2 takes
ERROR_POINTER   EQU $F323       ; holds the address of a word that holds the error handler's address
H_BDOS          EQU $F331       ; in MSX-DOS 1's kernel: rst $30, the disk ROM's slot, an address
RAM_SLOTS       EQU $F341       ; one for each page
ROM_SLOT        EQU $F348       ; holds the disk ROM's slot
BOTTOM          EQU $F34B       ; holds the lowest address that the disk system uses
ENABLE_ROM      EQU $F368
ENABLE_RAM      EQU $F36B
BDOS            EQU $F37D
SET_ADDRESS     EQU $1A
READ_SECTORS    EQU $2F
WRITE_SECTORS   EQU $30
SECTOR_SIZE     EQU 512
        ENDMODULE

        MODULE vdp
; Registers
MODE_0          EQU 0
MODE_1          EQU 1
NAME_TABLE      EQU 2
PATTERN_TABLE   EQU 4
SPRITE_TABLE    EQU 5
SPRITE_PATTERNS EQU 6
BORDER          EQU 7
MODE_2          EQU 8
MODE_3          EQU 9
SPRITE_TABLE_HIGH EQU 11
ADDRESS_HIGH    EQU 14
STATUS_SELECT   EQU 15
PALETTE_SELECT  EQU 16
INDIRECT_SELECT EQU 17
ADJUST          EQU 18          ; moves the picture: up to 7 pixels left, or from 15 down to 8 right
INTERRUPT_LINE  EQU 19
SCROLL_Y        EQU 23
MODE_4          EQU 25          ; this and the next two are the MSX2+'s
SCROLL_X        EQU 26          ; in steps of 8 pixels
SCROLL_X_BACK   EQU 27
COMMAND_SX      EQU 32
COMMAND_DX      EQU 36
COMMAND_NY      EQU 42
COMMAND         EQU 46
; Second bytes on the control port
TO_REGISTER     EQU $80
TO_WRITE        EQU $40
; MODE_0
GRAPHIC_4       EQU %00000110
LINE_INTERRUPT  EQU %00010000
; MODE_1
DISPLAY_ON      EQU %01000000
VSYNC_INTERRUPT EQU %00100000
TEXT_1          EQU %00010000
LARGE_SPRITES   EQU %00000010
; MODE_2
SOLID_COLOUR_0  EQU %00100000
VRAM_64K_CHIPS  EQU %00001000
NO_SPRITES      EQU %00000010
; MODE_3
LINES_212       EQU %10000000
PAL_TIMING      EQU %00000010
; MODE_4
TWO_PAGES_MASKED EQU %00000011  ; scrolls through two pages, and hides the left 8 pixels
; Status register 1, whose bit 0 is set after INTERRUPT_LINE
LINE_STATUS     EQU 1
IS_V9958        EQU %00000100
; Status register 2, whose bit 0 is set while a command runs
COMMAND_STATUS  EQU 2
IN_BORDER       EQU %01000000   ; above or below the picture
; Commands
STOP            EQU $00
LINE            EQU $70
LMMV            EQU $80
LMMM            EQU $90
HMMV            EQU $C0
HMMM            EQU $D0
BY_BYTES        EQU $40         ; what makes the first two the others
HAS_SOURCE      EQU $10         ; what makes a fill a copy
DOWNWARDS       EQU $01         ; as the argument of LINE. Other commands ignore it
UPWARDS         EQU $08         ; as the argument of a copy
UNLESS_0        EQU $08         ; added to LMMM, leaves out colour 0
        ENDMODULE

        MODULE psg
NOISE           EQU 6
MIXER           EQU 7
MIXER_ALL_OFF   EQU %10111111   ; bits 7 and 6 set the joystick ports' direction and must stay so
VOLUME          EQU 8           ; three registers
JOYSTICK_IN     EQU 14
JOYSTICK_OUT    EQU 15
        ENDMODULE

        MODULE opll
RHYTHM          EQU $0E
PITCH_LOW       EQU $10         ; nine registers each
KEY             EQU $20
VOLUME          EQU $30
VOICES          EQU 9
KEY_ON          EQU %00010000   ; in KEY
RHYTHM_ON       EQU %00100000   ; in RHYTHM
        ENDMODULE

        MODULE opcode
NOP_            EQU $00
LD_HL           EQU $21         ; as long as a call, and does nothing that matters
LD_BC           EQU $01
LD_DE           EQU $11
LD_B            EQU $06         ; likewise for a `jr`
LD_A_C          EQU $79
JR_             EQU $18
JR_NZ           EQU $20
ADD_HL_DE       EQU $19
LD_ADDRESS_A    EQU $32
LD_A_ADDRESS    EQU $3A
BIT_6_HL        EQU $76         ; after $CB
BIT_7_HL        EQU $7E
CALL_           EQU $CD
CALL_C          EQU $DC
CALL_NZ         EQU $C4
JP_             EQU $C3
RET_            EQU $C9
IX_PREFIX       EQU $DD
POP_HL          EQU $E1
PUSH_HL         EQU $E5
CALLF           EQU $F7         ; rst $30
        ENDMODULE
