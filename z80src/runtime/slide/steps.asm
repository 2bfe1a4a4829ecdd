; Takes the far page to where the camera will need it: a strip to the right of the near one, or to the left.
        MODULE slide

        IF @screen.IS_SMOOTH
run     Job 0, 0, 0, 0, 0, 0, 0, STRIP          ; for blocks of a strip that lie together
spare_jobs:     DB 0                            ; that the far page may still take in this frame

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

; Only tiles may be left.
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
        ASSERT $ == take_run
        ENDIF

        ENDMODULE
