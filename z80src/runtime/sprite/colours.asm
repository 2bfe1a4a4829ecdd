; Sends the colours of a sprite's lines, when its slot has others.
        MODULE sprite

UNKNOWN         EQU 255                         ; as a number or an address of colours
NOTED_BYTES     EQU 2 * SLOTS * (1 + 2 * HAS_OWN_COLOURS)

        IFUSED begin
; For each of the two tables, the numbers of its slots' colours. Then the low and the high bytes of their addresses.
slot_colours:
        DS NOTED_BYTES, UNKNOWN

; Gives a slot its colours, and points the VDP back at the slot's last byte.
; in:  hl = their number in the queue, de = the slot in `slot_colours`
recolour:
        push hl
        push bc
        ld a,(hl)
        IF HAS_OWN_COLOURS
        and ~EARLY_CLOCK
        cp OWN_COLOURS
        jr z,.own
        ld a,(hl)
        ENDIF
        ld (de),a
        add a,a
        ld l,a
        ld h,0
        add hl,hl
        add hl,hl
        add hl,hl
        ld bc,line_colours
        add hl,bc
; in:  hl = the colours
.send:  ld a,e
        sub low slot_colours
        and SLOTS - 1
        add a,a
        add a,a
        ld (.place),a
        add a,a
        add a,a
        di
        out (port.VDP_CONTROL),a
.table+1:
        ld a,0
        adc a,vdp.TO_WRITE
        ei
        out (port.VDP_CONTROL),a
        ld a,(de)
        rlca
        ld bc,SIZE << 8 | port.VDP_DATA
        jr c,.early
        DUP SIZE
        outi
        EDUP
.back:  pop bc
        pop hl
.place+1:
        ld a,0
        or 3
        SPRITE_POINT
        ret
.early: ld a,(hl)
        inc hl
        or EARLY_CLOCK
        out (port.VDP_DATA),a
        djnz .early
        jr .back
        IF HAS_OWN_COLOURS
; Their number does not tell such colours apart, so the slot keeps their address, and a number that no sprite has.
.own:   ld a,(de)
        dec a
        sub (hl)
        ld c,a                                  ; 0 while nothing differs
        ld a,(hl)
        inc a
        ld (de),a
        push de
        dec l
        ld a,(hl)
        and ~3
        ld l,a
        ld h,high owners
        ld a,(hl)
        inc l
        ld h,(hl)
        ld l,a
        ld de,Look.own_colours
        add hl,de
        ld a,(hl)
        inc hl
        ld b,(hl)
        pop hl
        push hl
        ld e,2 * SLOTS
        call .note
        ld (.low),a
        ld a,b
        call .note
        ld h,b
.low+1: ld l,0
        pop de
        ld a,c
        or a
        jp nz,.send
        pop bc
        pop hl
        ret
.note:  add hl,de
        cp (hl)
        ret z
        ld (hl),a
        ld c,1
        ret
        ENDIF

; Makes every slot send its colours again.
; clobbers: f, bc, de, hl
forget_colours:
        ld hl,slot_colours
        ld de,slot_colours + 1
        ld bc,NOTED_BYTES - 1
        ld (hl),UNKNOWN
        ldir
        ret
        ENDIF

        ENDMODULE
