; Draws the new lines when the camera moves up or down in a level that is higher than the screen.
;
; A strip has `span` lines. The strips move down by a slice one after another, two for each pixel of the camera's, which
; spreads the work. `slices` counts those moves from the level's top, so its low 4 bits say how many strips are lower.
        MODULE slide

MOST_AT_ONCE    EQU 4                           ; slices, for one job on the far page
NO_NEED         EQU 255                         ; as `needed`

        IF @screen.IS_SMOOTH
        IF HAS_ROWS
slices:         DW 0
wanted_slices:  DW 0
most_slices:    DW 0
aimed_y:        DW 0                            ; the camera's, for `wanted_slices`
needed:         DB NO_NEED                      ; in the queue: the end of what the next picture cannot do without

; Starts with the lines that the camera needs.
; clobbers: af, bc, de, hl
start_rows:
        ld a,(screen.lines)
        call span_for
        ld (span),a
        ld e,a
        ld d,0
        ld hl,(level.height)
        ld b,l
        sbc hl,de
        jr c,.is_low
        ld b,a
        add hl,hl
        jr .have_most
.is_low:
        ld l,d
        ld h,d
.have_most:
        ld (most_slices),hl
        ld a,b
        ld (strip_lines),a
        ld hl,(camera.y)
        call aim_rows
        jp set_window

; in:  a = the lines above the bar
; out: a = the `span` that they need, and no carry
span_for:
        add a,3 * SLICE - 3
        and ~(SLICE - 1)
        ret

; in:  hl = the camera's y
; out: hl = `wanted_slices`
; clobbers: af, de
aim_rows:
        ld (aimed_y),hl
        ld de,-SLICE
        add hl,de
        ld de,0
        jr nc,.limit
        add hl,hl
        ld de,(most_slices)
        sbc hl,de
        add hl,de
        jr c,.set
.limit: ex de,hl
.set:   ld (wanted_slices),hl
        ret

; The camera may have jumped to where the level looks the same.
; clobbers: af, bc, de, hl
carry_rows:
        ld hl,(camera.y)
        push hl
        ld de,(aimed_y)
        or a
        sbc hl,de
        add hl,hl
        ld de,(slices)
        add hl,de
        call set_window
        pop hl
; Draws the slices for the camera's y. Those of a pixel are not in sight yet, so the picture need not wait for them.
; in:  hl = that y
; clobbers: af, bc, de, hl
follow_rows:
        ld a,(queue_end)
        ld (needed),a
        ld a,(aimed_y)
        sub l
        inc a
        cp 3
        push af
        call aim_rows
        call draw_rows
        pop af
        ret c
        ld a,(queue_end)
        ld (needed),a
        ret

; Brings `slices` to `wanted_slices`.
; clobbers: af, bc, de, hl
draw_rows:
        ld a,(work)
        and 1 << PAUSED_BIT
        ret nz
        ld hl,(slices)
        ld a,(wanted_slices)
        sub l
        ret z
        ld d,0
        jp m,.up
        ld b,a
        ld a,l
        cpl
        call .count
        push hl
        add hl,de
        call move_window
        pop hl
        ld a,(span)
        jr .draw
.up:    neg
        ld b,a
        ld a,l
        dec a
        call .count
        or a
        sbc hl,de
        push hl
        call move_window
        pop hl
        xor a
.draw:  ld e,a
        ld d,0
        ld a,l
        and STRIPS - 1
        ld c,a
        call upper_top
        add hl,de
        ld a,(.slices)
        ld b,a
        call draw_slices
        jr draw_rows
; in:  b = how many are wanted, a = how many the row has left, less 1, in its low bits
; out: e = how many to draw now
.count: and STRIPS - 1
        cp MOST_AT_ONCE
        jr c,.few
        ld a,MOST_AT_ONCE - 1
.few:   inc a
        cp b
        jr c,.counted
        ld a,b
.counted:
        ld (.slices),a
        ld e,a
        ret
.slices:
        DB 0

