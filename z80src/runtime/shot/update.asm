; Moves the shots and puts them in the sprites' queue.
        MODULE shot

QUEUE_ROOM EQU 63                               ; sprites

        IFUSED update
;; Moves and draws all shots, and tests them for collisions. When a shot hits an actor of the other side, the shot's
;; `on_hit` is called. Call it once a frame, between `sprite.begin` and `sprite.finish`.
;; clobbers: all
update:
        call follow_camera
        ld a,1
        call refresh
        call open_queue
        ret z
        ld (move.band_offset),a
        ld a,(sprite.draw.lines)
        ld (move.lines),a
        push de
        call watch_hero
        pop de
        ld a,(counts + 1)
        ld h,high pool + 1
        call move
        ld a,(counts + 2)
        ld h,high pool + 2
        call move
        xor a
        ld (move.hero_width),a
        ld a,(counts)
        ld h,high pool
        call move
        call close_queue
        jp find_hits

; Adds a speed to its fraction and its position, and gives the position.
        MACRO SHOT_ADVANCE
        ld a,(hl)
        inc l
        add a,(hl)
        ld (hl),a
        inc l
        ld a,(hl)
        inc l
        adc a,(hl)
        ld (hl),a
        ENDM

; Moves and queues the shots of a block, and notes those that are near the watched hero.
; in:  h = the block's page, a = how many it has, de = the queue's end
; out: de = its new end
move:
        ld c,a
        add a,a
        ret z
        add a,c
        ld c,a                                  ; three times `ldi` for each
        ld b,0
        ld l,b
.shot:  SHOT_ADVANCE
        inc l
.band_offset+1:
        add a,0
.lines+1:
        cp 0
        jr nc,.gone
        ld (de),a
        inc e
        SHOT_ADVANCE
        cp RIGHT_EDGE
        jr nc,.gone_sideways
        ldi
.hero_x+1:
        sub 0
.hero_width+1:
        cp 0
        jr c,.near
.look:  ldi
        ldi
        jp pe,.shot
        ret
.near:  dec e
        dec e
        ld a,(de)
        inc e
        inc e
.hero_y+1:
        sub 0
.hero_height+1:
        cp 0
        call c,note_near
        jr .look
.gone_sideways:
        dec e
        DUP Flight.x - Flight.speed_x_low
        dec l
        EDUP
.gone:  ld a,l
        sub Flight.speed_x_low
        ld l,a
        call remove
        DUP 3
        dec c
        EDUP
        jr nz,.shot
        ret
        ENDIF

        IFUSED open_queue
; out: z if there are no shots; or else de = where their sprites go, and a = what turns a shot's y into its line
open_queue:
        call count_all
        ret z
        ld b,a
        ld de,(sprite.draw.tail)
        ld a,e
        ld (sprite.shots_start),a
        call count_room
        cp b
        jr c,.aside
        ld a,(is_unseen)
        or a
        jr z,.open
.aside: ld de,overflow
.open:  ld a,d
        ld (close_queue.page),a
        ld a,(camera.y)
        and 7
        inc d
        dec d
        ret

; Where the queue has no room for all, it takes the first ones and the last ones by turns.
; in:  de = the end of their sprites
close_queue:
.page+1:
        ld a,0
        cp high overflow
        jr z,.aside
.close: ld a,e
        ld (sprite.shots_end),a
        jp sprite.set_tail
.aside: ld a,(is_unseen)
        or a
        ret nz
        ld a,d
        sub high overflow                       ; a whole page of them makes it 1
        rra
        ld a,e
        rra
        srl a
        ld b,a
        ld de,(sprite.draw.tail)
        call count_room
        cp b
        jr c,.have_count
        ld a,b
.have_count:
        add a,a
        ret z
        add a,a
        ld c,a
        ld hl,overflow
.turn+1:
        ld a,0
        inc a
        ld (.turn),a
        and 2                                   ; two frames each, as the slots are shared by the frame
        jr z,.copy
        ld a,b
        add a,a
        add a,a
        sub c
        ld l,a
.copy:  ld b,0
        ldir
        jr .close

; Gives a = the sprites that fit in the queue after DE.
count_room:
        ld a,4 * QUEUE_ROOM
        sub e
        rrca
        rrca
        ret

; Gives a = the shots in flight; z if none.
count_all:
        ld hl,counts
        ld a,(hl)
        DUP BLOCKS - 1
        inc hl
        add a,(hl)
        EDUP
        ret
        ENDIF

        IFUSED draw_all
;; Draws all shots without moving them. Call it instead of `shot.update` while the game is paused.
;; clobbers: af, bc, de, hl, iy
draw_all:
        call follow_camera
        xor a
        call refresh
        call open_queue
        ret z
        ld (.band_offset),a
        ld (.end),de
        ld de,.shot
        call each
        ld de,(.end)
        jp close_queue
.shot:  ld bc,Flight.y
        add hl,bc
        ld a,(sprite.draw.lines)
        ld e,a
        ld a,(hl)
.band_offset+1:
        add a,0
        cp e
        ret nc
.end+1: ld de,0
        ld (de),a
        inc e
        ld c,Flight.x - Flight.y
        add hl,bc
        ld c,3
        ldir
        ld (.end),de
        ret
        ENDIF

        ENDMODULE
