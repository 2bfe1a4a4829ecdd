; A disk ROM for C-BIOS: boots a 720 KB disk from a WD2793 by the contract of MSX-DOS 1's kernel.
; It gives a boot sector only what the real one promises, and spoils the rest.

        INCLUDE "../runtime/hardware.inc"

; The work area lies where a real two-drive system has its own.
WORK_AREA       EQU $DE78
DOS_BOTTOM      EQU $DBEC

        ORG $4000
        DB "AB"
        DW install
        DS dos.START_BASIC - $, 0
        ret                                     ; there is no BASIC to start

        INCLUDE "boot.asm"
        INCLUDE "bdos.asm"
        INCLUDE "wd2793.asm"
        INCLUDE "timer.asm"
        INCLUDE "../boot/select.asm"

work_image:
        DISP DOS_BOTTOM
        INCLUDE "page_3.asm"
        ASSERT $ <= WORK_AREA
        ENT
work_image_end:

        DS $8000 - $, $FF
