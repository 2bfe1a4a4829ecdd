; Reads sectors through the machine's disk ROM, and asks for another try when that fails.
        MODULE disk

; Makes the disk ROM report errors here.
; clobbers: hl
start:
        ld hl,handler
        ld (dos.ERROR_POINTER),hl
        ret

; Fills memory.DISK_BUFFER. Returns only when it has succeeded.
; in:  de = the first sector, h = how many
; clobbers: all
read:
        BIOS_CALL .attempt
        ret
.attempt:
        push de
        push hl
        ld (saved_stack),sp
        ld de,memory.DISK_BUFFER
        ld c,dos.SET_ADDRESS
        call dos.BDOS
        pop hl
        pop de
        push de
        push hl
        ld l,0                                  ; drive A
        ld c,dos.READ_SECTORS
        call dos.BDOS
        pop hl
        pop de
        ret

handler:
        DW failed
; The disk ROM's call is abandoned, so its slot may still be selected.
failed:
        ld sp,(saved_stack)
        ld a,(dos.RAM_SLOTS + 1)
        ld h,$40
        call bios.ENASLT
        ld hl,.text
        call message.show
        pop hl
        pop de
        jr read.attempt
.text:  DZ "Cannot read the disk. Any key retries."

; Starts Disk BASIC. C-BIOS has none, and then this returns. The BIOS must be in page 0.
start_basic:
        ld a,(dos.H_BDOS + 1)
        ld h,$40
        call bios.ENASLT
        jp dos.START_BASIC

saved_stack:
        DW 0

        ENDMODULE
