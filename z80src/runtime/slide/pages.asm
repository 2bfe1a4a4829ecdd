; Brings the far page to where the camera will need it: a strip to the right of the near one, or to the left.
;
; That is done in SHARES steps, of which `turned` have been taken to the right. All but one are a band of 16 lines. The
; other is the page's first and last strips, which are partly blank. To turn round, the steps are undone.
        MODULE slide

SHARES          EQU 17
SIDES_SHARE     EQU 8
LEAD            EQU 4                           ; shares by which the work may be ahead of a fast camera,
SLOW_LEAD       EQU 2                           ; and of one that moves by a pixel
WIDEST_RUN      EQU 7 * STRIP
REST_FRAMES     EQU 6                           ; after which a camera counts as standing
FEWEST_AHEAD    EQU 2                           ; jobs in far's queue, below which a move of the camera adds to them
FEW_JOBS        EQU 8                           ; and below which the VDP has time for animations
MOST_AHEAD      EQU 12                          ; below which spare time adds to them

        IF @screen.IS_SMOOTH
turned:         DB 0
plain_height:   DB 0                            ; in a level that the camera cannot move down in: that of its whole bands
is_whole:       DB 0                            ; non-zero while the far page has nothing that could stay
differences:    DW 0                            ; the first row's bits for the near page,
first_bit:      DB 0                            ; from this one on
block_rows:     DW 0

; A band's place among the bands' shares, and so too the band at a place. Those that are off the screen and need no
; work are next to each other, and this spreads them out.
order:  DB 0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15

; in:  a = a line of the ring
; out: a = its share
; clobbers: f, bc
share_of:
        DUP 4
        rrca
        EDUP
        and 15
        call in_order
        cp SIDES_SHARE
        ret c
        inc a
        ret

in_order:
        add a,low order
        ld c,a
        adc a,high order
        sub c
        ld b,a
        ld a,(bc)
        ret

; Takes the steps that cannot wait for spare time, and notes those that can. Steps ahead of the camera have to be undone
; if it turns round, so a slow one gets few.
; in:  c = 1 if the camera moves right, or -1; b = by how many pixels
; clobbers: af, b, de, hl, iy
keep_up:
        ld a,REST_FRAMES
        ld (even_out.wait),a
        ld e,LEAD
        djnz .have_lead
        ld e,SLOW_LEAD
.have_lead:
        ld a,(left)
        bit 7,c
        jr z,.have_phase
        cpl
.have_phase:
        and STRIP - 1
        ld b,a
        rrca
        rrca
        and %00000011
        add a,b
        add a,e
        cp SHARES
        jr c,.have_goal
        ld a,SHARES
.have_goal:
        ld l,c
        ld h,a
        ld (use_spare_time.goal),hl
.step:  call jobs_ahead
        cp FEWEST_AHEAD * QUEUE_STEP
        call c,turn_once
        jr c,.step
        ret

; Lets the far page be as ready for one way as for the other, once the camera stands. Call it once a frame.
; clobbers: af, hl
even_out:
.wait+1:
        ld a,0
        sub 1
        ret c
        ld (.wait),a
        ret nz
        ld a,(left)
        and STRIP - 1
        cp STRIP / 2
        sbc a,-1
        ld hl,turned
        cp (hl)
        ld l,1
        jr nc,.have_goal
        ld l,-1
        cpl
        add a,SHARES + 1
.have_goal:
        ld h,a
        ld (use_spare_time.goal),hl
        ret

; out: a = how many jobs far's queue has, times QUEUE_STEP
; clobbers: f, hl
jobs_ahead:
        ld hl,far.done
        ld a,(far.end)
        sub (hl)
        ret

; Takes a step ahead of the camera, while the game waits for VSYNC. That evens out the work of its frames.
; in:  interrupts off
; out: carry if there was one to take. Otherwise interrupts are still off
; clobbers: a, de, hl
use_spare_time:
        ld a,(is_active)
        or a
        ret z
        ld a,(feed.deadline)
        cp VSYNC_TIME + BAR_GAIN                ; below the bar, a step would run into the next frame
        ret nc
        call jobs_ahead
        cp MOST_AHEAD * QUEUE_STEP
        ret nc
        push bc
