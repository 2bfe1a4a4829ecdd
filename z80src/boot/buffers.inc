; Places the buffers of the parts that a game uses. They follow the program and take no room on the disk.
; All that is in them is named here too: an EQU above this file would have its value a pass too late.
image.free          = ($ + 255) & ~255

level.row_table     EQU image.free
        IFUSED level.load
image.free          = image.free + 512
        ENDIF

sprite.queue        EQU image.free
sprite.bands        EQU sprite.queue + 256      ; 8 bytes for each 8 lines: a change in the count of sprites, and a turn
        IFUSED sprite.begin
image.free          = image.free + 512
        ENDIF

actor.others        EQU image.free              ; the heroes and the carried, as `actor.update` meets them
        IFUSED actor.pool
actor.pool          EQU image.free + 256
image.free          = actor.pool + actor.COUNT * Actor
        ENDIF

music.pages         EQU image.free
        IFUSED music.tick
chips.copies        EQU music.pages
chips.flags         EQU music.pages + 256
song.stack          EQU music.pages + $80       ; three bytes for each repeat that is under way
image.free          = image.free + 511
        ENDIF

level.buffer        EQU image.free
level.columns       EQU level.buffer
level.rows          EQU level.buffer + 2
level.width         EQU level.buffer + 4        ; in pixels
level.height        EQU level.buffer + 6
level.kinds         EQU level.buffer + 8        ; row by row, between two rows of kind.EDGE, and with one at the end of each
level.tiles         EQU level.buffer + 10       ; a word for each kind: the x and y of the cell's tile on the page
level.spawns        EQU level.buffer + 12       ; records, and then a word of -1
level.triggers      EQU level.buffer + 14
level.removals      EQU level.buffer + 16
level.animations    EQU level.buffer + 18
        ASSERT level.animations + 2 == level.kinds + 2 * level.ADDRESSES
image.free          = image.free + level.BUFFER_SIZE

; The song comes last, so that a longer one can be swapped into a running game. Its table of pitches starts a page.
music.buffer        EQU image.free | 255
        IF music.BUFFER_SIZE
image.free          = music.buffer + music.BUFFER_SIZE
        ENDIF
image.buffers_end   EQU image.free
