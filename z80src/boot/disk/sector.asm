; The code in the disk's first sector: checks that page 3 has room, and reads the loader.
        MODULE boot

; in:  carry clear on the disk ROM's first call, which is too early
;      hl = dos.ERROR_POINTER, or 0 from C-BIOS's disk ROM, which sets neither dos.BOTTOM nor dos.ROM_SLOT
entry:
        ret nc
        ld sp,memory.RESIDENT
        ld a,h
        or l
        jr nz,.has_slot
        ld a,(dos.H_BDOS + 1)
        ld (dos.ROM_SLOT),a
.has_slot:
        ld hl,(dos.BOTTOM)
        call nz,check_room
        ld hl,(bios.HIMEM)
        call check_room
        ld hl,handler
        ld (dos.ERROR_POINTER),hl
read_loader:
        ld de,memory.LOADER
        ld c,dos.SET_ADDRESS
        call dos.BDOS
        ld de,medium.LOADER_SECTOR
        ld hl,medium.LOADER_SECTORS << 8          ; from drive A
        ld c,dos.READ_SECTORS
        call dos.BDOS
        jp loader.start

handler:
        DW failed
failed:
        ld sp,memory.RESIDENT
        ld hl,read_error
        call print
        ld ix,bios.CHGET
        call call_bios
        jr read_loader

; Stops with a message if the address in HL is below the top of the game's memory.
check_room:
        ld a,h
        cp high memory.TOP
        ret nc
        ld hl,no_room
        call print
.stop:  ei
        halt
        jr .stop

print:
        ld a,(hl)
        or a
        ret z
        push hl
        ld ix,bios.CHPUT
        call call_bios
        pop hl
        inc hl
        jr print

call_bios:
        ld iy,(bios.EXPTBL - 1)
        jp bios.CALSLT

read_error:
        DZ "Cannot read the disk.\r\nPress a key to try again.\r\n"
no_room:
        DZ "Not enough free memory.\r\nReset with CTRL held down."

        ASSERT (low memory.TOP) == 0            ; check_room compares high bytes
        ASSERT image.loader_end - memory.LOADER <= medium.LOADER_SECTORS * dos.SECTOR_SIZE
        ENDMODULE