.goal+1:
        ld bc,0
        call is_turn_due
        jr nc,.done
        ei
.step:  push iy
        call turn_once
.stepped:
        pop iy
.done:  pop bc
        ret

        IFUSED @dialog.show
; Keeps the far page where it is, and stops `note_change`. All that is drawn must be wiped off again before `thaw`, and
; then does not slow the scrolling down for the rest of the level.
; clobbers: a
freeze:
        ld a,opcode.RET_
        ld (use_spare_time),a
        ld (note_change),a
        ret

; clobbers: a
thaw:
        ld a,opcode.LD_A_ADDRESS
        ld (use_spare_time),a
        ld a,opcode.PUSH_HL
        ld (note_change),a
        ret
        ENDIF

        IFUSED @level.animate
; out: carry if the far page needs all of the VDP's time to be ready for the camera
; clobbers: a, bc, hl
is_behind:
        ld a,(is_active)
        or a
        ret z
        ld bc,(use_spare_time.goal)
        call is_turn_due
        ret c
        ld a,b
        cp SHARES
        ld b,FEW_JOBS * QUEUE_STEP
        jr c,.compare
        ld b,1                                  ; the pages will soon change places
.compare:
        call jobs_ahead
        cp b
        ccf
        ret
        ENDIF

; Takes all steps that are left.
; in:  c = 1 or -1
; clobbers: af, b, de, hl, iy
turn_all:
        ld b,SHARES
        call turn_once
        jr c,turn_all
        ret

; in:  c = 1 or -1, b = how many shares should be that way
; out: carry if fewer are; hl = `turned`
; clobbers: a
is_turn_due:
        ld hl,turned
        ld a,(hl)
        bit 7,c
        jr z,.counted
        ld a,SHARES
        sub (hl)
.counted:
        cp b
        ret

; Takes a step if `is_turn_due` says so, and gives what that gives.
turn_once:
        call is_turn_due
        ret nc
        ld a,(hl)
        add a,c
        ld (hl),a
        bit 7,c
        jr nz,.turn
        dec a
.turn:  push bc
        call turn
        pop bc
        scf
        ret

; Queues a share's jobs.
; in:  a = the share, c = 1 or -1
; clobbers: af, bc, de, hl, iy
turn:
        ld hl,are_tiles_moved
        bit 0,(hl)
        ret z                                   ; a level has been loaded, and is not drawn yet
        ld iy,far
        cp SIDES_SHARE
        jp z,turn_sides
        ld b,c
        adc a,-1
        push bc
        call in_order
        call find_band
        pop bc
        ret nc
        ld a,d
        or e
        ret z
        bit 7,b
        jr nz,.to_left
        bit 0,e
        ld bc,STRIP << 8 | 0
        call nz,to_outer_strip
        bit 6,d
        ld bc,STRIP << 8 | (LAST_STRIP - STRIP)
        call nz,from_outer_strip
        bit 7,d
        ld bc,screen.WIDTH
        ld a,STRIP
        call nz,from_tiles
        ld bc,%0011111111111110
        ld l,STRIP
        jp copy_runs
.to_left:
        bit 0,e
        ld bc,-STRIP
        ld a,0
        call nz,from_tiles
        bit 1,e
        ld bc,0 << 8 | STRIP
        call nz,from_outer_strip
        bit 7,d
        ld bc,(LAST_STRIP - STRIP) << 8 | STRIP
        call nz,to_outer_strip
        ld bc,%0111111111111100
        ld l,-STRIP
        jp copy_runs

; These three bring one strip of a band to the far page. They keep DE.
; in:  b = its x on the near page, c = its x among far's outer strips
to_outer_strip:
        ld a,(near.number)
        ld l,a
        call strips_of
        add a,c
        ld c,a
        ld h,TILE_PAGE
        jr copy_strip

; in:  b = its x among near's outer strips, c = its x on the far page
from_outer_strip:
        call strips_of
        xor 2 * STRIP
        add a,b
        ld b,a
        ld l,TILE_PAGE
        ld h,(iy + Page.number)
copy_strip:
        ld a,STRIP
