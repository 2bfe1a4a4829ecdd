; Uses the VDP's 64 patterns as a cache, for a game that has more. A look is a pattern with its colours. It is stamped
; whenever it is drawn, and keeps its place in the VDP while its stamp is this frame's or that of the frame on the
; screen. So no pattern changes while it is shown.
        MODULE sprite

        STRUCT Look
stamp   BYTE                                    ; odd, or 0 while the VDP does not have it
pattern BYTE                                    ; these two go in the queue
colours BYTE
bytes   WORD                                    ; the pattern's address
own_colours WORD                                ; only if `colours` is OWN_COLOURS
        ENDS

FIRST_STAMP     EQU 3
PATTERN_SIZE    EQU 32

        IFUSED begin
        IF IS_CACHED
; The owners of patterns that are free, and of those that are in use though their looks have gone.
nobody: DB 0
last_shown: DB 0
last_drawn: DB 0

empty_cache:
        ld hl,owners
        ld de,vdp.TO_WRITE << 8 | vram.SPRITE_PATTERNS & $3FFF
.place: ld (hl),low nobody
        inc l
        ld (hl),high nobody
        inc l
        ld (hl),e
        inc l
        ld (hl),d
        ex de,hl
        ld bc,PATTERN_SIZE
        add hl,bc
        ex de,hl
        inc l
        jr nz,.place
        ret

; The last frame's table has reached the screen.
; in:  a = that table
next_stamp:
        ld (begin.shown),a
        ld a,(draw.stamp)
        ld (fetch.shown),a
        add a,2
        ld (draw.stamp),a
        ret

; Sends a look's pattern to the next place that is not in use. If there is none, it returns from its caller, which
; has pushed one word, with carry.
; in:  hl = the look
; clobbers: af
fetch:
        push bc
        push de
        ex de,hl
.last+1:
        ld hl,owners
.next:  ld a,l
        add a,4
        ld l,a
        ld c,(hl)
        inc l
        ld b,(hl)
        ld a,(bc)
.shown+1:
        sub FIRST_STAMP - 2
        and ~2
        jr z,.in_use
        xor a
        ld (bc),a
        ld (hl),d
        dec l
        ld (hl),e
        ld a,l
        ld (.last),a
        ld b,l
        ld a,vram.SPRITE_PATTERNS >> 14
        di
        VDP_OUT vdp.ADDRESS_HIGH
        set 1,l
        ld a,(hl)
        out (port.VDP_CONTROL),a
        inc l
        ld a,(hl)
        ei
        out (port.VDP_CONTROL),a
        ld h,d
        ld l,e
        inc hl
        ld a,(hl)
        and 1 << HAS_LAYER_BIT | 1 << STEADY_BIT
        or b
        ld (hl),a
        inc hl
        inc hl
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        ld c,port.VDP_DATA
        DUP PATTERN_SIZE
        outi
        EDUP
        ex de,hl
        pop de
        pop bc
        ret
.in_use:
        dec l
        ld a,(.last)
        cp l
        jp nz,.next
        pop de
        pop bc
        pop hl
        pop hl
        scf
        ret

; Makes every look send its pattern again. Those on the screen keep their places until they have left it.
; clobbers: af, bc, de, hl
forget_patterns:
        ld hl,owners
        ld a,(fetch.shown)
        ld (last_shown),a
        ld (.shown),a
.place: ld e,(hl)
        inc l
        ld d,(hl)
        ld a,(de)
.shown+1:
        sub 0
        ld bc,last_shown
        jr z,.set
        inc bc
        cp 2
        jr z,.set
        ld bc,nobody
.set:   xor a
        ld (de),a
        ld (hl),b
        dec l
        ld (hl),c
        ld a,l
        add a,4
        ld l,a
        jr nz,.place
        ld a,(draw.stamp)
        ld (last_drawn),a
        jp forget_colours

        IF LEVEL_BYTES
ENTRY   EQU 10                                  ; in `levels.NAME`: that of its sprites' file
loaded: DW 0                                    ; that file's first sector

; Reads the current level's own sprites, unless they are there already.
load_level:
        ld hl,(level.current)
        ld de,ENTRY
        add hl,de
        call file.open
        ld c,(hl)
        inc hl
        ld b,(hl)
        ld hl,(loaded)
        ld de,(unpack.next_sector)
        ld (loaded),de
        or a
        sbc hl,de
        ret z
        push bc
        call forget_patterns
        pop bc
        ld a,b
        or c
        ret z
        ld de,memory.PROGRAM_LIMIT - @text.BYTES - LEVEL_BYTES
        jp file.read
        ENDIF
        ENDIF
        ENDIF

        ENDMODULE
