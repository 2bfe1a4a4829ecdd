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
        IFUSED music.tick
image.free = image.free + 511
        ENDIF

level.buffer    EQU image.free
image.free = image.free + level.BUFFER_SIZE

; The song comes last, so that a longer one can be swapped into a running game. Its table of pitches starts a page.
music.buffer    EQU image.free | 255
        IF music.BUFFER_SIZE
image.free = music.buffer + music.BUFFER_SIZE
        ENDIF
image.buffers_end EQU image.free
