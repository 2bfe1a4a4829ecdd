; Reads and writes sectors through the machine's disk ROM.
        MODULE medium

; Makes the disk ROM report errors here.
; clobbers: hl
start:
        ld hl,handler
        ld (dos.ERROR_POINTER),hl
        ret

; Reads to memory.DISK_BUFFER, and asks for another try until that succeeds.
; in:  de = the first sector, h = how many
; clobbers: all
read:
        BIOS_CALL .attempt
        ret
.attempt:
        push de
        push hl
        ld l,high memory.DISK_BUFFER
        ld c,dos.READ_SECTORS
        call transfer
        jr c,.failed
        pop hl
        pop de
        ret
.failed:
        ld hl,.text
        call message.show
        pop hl
        pop de
        jr .attempt
.text:  DZ "Cannot read the disk. Any key retries."

        IFUSED @save.read
; Reads or writes once.
; in:  c = the function, de = the first sector, h = how many, l = their page in memory
; out: carry if it failed, and then a = the disk ROM's error
; clobbers: all others
try:
        BIOS_CALL transfer
        ret
        ENDIF

; As `try`, with the BIOS in page 0.
transfer:
        ld (saved_stack),sp
        push bc
        push de
        push hl
        ld d,l
        ld e,0
        ld c,dos.SET_ADDRESS
        call dos.BDOS
        pop hl
        pop de
        pop bc
        ld l,0                                  ; drive A
        call dos.BDOS
        or a
        ret

handler:
        DW failed
; The disk ROM's call is abandoned, so its slot may still be selected.
failed:
        ld sp,(saved_stack)
        push bc
        ld a,(dos.RAM_SLOTS + 1)
        ld h,$40
        call bios.ENASLT
        pop bc
        ld a,c
        scf
        ret

; Starts Disk BASIC. C-BIOS has none, and then this returns. The BIOS must be in page 0.
start_basic:
        ld a,(dos.ROM_SLOT)
        ld h,$40
        call bios.ENASLT
        jp dos.START_BASIC

saved_stack:
        DW 0

        ENDMODULE
