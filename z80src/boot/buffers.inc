; Places the buffers of the parts that a game uses. They follow the program and take no room on the disk.
image.free = ($ + 255) & ~255

level.row_table EQU image.free
        IFUSED level.load
image.free = image.free + 512
        ENDIF

sprite.queue    EQU image.free
        IFUSED sprite.begin
image.free = image.free + 512
        ENDIF

actor.others    EQU image.free                  ; the heroes and the carried, as `actor.update` meets them
        IFUSED actor.pool
actor.pool      EQU image.free + 256
image.free = actor.pool + actor.COUNT * Actor
        ENDIF

music.pages     EQU image.free
music.buffer    EQU music.pages + 511           ; the song's table of pitches starts a page
        IFUSED music.tick
image.free = image.free + 511
        ENDIF

level.buffer    EQU image.free + music.BUFFER_SIZE
image.buffers_end EQU level.buffer + level.BUFFER_SIZE
