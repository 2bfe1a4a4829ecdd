; Draws sprite frames. Each frame of the game calls `begin`, then `draw` for each, then `finish`.
        MODULE sprite

SLOTS           EQU 32
SIZE            EQU 16
END_OF_TABLE    EQU 216                         ; as a Y, it hides this sprite and all after it
EARLY_CLOCK     EQU %10000000                   ; in a line's colour: draws it 32 pixels to the left

used:   DB 0

; Loads the patterns, and shows no sprite.
; clobbers: all
start:
        IF @sprite.PATTERN_BYTES
        ld hl,pattern_file
        call file.open
        ld a,vram.SPRITE_PATTERNS >> 14
        ld hl,vram.SPRITE_PATTERNS & $3FFF
        ld bc,PATTERN_BYTES
        call file.read_to_vram
        ENDIF
; Hides all sprites.
; clobbers: af, hl
hide_all:
        call begin
; Hides the sprites that were not drawn since `begin`.
; clobbers: af, hl
finish:
        ld a,(used)
        cp SLOTS
        ret z
        call write_at_entry
        ld a,END_OF_TABLE
        out (port.VDP_DATA),a
        ret

; clobbers: af
begin:
        xor a
        ld (used),a
        ret

; Draws a frame in front of those that follow. Parts that are off the screen, or past the 32nd, are left out.
; in:  hl = the frame, de = x, bc = y of its top left corner on the screen
; clobbers: af, bc, de, hl
draw:
        ld (part.x),de
        ld (part.y),bc
        ld a,(hl)
        inc hl
        or a
        ret z
.next:  push af
        push hl
        call part
        pop hl
        ld de,PART_SIZE
        add hl,de
        pop af
        dec a
        jr nz,.next
        ret

; in:  hl = a part: x, y, pattern, the address of its 16 colours
part:
        ld a,(used)
        cp SLOTS
        ret z
        ex de,hl
.x+1:   ld hl,0
        ld bc,screen.WIDTH + SIZE - 1
        call place
        ret nc
        ld b,0
        ld a,l
        sub SIZE - 1
        jr nc,.have_x
        bit 0,h
        jr nz,.have_x
        add a,32
        ld b,EARLY_CLOCK
.have_x:
        ld c,a
        push bc
.y+1:   ld hl,0
        ld bc,screen.HEIGHT + SIZE - 1
        call place
        pop bc
        ret nc
        ld a,l
        sub SIZE                                ; a sprite shows one line below its Y
        push af
        call write_at_entry
        pop af
        out (port.VDP_DATA),a
        ex de,hl
        ld a,c
        ld c,(hl)
        inc hl
        out (port.VDP_DATA),a
        ld e,(hl)
        inc hl
        ld d,(hl)
        ld a,c
        out (port.VDP_DATA),a

        ld hl,used
        ld a,(hl)
        inc (hl)
        add a,a
        add a,a
        add a,a
        ld l,a
        ld h,(vram.SPRITE_COLOURS & $3FFF) >> 9
        add hl,hl
        ld a,vram.SPRITE_COLOURS >> 14
        call vdp.write_at
        ld c,b
        ld b,SIZE
.line:  ld a,(de)
        inc de
        or c
        out (port.VDP_DATA),a
        djnz .line
        ret

; Adds a part's offset on one axis.
; in:  hl = the frame's position, de = the offset's address, bc = the number of positions that show something
; out: hl = the position + SIZE - 1; carry if it shows; de = the next address
; clobbers: a
place:
        push bc
        ld a,(de)
        inc de
        ld c,a
        ld b,0
        add hl,bc
        ld c,SIZE - 1
        add hl,bc
        pop bc
        ld a,l
        sub c
        ld a,h
        sbc a,b
        ret

; Points the VDP at the next unused entry of the sprite table.
; clobbers: af, hl
write_at_entry:
        ld a,(used)
        add a,a
        add a,a
        ld l,a
        ld h,high (vram.SPRITE_TABLE & $3FFF)
        ld a,vram.SPRITE_TABLE >> 14
        jp vdp.write_at

        ENDMODULE
