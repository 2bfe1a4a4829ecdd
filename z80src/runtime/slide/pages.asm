; Brings the far page to where the camera will need it: a strip to the right of the near one, or to the left.
;
; That takes STEPS steps, of which `turned` have been taken to the right. To turn round, they are undone. A step is a
; strip of the page, and a band of 16 lines of its two outer strips. So the steps are much alike in the work they take.
        MODULE slide

STEPS           EQU screen.WIDTH / STRIP
HIGHEST_JOB     EQU 128                         ; lines, in a plain level. A higher one would keep the near page's jobs waiting

        IF @screen.IS_SMOOTH
turned:         DB 0

; Queues a step's jobs.
; in:  a = the step, c = 1 or -1
; clobbers: af, bc, de, hl, iy
turn:
        ld hl,are_tiles_moved
        bit 0,(hl)
        ret z                                   ; a level has been loaded, and is not drawn yet
        ld b,a
        ld iy,far
        ld a,(is_stale)
        or a
        call nz,find_window
        push bc
        call turn_strip
        pop bc
; Brings a band of the outer strips. The one that goes with the page is copied, and the other is drawn from tiles.
turn_band:
        ld a,b
.first+1:
        sub 0
        and STEPS - 1
        ld b,a                                  ; the band's block
        ld hl,outer_blocks
        cp 8
        jr c,.have_byte
        inc hl
        sub 8
.have_byte:
        add a,low bits
        ld e,a
        adc a,high bits
        sub e
        ld d,a
        ld a,(de)
        ld e,a
        and (hl)
        ld d,a
        inc hl
        inc hl
        ld a,e
        and (hl)
        ld e,a
        or d
        ret z
        ld a,b
        DUP 4
        add a,a
        EDUP
        ld hl,(base)
        add a,l
        ld l,a
        adc a,h
        sub l
        ld h,a
        ld (.y),hl
        ld hl,STRIP
        ld (job.height),hl
        bit 7,c
        ld bc,STRIP << 8 | 0                    ; x on the near page, and among the outer strips
        ld hl,screen.WIDTH                      ; x in the level, from the near page's
        jr z,.have_way
        ld bc,(LAST_STRIP - STRIP) << 8 | STRIP
        ld hl,-STRIP
        ld a,d
        ld d,e
        ld e,a
.have_way:
        call strips_of
        add a,c
        ld (job.x),a
        ld a,TILE_PAGE
        ld (job.page),a
        push de
        push hl
        inc d
        dec d
        call nz,.copy
        pop hl
        pop de
        inc e
        dec e
        ret z
        ld a,(job.x)
        xor STRIP
        ld (job.x),a
        ld de,(origin)
        add hl,de
        ex de,hl
.y+1:   ld hl,0
        IF @level.CELL_SIZE < STRIP
        ld a,level.CELL_SIZE
        ld (job.height),a
        push de
        push hl
        call draw_strip
        pop hl
        pop de
        set 3,l
        ENDIF
        jp draw_strip
.copy:  ld a,(.y)
        ld (job.y),a
        ld c,b
        ld b,a
        ld a,(near.number)
        call set_source
        ld a,BLOCK_LINES
; Queues the copy in `job`, which is a strip wide.
; in:  a = its `lines`
add_strip:
        ld (job.lines),a
        ld a,STRIP
        ld (job.width),a
        ld a,vdp.HMMM
        ld (job.command),a
        jp add_job.priced

bits:   DB 1, 2, 4, 8, 16, 32, 64, 128

; Brings a strip of the page. Of its first and last strips, one is whole when the camera gets there, and the other blank.
; in:  b = the strip, c = 1 or -1
turn_strip:
        ld a,b
        dec a
        cp STEPS - 2
        jr c,.inner
        ld hl,far.phase
        jp m,.have_side
        inc hl
        ASSERT Page.right_phase == Page.phase + 1
.have_side:
        ld a,c
        and STRIP
        ld (hl),a
        ld de,(all_blocks)
        ld a,b
        add a,c
        cp STEPS
        jr c,.copy
        ld a,b
        DUP 4
        add a,a
        EDUP
        jp blank_strip
.inner: push bc
        ld a,b
        call column_blocks
        pop bc
        ld a,(end_blocks)
        or a
        jr z,.have_blocks
        ld a,b
        inc a
        call is_lower
        sbc a,a
        ld l,a
        ld a,b
        dec a
        call is_lower
        sbc a,a
        xor l
        call nz,add_end_blocks                  ; what takes its place has other lines
