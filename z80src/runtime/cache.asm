; Keeps what has been read from the disk in the memory mapper's spare segments.
;
; A place there has the 2 KB of one read. Place 0 lists the first sectors of the others, the oldest of which gives way.
        MODULE cache

FIRST_SEGMENT   EQU 4
PLACE_SIZE      EQU memory.UNPACKED - memory.DISK_BUFFER
SEGMENT_PLACES  EQU $4000 / PLACE_SIZE
MOST_SEGMENTS   EQU 96                          ; more than the reads of a whole disk
CHUNK           EQU 32                          ; bytes that are copied while interrupts are off

        IFN @medium.IS_CARTRIDGE
used:           DW 0                            ; places, without the list's
last:           DW 0                            ; the one that was filled last

start:
        ld a,(mapper.spare_segments)
        or a
        ret z
        ld l,a
        ld h,0
        DUP 3
        add hl,hl
        EDUP
        ASSERT SEGMENT_PLACES == 1 << 3
        ld (read.places),hl
        ld hl,read
        ld (unpack.next_page.reader),hl
        ret

; As `medium.read`, for a whole buffer.
read:
        ld (mapper.sector),de
        ld hl,mapper.WINDOW + 2
        ld de,memory.DISK_BUFFER + 2
        ld bc,(used)
        push bc
        sla c
        rl b
        ld a,b
        or c
        ld a,FIRST_SEGMENT
        call nz,copy
        pop bc
        ld de,(mapper.sector)
        inc bc
.search:
        dec bc
        ld a,b
        or c
        jr z,.miss
        ld hl,memory.DISK_BUFFER
        add hl,bc
        add hl,bc
        ld a,(hl)
        cp e
        jr nz,.search
        inc hl
        ld a,(hl)
        cp d
        jr nz,.search
        call locate
        jr copy

.miss:  ld h,unpack.SECTORS
        call medium.read
        ld hl,(last)
        inc hl
.places+1:
        ld de,0
        or a
        sbc hl,de
        add hl,de
        jr c,.have_place
        ld hl,1
.have_place:
        ld (last),hl
        ld b,h
        ld c,l
        ld de,(used)
        or a
        sbc hl,de
        jr c,.listed
        ld (used),bc
.listed:
        push bc
        ld hl,mapper.WINDOW
        add hl,bc
        add hl,bc
        ex de,hl
        ld hl,mapper.sector
        ld bc,2
        ld a,FIRST_SEGMENT
        call copy
        pop bc
        call locate
        ex de,hl
; in:  a = the segment; hl, de, bc = as for `ldir`
copy:
        push af
        push hl
        ld hl,-CHUNK - 1
        add hl,bc
        jr nc,.last
        inc hl
        ex (sp),hl
        ld bc,CHUNK
        call mapper.copy
        pop bc
        pop af
        jr copy
.last:  pop hl
        pop af
        jp mapper.copy

; in:  bc = a place
; out: a = its segment; hl = its address, de = the buffer's, bc = their size
locate:
        ld h,b
        ld l,c
        DUP 5
        add hl,hl
        EDUP
        ld a,l
        rrca
        rrca
        add a,high mapper.WINDOW
        ld l,h
        ld h,a
        ld a,l
        add a,FIRST_SEGMENT
        ld l,0
        ld de,memory.DISK_BUFFER
        ld bc,PLACE_SIZE
        ret
        ENDIF

        ENDMODULE
