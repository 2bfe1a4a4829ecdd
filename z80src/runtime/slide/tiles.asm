; Finds tiles while an MSX2 scrolls sideways. The right quarter of their page then has the two pages' outer strips, and
; the tiles from there are in vram.MOVED_TILES.
        MODULE slide

TILE_PAGE       EQU vram.TILES / vram.PAGE_SIZE
STRIPS_X        EQU 192                         ; for each page its left strip, and its right
QUARTER         EQU 64
; What `price` would give for a copy
BLOCK_LINES     EQU 13 + START_DELAY
SLICE_LINES     EQU 7 + START_DELAY
MOVED_LINE      EQU low (vram.MOVED_TILES / vram.LINE_SIZE)

        IF @screen.IS_SMOOTH
are_tiles_moved:
        DB 0

; Takes the tiles out of the strips' way.
; clobbers: af, bc, de, hl
move_tiles:
        ld a,1
        jr swap_tiles

; clobbers: af, bc, de, hl
put_tiles_back:
        xor a
swap_tiles:
        ld hl,are_tiles_moved
        cp (hl)
        ret z
        ld (hl),a
        push iy
        ld iy,near
        ld a,QUARTER
        ld (job.width),a
        ld hl,QUARTER
        ld (job.height),hl
        ld bc,STRIPS_X
.quarter:
        push bc
        ld d,b
        ld e,c
        call moved_place
        ld hl,are_tiles_moved
        bit 0,(hl)
        jr nz,.to_spare
        call set_source
        ld b,d
        ld c,e
        ld a,TILE_PAGE
        jr .copy
.to_spare:
        ld (job.source_x),de
        ld hl,job.source_page
        ld (hl),TILE_PAGE
.copy:  call copy_to
        pop bc
        ld a,b
        add a,QUARTER
        ld b,a
        jr nc,.quarter
        pop iy
        jp wait_for_jobs

; in:  c, b = a tile's x and y on its page
; out: c, b and a = where it is now: its x, y and page
; clobbers: f
tile_place:
        ld a,c
        cp STRIPS_X
        ld a,TILE_PAGE
        ret c
moved_place:
        ld a,c
        xor b
        and QUARTER - 1
        xor b
        ld c,a
        ld a,b
        and QUARTER - 1
        add a,MOVED_LINE
        ld b,a
        ld a,TILE_PAGE + 1
        ret

; in:  c, b and a = an x, a y and a page
set_source:
        ld (job.source_x),bc
        ld (job.source_page),a
        ret

; Queues a copy by bytes, from the source and of the size that `job` has.
; in:  c, b and a = the x, y and page of its place
; clobbers: af, bc, de, hl
copy_to:
        ld (job.x),bc
        ld (job.page),a
        ld a,vdp.HMMM
        ld (job.command),a
        jp add_job

; Copies one tile over another.
; in:  c, b = the x and y of the one on their page; e, d = those of the other
; clobbers: af, bc, de, hl
copy_tile:
        ld a,(are_tiles_moved)
        or a
        ret z
        call tile_place
        call set_source
        ld a,level.CELL_SIZE
        ld (job.width),a
        ld hl,level.CELL_SIZE
        ld (job.height),hl
        ld b,d
        ld c,e
        call tile_place
        push iy
        ld iy,near
        call copy_to
        pop iy
        ret

; Queues the copies of one row of cells, as wide as a strip, to the place that `job` has, for the page at IY.
; in:  de = the strip's left edge, hl = the first line's y
; out: carry if it is in the level
; clobbers: a, bc, de, hl
draw_strip:
        call take_cell
        ret nc
        IF @level.CELL_SIZE < STRIP
        push hl
        call .cell
        pop hl
        inc hl                                  ; past the level's right edge, that is some tile that never shows
        call take_tile
.cell:  call add_job.priced
        ld a,(job.x)
        xor level.CELL_SIZE
        ld (job.x),a
        ELSE
        call add_job.priced
        ENDIF
        scf
        ret

; Makes a cell the source of `job`, from one of its lines on, and makes that a priced copy to the same line of the ring.
; Its height must be set, to SLICE or STRIP.
; in:  de = the cell's left edge, hl = the line's y
; out: carry if the cell is in the level, and then hl = the address of its kind
; clobbers: a, bc
take_cell:
        ld a,l
        ld (job.y),a
        call level.kind_address
        ret nc
        ld a,level.CELL_SIZE
        ld (job.width),a
        ld a,vdp.HMMM
        ld (job.command),a
        IF @level.CELL_SIZE > SLICE
        ld a,(job.height)
        cp SLICE
        ld a,SLICE_LINES
        jr z,.priced
        ld a,BLOCK_LINES
.priced:
        ELSE
        ld a,SHORTEST_JOB
        ENDIF
        ld (job.lines),a
; The same for another cell, where `job` has all but the source.
; in:  hl = the address of its kind
take_tile:
        push hl
        call level.find_tile
        pop hl
        call tile_place
        ld (job.source_page),a
        IF @level.CELL_SIZE > SLICE
        ld a,(job.y)
        and level.WITHIN_CELL
        add a,b
        ld b,a
        ENDIF
        ld (job.source_x),bc
        scf
        ret
        ENDIF

        ENDMODULE
