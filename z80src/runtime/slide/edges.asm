; Plans the jobs that keep the picture's edges still. They run at the VSYNC that moves the picture.
        MODULE slide

WIDEST_EDGE     EQU 4                           ; pixels by which the edges can move before the picture begins

        IF @screen.IS_SMOOTH
next_adjust:    DB 0
edge_count:     DB 0                            ; the jobs in `edges` that wait for the next VSYNC
edge_lines:     DB 0, 0, 0                      ; the ring's first line that the pages have, how many, and how many from its start

; Waits until the next picture is whole, and plans its edges.
; clobbers: af, bc, de, hl
prepare:
        ld a,(is_active)
        or a
        ret z
        call use_margin
        call even_out
.active:
        ld a,(far.is_held)
        or a
        call nz,wait_for_jobs
        ld a,(left)
        and STRIP - 1
        ld c,a
        call is_move
        ld a,(near.phase)
        jr nz,.needs
        cp c
.needs: push bc
        call nz,wait_for_need
        pop bc
        ld a,(near.phase)
        and ~1
        add a,WIDEST_EDGE
        cp c
        jr c,.too_far
        ld a,(near.phase)
        inc a
        and ~1
        sub WIDEST_EDGE
        jr c,plan_phase
        cp c
        jr c,plan_phase
        jr z,plan_phase
.too_far:
        ld c,a
        call plan_phase
        ld a,(far.is_held)
        or a
        jr z,.in_sight
        call queue_edges
        jr .active
.in_sight:
        ld hl,is_due                            ; the picture stays a frame longer, and goes part of the way
        inc (hl)
.sleep: halt
        bit 0,(hl)
        jr nz,.sleep
        jr .active

; in:  c = the phase to show
plan_phase:
        ld a,c
        sub STRIP / 2
        and STRIP - 1
        ld b,a
        call own_adjust
        and ~(STRIP - 1)
        or b
        ld (next_adjust),a
        ld hl,near.phase
        ld a,(hl)
        ld (hl),c
        inc hl
        ld (hl),c
        ASSERT Page.right_phase == Page.phase + 1
        cp c
        jp nz,plan_edges
        ret

wait_for_need:
        ld hl,near.done
.busy:  ei
        ld b,(hl)
        ld a,(near.end)
        sub b
        ld c,a
        ld a,(needed)
        scf
        sbc a,b
        cp c
        jr c,.busy
        ld a,(edges_left)
        or a
        jr nz,.busy
        ld a,b
        ld (needed),a
        ret

; At one side pixels are blanked, and at the other the same pixels of the outer strip are copied in.
; in:  a = the page's last phase, c = its new one; carry if that is greater
plan_edges:
        ld de,LAST_STRIP << 8 | 0               ; where the two strips are on the page
        ld b,c
        ld l,a
        jr c,.ordered
        ld de,0 << 8 | LAST_STRIP
        ld b,a
        ld l,c
.ordered:
        ld a,b
        bit 0,c
        jr nz,.have_span
        res 0,l
        inc a
        and ~1
.have_span:
        sub l
        ld b,a                                  ; the pixels are B from L on
        or l
        rrca
        ccf
        sbc a,a
        and vdp.BY_BYTES
        ld c,a
        ld a,l
        add a,e
        ld e,a
        ld a,l
        add a,d
        ld d,a
        ld a,(near.number)
        ld (edges + Job.page),a
        ld (edges + Job + Job.page),a
        ld (edges + 2 * Job + Job.page),a
        rrca
        rrca
        rrca
        xor d
        and ~(2 * STRIP - 1)
        xor d
        or STRIPS_X
        ASSERT (STRIPS_X & 63) == 0 && (LAST_STRIP & (2 * STRIP - 1)) == STRIP
        ld (edges + Job + Job.source_x),a
        ld (edges + 2 * Job + Job.source_x),a
        ld a,d
        ld (edges + Job + Job.x),a
        ld (edges + 2 * Job + Job.x),a
        ld a,b
        ld (edges + Job + Job.width),a
        ld (edges + 2 * Job + Job.width),a
        ld a,c
        or vdp.LMMM
        ld (edges + Job + Job.command),a
        ld (edges + 2 * Job + Job.command),a
        call .blank
        ld hl,edges
        ld (next_edge),hl
        ld a,(is_stale)
        or a
        call nz,find_window
        ld hl,(edge_lines)
        ld a,l
        ld (edges + Job + Job.source_y),a
        ld (edges + Job + Job.y),a
        ld a,h
        ld (edges + Job + Job.height),a
        call .time
        ld (edges + Job + Job.lines),a
        ld a,(edge_lines + 2)
        or a
        ld c,2
        jr z,.counted
        ld (edges + 2 * Job + Job.height),a
        call .time
        bit 0,b
        jr z,.in_picture
        srl l                                   ; by pixels, it is slower once the picture has begun
        srl l
        add a,l
.in_picture:
        ld (edges + 2 * Job + Job.lines),a
        inc c
.counted:
        ld a,c
        ld (edge_count),a
        ret

.blank: ld a,e
        ld (edges + Job.x),a
        ld hl,(ring_height)
        ld a,b
        ld (edges + Job.width),a
        dec a
        ld a,c
        jr nz,.sized
        dec hl                                  ; a line is drawn faster than so narrow a rectangle
        ld a,l
        ld (edges + Job.width),a
        ld l,h
        ld a,vdp.LINE ^ vdp.LMMV
.sized: ld (edges + Job.height),hl
        xor vdp.LMMV
        ld (edges + Job.command),a
        ret

; In the border, each of a copy's own lines takes 32 cycles for 1 pixel or 2, and 45 for 4.
; in:  a = its height, b = its width
; out: a = its `lines`, l = an eighth of its height
.time:  rrca
        rrca
        rrca
        ld l,a
        srl a
        bit 2,b
        jr nz,.timed
        srl a
        srl a
.timed: add a,l
        add a,START_DELAY
        ret

; Works out `edge_lines`.
find_edge_lines:
        ld a,(upper)
        ld b,a
        ld a,(lower + 1)
        sub b
        ld h,a
        ld a,(base)
        add a,b
        ld l,a
        add a,h
        jr c,.set
        xor a
.set:   ld (edge_lines + 2),a
        neg
        add a,h
        ld h,a
        ld (edge_lines),hl
        ret

; Puts the jobs of `edges` in the near page's queue, for a page that is still hidden.
; clobbers: af, bc, de, hl
queue_edges:
        push iy
        ld iy,near
        ld hl,edges
.job:   ld de,job
        ld bc,Job
        ldir
        push hl
        call add_job
        pop hl
        ld a,(edge_count)
        dec a
        ld (edge_count),a
        jr nz,.job
        pop iy
        ret
        ENDIF

        ENDMODULE
