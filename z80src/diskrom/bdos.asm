; The three BDOS functions that every disk ROM has.

ACTION_RETRY    EQU 1                           ; from the error handler; 0 is to ignore the sector
ACTION_ABORT    EQU 2

; in:  c = the function
; clobbers: all, on purpose
bdos:
        ei
        ld a,c
        cp dos.SET_ADDRESS
        jr z,.set_address
        sub dos.READ_SECTORS
        ASSERT dos.WRITE_SECTORS == dos.READ_SECTORS + 1
        cp 2
        jr nc,stop
        ld c,a
        call transfer_sectors
        jr .spoil
.set_address:
        ld (transfer_address),de
.spoil: ld a,r
        ld b,a
        ld c,a
        push bc
        push bc
        push bc
        pop de
        pop hl
        pop ix
        ret

; What a portable program may not ask for, and an error handler's abort, end in openMSX's `di : halt` warning.
stop:
        di
        halt

; in:  de = the first sector, h = how many, l = the drive, c = 0 to read or 1 to write
transfer_sectors:
        ld a,l
        or a
        jr nz,stop
        ld b,h
        ld hl,(transfer_address)
.sector:
        bit 7,h
        jr z,stop                               ; pages 0 and 1 are not the caller's now
        push bc
        push de
        push hl
        call fdc.transfer_sector
        ld c,0
        call nz,report_error
        ld a,c
        pop hl
        pop de
        pop bc
        cp ACTION_ABORT
        jr z,stop
        cp ACTION_RETRY
        jr z,.sector
        inc h
        inc h
        inc de
        djnz .sector
        ret