.have_blocks:
        ld a,d
        or e
        ret z
.copy:  ld a,b
        DUP 4
        add a,a
        EDUP
        ld (job.x),a
        ld a,(far.number)
        ld (job.page),a
        ld a,b
        add a,c
        ld b,a
        call is_lower
        ld hl,(upper)
        jr nc,.have_lines
        ld hl,(lower)
.have_lines:
        ld (copy_run.lines),hl
        ld a,b
        DUP 4
        add a,a
        EDUP
        ld l,a
        ld a,(near.number)
        call find_whole
        ld a,l
        ld (job.source_x),a
        ld a,h
        ld (job.source_page),a
        ld hl,(all_blocks)
        xor a
        ld (job.height + 1),a
        sbc hl,de
        ld h,a
        ld a,255
        jr z,copy_run
        ld c,STRIP
        ld a,e
        or a
        ld a,-STRIP
        jr nz,.same
        ld e,d
        ld d,0
        ld a,8 * STRIP - STRIP
.same:  add a,c
        srl d
        rr e
        jr nc,.same
        ld h,a
.run:   add a,c
        srl d
        rr e
        jr c,.run
        push af
        push de
        cp 1
        sbc a,0                                 ; 0 is 256
        call copy_run
        pop de
        pop bc
        ld a,d
        or e
        ld a,b
        ld c,STRIP
        jr nz,.same
        ret

; Queues the copy in `job` for some lines of a strip, as far as it has them.
; in:  h = the first, from `base`; a = the one after the last
copy_run:
.lines+1:
        ld bc,0
        cp b
        jr c,.have_end
        ld a,b
.have_end:
        ld l,a
        ld a,h
        cp c
        jr nc,.have_start
        ld h,c
.have_start:
        ld a,l
        sub h
        ret c
        ret z
        ld c,a
        ld a,(base)
        add a,h
        ld b,a
.rest:  ld a,(is_dense)
        or HIGHEST_JOB - 1
        ld e,a
        ld a,b
        cpl                                     ; a piece ends with the ring
        cp e
        jr c,.have_most
        ld a,e
.have_most:
        inc a
        jr z,.piece
        cp c
        jr nc,.piece
        ld e,a
        add a,b
        ld h,a
        ld a,c
        sub e
        ld l,a
        push hl
        ld c,e
        call .piece
        pop bc
        jr .rest
.piece: ld a,b
        ld (job.y),a
        ld (job.source_y),a
        ld a,c
        ld (job.height),a
        rrca
        rrca
        rrca
        ld b,a
        add a,a
        add a,b
        rra
        cpl
        add a,c
        add a,1 + START_DELAY                   ; 13 sixteenths of its height, as `price` has it
        jp add_strip

; Lets the far page's two sides agree, before it is shown. A camera that has turned round has made one of them blank,
; and the other still has the phase that the page was last shown with.
; in:  c = 1 or -1, the way that all steps have been taken
; clobbers: af, bc, de, hl, iy
match_sides:
        ld hl,(far.phase)
        ld a,l
        cp h
        ret z
        ld a,c
        and STRIP
        ld (far.phase),a
        ld (far.right_phase),a
        ld a,h
        cp STRIP - 1                            ; that pixel is the first to be blanked
        ret z
        and ~1
        ld h,a
        ld a,l
        inc a
        and ~1
        sub h
        ld (job.width),a
        ld a,c
        and LAST_STRIP
        or h
        ld (job.x),a
        ld l,a
        ld iy,far
        ld a,(far.number)
        ld (job.page),a
        call find_whole
        ld c,l
        ld a,h
        ld b,0
        call set_source
        ld a,vdp.HMMM
        ld (job.command),a
        xor a
        ld (job.y),a
        ld hl,(ring_height)
        ld (job.height),hl
        jp add_job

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
        ld (job.x),a
        xor a
        ld (job.colour),a
        ld (job.y),a
        ld a,b
        ld (job.width),a
        ld a,(iy + Page.number)
        ld (job.page),a
        ld a,vdp.HMMV
        ld (job.command),a
        ld hl,(ring_height)
        ld (job.height),hl
        ret
        ENDIF

        ENDMODULE
