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
STATUS_NOT_READY EQU %10000000
STATUS_NOT_FOUND EQU %00010000
STATUS_DAMAGED  EQU %00001100                   ; a bad checksum or a lost byte
DRIVE_A_RUNNING EQU %10000000

ERROR_NOT_READY EQU 2
ERROR_DATA      EQU 4
ERROR_NOT_FOUND EQU 8

SECTORS_A_TRACK EQU 9
MOTOR_FRAMES    EQU 120

; Reads one sector with interrupts off, as the transfer has no time for them.
; in:  de = the sector, hl = where to
; out: z, or nz and a = ERROR_*
; clobbers: bc, de, hl
read_sector:
        di
        ld a,MOTOR_FRAMES
        ld (motor_frames),a
        ld a,DRIVE_A_RUNNING
        ld (DRIVE),a
        push hl
        call seek
        pop de
        ld hl,SIGNALS
        ld bc,DATA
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
        ld a,(COMMAND)
        ei
        and STATUS_NOT_READY | STATUS_NOT_FOUND | STATUS_DAMAGED
        ret z
        ld b,a
        ld a,ERROR_NOT_READY
        ret m
        ld a,b
        and STATUS_NOT_FOUND
        ld a,ERROR_NOT_FOUND
        ret nz
        or ERROR_DATA
        and ERROR_DATA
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

stop_motor:
        xor a
        ld (DRIVE),a
        ret

        ENDMODULE
