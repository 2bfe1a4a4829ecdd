; Drives a WD2793 that is wired as in Philips machines.
        MODULE fdc

COMMAND         EQU $7FF8                       ; the status, when read
TRACK           EQU $7FF9
SECTOR          EQU $7FFA
DATA            EQU $7FFB
SIDE            EQU $7FFC
DRIVE           EQU $7FFD
SIGNALS         EQU $7FFF                       ; bit 7 low: a byte is ready; bit 6 low: the command has ended

RESTORE         EQU $00
SEEK            EQU $10
READ            EQU $80
WRITE           EQU $A0
STATUS_NOT_READY EQU %10000000
STATUS_PROTECTED EQU %01000000
STATUS_NOT_FOUND EQU %00010000
STATUS_DAMAGED  EQU %00001100                   ; a bad checksum or a lost byte
DRIVE_A_RUNNING EQU %10000000

ERROR_PROTECTED EQU 0                           ; 1 is added to an error in writing
ERROR_NOT_READY EQU 2
ERROR_DATA      EQU 4
ERROR_NOT_FOUND EQU 8

SECTORS_A_TRACK EQU 9
MOTOR_FRAMES    EQU 120

; Reads or writes one sector with interrupts off, as the transfer has no time for them.
; in:  de = the sector, hl = its place in memory, c = 0 to read or 1 to write
; out: z, or nz and a = the error
; clobbers: bc, de, hl
transfer_sector:
        di
        ld a,MOTOR_FRAMES
        ld (motor_frames),a
        ld a,DRIVE_A_RUNNING
        ld (DRIVE),a
        push hl
        call seek
        pop de
        ld hl,SIGNALS
        ld a,c
        push bc
        ld bc,DATA
        or a
        call z,read_bytes
        call nz,write_bytes
        pop bc
        ld a,(COMMAND)
        ei
        and STATUS_NOT_READY | STATUS_PROTECTED | STATUS_NOT_FOUND | STATUS_DAMAGED
        ret z
        ld b,ERROR_NOT_READY
        jp m,.error
        ld b,ERROR_PROTECTED
        cp STATUS_PROTECTED
        jr nc,.error
        ld b,ERROR_NOT_FOUND
        and STATUS_NOT_FOUND
        jr nz,.error
        ld b,ERROR_DATA
.error: ld a,b
        or c
        ret

; in:  de = where to, hl = SIGNALS, bc = DATA
; out: z
read_bytes:
        ld a,READ
        ld (COMMAND),a
.poll:  ld a,(hl)
        add a,a
        jr c,.no_byte
        ld a,(bc)
        ld (de),a
        inc de
        jp .poll
.no_byte:
        jp m,.poll
        xor a
        ret

; in:  de = the bytes, hl = SIGNALS, bc = DATA
write_bytes:
        ld a,WRITE
        ld (COMMAND),a
.poll:  ld a,(hl)
        add a,a
        jr c,.no_byte
        ld a,(de)
        ld (bc),a
        inc de
        jp .poll
.no_byte:
        jp m,.poll
        ret

; Moves the head to the sector in DE.
seek:
        ex de,hl
        ld de,-SECTORS_A_TRACK
        ld b,-1
.divide:
        inc b
        add hl,de
        jr c,.divide
        ld a,l
        add a,SECTORS_A_TRACK + 1
        ld (SECTOR),a
        xor a
        srl b
        rla
        ld (SIDE),a
        ld a,b
        ld (DATA),a
        or a
        ld a,RESTORE                            ; the first read is from track 0, and finds the head
        jr z,.move
        ld a,SEEK
.move:  ld (COMMAND),a
.wait:  ld a,(SIGNALS)
        add a,a
        jp m,.wait
        ret

        ENDMODULE
