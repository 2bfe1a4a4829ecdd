; Finds the shots that touch actors. The first hero is watched while the foes' shots move. Every other actor looks
; through the other side's shots by the low bytes of their places.
        MODULE shot

; Gives c = the first place on an axis at which a shot may touch the actor at IX, and a = how many places there are.
        MACRO SHOT_WINDOW position?, offset?, size?, origin?
        ld a,(origin?)
        add a,(ix + position?)
        add a,(ix + offset?)
        ld c,a
        ld a,(spread)
        add a,(ix + size?)
        ENDM

        IFUSED update
; What `on_hit` gets for the shot: its place, box, frame and cast; its power as `health`, and its kind as `state`.
as_actor Actor
origin_x: DB 0
origin_y: DB 0
spread: DB 0
watched: DW 0
near_end: DW 0
near:   DS 2 * FOE_COUNT, 0                     ; the shots that may touch the watched hero

watch_hero:
        ld hl,near
        ld (near_end),hl
        xor a
        ld (move.hero_width),a
        ld (watched + 1),a
        ld hl,(counts + 1)
        or h
        or l
        ret z
        ld ix,actor.pool
        ld de,Actor
        ld a,(actor.slots)
        ld b,a
.slot:  ACTOR_SIDE ix
        cp actor.HERO
        jr z,.found
        add ix,de
        djnz .slot
        ret
.found: ld (watched),ix
        ld hl,(foe_extent)
        call set_extent
        SHOT_WINDOW Actor.x, Actor.touch_x, Actor.touch_width, origin_x
        ld (move.hero_width),a
        ld a,c
        ld (move.hero_x),a
        SHOT_WINDOW Actor.y, Actor.touch_y, Actor.touch_height, origin_y
        ld (move.hero_height),a
        ld a,(move.band_offset)
        add a,c
        ld (move.hero_y),a
        ret

; in:  hl = a shot's look
note_near:
        push de
        ld de,(near_end)
        ld a,l
        sub Flight.look
        ld (de),a
        inc de
        ld a,h
        ld (de),a
        inc de
        ld (near_end),de
        pop de
        ret

; Prepares SHOT_WINDOW for a side's shots.
; in:  hl = their Extent
set_extent:
        ld a,h
        sub l
        dec a
        ld (spread),a
        dec h
        ld a,(seen_x)
        add a,h
        neg
        ld (origin_x),a
        ld a,(seen_y)
        add a,h
        cpl
        add a,sprite.SIZE + 1
        ld (origin_y),a
        ret

find_hits:
        ld a,(watched + 1)
        or a
        call nz,hit_heroes
        ld a,(counts)
        or a
        ret z
        ld hl,(hero_extent)
        call set_extent
        ld a,(counts)
        ld b,a
        ld hl,pool + Flight.x
        ld de,Flight
        ld c,(hl)
        ld ixl,c
.span:  ld a,(hl)                               ; from C to IXL is where the heroes' shots are, across
        cp c
        jr nc,.not_least
        ld c,a
.not_least:
        cp ixl
        jr c,.not_most
        ld ixl,a
.not_most:
        add hl,de
        djnz .span
        ld de,(actor.reach)
        ld hl,origin_x
        ld a,c
        sub (hl)
        ld hl,spread
        sub (hl)
        sub e
        ld (.leftmost),a                        ; a foe's corner must be from here to C pixels on
        ld a,ixl
        sub c
        add a,(hl)
        jr c,.anywhere
        add a,d
        jr c,.anywhere
        add a,e
        jr nc,.have_span
.anywhere:
        sbc a,a
.have_span:
        ld c,a
        ld a,(actor.slots)
        or a
        ret z
        ld b,a
        ld hl,actor.pool + Actor.x
        ld de,Actor
.actor: ld a,(hl)
.leftmost+1:
        sub 0
        scf
        sbc a,c
        call c,.near
        add hl,de
        djnz .actor
        ret
.near:  push hl
        pop ix
        ACTOR_SIDE ix
        dec a
        ASSERT actor.FOE == 1
        ret nz
        push bc
        push hl
        call .foe
        pop hl
        pop bc
        ld de,Actor
        ret
.foe:
        IFUSED @actor.regroup
        ld a,(ix + Actor.cast)
        and actor.GROUPS
        jr z,.can_be_hit
        ld hl,hero_groups
        and (hl)
        ret z
