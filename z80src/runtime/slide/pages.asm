; Brings the far page to where the camera will need it: a strip to the right of the near one, or to the left.
;
; That is done in SHARES steps, of which `turned` have been taken to the right. All but one are a band of 16 lines. The
; other is the page's first and last strips, which are partly blank. To turn round, the steps are undone.
        MODULE slide

SHARES          EQU 17
SIDES_SHARE     EQU 8
MOST_AHEAD      EQU 12                          ; jobs in far's queue, beyond which no share is begun early

        IF @screen.IS_SMOOTH
turned:         DB 0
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

; Takes steps towards the share that suits the camera's phase, as long as the VDP keeps up.
; in:  c = 1 if the camera moves right, or -1
; clobbers: af, bc, de, hl, iy
work_ahead:
        ld a,(left)
        bit 7,c
        jr z,.have_phase
        cpl
.have_phase:
        and STRIP - 1
        inc a
        ld b,a
        rrca
        rrca
        and %00000111
        add a,b
        cp SHARES
        jr c,.have_count
        ld a,SHARES
.have_count:
        ld b,a
.step:  ld hl,far.done
        ld a,(far.end)
        sub (hl)
        cp MOST_AHEAD * QUEUE_STEP
        ret nc
        call turn_once
        jr c,.step
        ret

; Takes all steps that are left.
; in:  c = 1 or -1
; clobbers: af, b, de, hl, iy
turn_all:
        ld b,SHARES
        call turn_once
        jr c,turn_all
        ret

; in:  c = 1 or -1, b = how many shares should be that way
; out: carry if it has taken a step
turn_once:
        ld hl,turned
        bit 7,c
        jr nz,.to_left
        ld a,(hl)
        cp b
        ret nc
        inc (hl)
        jr .turn
.to_left:
        ld a,SHARES
        sub (hl)
        cp b
        ret nc
        dec (hl)
        ld a,(hl)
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
        ld bc,STRIP << 8 | 0
        call to_outer_strip
        ld bc,STRIP << 8 | (LAST_STRIP - STRIP)
        ld l,STRIP
        call copy_runs
        ld bc,STRIP << 8 | (LAST_STRIP - STRIP)
        call from_outer_strip
        ld bc,screen.WIDTH
        ld a,STRIP
        jp from_tiles
.to_left:
        ld bc,-STRIP
        xor a
        call from_tiles
        ld bc,0 << 8 | STRIP
        call from_outer_strip
        ld bc,(2 * STRIP) << 8 | LAST_STRIP
        ld l,-STRIP
        call copy_runs
        ld bc,(LAST_STRIP - STRIP) << 8 | STRIP
; These four deal with the next strips of a band. They take a bit from DE for each, and leave those whose bit is clear.
; in:  b = its x on the near page, c = its x among far's outer strips
to_outer_strip:
        srl d
        rr e
        ret nc
        ld a,(near.number)
        ld l,a
        call strips_of
        add a,c
        ld c,a
        ld h,TILE_PAGE
        jr copy_strip

; in:  b = its x among near's outer strips, c = its x on the far page
from_outer_strip:
        srl d
        rr e
        ret nc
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
        srl d
        rr e
        ret nc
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

; in:  b = the first strip's x on the far page, c = the x after the last, l = from there to its x on the near page
copy_runs:
        ld h,b
.strip: srl d
        rr e
        ld a,b
        jr c,.differs
        cp h
        call nz,.copy
        ld a,b
        add a,STRIP
        ld h,a
        ld b,a
        cp c
        jp nz,.strip
        ret
.differs:
        add a,STRIP
        ld b,a
        cp c
        jp nz,.strip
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
