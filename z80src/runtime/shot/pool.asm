; Keeps the shots that are in flight. They lie close together in three blocks of a page each: one for the heroes and
; two for the foes. `kinds` has each one's kind, at its place in its block plus twice the block's number.
        MODULE shot

; A shot's place is that of its sprite's corner on the screen, so that moving and drawing it take few steps.
        STRUCT Flight
speed_y_low BYTE
y_fraction BYTE
speed_y BYTE
y       BYTE                                    ; plus sprite.SIZE
speed_x_low BYTE
x_fraction BYTE
speed_x BYTE
x       BYTE
look    WORD
        ENDS

BLOCKS  EQU 3
HERO_COUNT EQU 24
FOE_COUNT EQU 40
RIGHT_EDGE EQU 256 - 8                          ; no shot is fast enough to pass from 0 to this unseen
ENDED   EQU 240                                 ; as a y, it is below any screen

; Flags
PIERCES EQU %00000001
ENDS_AT_WALLS EQU %00000010

        IFUSED clear
counts: DS BLOCKS, 0
seen_x: DW 0                                    ; the camera that the shots' places count from
seen_y: DW 0

;; Removes all shots that are in flight.
;; clobbers: af, bc, de, hl, iy
clear:
        ld de,finish
        call each
        xor a
        DUP BLOCKS, BLOCK_NUMBER
        ld (counts + BLOCK_NUMBER),a
        EDUP
        jp forget_kinds

; Calls a routine for every shot, which is at HL. It may change AF, BC, DE and HL.
; in:  de = the routine
each:
        ld (.routine),de
        ld hl,pool
.block: call count_in
        inc b
        jr .more
.shot:  push bc
        push hl
.routine+1:
        call 0
        pop hl
        pop bc
        ld a,l
        add a,Flight
        ld l,a
.more:  djnz .shot
        inc h
        ld l,b
        ld a,h
        cp high pool + BLOCKS
        jr nz,.block
        ret

; in:  h = a block's page
; out: b = how many shots it has, de = the address of that count
; clobbers: af
count_in:
        ld a,h
        sub high pool
        add a,low counts
        ld e,a
        adc a,high counts
        sub e
        ld d,a
        ld a,(de)
        ld b,a
        ret

; in:  hl = a shot
; out: hl = the place of its kind
; clobbers: af
kind_place:
        ld a,h
        sub high pool
        add a,a
        add a,l
        ld l,a
        ld h,high kinds
        ret

; in:  hl = a shot
; out: iy = its kind
; clobbers: af
kind_of:
        push hl
        call kind_place
        ld a,(hl)
        ld iyl,a
        inc l
        ld a,(hl)
        ld iyh,a
        pop hl
        ret

; in:  a = a number of shots
; out: a = their bytes
; clobbers: f, c
bytes_of:
        add a,a
        ld c,a
        add a,a
        add a,a
        add a,c
        ASSERT Flight == 10
        ret

; Ends a shot. It stays where it is in its block until `update` finds it off the screen.
; in:  hl = the shot
; clobbers: af, hl
finish:
        xor a
        DUP Flight.y
        ld (hl),a
        inc l
        EDUP
        ld (hl),ENDED
        ret

; Takes a shot out of its block, whose last one gets its place.
; in:  hl = the shot
; clobbers: af, iy
remove:
        push bc
        push de
        call kind_of
        dec (iy + Shot.count)
        call count_in
        dec a
        ld (de),a
        call bytes_of
        ld d,h
        ld e,a
        push hl
        push de
        call kind_place
        ex de,hl
        call kind_place
        ldi
        ldi
        pop hl
        pop de
        push de
        DUP Flight
        ldi
        EDUP
        pop hl
        pop de
        pop bc
        ret

; Keeps the shots where they are in the level, if the camera has moved.
; clobbers: af, bc, de, hl
follow_camera:
        ld hl,(seen_x)
        SPRITE_ORIGIN de
        ld (seen_x),de
        or a
        sbc hl,de
        ld (.across),hl
        ld a,h
        or l
        ld hl,(seen_y)
        ld de,(camera.y)
        ld (seen_y),de
        sbc hl,de
        ld (.down),hl
        or h
        or l
        ret z
        ld de,.shot
        jp each
.shot:  ld b,h
        ld c,l
        DUP Flight.y
        inc c
        EDUP
        ld a,(bc)
        cp ENDED
        ret z
.down+1:
        ld de,0
        add a,e
        ld (bc),a
        call .is_outside
        jp nz,finish
        ld a,(bc)
        cp ENDED
        jp nc,finish
        DUP Flight.x - Flight.y
        inc c
        EDUP
        ld a,(bc)
.across+1:
        ld de,0
        add a,e
        ld (bc),a
        call .is_outside
        jp nz,finish
        ld a,(bc)
        cp RIGHT_EDGE
        ret c
        jp finish
.is_outside:
        ld a,d
        adc a,0
        ret
        ENDIF

        ENDMODULE
