; Reads sectors of 512 bytes from a cartridge with an ASCII 8 KB mapper.
        MODULE medium

WINDOW          EQU $4000                       ; shows two banks
FIRST_BANK      EQU $6000                       ; their registers
SECOND_BANK     EQU $6800
BANK_SECTORS    EQU 16

slot:   DB 0

; Reads to memory.DISK_BUFFER.
; in:  de = the first sector, h = how many
; clobbers: all
read:
        BIOS_CALL .copy
        ret
.copy:  push hl
        push de
        ld a,(slot)
        ld h,high WINDOW
        call bios.ENASLT
        pop hl
        ld a,l
        and BANK_SECTORS - 1
        add a,a
        add a,high WINDOW
        ld d,a
        DUP 4
        add hl,hl
        EDUP
        ld a,h
        call select_banks
        ld h,d
        ld l,0
        pop bc
        sla b
        ld c,l
        ld de,memory.DISK_BUFFER
        ei                                      ; the music goes on
        ldir
        xor a
        call select_banks                       ; not every cartridge does this by itself at a reset
        ld a,(dos.RAM_SLOTS + 1)
        ld h,high WINDOW
        jp bios.ENASLT

select_banks:
        ld (FIRST_BANK),a
        inc a
        ld (SECOND_BANK),a
        ret

        ENDMODULE
