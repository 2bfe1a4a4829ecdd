; Loads a level and draws it.
        MODULE level

; The header of the loaded level.
columns EQU buffer
rows    EQU buffer + 2
width   EQU buffer + 4                          ; in pixels
height  EQU buffer + 6
cells   EQU buffer + HEADER_SIZE                ; row by row: the x and y of the cell's tile on the tile page

SCREEN_COLUMNS  EQU screen.WIDTH / CELL_SIZE
SCREEN_ROWS     EQU (screen.HEIGHT + CELL_SIZE - 1) / CELL_SIZE

row_table:      DW 0                            ; the address of a table with the address of each row of kinds
loaded_tiles:   DW 0                            ; the first sector of the tiles that are in VRAM

; Loads a level's palette, cells and tiles. Tiles that are in VRAM already are not read again.
; in:  hl = levels.NAME
; clobbers: all
load:
        call file.open
        ld c,(hl)
        inc hl
        ld b,(hl)
        inc hl
        push hl
        ld de,buffer
        call file.read
        call index_rows
        pop hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        push hl
        ex de,hl
        call vdp.set_palette
        pop hl

        call file.open
        ld c,(hl)
        inc hl
        ld b,(hl)
        ld hl,(loaded_tiles)
        ld de,(unpack.next_sector)
        ld (loaded_tiles),de
        or a
        sbc hl,de
        ret z
        ld a,vram.TILES >> 14
        ld hl,0
        jp file.read_to_vram

; Builds the row table, which follows the level. The kinds follow the cells.
; in:  de = the end of the level
index_rows:
        ld (row_table),de
        ld hl,(rows)
        push hl
        add hl,hl
        add hl,de
        ex de,hl                                ; hl = after the last row of kinds, de = after the table
        pop bc
.row:   push bc
        ld bc,(columns)
        or a
        sbc hl,bc
        ex de,hl
        dec hl
        ld (hl),d
        dec hl
        ld (hl),e
        ex de,hl
        pop bc
        dec bc
        ld a,b
        or c
        jr nz,.row
        ret

; Turns a position in pixels into cells.
; in:  hl = pixels
; out: hl = cells
; clobbers: af
to_cells:
        ld a,l
        DUP @level.CELL_SHIFT
        srl h
        rra
        EDUP
        ld l,a
        ret

; Finds the kind of the cell under a pixel of the level.
; in:  de = x, hl = y
; out: hl = the address of its kind.*
; clobbers: af, de
kind_address:
        push de
        call to_cells
        add hl,hl
        ld de,(row_table)
        add hl,de
        ld e,(hl)
        inc hl
        ld d,(hl)
        pop hl
        call to_cells
        add hl,de
        ret

; Draws the level's top left corner, column by column: after a copy, the VDP's DY is at the cell below.
; clobbers: af, bc, de, hl
draw:
        ld hl,(rows)
        ld a,SCREEN_ROWS
        call at_most
        ld (.rows),a
        ld hl,(columns)
        ld a,SCREEN_COLUMNS
        call at_most
        ld b,a
        ld hl,cells
        xor a
.column:
        push bc
        push af
        push hl
        ld (.destination),a
        call screen.begin_command
        dec b                                   ; all but the command itself
        ld hl,.destination
        otir
        ld hl,(columns)
        add hl,hl
        dec hl
        ex de,hl
        pop hl
        push hl
.rows+1:
        ld b,0
.cell:  call copy_tile
        add hl,de
        djnz .cell
        pop hl
        inc hl
        inc hl
        pop af
        add a,CELL_SIZE
        pop bc
        djnz .column
        jp screen.wait_for_command
.destination:
        DW 0, 0, CELL_SIZE, CELL_SIZE
        DB 0, 0

; Starts the copy of one tile as soon as the last has ended.
; in:  hl = the cell
; out: hl = its second byte
; clobbers: af
copy_tile:
        di
        ld a,vdp.COMMAND_SX
        VDP_OUT vdp.INDIRECT_SELECT
        ld a,vdp.COMMAND_STATUS
        VDP_OUT vdp.STATUS_SELECT
.busy:  in a,(port.VDP_CONTROL)
        rrca
        jr c,.busy
        ld a,(hl)
        out (port.VDP_INDIRECT),a
        xor a
        out (port.VDP_INDIRECT),a
        inc hl
        ld a,(hl)
        out (port.VDP_INDIRECT),a
        ld a,vram.TILES / vram.PAGE_SIZE
        out (port.VDP_INDIRECT),a
        ld a,CELL_SIZE
        VDP_OUT vdp.COMMAND_NY
        ld a,vdp.HMMM
        VDP_OUT vdp.COMMAND
        xor a
        VDP_OUT vdp.STATUS_SELECT
        ei
        ret

; out: a = the smaller of a and hl
at_most:
        inc h
        dec h
        ret nz
        cp l
        ret c
        ld a,l
        ret

        ENDMODULE