; in:  b, l = the source's x and page; c, h = those of its place; a = the width
copy_across:
        push de
        ld e,a
        ld a,(is_active)
        or a
        jr z,.as_any_job
        ld a,(job.height)
        cp STRIP
        jr nz,.as_any_job
        push hl
        SLIDE_OPEN_JOB
        ld (.end),a
        ld a,e                                  ; as `price` would have it, only sooner
        DUP 4
        rrca
        EDUP
        ld d,a
        add a,a
        add a,d
        sub e
        neg
        add a,START_DELAY
        ld (hl),a
        inc l
        sub START_DELAY
        ld (hl),a
        inc l
        ld (hl),b
        inc l
        ld a,(job.y)
        ld (hl),a
        inc l
        ld b,e
        pop de
        ld (hl),e
        inc l
        ld (hl),c
        inc l
        ld (hl),a
        inc l
        ld (hl),d
        inc l
        ld (hl),b
        inc l
        ld (hl),STRIP
        inc l
        ld (hl),0
        inc l
        ld (hl),vdp.HMMM
        ASSERT Job.command == Job - 1
        pop de
.end+1: ld a,0
        jp close_job
.as_any_job:
        ld a,e
        ld (job.width),a
        ld a,b
        ld (job.source_x),a
        ld a,l
        ld (job.source_page),a
        ld a,(job.y)
        ld (job.source_y),a
        ld b,a
        ld a,h
        call copy_to
        pop de
        ret

; in:  bc = its x in the level from the near page's, a = its x among far's outer strips
from_tiles:
        push de
        ld e,a
        call strips_of
        add a,e
        ld hl,(origin)
        add hl,bc
        ex de,hl
        ld hl,(find_band.y)
        IF @level.CELL_SIZE < STRIP
        ld bc,(job.height)
        push bc
        push hl
        ld b,a
        ld a,level.CELL_SIZE
        ld (job.height),a
.row:   push bc
        push de
        push hl
        ld a,b
        call .cell
        pop hl
        pop de
        pop bc
        push bc
        push de
        push hl
        set 3,e
        ld a,b
        add a,level.CELL_SIZE
        call .cell
        pop hl
        pop de
        pop bc
        set 3,l
        ld a,c
        sub level.CELL_SIZE
        ld c,a
        jr nz,.row
        pop hl
        ld a,l
        ld (job.y),a
        pop hl
        ld (job.height),hl
        ELSE
        call .cell
        ENDIF
        pop de
        ret
.cell:  ld (job.x),a
        call take_cell
        ld a,TILE_PAGE
        ld (job.page),a
        jp c,add_job.priced
        ret

; Copies each run of neighbouring strips from page to page.
; in:  de = the strips that differ, bc = those that are meant, l = from their x on the far page to that on the near one
copy_runs:
        ld a,d
        and b
        ld d,a
        ld a,e
        and c
        ld e,a
        ld b,-STRIP
        ld c,STRIP
        jr nz,.same
        or d
        ret z
        ld b,8 * STRIP - STRIP
        ld e,d
        ld d,0
.same:  ld a,b
.pass:  add a,c
        srl d
        rr e
        jr nc,.pass
        ld h,a
.run:   add a,c
        srl d
        rr e
        jr c,.run
        ld b,a
        sub h
        cp WIDEST_RUN + 1
        call nc,.copy_part
        call .copy
        ld a,d
        or e
        jr nz,.same
        ret
; A job is cut between its lines, and long ones would leave the VDP idle before each deadline.
.copy_part:
        push bc
        ld a,h
        add a,WIDEST_RUN
        ld b,a
        call .copy
        ld h,b
        pop bc
        ret
; The run is from H to B.
.copy:  ld a,b
        sub h
        push bc
        push hl
        push af
        ld c,h
        ld a,h
        add a,l
        ld b,a
        ld h,(iy + Page.number)
        ld a,(near.number)
        ld l,a
        pop af
        call copy_across
        pop hl
        pop bc
        ret

; Gives `job` the lines of a band that the pages have.
; in:  a = the band's number in the ring
; out: carry if there are any, and then de = a bit for each strip that has to be copied
; clobbers: a, bc, hl
find_band:
        DUP 4
        add a,a
        EDUP
        ld hl,plain_height
        cp (hl)
        jr nc,.in_ring
        ld (job.y),a
        ld l,a
        ld h,0
        ld (.y),hl
        ld l,STRIP
        ld (job.height),hl
        DUP 4
        rrca
        EDUP
        ld l,a
        jr .have_row
