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

        IFUSED @save.read
        IF @save.IS_POSSIBLE
; Battery RAM can be written only in page 2. It is chosen by the bit above the ROM's banks, whichever that is.
RAM_WINDOW      EQU $8000
THIRD_BANK      EQU $7000
RAM_BANK        EQU $FF

; As a disk's `try`, for the battery RAM. Its sectors count from 1.
; in:  c = the function, de = the first sector, h = how many, l = their page in memory
; out: no carry
; clobbers: all others
try:
        ld a,c
        ld b,h
        sla b
        ld c,0
        ld h,l
        ld l,c
        ld iy,.copy
        call with_ram
        or a
        ret
.copy:  cp dos.WRITE_SECTORS
        jr z,.have_way
        ex de,hl
.have_way:
        ldir
        ret

; Changes a sector's first byte for a moment.
; in:  de = the sector
; out: z if it is RAM
; clobbers: all others
is_ram:
        ld iy,.probe
        jr with_ram
.probe: ex de,hl
        ld a,(hl)
        cpl
        ld (hl),a
        cp (hl)
        cpl
        ld (hl),a
        ret

; Calls the routine at IY with de = the address of sector E. It gets AF, BC and HL, and its flags come back.
with_ram:
        ld (.routine),iy
        BIOS_CALL .in_system
        ret
.in_system:
        push af
        push bc
        push de
        push hl
        ld a,(slot)
        ld c,a
        call .select
        ld a,RAM_BANK
        ld (THIRD_BANK),a
        pop hl
        pop de
        pop bc
        ld a,e
        add a,a
        add a,high RAM_WINDOW - 2
        ld d,a
        ld e,0
        pop af
.routine+1:
        call 0
        push af
        xor a
        ld (THIRD_BANK),a
        ld bc,(dos.RAM_SLOTS + 1)
        ld a,b
        call .select
        pop af
        ret
; in:  c = the slot for page 1, a = that for page 2
.select:
        push bc
        ld h,high RAM_WINDOW
        call bios.ENASLT
        pop bc
        ld a,c
        ld h,high WINDOW
        jp bios.ENASLT
        ENDIF
        ENDIF

select_banks:
        ld (FIRST_BANK),a
        inc a
        ld (SECOND_BANK),a
        ret

        ENDMODULE
