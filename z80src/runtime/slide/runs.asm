; Makes the job that copies blocks of a strip to the far page.
        MODULE slide

        IF @screen.IS_SMOOTH
; Goes on from `take_step`.
; in:  a = a step's place, h = high ways
take_run:
        ld (feed_part.step),a
        ld l,a
        sub Way.steps
        DUP 3
        add a,a
        EDUP
        IF HAS_ROWS
        ld c,a
        ENDIF
.mirror+1:
        xor 0
        ld (run.x),a
.ahead+1:
        add a,STRIP
        ld (run.source_x),a
        ld e,(hl)
        inc l
        ld d,(hl)
        push hl
        IF HAS_ROWS
; Leaves out the blocks that the source does not have. All lines of the last strip are made blank.
keep_in_window:
        ld hl,upper
.seam+1:
        cp 0
        jr nc,.have_window
        ld hl,lower
.have_window:
        ld a,c
        cp LAST_STRIP
        jr z,.kept
        ld a,(hl)
        and e
        ld c,a
        inc hl
        ld a,(hl)
        and d
        ld b,a
        inc hl
        ld (aim_run.ends),hl
        or c
        jr z,.kept                              ; copying them is harmless, and looking further could take too long
        ld d,b
        ld e,c
.kept:  ld h,high ways
        ENDIF
; Where the VDP has the time, a single block between two others is copied too. That saves the Z80 a job.
close_gaps:
        jr find_run
        ld b,d
        ld c,e
        srl b
        rr c
        ld a,e
        add a,a
        ld l,d
        rl l
        and c
        or e
        ld e,a
        ld a,l
        and b
        or d
        ld d,a
; Takes the first blocks that lie together out of DE, and finds their top in B and their bottom in C.
find_run:
        ld a,e
        or a
        jr z,.starts_lower
        dec a
        or e
        ld c,a
        xor e
        ld l,a
        ld b,(hl)
        ld a,c
        inc c
        jr z,.goes_lower
        or c
        xor c
        ld l,a
        ld a,e
        and c
        ld e,a
        ld c,(hl)
        jr aim_run
.goes_lower:
        ld e,c
        ld c,d
        jr .ends_lower
.starts_lower:
        ld a,d
        dec a
        or d
        ld c,a
        xor d
        ld l,a
        ld b,(hl)
        set 7,b
.ends_lower:
        ld a,c
        inc c
        or c
        xor c
        ld l,a
        ld a,d
        and c
        ld d,a
        ld a,(hl)
        add a,8 * STRIP
        ld c,a
aim_run:
        ld hl,finish_run
        ld (next_job + 1),hl
        pop hl
        ld a,(hl)
        ld (hl),d
        xor d
        ld (finish_run.high),a
        dec l
        ld a,(hl)
        ld (hl),e
        xor e
        ld (finish_run.low),a
        ld a,STEP_PAIR
        sub l
        ld (finish_run.other),a
        ld a,vdp.HMMM
        ld (run.command),a
.near+1:
        ld d,0
.far+1: ld e,0
        ld a,l
        and WAY_SPACING - 1
        sub Way.steps + 2 * (STRIPS - 2)
        jr nc,aim_at_side
.copies:
        IF HAS_ROWS
.ends+1:
        ld hl,0
        ld a,b
        cp (hl)
        jr nz,.have_top
        set 3,b
        ASSERT SLICE == 1 << 3
.have_top:
        inc hl
        ld a,c
        cp (hl)
        jr nz,.aimed
        sub SLICE
        ld c,a
        ENDIF
.aimed: ld h,e
        ld e,b
        ld l,b
        ld (run.source_y),de
        ld (run.y),hl
        ld a,c
        sub b
        IF HAS_ROWS
        ld b,a
        sub 1
        ld a,0
        rla
        ld (run.height + 1),a
        ld a,b
        ENDIF
; Sets the low byte of `run`'s height, and its `lines`: 13 sixteenths of that for a copy, and 7 for a fill.
; in:  a = the byte
; out: hl = `run`
; clobbers: af, b
size_run:
        ld (run.height),a
        dec a
        ld b,a
        srl b
        srl b
        ld hl,run.command
        bit 4,(hl)
        ASSERT vdp.HAS_SOURCE == 1 << 4
        jr z,.fills
        sub b
        srl b
        srl b
        add a,b
.sized: add a,START_DELAY
        SLIDE_GIVE_TIMED run
.fills: srl b
        sub b
        rra
        jr .sized

; The near page's last strip is whole only as an outer strip. The far page's last is blank, and then comes its outer strip.
; in:  a = 2 for each step after the first of those three, hl = its word, d and e = the pages to copy from and to
aim_at_side:
        jr z,.from_outer
        cp 2
        jr nz,.to_outer
        ld a,vdp.HMMV
        ld (run.command),a
        jr aim_run.aimed
.to_outer:
        ld a,(hl)
        inc l
        or (hl)
        jr nz,.has_more
        ld hl,work                              ; only a camera that turns round needs this, so the pages can change places meanwhile
        res UNREADY_BIT,(hl)
        set CHORES_BIT,(hl)
.has_more:
        ld a,(run.x)
        call outer_x
        xor 2 * STRIP
        ld (run.x),a
        ld e,TILE_PAGE
        jp aim_run.copies
.from_outer:
        ld d,TILE_PAGE
        ld a,(run.source_x)
        call outer_x
        ld (run.source_x),a
        jp aim_run.copies

; Takes the lines that have been sent off `run`.
; in:  b = how many, a = the low byte of its height before
; clobbers: af, b, hl
shorten_run:
        sub b
        push af
        ld hl,run.source_y
        call lower_job
        pop af
        jp size_run

; Gives up what has not been sent of `run`, because the camera has turned round. Interrupts must be off.
; out: carry if it has to be finished, because it is from before the pages changed places
; clobbers: a, de, hl
drop_run:
        ld hl,(feed.job)
        ld de,run
        or a
        sbc hl,de
        ld a,h
        or l
        ret nz
        ld a,(feed_part.step)
        ld hl,take_step.way
        xor (hl)
        and WAY_SPACING
        scf
        ret nz
        ld (after_bar.lines),a
        ld hl,no_job
        ld (feed.job),hl
        ld a,(run.y)
        add a,STRIP - 1
        call blocks_above.long
        ld a,(feed_part.step)
        ld l,a
        ld a,(finish_run.low)
        call .byte
        ld (finish_run.low),a
        inc l
        ld e,d
        ld a,(finish_run.high)
        call .byte
        ld (finish_run.high),a
        ret
.byte:  push af
        or (hl)
        ld (hl),a
        pop af
        and e
        ret

        ENDIF

        ENDMODULE
