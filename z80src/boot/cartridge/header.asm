; The start of a cartridge: notes the slots, and copies the loader to RAM.
        MODULE boot

LOADER  EQU medium.WINDOW + medium.LOADER_SECTOR * dos.SECTOR_SIZE

        DB "AB"
        DW entry
        DS 12, 0

; The BIOS calls this with itself in page 0, the cartridge in page 1 and RAM in pages 2 and 3.
entry:
        ld a,(bios.MSXVER)
        or a
        jr z,too_old
        di
        ld sp,memory.RESIDENT
        ld hl,LOADER
        ld de,memory.LOADER
        ld bc,image.loader_end - memory.LOADER
        ldir
        ld h,$40
        call select.current
        ld (image.resident + medium.slot - memory.RESIDENT),a
        ld h,$80
        call select.current
        ld (dos.RAM_SLOTS + 2),a
        ld h,$C0
        call select.current
        ld (dos.RAM_SLOTS + 3),a
        ld (dos.RAM_SLOTS + 1),a                ; guesses, which the loader tests
        ld (dos.RAM_SLOTS),a
        jp loader.start

; An MSX1 may have no RAM for the loader, so the message is read where it lies in the cartridge.
too_old:
        ld hl,LOADER + loader.too_small.text - memory.LOADER
.letter:
        ld a,(hl)
        inc hl
        call bios.CHPUT
        ld a,(hl)
        or a
        jr nz,.letter
.idle:  ei
        halt
        jr .idle

; Never run. Emulators and flash cartridges guess the mapper by counting such writes, and these outvote any that
; the game's data seems to have.
        DUP 64
        ld (medium.SECOND_BANK),a
        EDUP

        ASSERT image.loader_end - memory.LOADER <= medium.LOADER_SECTORS * dos.SECTOR_SIZE
        ENDMODULE