.can_be_hit:
        ENDIF
        ld a,(counts)
        ld h,high pool
; Tests the actor at IX against the shots of a block. Shots tend to fly in a line, so each is first tested on the axis
; on which the one before it has missed.
; in:  h = the block's page, a = how many it has
search:
        or a
        ret z
        ld b,a
        SHOT_WINDOW Actor.y, Actor.touch_y, Actor.touch_height, origin_y
        ld (.height),a
        ld a,c
        ld (.top),a
        SHOT_WINDOW Actor.x, Actor.touch_x, Actor.touch_width, origin_x
        ld (.width),a
        ld l,Flight.x
        ld de,Flight
.by_x:  ld a,(hl)
        sub c
.width+1:
        cp 0
        jr c,.same_x
.next_x:
        add hl,de
        djnz .by_x
        ret

.same_x:
        DUP Flight.x - Flight.y
        dec l
        EDUP
.by_y:  ld a,(hl)
.top+1: sub 0
.height+1:
        cp 0
        jr c,.same_y
        add hl,de
        djnz .by_y
        ret

.same_y:
        DUP Flight.x - Flight.y
        inc l
        EDUP
        ld a,(.width)
        ld e,a
        ld a,(hl)
        sub c
        cp e
        ld e,Flight
        jr nc,.next_x
        push bc
        push hl
        ld a,l
        sub Flight.x
        ld l,a
        call try
        pop hl
        pop bc
        ld de,Flight
        jr .next_x

hit_heroes:
        ld ix,(watched)
        ld hl,near
.shot:  ld a,(near_end)
        cp l
        jr z,.others
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        push hl
        ex de,hl
        call try
        pop hl
        jr .shot
.others:
        IFUSED @actor.update
        ld a,(actor.unusual.others_end)
        cp 2
        ret z                                   ; it has met no other hero
        ENDIF
        push ix
        pop hl
        ld de,Actor.cast
        add hl,de
        ld a,(actor.slots_end)
        add a,e
        ld c,a
.actor: ld de,Actor
.slot:  add hl,de
        ld a,l
        cp c
        ret z
        ld a,(hl)
        and actor.SIDE
        cp actor.HERO
        jr nz,.slot
        push bc
        push hl
        ld de,-Actor.cast
        add hl,de
        push hl
        pop ix
        ld a,(counts + 1)
        ld h,high pool + 1
        call search
        ld a,(counts + 2)
        ld h,high pool + 2
        call search
        pop hl
        pop bc
        jr .actor

; Tests one shot closely, and lets it hit.
; in:  hl = the shot, ix = the actor
; clobbers: all but ix
try:
        call kind_of
        ld a,(iy + Shot.cast)
        ld (as_actor.cast),a
        xor (ix + Actor.cast)
        cpl
        and actor.SIDE
        ASSERT (actor.HERO ^ actor.FOE) == actor.SIDE
        ret nz                                  ; an earlier hit has changed the actor
        ld (.shot),hl
        ld de,Flight.y
        ex de,hl
        add hl,de
        ld a,(hl)
        cp ENDED
        ret z
        ex de,hl
        call find_box
        ld (as_actor.x),de
        ld (as_actor.y),hl
        ld (as_actor.touch_width),bc
        ld (as_actor.state),iy
        ld l,(iy + Shot.frame)
        ld h,(iy + Shot.frame + 1)
        ld (as_actor.frame),hl
        ld (as_actor.width),bc
        ld iy,as_actor
        IFUSED @actor.regroup
        call actor.share_a_group
        ret nc
        ENDIF
        call actor.overlap
        ret nc
        push ix
        ld iy,(as_actor.state)
        ld a,(iy + Shot.power)
        ld (as_actor.health),a
.shot+1:
        ld hl,0
        bit 0,(iy + Shot.flags)
        ASSERT PIERCES == 1 << 0
        call z,finish
        ld l,(iy + Shot.on_hit)
        ld h,(iy + Shot.on_hit + 1)
        ld iy,as_actor
        call .tell
        pop ix
        ret
.tell:  ld a,h
        or a
        jp z,actor.touch
        CALL_BACK
        ENDIF

        ENDMODULE