.in_ring:
        ld hl,(top)
        sub l
        ld c,STRIP
        cp -SLICE
        jr nz,.have_start
        xor a
        ld c,SLICE
.have_start:
        ld e,a                                  ; its first line, from `top`
        ld d,0
        ld a,(span)
        sub e
        ccf
        ret nc
        ld b,a
        jr nz,.have_height
        ld c,SLICE
.have_height:
        add hl,de
        bit 7,h
        jr z,.have_top
        xor a
        ret
.have_top:
        ld (.y),hl
        ld a,l
        ld (job.y),a
        ld a,b
        cp c
        ld a,e
        jr nc,.have_ends
        xor a
.have_ends:
        push af                                 ; 0 if it has the first slice or the last, which only some strips have
        ld de,(level.height)
        ex de,hl
        scf
        sbc hl,de
        pop de
        ccf
        ret nc
        ld a,h
        or a
        jr nz,.sized
        ld a,l
        cp SLICE
        jr nc,.sized
        ld c,SLICE
.sized: ld b,0
        ld (job.height),bc
        ld a,(is_whole)
        or a
        ld a,d
        ld de,$FFFF
        scf
        ret nz
        or a
        scf
        ret z
.y+1:   ld hl,0
        call in_strips
.have_row:
        ld bc,(differences)
        add hl,bc
        ld bc,(block_rows)
        ld e,(hl)
        add hl,bc
        ld d,(hl)
        add hl,bc
        ld a,(first_bit)
        or a
        scf
        ret z
        ld b,a
        ld a,(hl)
.shift: rra
        rr d
        rr e
        djnz .shift
        scf
        ret

; One of the far page's outer strips is whole when the camera gets there, and the other is blank.
; in:  c = 1 or -1
turn_sides:
        bit 7,c
        ld bc,STRIP << 8 | 0
        ld a,c
        jr z,.have_sides
        ld bc,(LAST_STRIP - STRIP) << 8 | LAST_STRIP
        ld a,STRIP
.have_sides:
        ld (far.phase),a
        push bc
        ld a,c
        xor LAST_STRIP
        call blank_strip
        pop bc
        ld hl,.copy
        jp down_the_ring
.copy:  ld a,d
        ld (job.y),a
        ld d,0
        ld (job.height),de
        ld a,(near.number)
        ld l,a
        ld h,(iy + Page.number)
        jp copy_strip

; in:  a = its x, iy = its page
; clobbers: af, bc, de, hl
blank_strip:
        ld b,STRIP
        call make_blank
        jp add_job

; Makes `job` a fill with colour 0, by bytes, of all lines of the ring that the level uses.
; in:  a = its x, b = its width, iy = its page
; clobbers: af, hl
make_blank:
        ld l,a
        ld h,0
        ld (job.x),hl
        ld a,h
        ld (job.source_x),a
        ld a,b
        ld (job.width),a
        ld a,(iy + Page.number)
        ld (job.page),a
        ld a,vdp.HMMV
        ld (job.command),a
        ld hl,(ring_height)
        ld (job.height),hl
        ret

; Calls a routine for the lines that the pages have, in one piece or two.
; in:  hl = the routine, which gets BC, the first line in D and how many there are in E
; clobbers: af, de, hl
down_the_ring:
        ld (.routine),hl
        ld hl,(top)
        ld a,(span)
        add a,SLICE
        bit 7,h
        jr z,.have_top
        add a,l
        ld hl,0
.have_top:
        push hl
        ld de,(level.height)
        ex de,hl
        or a
        sbc hl,de
        inc h
        dec h
        jr nz,.have_height
        cp l
        jr c,.have_height
        ld a,l
.have_height:
        pop hl
        ld h,a
        add a,l
        jr nc,.piece
        jr z,.piece
        push af
        xor a
        sub l
        ld h,a
        call .piece
        pop hl
        ld l,0
; in:  l = the first line, h = how many
.piece: ld d,l
        ld e,h
        push bc
.routine+1:
        call 0
        pop bc
        ret
        ENDIF

        ENDMODULE
