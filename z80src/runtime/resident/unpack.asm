; Unpacks the blocks of a file, which are in ZX0's first format, while it reads the file's sectors.
        MODULE unpack

SECTORS EQU (memory.UNPACKED - memory.DISK_BUFFER) / dos.SECTOR_SIZE

next_sector:    DW 0
source:         DW 0                            ; in memory.DISK_BUFFER, or memory.UNPACKED when that is used up

; Fills memory.UNPACKED with the file's next block.
; out: hl = how many bytes it has
; clobbers: all
block:
        ld hl,1
        ld (.distance),hl
        ld hl,(source)
        ld de,memory.UNPACKED
        ld a,%10000000                          ; a holds the unread bits, and then a 1
.literals:
        call number
.byte:  inc l
        dec l
        call z,next_page
        ldi
        jp pe,.byte
        add a,a
        call z,next_bits
        jr c,.new_distance
        call number
.copy:  push hl
        push bc
        ld h,d
        ld l,e
.distance+1:
        ld bc,0
        or a
        sbc hl,bc
        pop bc
        ldir
        pop hl
        add a,a
        call z,next_bits
        jr nc,.literals
.new_distance:
        call number                             ; of 128s
        djnz .low_part                          ; 256 ends the block
        ld (source),hl
        ld hl,-memory.UNPACKED
        add hl,de
        ret
.low_part:
        inc l
        dec l
        call z,next_page
        push af
        xor a
        sub (hl)                                ; twice the distance is c * 256 less the byte, whose
        ld b,a                                  ; lowest bit is the first of the length
        ld a,c
        sbc a,0
        inc b
        jr nz,.halve
        inc a
.halve: srl a
        ld (.distance + 1),a
        ld a,b
        rra
        ld (.distance),a
        pop af
        ld b,(hl)
        inc hl
        rr b
        ld bc,1
        call nc,number.more
        inc bc
        jr .copy

; Reads a number whose bits each follow a 0, after an unwritten 1.
; out: bc = the number
number:
        ld bc,1
.test:  add a,a
        call z,next_bits
        ret c
.more:  add a,a
        call z,next_bits
        rl c
        rl b
        jp .test

; out: carry = the first bit of the next byte, a = the others
next_bits:
        inc l
        dec l
        call z,next_page
        ld a,(hl)
        inc hl
        scf
        rla
        ret

; Reads more sectors if HL has left the last.
next_page:
        push af
        ld a,h
        cp high memory.UNPACKED
        jr nz,.done
        push bc
        push de
        ld de,(next_sector)
        ld hl,SECTORS
        add hl,de
        ld (next_sector),hl
        ld h,SECTORS
.reader+1:
        call medium.read
        ld hl,memory.DISK_BUFFER
        pop de
        pop bc
.done:  pop af
        ret

        ENDMODULE
