; Reads the game's packed files from start to end, one at a time. A read may change every register.
        MODULE file

position:       DW 0
bytes_left:     DW 0                            ; in the buffer

; in:  hl = a file's entry, which starts with its first sector
; out: hl = after that word
; clobbers: f, bc, de
open:
        ld de,unpack.next_sector
        ld bc,2
        ldir
        ld (bytes_left),bc
        ld de,memory.UNPACKED
        ld (unpack.source),de
        ret

; Copies the next bytes to RAM.
; in:  de = where to, bc = how many, at least 1
; out: de = after them
; clobbers: all others
read:
        push de
        call take
        ex (sp),hl
        ex de,hl
        ex (sp),hl
        ldir
        pop bc
        ld a,b
        or c
        jr nz,read
        ret

; Copies the next bytes to VRAM.
; in:  a = address bits 16-14, hl = bits 13-0, bc = how many, at least 1
; clobbers: all
read_to_vram:
        push af
        push hl
        call take
        ld (.source),hl
        pop hl
        pop af
        push de
        ld d,a
        call vdp.write_at                       ; each time, because a disk error's message moves the address
        add hl,bc
        bit 6,h
        jr z,.same_bank
        res 6,h
        inc d
.same_bank:
        push hl
.source+1:
        ld hl,0
        call vdp.write
        pop hl
        pop bc
        ld a,b
        or c
        ld a,d
        jr nz,read_to_vram
        ret

; Takes as many of the wanted bytes as the buffer has, after filling it if it is empty.
; in:  bc = how many are wanted
; out: hl = the bytes, bc = how many, de = how many are still wanted
take:
        ld hl,(bytes_left)
        ld a,h
        or l
        call z,fill
        ld de,0
        or a
        sbc hl,bc
        jr nc,.enough
        ex de,hl
        or a
        sbc hl,de
        ex de,hl                                ; de = the shortfall, hl = its negative
        add hl,bc
        ld b,h
        ld c,l
        ld hl,0
.enough:
        ld (bytes_left),hl
        ld hl,(position)
        push hl
        add hl,bc
        ld (position),hl
        pop hl
        ret

; out: hl = bytes in the buffer
; clobbers: all but bc
fill:
        push bc
        ld hl,memory.UNPACKED
        ld (position),hl
        call unpack.block
        pop bc
        ret

        ENDMODULE
