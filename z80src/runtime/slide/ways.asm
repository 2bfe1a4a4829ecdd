; Knows what the far page lacks for each of the two ways that the camera may go.
;
; A way has a word for each of its steps, with a bit for each block of the ring that has to be drawn. Steps 0 to 15 are the
; page's strips, from the side that the camera comes from. Step 16 is the outer strip at that side. The other outer strip is
; drawn from tiles. Drawing a block for one way makes it wrong for the other, so turning round needs nothing of its own.
        MODULE slide

STEPS           EQU STRIPS + 1

; Its place, and that of a step, is a low byte in the page of `ways`.
        STRUCT Way
next    BYTE                                    ; the first step that may have blocks
goal    BYTE                                    ; the first that is not wanted yet
tiles   WORD                                    ; as a step -1
steps   BLOCK 2 * STEPS
end     BYTE                                    ; not 0, which ends a search
        ENDS

FIRST_WAY       EQU 128
WAY_SPACING     EQU 64
; A step's place and that of the same blocks in the other way add up to this.
STEP_PAIR       EQU low (2 * (FIRST_WAY + Way.steps) + WAY_SPACING + 2 * (STRIPS - 1))
; The same page has two tables. One has the words with 0 to 16 low bits set. The other has, at each byte with only
; low bits set, the lines of so many blocks.
LOW_BITS        EQU 64

        IF @screen.IS_SMOOTH
ring_blocks:    DW 0                            ; all that the level has
mirror:         DB 0                            ; turns an x for the way right into that for the way in use: 0 or LAST_STRIP

; Fills the page of `ways`, with nothing to do.
; clobbers: af, de, hl
clear_ways:
        ld hl,ways
        xor a
.byte:  ld (hl),a
        inc l
        jr nz,.byte
.lines: ld (hl),a
        add a,STRIP
        scf
        rl l
        jr nc,.lines
        ld l,LOW_BITS
        ld de,0
.bits:  ld (hl),e
        inc l
        ld (hl),d
        inc l
        scf
        rl e
        rl d
        jr nc,.bits
        ld l,FIRST_WAY + Way.end
        inc (hl)
        ld l,FIRST_WAY + WAY_SPACING + Way.end
        inc (hl)
        ret

; in:  a = a line of the ring
; out: de = the blocks that are wholly above it, h = high ways
; clobbers: af, l
blocks_above:
        or a
; The same, where carry adds 256 to the line.
.long:  rra
        rrca
        rrca
        and 2 * (2 * STRIPS - 1)
        add a,LOW_BITS
        ld l,a
        ld h,high ways
        ld e,(hl)
        inc l
        ld d,(hl)
        ret

; in:  a = a line of the ring
; out: de = its block, h = high ways
; clobbers: af, l
block_at:
        call blocks_above
        inc de
        ret

; Notes that blocks have been drawn on the near page, or have changed beside it.
; in:  c = their strip, counted from the near page's first; de = the blocks
; clobbers: af, b, hl
mark:
.way_right+1:
        ld b,FIRST_WAY
        ld a,c
        call mark_way
        ld a,b
        xor WAY_SPACING
        ld b,a
        ld a,STRIPS - 1
        sub c
; The same for one way.
; in:  b = a way, a = the strip, from the side that the camera then comes from; de = the blocks
; clobbers: af, hl
mark_way:
        dec a
        cp STRIPS - 1
        jr c,.inner
        ret nz
        ld a,b
        add a,Way.tiles
        ld h,high ways
        ld l,a
        di
        xor a
        ld (take_step.tiles_due),a
        scf
        jr .add
.inner: or a
        jr nz,.step
        call .step                              ; the near page's second strip becomes the first, and an outer one
        ld a,STRIPS
; The same for the step in A.
.step:  add a,a
        add a,Way.steps
        add a,b
        ld h,high ways
        ld l,b
        di
        cp (hl)
        jr nc,.have_next
        ld (hl),a
.have_next:
        inc l
        cp (hl)
        ld l,a
.add:   sbc a,a
        and 1 << OTHER_WAY_BIT
        or 1 << UNREADY_BIT
        push hl
        ld hl,work
        or (hl)
        ld (hl),a
        pop hl
        ld a,(hl)
        or e
        ld (hl),a
        inc l
        ld a,(hl)
        or d
        ld (hl),a
        ei
        ret

; Goes on with the other way, as far as it does not undo this one. Interrupts must be off.
; clobbers: af, b, hl
change_way:
        ld a,(mirror)
        xor LAST_STRIP
        ld (mirror),a
        ld (take_run.mirror),a
        or STRIP
        ld (take_run.ahead),a
        xor a
        ld (take_step.tiles_due),a
        ld hl,(take_step.way)
        inc l
        ld a,l
        add a,Way.steps - Way.goal + 2 * STRIPS
        sub (hl)
        call widen_goal
        ld b,a
        ld a,l
        xor WAY_SPACING
        ld l,a
        add a,Way.steps - Way.goal
        add a,b
        ld (hl),a
        dec l
        ld (take_step.way),hl
        cp (hl)
        ret nc
        ld (hl),a
        ret

; The last step undoes only the other way's tiles, which it has none of while its goal is 0.
; in:  a = 2 for each strip that the other way leaves; carry if it has its last step too
; out: a = 2 for each step
; clobbers: f
widen_goal:
        jr nc,.some
        xor a
.some:  cp 2 * STRIPS
        ret c
        ld a,2 * STEPS
        ret
        ENDIF

        ENDMODULE
