; Saves games on the disk, or in a cartridge's battery RAM. A slot has two copies, and a save overwrites the older, so that the last good one
; outlasts a reset at any moment.
        MODULE save

; Results
DONE            EQU 0
NOTHING         EQU 1                           ; the slot is empty
PROTECTED       EQU 2                           ; the disk is write-protected
OTHER_DISK      EQU 3                           ; the disk in the drive is not this game's
FAILED          EQU 4                           ; no disk, a bad one, or a slot or a length that cannot be
UNAVAILABLE     EQU 5                           ; a cartridge without battery RAM, on which every routine here gives this

        STRUCT Copy
checksum WORD                                   ; CRC-16/CCITT-FALSE of all that follows
format  BYTE
serial  BYTE                                    ; one more than the copy's before it, going round
length  WORD
        ENDS

FORMAT          EQU 1
COPY_SECTORS    EQU 2
COPY_SIZE       EQU COPY_SECTORS * dos.SECTOR_SIZE
MOST_BYTES      EQU COPY_SIZE - Copy
MARK_SIZE       EQU 32
NEW             EQU memory.UNPACKED             ; a slot's copies are read to memory.DISK_BUFFER

        IFUSED read
        IFN IS_POSSIBLE
read:   ld a,UNAVAILABLE
        or a
        ret
        ELSE
data:   DW 0
length: DW 0
sector: DW 0                                    ; the slot's first

;; Loads a saved game from a save slot into a buffer. If the save is shorter than the buffer, the rest of the buffer is
;; not changed.
;; in:  a = uint8_t slot: from 0 to save.SLOTS - 1
;;      hl = void *bytes: the buffer to load into
;;      bc = uint16_t most: the most bytes to load, or 0 to only check the slot
;; out: a = SaveResult: save.DONE, or the error NOTHING, OTHER_DISK, FAILED or UNAVAILABLE
;;      z: if it succeeded
;;      bc = uint16_t save_size: the size of the saved game in bytes, if the result is save.DONE
;; clobbers: all others
read:
        call open
        ret nz
        ld a,h
        or a
        jr z,.nothing
        ld l,Copy.length
        ld c,(hl)
        inc hl
        ld b,(hl)
        inc hl
        ld a,b
        or c
        jr z,.nothing
        push bc
        push hl
        ld hl,(length)
        sbc hl,bc
        jr nc,.all
        ld bc,(length)
.all:   pop hl
        ld de,(data)
        call copy
        pop bc
        xor a
        ret
.nothing:
        or NOTHING
        ret

copy:
        ld a,b
        or c
        ret z
        ldir
        ret

; Checks the disk, and reads a slot.
; in:  a = the slot, hl = the game's data, bc = its length
; out: a = a result, z if DONE; h = the page of the newest good copy, or 0
open:
        ld (data),hl
        ld (length),bc
        cp SLOTS
        jr nc,failed
        ASSERT 2 * COPY_SECTORS == 4
        add a,a
        add a,a
        ld hl,FIRST_SECTOR + 1
        ld e,a
        ld d,0
        add hl,de
        ld (sector),hl
        IF @medium.IS_CARTRIDGE
        call read_copies
        push hl
        call older_copy
        call sector_of
        call medium.is_ram
        pop hl
        ld a,UNAVAILABLE
        ret nz
        xor a
        ret
        ELSE
        ld de,FIRST_SECTOR
        ld hl,1 << 8 | high memory.DISK_BUFFER
        ld c,dos.READ_SECTORS
        call medium.try
        jr c,failed
        ld hl,mark
        ld de,memory.DISK_BUFFER
        ld bc,MARK_SIZE
        call compare
        ld a,OTHER_DISK
        ret nz
        ENDIF
; out: a = DONE and z; h = as for `open`
read_copies:
        ld h,high memory.DISK_BUFFER
        call read_copy
        push hl
        ld h,high (memory.DISK_BUFFER + COPY_SIZE)
        call read_copy
        pop de
        ld a,d
        or a
        ret z
        ld a,h
        or a
        jr z,.first
        ld l,Copy.serial
        ld e,l
        ld a,(de)
        sub (hl)
        jp m,.done
.first: ex de,hl
.done:  xor a
        ret
failed:
        ld a,FAILED
        or a
        ret

; in:  h = as `open` gives it
; out: h = the page of the copy that may be overwritten
older_copy:
        ld a,high memory.DISK_BUFFER
        cp h
        ld h,a
        ret nz
        ld h,high (memory.DISK_BUFFER + COPY_SIZE)
        ret

; in:  h = the page that the copy belongs in
; out: h = the same, or 0 if it is not a good one
read_copy:
        push hl
        call sector_of
        ld l,h
        ld h,COPY_SECTORS
        ld c,dos.READ_SECTORS
        call medium.try
        pop hl
        jr c,.bad
        ld l,Copy.format
        ld a,(hl)
        cp FORMAT
        jr nz,.bad
        call checksum
        jr c,.bad
        ld a,(hl)
        cp e
        jr nz,.bad
        inc l
        ld a,(hl)
        cp d
        ret z
