; Moves actors along a level's paths. tools/project/pack/paths.rs cuts each into steps of one pixel.
;
; A path is its first point, and then segments: a count of steps, and a step's x and y in 256ths. A count of 0 ends
; them; the word after it is how far to go back, or 0 to stop. In `actor.beside`, an actor has its fraction of a step,
; the steps that are left of its segment, and the address of that segment's x.
        MODULE path

SEGMENT_SIZE EQU 5

        IFUSED start_there
;; Moves an actor's centre to a path's first point in the level, and starts it on that path like `path.start`.
;; in:  ix = Actor *actor
;;      a = uint8_t path: the path's number in the level
;; clobbers: af, de, hl
start_there:
        call start
        ex de,hl
        inc hl
        ld a,(ix + Actor.width)
        call .corner
        ld (ix + Actor.x),e
        ld (ix + Actor.x + 1),a
        ld a,(ix + Actor.height)
        call .corner
        ld (ix + Actor.y),e
        ld (ix + Actor.y + 1),a
        ret
.corner:
        srl a
        ld e,a
        dec hl
        ld a,(hl)
        sub e
        ld e,a
        inc hl
        ld a,(hl)
        sbc a,0
        inc hl
        inc hl
        ret
        ENDIF

        IFUSED start
;; Starts an actor on a path. The path is relative: it begins where the actor is now. `path.follow` then moves the
;; actor.
;; in:  ix = Actor *actor
;;      a = uint8_t path: the path's number in the level
;; clobbers: af, de, hl
start:
        ld l,a
        ld h,0
        add hl,hl
        ld de,(level.paths)
        add hl,de
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        add hl,de
        ex de,hl                                ; the first point, which stands where a segment's step would
        ACTOR_BESIDE actor.PATH
        xor a
        ld (hl),a
        inc l
        ld (hl),a
        inc l
        ld (hl),e
        inc l
        ld (hl),d
        ld (ix + Actor.x_fraction),$80
        ld (ix + Actor.y_fraction),$80
        ret
        ASSERT actor.clear_beside               ; links it
        ENDIF

        IFUSED follow
;; Moves an actor along its path for one frame. An actor that faces left follows the path's mirror image. The actor's
;; `speed_x` and `speed_y` are set to this move.
;; in:  ix = Actor *actor
;;      de = int16_t speed: in 256ths of a pixel a frame
;; out: carry = bool: if the path has ended
;; clobbers: a, bc, de, hl, iy
follow:
        ACTOR_BESIDE actor.PATH
        ld a,(hl)
        add a,e
        ld (hl),a
        ld a,d
        adc a,1
        ld b,a
        inc l
        ld c,(hl)
        inc l
        ld e,(hl)
        inc l
        ld d,(hl)
.begin: push hl
        ld iyl,e
        ld iyh,d
        ld hl,0
        ld d,h
        ld e,l
        jr .more
.step:  ld a,l
        add a,(iy + 0)
        ld l,a
        ld a,h
        adc a,(iy + 1)
        ld h,a
        ld a,e
        add a,(iy + 2)
        ld e,a
        ld a,d
        adc a,(iy + 3)
        ld d,a
        dec c
.more:  ld a,c
        or a
        jr z,.next_segment
        djnz .step
        or a
.move:  ld (ix + Actor.speed_y),e
        ld (ix + Actor.speed_y + 1),d
        ex (sp),hl
        ld a,iyh
        ld (hl),a
        dec hl
        ld a,iyl
        ld (hl),a
        dec hl
        ld (hl),c
        pop hl
        push af
        bit 7,(ix + Actor.facing)
        call nz,angle.negate
        ld (ix + Actor.speed_x),l
        ld (ix + Actor.speed_x + 1),h
        call body.fly
        pop af
        ret
.next_segment:
        push de
        ld de,SEGMENT_SIZE
        ld c,(iy + SEGMENT_SIZE - 1)
        or c
        jr nz,.go_on
        ld e,(iy + SEGMENT_SIZE)
        ld d,(iy + SEGMENT_SIZE + 1)
        or d
.go_on: jr z,.ended
        add iy,de
        pop de
        jr .more
.ended: pop de
        scf
        jr .move
        ASSERT start                            ; links it
        ENDIF

        ENDMODULE
