; Finds the shots that touch actors. The first hero is watched while the foes' shots move. Every other actor looks
; through the other side's shots by the low bytes of their places.
        MODULE shot

        IFUSED update
; What `on_hit` gets for the shot: its place, box, frame and cast; its power as `health`, and its kind as `state`.
as_actor Actor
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
        call window_across
        ld (move.hero_width),a
        ld a,c
        ld (move.hero_x),a
        call window_down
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

; Prepares the two routines below for a side's shots.
; in:  hl = their Extent
set_extent:
        ld a,h
        sub l
        dec a
        ld (window_across.spread),a
        ld (window_down.spread),a
        dec h
        ld a,(seen_x)
        add a,h
        ld (window_across.origin),a
        ld a,(seen_y)
        add a,h
        sub sprite.SIZE
        ld (window_down.origin),a
        ret

; These give c = the first place at which a shot may touch the actor at IX, and a = how many places there are.
window_across:
        ld a,(ix + Actor.x)
        add a,(ix + Actor.touch_x)
.origin+1:
        sub 0
        ld c,a
        ld a,(ix + Actor.touch_width)
.spread+1:
        add a,0
        ret

window_down:
        ld a,(ix + Actor.y)
        add a,(ix + Actor.touch_y)
.origin+1:
        sub 0
        ld c,a
        ld a,(ix + Actor.touch_height)
.spread+1:
        add a,0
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
        ld a,(window_across.origin)
        add a,c
        ld hl,window_across.spread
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
; Tests the actor at IX against the shots of a block.
; in:  h = the block's page, a = how many it has
search:
        or a
        ret z
        ld b,a
        call window_down
        ld (.height),a
        ld a,c
        ld (.top),a
        call window_across
        ld (.width),a
        ld l,Flight.x
        ld de,Flight
.shot:  ld a,(hl)
        sub c
.width+1:
        cp 0
        jr c,.same_x
.next:  add hl,de
        djnz .shot
        ret
.same_x:
        DUP Flight.x - Flight.y
        dec l
        EDUP
        ld a,(hl)
.top+1: sub 0
.height+1:
        cp 0
        jr c,.near
.passed:
        DUP Flight.x - Flight.y
        inc l
        EDUP
        jp .next
.near:  push bc
        push hl
        DUP Flight.y
        dec l
        EDUP
        call try
        pop hl
        pop bc
        ld de,Flight
        jr .passed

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
        jp (hl)
        ENDIF

        ENDMODULE