; in:  hl = their y, c = the first one's strip, b = how many
; clobbers: af, bc, de, hl
draw_slices:
        push bc
        ld a,l
        ld (job.y),a
        ld a,c
        DUP 4
        add a,a
        EDUP
        push af
        push hl
        ld hl,(near_x)
        ld e,a
        add hl,de
        ex de,hl
        pop hl
        call level.kind_address
        ld de,SLICE
        ld (job.height),de
        pop af
        ld c,a
.slice: push bc
        push hl
        ld e,c
        IF @level.CELL_SIZE < STRIP
        push de
        push hl
        call put_tile
        pop hl
        pop de
        inc hl
        set 3,e
        ENDIF
        push de
        call put_tile
        pop de
        ld a,e
        call show_side
        pop hl
        DUP STRIP / @level.CELL_SIZE
        inc hl
        EDUP
        pop bc
        ld a,c
        add a,STRIP
        ld c,a
        djnz .slice
        ld a,(job.y)
        ld (job.source_y),a
        call block_at
        pop bc
        push bc                                 ; the far page's outer strips have the lines of the sides beside them
        ld a,c
        dec c
        or a
        call z,mark
        pop bc
        push bc
        ld a,c
        add a,b
        ld c,a
        cp STRIPS
        call z,mark
        pop bc
        ld a,(mark.way_right)
        ld h,a
        ld l,c
        ld a,-1
        push hl
        call pass_slices
        pop hl
        ld a,h
        xor WAY_SPACING
        ld h,a
        ld a,STRIPS
        sub c
        sub b
        ld l,a
        ld a,1
; Passes slices on to the far page, for one way. If that has gone past their steps, one job copies them all. That is less
; work than a block for each.
; in:  h = the way; l = the first one's strip, from the side that the camera then comes from; a = by how many strips they move
;      c = the first one's strip from the left, b = how many, de = their block
; clobbers: af, hl
pass_slices:
        push bc
        add a,c
        ld (.strip),a
        ld a,c
        ld (.source),a
        ld c,l
        ld l,h
        ld h,high ways
        ld a,c
        cp 2
        jr c,.mark
        add a,b
        cp STRIPS
        jr nc,.mark
        add a,a
        add a,l
        add a,Way.steps - 2 * 2                 ; the place of the last one's step
        cp (hl)
        jr nc,.mark
        inc l
        cp (hl)
        dec hl
        jr nc,.mark
        ld a,(take_step.way)
        cp l
        jr z,.copy
        ld a,(work)
        and 1 << STILL_BIT
        jr nz,.copy
.mark:  push bc
        push hl
        ld a,c
        ld b,l
        call mark_way
        pop hl
        pop bc
        inc c
        djnz .mark
        pop bc
        ret
.copy:  push hl
        push bc
        push de
        ld hl,(near_page)
        ld a,l
        ld (job.source_page),a
        xor 1
        ld (job.page),a
.source+1:
        ld a,0
        call .pixels
        ld (job.source_x),a
.strip+1:
        ld a,0
        call .pixels
        ld (job.x),a
        ld a,b
        call .pixels
        ld (job.width),a
        rrca
        sub b
        add a,START_DELAY - 1
        ld (job.lines),a
        ld a,vdp.HMMM
        ld (job.command),a
        call add_job.priced
        pop de
        pop bc
        pop hl
        ld a,l
        xor WAY_SPACING
        ld l,a
.undo:  push bc
        push hl
        ld a,STRIPS
        sub c
        ld b,l
        call mark_way.step
        pop hl
        pop bc
        inc c
        djnz .undo
        pop bc
        ret
.pixels:
        DUP 4
        add a,a
        EDUP
        ret

; Waits until the near page has all lines that the camera sees.
; in:  a = `needed`
; clobbers: af, bc, hl
wait_for_rows:
        ld b,a
        ld a,NO_NEED
        ld (needed),a
.wait:  ei
        ld hl,(queue_start)
        ld a,h
        sub l
        ld c,a
        ld a,b
        scf
        sbc a,l
        cp c
        jr c,.wait
        ret
        ENDIF
        ENDIF

        ENDMODULE