.bad:   ld h,0
        ret

; in:  h = a copy's page in memory.DISK_BUFFER
; out: de = its sector
sector_of:
        ld de,(sector)
        ld a,h
        cp high memory.DISK_BUFFER
        ret z
        inc de
        inc de
        ret

; in:  h = a copy's page
; out: de = its checksum, hl = its start; carry if it is longer than a copy can be
checksum:
        ld l,Copy.length
        ld c,(hl)
        inc l
        ld b,(hl)
        ld l,Copy.checksum
        ld a,low MOST_BYTES
        sub c
        ld a,high MOST_BYTES
        sbc a,b
        ret c
        push hl
        ld l,Copy.format
        DUP Copy - Copy.format
        inc bc
        EDUP
        ld de,$FFFF
.byte:  ld a,(hl)
        ex de,hl
        xor h
        ld h,a
        push bc
        ld b,8
.bit:   add hl,hl
        jr nc,.shifted
        ld a,h
        xor $10
        ld h,a
        ld a,l
        xor $21
        ld l,a
.shifted:
        djnz .bit
        pop bc
        ex de,hl
        cpi
        jp pe,.byte
        pop hl
        or a
        ret

; out: z if the BC bytes at HL and DE are the same
compare:
        ld a,(de)
        inc de
        cpi
        ret nz
        jp pe,compare
        ret
        ENDIF
        ENDIF

        IFUSED erase
;; Deletes the saved game in a save slot. After an error, the slot keeps its old save.
;; in:  a = uint8_t slot: from 0 to save.SLOTS - 1
;; out: a = SaveResult: save.DONE, or the error PROTECTED, OTHER_DISK, FAILED or UNAVAILABLE
;;      z: if it succeeded
;; clobbers: all others
erase:
        ld bc,0
        jp write
        ENDIF

        IFUSED write
;; Saves a game in a save slot, and reads it back to verify it. Nothing is written if the slot already holds the same
;; bytes. After an error, the slot keeps its old save.
;; in:  a = uint8_t slot: from 0 to save.SLOTS - 1
;;      hl = const void *bytes: the data to save
;;      bc = uint16_t count: the number of bytes, up to save.MOST_BYTES
;; out: a = SaveResult: save.DONE, or the error PROTECTED, OTHER_DISK, FAILED or UNAVAILABLE
;;      z: if it succeeded
;; clobbers: all others
write:
        IFN IS_POSSIBLE
        jp read
        ELSE
        call open
        ret nz
        push hl
        ld hl,(length)
        ld (NEW + Copy.length),hl
        ld b,h
        ld c,l
        ld hl,MOST_BYTES
        sbc hl,bc
        pop hl
        jp c,failed
        push hl
        push bc
        ld hl,(data)
        ld de,NEW + Copy
        call copy
        pop bc
        pop hl
        ld a,h
        or a
        jr z,.new_copy
        push hl
        ld l,Copy.length
        ld de,NEW + Copy.length
        inc bc
        inc bc
        call compare
        pop hl
        ld a,DONE
        ret z
        ld l,Copy.serial
        ld a,(hl)
.new_copy:
        inc a
        ld (NEW + Copy.serial),a
        ld a,FORMAT
        ld (NEW + Copy.format),a
        call older_copy
        push hl
        ld h,high NEW
        call checksum
        ld (NEW + Copy.checksum),de
        pop hl
        push hl
        call sector_of
        ld hl,COPY_SECTORS << 8 | high NEW
        ld c,dos.WRITE_SECTORS
        call medium.try
.written:
        pop hl
        jr c,.refused
        call read_copy
        ld a,h
        or a
        jp z,failed
        ld l,0
        ld de,NEW
        ld bc,Copy
        call compare
        jp nz,failed
        xor a
        ret
.refused:
        and ~1                                  ; the lowest bit tells of a write, and error 0 is the protection
        jp nz,failed
        or PROTECTED
        ret
        ENDIF
        ENDIF

        IFUSED automatically
last_result:    DB DONE                         ; of the last automatic save

;; Turns on autosave. From now on, every `level.load` first saves these bytes, and puts the result in
;; `save.last_result`.
;; in:  a = uint8_t slot: from 0 to save.SLOTS - 1
;;      hl = const void *bytes: the data to save
;;      bc = uint16_t count: the number of bytes, or 0 to turn autosave off
automatically:
        ld (on_new_level.slot),a
        ld (on_new_level.data),hl
        ld (on_new_level.length),bc
        ret

on_new_level:
.length+1:
        ld bc,0
        ld a,b
        or c
        ret z
.slot+1:
        ld a,0
.data+1:
        ld hl,0
        call write
        ld (last_result),a
        ret
        ENDIF

        ENDMODULE
