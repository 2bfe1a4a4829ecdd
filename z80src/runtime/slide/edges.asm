; Plans the jobs that keep the picture's edges still. They run at the VSYNC that moves the picture: at one side pixels
; are blanked, and at the other the same pixels of the outer strip are copied in.
        MODULE slide

; Pixels by which the edges can move before the picture begins, and by which they can in a frame that is late
WIDEST_EDGE     EQU 4
NARROW_EDGE     EQU 2
LONG_EDGE_TIME  EQU 2                           ; at which a copy by bytes has been round the ring; by pixels, it is 6 times that
; These are lines of the ring.
ABOVE_CAMERA    EQU 24                          ; that a strip may have there
NEAR_SEAM       EQU 32                          ; a picture's top that a copy from the seam reaches at once,
SPLIT_FROM      EQU 224                         ; and one from which it would reach the line below the seam too late,
LATE_SPLIT_FROM EQU 192                         ; or might in a late frame
SHORT_EDGE      EQU 256 - LATE_SPLIT_FROM + ABOVE_CAMERA        ; a piece that is waited for
HEAD_START      EQU 48                          ; that are copied first in such a frame

        IF @screen.IS_SMOOTH
phase:          DB 0                            ; the pixels of the near page's first strip that the next picture has blank,
next_adjust:    DB 0
old_phase:      DB 0                            ; see `match_sides`
edge_count:     DB 0                            ; the pieces of the copy that wait for the next VSYNC
edge_fill Job 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, vdp.DOWNWARDS
edge_copy Job 0, 0, 0, TILE_PAGE
        IF HAS_ROWS
edge_top Job                                    ; what is above the seam, if the copy is in two pieces
        ENDIF

; Waits until the next picture is whole, and plans its edges.
; clobbers: af, bc, de, hl
prepare:
        ld a,(is_active)
        or a
        ret z
        ld hl,rest
        ld a,(hl)
        or a
        call nz,count_rest
        ld a,(will_move)
        or a
        ret z
.move:  ld a,(flip_way)
        or a
        call nz,finish_flip
        IF HAS_ROWS
        ld a,(needed)
        cp NO_NEED
        call nz,wait_for_rows
        ENDIF
        ld a,(work)
        rlca
        ASSERT LENT_BIT == 7
        call c,wait_for_lent
.edges: ld a,(edges_left)
        or a
        call nz,wait_for_edges
        ld a,(old_phase)
        or a
        call nz,match_sides
        ld a,(left)
        and STRIP - 1
        ld c,a
        ld a,(phase)
        ld b,a
        sub c
        add a,NARROW_EDGE
        cp 2 * NARROW_EDGE + 1
        jr c,plan_phase
        ld a,b
        and ~1
        add a,WIDEST_EDGE
        cp c
        jr c,.too_far
        ld a,b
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
        ld hl,work
        bit HELD_BIT,(hl)
        jr z,.in_sight
        call queue_edges
        jr .edges
.in_sight:
        ld hl,is_due                            ; the picture stays a frame longer, and goes part of the way
        inc (hl)
.sleep: halt
        bit 0,(hl)
        jr nz,.sleep
        jr .edges

; in:  c = the phase to show
plan_phase:
        ld a,(bios.RG8SAV + vdp.ADJUST - 8)
        xor c
        and ~(STRIP - 1)
        xor c
        xor STRIP / 2
        ld hl,next_adjust
        ld (hl),a
        dec hl
        ld a,(hl)
        ld (hl),c
        cp c
        ret z
; in:  a = the page's last phase, c = its new one; carry if that is greater
plan_edges:
        ld d,0                                  ; the side that is blanked
        ld l,a
        ld a,c
        jr c,.ordered
        ld d,LAST_STRIP
        ld a,l
        ld l,c
.ordered:
        bit 0,c
        jr nz,.have_span
        res 0,l
        inc a
        and ~1
.have_span:
        sub l
        ld b,a                                  ; the pixels are B from L on
        ld (edge_copy.width),a
        ld a,(near_page)
        ld (edge_fill.page),a
        ld (edge_copy.page),a
        ld a,l
        or d
        ld (edge_fill.x),a
        xor LAST_STRIP
        ld (edge_copy.x),a
        and 2 * STRIP - 1
        ld hl,near_strips
        or (hl)
        ld (edge_copy.source_x),a
        ld hl,(ring_height)
        ld de,vdp.HMMV << 8 | vdp.HMMM
        ld a,b
        bit 0,c
        jr z,.sized
        ld de,vdp.LMMV << 8 | vdp.LMMM
        cp 1
        jr nz,.sized
        dec hl                                  ; a line is drawn faster than so narrow a rectangle
        ld a,l
        ld l,h
        ld d,vdp.LINE
