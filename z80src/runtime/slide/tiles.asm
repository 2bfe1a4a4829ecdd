; Finds tiles while an MSX2 scrolls sideways. The right quarter of their page then has the two pages' outer strips, and
; the tiles from there are in vram.MOVED_TILES.
        MODULE slide

TILE_PAGE       EQU vram.TILES / vram.PAGE_SIZE
STRIPS_X        EQU 192                         ; for each page its left strip, and its right
QUARTER         EQU 64
; The `lines` of a copy
BLOCK_LINES     EQU 14
        IF @level.CELL_SIZE < STRIP
CELL_LINES      EQU 5
        ELSE
CELL_LINES      EQU BLOCK_LINES
        ENDIF
MOVED_LINE      EQU low (vram.MOVED_TILES / vram.LINE_SIZE)

        IF @screen.IS_SMOOTH
are_tiles_moved:
        DB 0
        IF @level.CELL_SIZE < STRIP
cell    Job CELL_LINES, 0, 0, 0, 0, 0, TILE_PAGE, level.CELL_SIZE, level.CELL_SIZE, 0, 0, vdp.HMMM
block_job.x     EQU cell.x
block_job.y     EQU cell.y
        ELSE
block_job.x     EQU run.x
block_job.y     EQU run.y
        ENDIF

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
        call pause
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
        jr copy_to

; Goes on from `choose`, with the jobs that draw a block from tiles. `block_job` has their place. A cell outside the level gets
; some tile, which never shows.
; in:  de = the block's left edge, hl = its top
give_block:
        IF @level.IS_LONG                       ; the interrupt may have come within the same routine
        ld a,(level.kind_address.far)
        ld b,a
        ld a,(level.kind_address.table)
        ld c,a
        call level.kind_address
        ld a,b
        ld (level.kind_address.far),a
        ld a,c
        ld (level.kind_address.table),a
        ELSE
        call level.kind_address
        ENDIF
        IF @level.CELL_SIZE < STRIP
        ld a,CELL_LINES
        ld (cell.lines),a
        ld de,.second
        jr .give
.second:
        ld bc,1
        ld de,.third
        ld a,(cell.y)
        add a,level.CELL_SIZE
        ld hl,ring_height
        cp (hl)
        jr nz,.beside                           ; what is below a low level stays blank
.last:  ld a,STEP_TIME                          ; the next job takes long to make
        ld (cell.lines),a
        ld de,finish_run
.beside:
        ld a,(cell.x)
        xor level.CELL_SIZE
        ld (cell.x),a
        jr .move
.fourth:
        ld bc,-1
        jr .last
.third: ld hl,cell.y
        set 3,(hl)
        ld bc,(level.stride)
        ld de,.fourth
.move:
.kind+1:
        ld hl,0
        add hl,bc
.give:  ld (.kind),hl
        ld (next_job + 1),de
        call level.find_tile
        call tile_place
        ld (cell.source_page),a
        ld (cell.source_x),bc
        ld hl,cell
        ret
        ELSE
        call level.find_tile
        call tile_place
        ld (run.source_page),a
        ld (run.source_x),bc
        ld a,TILE_PAGE
        ld (run.page),a
        ld a,vdp.HMMM
        ld (run.command),a
        ld hl,STRIP
        ld (run.height),hl
        SLIDE_GIVE run, finish_run
        ld (hl),BLOCK_LINES
        ret
        ENDIF
        ENDIF

        ENDMODULE
