; Hooks the disk system in, and boots the disk.

BOOT_STACK      EQU $C200

; The cartridge's INIT.
install:
        di
        ld hl,work_image
        ld de,DOS_BOTTOM
        ld bc,work_image_end - work_image
        ldir
        ld hl,WORK_AREA
        ld (bios.HIMEM),hl
        ld h,$40
        call select.current
        ld (own_slot),a
        ld (dos.ROM_SLOT),a
        ld hl,bios.H_RUNC
        ld de,boot
        call set_hook
        ld hl,dos.H_BDOS
        ld de,bdos
        call set_hook

        ld hl,bios.H_TIMI
        ld de,old_timer
        ld bc,bios.HOOK_SIZE
        ldir
        ld hl,bios.H_TIMI
        ld de,timer
        call set_hook
        ld hl,jumps
        jp set_jumps

jumps:  DW dos.BDOS, dos.H_BDOS
        DW dos.ENABLE_ROM, enable_rom
        DW dos.ENABLE_RAM, enable_ram
        DW 0

; in:  hl = pairs of an address and where it is to jump, ended by 0
set_jumps:
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        ld a,d
        or e
        ret z
        ld a,opcode.JP_
        ld (de),a
        inc de
        ldi
        ldi
        jr set_jumps

; in:  hl = a hook, de = a routine in this ROM
set_hook:
        ld (hl),opcode.CALLF
        inc hl
        ld a,(own_slot)
        ld (hl),a
        inc hl
        ld (hl),e
        inc hl
        ld (hl),d
        inc hl
        ld (hl),opcode.RET_
        ret

; H_RUNC. Returns to C-BIOS if there is no disk that boots.
boot:
        call read_boot_sector
        ret nz
        or a
        call dos.BOOT_ENTRY
        call find_ram
        ret nz
        call read_boot_sector
        ret nz

        di
        ld sp,BOOT_STACK
        ld a,(dos.RAM_SLOTS)
        ld h,0
        call select.slot
        ld hl,0
        ld de,1
        ld bc,255
        ld (hl),l
        ldir
        ld hl,.page_0
        call set_jumps
        ld hl,DOS_BOTTOM
        ld (dos.BOTTOM),hl
        ld hl,dos.ERROR_POINTER
        ld de,dos.ENABLE_ROM
        scf
        ei
        jp dos.BOOT_ENTRY
.page_0:
        DW bios.RDSLT, page_0.read_slot
        DW bios.WRSLT, page_0.write_slot
        DW bios.CALSLT, page_0.call_slot
        DW bios.ENASLT, page_0.enable_slot
        DW bios.CALLF, page_0.far_call
        DW bios.KEYINT, page_0.interrupt
        DW 0

; Copies the first half of sector 0 to dos.BOOT_SECTOR.
; out: z if it starts with a PC's jump
read_boot_sector:
        ld hl,WORK_AREA
        ld de,0
        ld c,0
        call fdc.transfer_sector
        ret nz
        ld hl,WORK_AREA
        ld de,dos.BOOT_SECTOR
        ld bc,256
        ldir
        ld a,(dos.BOOT_SECTOR)
        and %11111101
        cp $E9                                  ; or $EB
        ret

; Fills dos.RAM_SLOTS.
; out: z if pages 0 and 1 have RAM
find_ram:
        di
        ld h,$C0
        call select.current
        ld (dos.RAM_SLOTS + 3),a
        ld h,$80
        call select.current
        ld (dos.RAM_SLOTS + 2),a
        ld ix,.in_page_1
        call select.search
        ld (dos.RAM_SLOTS + 1),a
        ret nz
        ld hl,select.PROBE
        ld ix,select.has_ram
        call select.search
        ld (dos.RAM_SLOTS),a
        push af
        ld a,(bios.EXPTBL)
        call select.slot
        pop af
        ret
; This ROM is in page 1, so the BIOS must look there.
.in_page_1:
        ld hl,$4000 + select.PROBE
        ld c,a
        call .read
        cpl
        ld b,a
        call .write
        call .read
        sub b
        push af
        ld a,b
        cpl
        call .write
        pop af
        ret
.read:  push bc
        ld a,c
        call bios.RDSLT
        pop bc
        ret
.write: push bc
        ld e,a
        ld a,c
        call bios.WRSLT
        pop bc
        ret
