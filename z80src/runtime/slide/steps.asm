; Makes the jobs that bring the far page to where the camera will need it: a strip to the right of the near one, or to the left.
        MODULE slide

        IF @screen.IS_SMOOTH
run     Job 0, 0, 0, 0, 0, 0, 0, STRIP          ; for blocks of a strip that lie together
spare_jobs:     DB 0                            ; that the far page may still take in this frame

; All of `run` has been sent, so its blocks are wrong for the other way.
finish_run:
.other+1:
        ld hl,ways
        ld a,(hl)
.low+1: or 0
        ld (hl),a
        inc l
        ld a,(hl)
.high+1:
        or 0
        ld (hl),a
        SLIDE_CHOOSE
; Goes on from `choose`.
take_step:
.way+1: ld de,ways + FIRST_WAY
        ld a,(de)
        ld h,d
        ld l,a
        dec l
        xor a
.byte:  inc l
        or (hl)
        jp z,.byte
        ld a,l
        and ~1
        ld (de),a
        ex de,hl
        inc l
        cp (hl)
        jp nc,at_goal
.spend: ld de,spare_jobs
        ex de,hl
        dec (hl)
        ex de,hl
        jp m,take_if_behind
.take:
.tiles_due+1:
        cp 0
        jp nc,take_tiles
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
        ld hl,finish_run
        ld (next_job + 1),hl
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
        ld hl,run
        ld (hl),a
        cp STEP_TIME
        ret nc
        ld (hl),STEP_TIME
        ret
.fills: srl b
        sub b
        rra
        jr .sized

; The near page's last strip is whole only as an outer strip. The far page's last is blank, and then comes its outer strip.
; in:  a = 2 for each step after the first of those three, d and e = the pages to copy from and to
aim_at_side:
        jr z,.from_outer
        cp 2
        jr nz,.to_outer
        ld a,vdp.HMMV
        ld (run.command),a
        jr aim_run.aimed
.to_outer:
        ld a,(run.x)
        call outer_x
        xor 2 * STRIP
        ld (run.x),a
        ld e,TILE_PAGE
        jr aim_run.copies
.from_outer:
        ld d,TILE_PAGE
        ld a,(run.source_x)
        call outer_x
        ld (run.source_x),a
        jr aim_run.copies

; Takes the lines that have been sent off `run`.
; in:  b = how many, a = the low byte of its height before
; clobbers: af, b, hl
shorten_run:
        sub b
        push af
        ld hl,run.source_y
        call lower_job
        pop af
        jr size_run

; Gives up what has not been sent of `run`, because the camera has turned round. Interrupts must be off.
; clobbers: af, de, hl
drop_run:
        ld hl,(feed.job)
        ld de,run
        xor a
        sbc hl,de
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

; The game is busy, and the far page has had its share of this frame. Only steps that are behind go on, and
; not even those once the frame looks like being late.
; in:  a = the step's place, de = `spare_jobs`
take_if_behind:
        ex de,hl
        inc (hl)
        ex de,hl
        ld b,a
        and WAY_SPACING - 1
.behind+1:
        cp 0
        jp nc,choose.none
        ld a,(feed.now)
.time+1:
        cp YIELD_TIME
        ld a,b
        jp c,take_step.take
        jp choose.none

; in:  hl = the way's goal, which it has reached
at_goal:
        ld a,(take_step.tiles_due)
        cp (hl)
        jp nc,choose.stepped
        ld a,(hl)
        jp take_step.spend

; Draws a block of the outer strip at the side that the camera goes to. It is due when the step of its number has been
; passed, which spreads those blocks out.
; in:  hl = the way's goal, a = the first step that has not been passed
take_tiles:
        ld b,a
        inc l
        ASSERT Way.tiles == Way.goal + 1
        ld e,l
        call find_tiles
        cp b
        jr c,.is_due
        ld hl,spare_jobs
        inc (hl)
        jp take_step
.is_due:
        ld a,(hl)
        xor d
        ld (hl),a
        ld a,e
        ld (feed_part.step),a
        cpl
        add a,STEP_PAIR + 1
        ld (finish_run.other),a
        ld a,l
        rrca
        sbc a,a
        and d
        ld (finish_run.high),a
        xor d
        ld (finish_run.low),a
        ld b,c
        call find_tiles
        ld c,b
        ld de,screen.WIDTH
        ld a,(mirror)
        or a
        jr z,.have_x
        ld de,-STRIP
.have_x:
        cpl
        and STRIP
        ld hl,near_strips
        xor (hl)
        xor 2 * STRIP
        ld (block_job.x),a
        ld hl,(near_x)
        add hl,de
        ex de,hl
        ld a,c
        ld (block_job.y),a
        ld b,0
        IF HAS_ROWS
        ld hl,(base)
        sub l
        ld c,a
        add hl,bc
        ELSE
        ld h,b
        ld l,c
        ENDIF
        jp give_block

; Finds the first block of a way's `tiles`, and notes when it is due.
; in:  e = their place, h = high ways
; out: a = a place after its step's, or 255; hl = its byte, d = its bit, c = its line
; clobbers: f
find_tiles:
        ld l,e
        ld c,0
        ld a,(hl)
        or a
        jr nz,.found
        inc l
        ld c,8 * STRIP
        or (hl)
        jr z,.none
.found: push hl
        ld d,a
        dec a
        or d
        xor d
        ld l,a
        inc a
        ld d,a
        ld a,(hl)
        pop hl
        or c
        ld c,a
        DUP 3
        rrca
        EDUP
        add a,e
        add a,Way.steps - Way.tiles + 2
.none:  dec a
        ld (take_step.tiles_due),a
        ret
        ENDIF

        ENDMODULE
