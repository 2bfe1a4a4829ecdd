; A page's first and last strips are blank in part. So they are drawn in its two outer strips, which lie beside the tiles,
; and what shows of them is copied from there.
        MODULE slide

        IF @screen.IS_SMOOTH
near_strips:    DB STRIPS_X                     ; the x of the near page's outer strips
side    Job 0, 0, 0, TILE_PAGE

; Finds the place of the near page's pixels that is never blank.
; in:  a = an x on the page
; out: a, h = that place's x and page
; clobbers: f, l
find_whole:
        ld hl,(near_page - 1)
        ld l,a
        sub STRIP
        cp LAST_STRIP - STRIP
        ld a,l
        ret c
        ld h,TILE_PAGE
; in:  a = an x in the near page's first or last strip
; out: a = that in its outer strips
; clobbers: f
outer_x:
        and 2 * STRIP - 1
        push hl
        ld hl,near_strips
        or (hl)
        pop hl
        ret

; Queues the copy of some lines of a side, if an x is in one. `job` has those lines, at most a block's. What shows of them
; is known only when the job is due, so its `lines` are 0.
; in:  a = the x on the near page
; clobbers: af, bc, de, hl
show_side:
        and LAST_STRIP
        ld b,a
        add a,STRIP
        cp 2 * STRIP
        ret nc
        ld a,b
        ld (job.x),a
        xor a
        ld (job.lines),a
        jp add_job.priced

; Goes on from `take_queued`.
; in:  de = such a job
give_side:
        ld a,e
        add a,Job.x
        ld l,a
        ld h,d
        ld a,(hl)
        ld (aim_side.x),a
        inc l
        ld a,(hl)
        ld (side.source_y),a
        ld (side.y),a
        DUP Job.height - Job.y
        inc l
        EDUP
        ld a,(hl)
        ld (side.height),a
; Fits `side` to the pixels that show. The edges may move before it is sent.
; out: hl = `side`
; clobbers: af, bc
aim_side:
        ld a,(drawn_phase)
        ld b,a
        ld c,a
.x+1:   ld a,0
        or a
        jr nz,.have_span
        ld a,STRIP
        sub b
        ld b,a
        ld a,c
.have_span:
        ld (side.x),a
        call outer_x
        ld (side.source_x),a
        ld a,b
        ld (side.width),a
        or a
        ASSERT vdp.STOP == 0
        jr z,.set
        ld a,vdp.HMMM
        bit 0,b
        jr z,.set
        ld a,b                                  ; by pixels, it takes 2.25 lines of the screen for each
        rrca
        rrca
        and 3
        add a,b
        add a,b
        ld b,a
        ld a,vdp.LMMM
.set:   ld (side.command),a
        ld a,(side.height)
        cp SLICE + 1
        ld a,b
        jr nc,.timed
        srl a
.timed: add a,START_DELAY + 1
        SLIDE_GIVE_TIMED side

; Queues a fill with colour 0 of one of the near page's sides.
; in:  a = its x
; clobbers: af, bc, de, hl
blank_side:
        ld bc,(near_page)
        ld b,STRIP
        call make_blank
; Queues `job` for all lines of the ring that the level uses.
add_column:
        xor a
        ld (job.y),a
        ld hl,(ring_height)
        ld (job.height),hl
        jp add_job

; Makes `job` a fill with colour 0.
; in:  a = its x, b = its width, c = its page
; clobbers: a
make_blank:
        ld (job.x),a
        ld (job.page),bc
        ASSERT Job.width == Job.page + 1
        xor a
        ld (job.colour),a
        ld a,vdp.HMMV
        ld (job.command),a
        ret
        ENDIF

        ENDMODULE
