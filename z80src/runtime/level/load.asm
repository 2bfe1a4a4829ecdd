; Loads a level, and finds its objects. tools/project/pack/levels.rs writes what it reads.
        MODULE level

WITHIN_CELL     EQU CELL_SIZE - 1

; Calls a routine with one of the two words before the level's entry at HL: its scene, and its texts.
        MACRO LEVEL_LOAD_EXTRA offset?, routine?
        push hl
        ld de,offset?
        add hl,de
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        call routine?
        pop hl
        ENDM

        IFUSED load
current:        DW 0                            ; the levels.NAME that is loaded
stride:         DW 0                            ; from a kind to the one below it
tile_base:      DW 0                            ; added to a kind's address, or to twice that for long tiles, gives its tile's
has_short_tiles: DB 0
loaded_tiles:   DW 0                            ; the first sector of the tiles that are in VRAM

;; Loads a level: its palette, cells, objects, tiles, texts and scene. Tiles that are already in VRAM are not loaded
;; again. Call `level.draw` to show the level.
;; in:  hl = const Level *level: levels.NAME
;; clobbers: all
load:
        ld (current),hl
        IF @screen.IS_SMOOTH
        call slide.leave_level
        ENDIF
        IFUSED @save.automatically
        push hl
        call save.on_new_level
        pop hl
        ENDIF
        IF @text.LEVEL_BYTES
        LEVEL_LOAD_EXTRA -2, text.load_for_level
        ENDIF
        IF @scene.HAS_LEVELS
        LEVEL_LOAD_EXTRA -4, scene.load_for_level
        ENDIF
        call file.open
        ld c,(hl)
        inc hl
        ld b,(hl)
        inc hl
        push hl
        ld de,buffer
        call file.read
        call place_addresses
        call index_rows
        IF @screen.IS_SMOOTH
        call slide.on_new_level
        ENDIF
        pop hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        push hl
        ex de,hl
        call vdp.set_palette
        ld hl,0
        ld (camera.x),hl
        ld (camera.y),hl
        IFUSED animate
        call start_animations
        ENDIF
        IFUSED @wave.start
        call wave.forget
        ENDIF
        IFUSED @shot.clear
        call shot.clear
        ENDIF
        IFUSED @scroll.update
        call scroll.forget
        ENDIF
        IFUSED @sprite.begin
        IF @sprite.LEVEL_BYTES
        call sprite.load_level
        ENDIF
        ENDIF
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
        call screen.wait_for_command
        IF @screen.IS_SMOOTH
        xor a
        ld (slide.are_tiles_moved),a
        ENDIF
        ld a,vram.TILES >> 14
        ld hl,0
        jp file.read_to_vram

; In the file, the header's addresses count from its start.
place_addresses:
        ld hl,kinds
        ld b,ADDRESSES
.next:  ld a,(hl)
        add a,low buffer
        ld (hl),a
        inc hl
        ld a,(hl)
        adc a,high buffer
        ld (hl),a
        inc hl
        djnz .next
        ld hl,(own_tiles)
        ld de,(kinds)
        or a
        sbc hl,de
        ld (tile_base),hl
        ld b,h
        ld c,l
        ld hl,(own_tiles)
        add hl,bc
        ld bc,(spawns)
        sbc hl,bc                               ; short tiles take as much room as the kinds
        ld a,1
        jr z,.sized
        ld hl,(tile_base)
        or a
        sbc hl,de
        ld (tile_base),hl
        xor a
.sized: ld (has_short_tiles),a
        ret
        ENDIF

        IFUSED find_spawn
;; Finds the first object of the given class in the loaded level. Triggers are not searched.
;; in:  a = Class class
;; out: iy if carry = const Record *: the object's record, if there is one
;; clobbers: de
find_spawn:
        ld iy,(spawns)
        ld de,field.END
.next:  or a
        bit 7,(iy + field.CLASS + 1)
        ret nz
        cp (iy + field.CLASS)
        scf
        ret z
        add iy,de
        jr .next
        ENDIF

; Jumps unless the middle of the box at IX is within the record at IY on one axis.
        MACRO LEVEL_UNLESS_WITHIN position?, size?, field?, outside?
        ld a,(ix + size?)
        srl a
        add a,(ix + position?)
        ld l,a
        ld a,(ix + position? + 1)
        adc a,0
        ld h,a
        ld e,(iy + field?)
        ld d,(iy + field? + 1)
        or a
        sbc hl,de
        ld a,l
        sub (iy + field? + @field.WIDTH - @field.X)
        ld a,h
        sbc a,(iy + field? + @field.WIDTH - @field.X + 1)
        jr nc,outside?
        ENDM

        IFUSED trigger_at
;; Finds the first of the level's triggers that contains the centre of a box.
;; in:  ix = const Box *box
;; out: iy if carry = const Record *: the trigger's record, if there is one
;;      a: the trigger's class
;; clobbers: de, hl
trigger_at:
        ld iy,(triggers)
        jr first_trigger
next_trigger:
        ld de,field.END
        add iy,de
first_trigger:
        or a
        bit 7,(iy + field.CLASS + 1)
        ret nz
        LEVEL_UNLESS_WITHIN Box.x, Box.width, @field.X, next_trigger
        LEVEL_UNLESS_WITHIN Box.y, Box.height, @field.Y, next_trigger
        ld a,(iy + field.CLASS)
        ret
        ENDIF

        ENDMODULE