.sized: ld (edge_fill.width),a
        ld (edge_fill.height),hl
        ld a,d
        ld (edge_fill.command),a
        ld a,e
        ld (edge_copy.command),a
        ld a,1
        ld (edge_count),a
        IF HAS_ROWS
.time+1:
        ld a,0
        bit 0,c
        jr z,.timed
        ld c,a
        add a,a
        add a,c
        add a,a
.timed: ld (first_time),a
; No interrupt can come late in the border, so one command goes round the whole ring, from the seam up or down. It passes
; the picture's top in time, unless it is wide or the seam is just below that.
        ld a,(ring_height + 1)
        or a
        ret z
        ld hl,256
        ld d,l
        ld e,l
        ld a,(frame.next.y)
        ld c,a
        cp NEAR_SEAM
        jr c,aim_edge
        cp SPLIT_FROM
        jr nc,.split
        rlca
        jr nc,.have_way
        ld de,vdp.UPWARDS << 8 | 255
.have_way:
        ld a,NARROW_EDGE
        cp b
        jr nc,aim_edge
.split: ld hl,edge_count
        jr split_edge

; In a frame that is late, the copy might not reach the picture's top in time. That is copied first.
; clobbers: af, bc, hl
hurry_edge:
        ld hl,edges_left
        ld a,(hl)
        dec a
        ret nz
        ld a,(frame.view.y)
        cp NEAR_SEAM / 2
        ret c
        ld c,a
        push de
        call .first
        pop de
        ret
.first: ld a,c
        cp LATE_SPLIT_FROM
        jr nc,split_edge
        inc (hl)
        ld l,c
        ld h,HEAD_START
        jr cut_edge

; in:  e = the copy's first line, hl = its height, d = its argument
; clobbers: a
aim_edge:
        ld (edge_copy.height),hl
        ld a,e
        ld (edge_copy.source_y),a
        ld (edge_copy.y),a
        ld a,d
        ld (edge_copy.argument),a
        ret

; Makes the copy two pieces: from the picture's top to the seam, and from there on.
; in:  c = the picture's top, hl = the count of pieces
; clobbers: af, bc, de, hl
split_edge:
        inc (hl)
        ld de,0
        ld h,d
        ld l,e
        ld a,(span)
        dec a
        add a,c
        jr nc,.have_rest
        ld l,a
.have_rest:
        inc l
        call aim_edge
        ld a,c
        sub ABOVE_CAMERA
        ld l,a
        neg
        ld h,a
; Makes `edge_top` a piece of the copy.
; in:  l = its first line, h = its height
; clobbers: af, bc, de, hl
cut_edge:
        push hl
        ld hl,edge_copy
        ld de,edge_top
        ld bc,Job
        ldir
        pop hl
        ld a,l
        ld (edge_top.source_y),a
        ld (edge_top.y),a
        ld l,h
        ld h,b
        ld (edge_top.height),hl
        xor a
        ld (edge_top.argument),a
        ENDIF
        ret

; A camera that has turned round may come back to a page nearer to its end than it left it. The sides may then still be
; as it left them, so they are first brought to where the edges start.
; in:  a = the phase that it left, plus 1
; clobbers: af, bc, de, hl
match_sides:
        ld hl,old_phase
        ld (hl),0
        dec a
        ld bc,(phase)
        cp c
        call plan_edges
; Runs the edges that have been planned, on a page that is still hidden.
; clobbers: af, bc, de, hl
queue_edges:
        ld a,(phase)
        ld (drawn_phase),a
        ld hl,edge_fill
        call .job
        ld hl,edge_copy
        call .job
        jp wait_for_jobs
.job:   ld de,job
        ld bc,Job
        ldir
        xor a
        ld (edge_count),a
        ld (job.argument),a
        ld (job.source_y),a
        jp add_column

; The VDP must be free at VSYNC.
; clobbers: af, hl
wait_for_lent:
        SCREEN_TEST_BUSY
        ld hl,work
        jr nc,.free
        bit LENT_BIT,(hl)
        jr nz,wait_for_lent
.free:  res LENT_BIT,(hl)
        ret

; clobbers: af
wait_for_edges:
        ei
        ld a,(edges_left)
        or a
        jr nz,wait_for_edges
        ret
        ENDIF

        ENDMODULE
