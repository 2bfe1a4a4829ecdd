; Places the buffers of the parts that a game uses. They follow the program and take no room on the disk.
; All that is in them is named here too: an EQU above this file would have its value a pass too late.
image.free          = ($ + 255) & ~255

level.row_table     EQU image.free
level.far_rows      EQU level.row_table + 512   ; in a game with long levels: the same from 256 cells on,
level.edge_rows     EQU level.far_rows + 512    ; and outside the level
level.row_tables    EQU level.edge_rows + 512   ; which of the three it is, by a position's high byte
        IFUSED level.load
image.free          = image.free + 512 + level.IS_LONG * 1280
        ENDIF

slide.jobs          EQU image.free              ; the queue
slide.ways          EQU slide.jobs + 256
image.free          = image.free + screen.IS_SMOOTH * 512

sprite.queue        EQU image.free
sprite.bands        EQU sprite.queue + 256      ; 16 bytes for 16 lines: first the sprites that start in them, and last whose turn it is
sprite.lines        EQU sprite.bands + 256      ; the sprites that start on each line
        IFUSED sprite.begin
image.free          = sprite.lines + 256
        ENDIF

sprite.owners       EQU image.free              ; for each of the VDP's patterns: the look that has it, and its address
        IFUSED sprite.begin
image.free          = image.free + (sprite.IS_CACHED & 1) * 256
        ENDIF

shot.pool           EQU image.free              ; a page for each block of shots
shot.kinds          EQU shot.pool + shot.BLOCKS * 256
shot.overflow       EQU shot.kinds + 256        ; takes their sprites when the queue cannot
        IFUSED shot.clear
image.free          = shot.overflow + 256
        ENDIF

actor.beside        EQU image.free              ; 8 more bytes for each actor, by the low byte of its address
        IFUSED actor.clear_beside
image.free          = image.free + 256
        ENDIF

        IFUSED actor.pool
actor.pool          EQU image.free
image.free          = actor.pool + actor.COUNT * Actor
        ENDIF

music.pages         EQU image.free
        IFUSED music.tick
chips.copies        EQU music.pages
chips.flags         EQU music.pages + 256
song.stack          EQU music.pages + $80       ; three bytes for each repeat that is under way
image.free          = image.free + 511
        ENDIF

actor.others        EQU image.free              ; the heroes and the carried, as `actor.update` meets them
        IFUSED actor.update
image.free          = image.free + 2 * actor.COUNT
        ENDIF

level.buffer        EQU image.free
level.columns       EQU level.buffer
level.rows          EQU level.buffer + 2
level.width         EQU level.buffer + 4        ; in pixels
level.height        EQU level.buffer + 6
level.kinds         EQU level.buffer + 8        ; row by row, between two rows of kind.EDGE, and with one at the end of each
level.own_tiles     EQU level.buffer + 10       ; for each kind a word, the x and y of its tile on the page; or a short tile
level.tiles         EQU level.own_tiles         ; a game that names this has no short tiles
level.spawns        EQU level.buffer + 12       ; records, and then a word of -1
level.triggers      EQU level.buffer + 14
level.removals      EQU level.buffer + 16
level.animations    EQU level.buffer + 18
level.by_x          EQU level.buffer + 20       ; these three only in a game that has waves or paths
level.by_y          EQU level.buffer + 22
level.paths         EQU level.buffer + 24
level.differences   EQU level.buffer + 26       ; only with smooth scrolling
level.slopes        EQU level.buffer + 28       ; only with slopes
image.free          = image.free + level.BUFFER_SIZE

; The song comes last, so that a longer one can be swapped into a running game. Its table of pitches starts a page.
music.buffer        EQU image.free | 255
        IF music.BUFFER_SIZE
image.free          = music.buffer + music.BUFFER_SIZE
        ENDIF
image.buffers_end   EQU image.free
