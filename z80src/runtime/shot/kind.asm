; Animates the kinds of shots that are in flight. All shots of a kind show one frame.
        MODULE shot

; How far the boxes of a side's shots reach into their sprites, on either axis.
        STRUCT Extent
from    BYTE sprite.SIZE
to      BYTE 0
        ENDS

        IFUSED clear
first_kind:
        DW 0
foe_extent Extent
hero_extent Extent

forget_kinds:
        ld hl,sprite.SIZE
        ld (foe_extent),hl
        ld (hero_extent),hl
        ld hl,(first_kind)
        xor a
        ld (first_kind + 1),a
.kind:  cp h
        ret z
        push hl
        pop iy
        ld (iy + Shot.count),a
        ld (iy + Shot.step + 1),a
        ld l,(iy + Shot.next)
        ld h,(iy + Shot.next + 1)
        jr .kind

; Puts the kind at IY in the list, and starts its animation. Its shots get their look from `refresh`.
; clobbers: af, bc, de, hl
add_kind:
        ld hl,(first_kind)
        ld (first_kind),iy
        ld (iy + Shot.next),l
        ld (iy + Shot.next + 1),h
        ld (iy + Shot.look),-1
        ld l,(iy + Shot.animation)
        ld h,(iy + Shot.animation + 1)
        jr next_frame.read

; Takes the next step of the animation of the kind at IY.
; clobbers: af, bc, de, hl
next_frame:
        ld l,(iy + Shot.step)
        ld h,(iy + Shot.step + 1)
.read:  ld a,(hl)
        inc hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        or a
        jr nz,.step
        ex de,hl
        or h
        jr nz,.read
        ret
.step:  ld (iy + Shot.ticks),a
        ld (iy + Shot.step),l
        ld (iy + Shot.step + 1),h
        ld (iy + Shot.frame),e
        ld (iy + Shot.frame + 1),d
        ex de,hl
        ld a,sprite.REACH_UP
        sub (hl)
        ld (iy + Shot.top),a
        ld b,a
        inc hl
        ld a,sprite.REACH_LEFT
        sub (hl)
        ld (iy + Shot.left),a
        ld c,a
        ld de,sprite.BOX_SIZE - 1
        add hl,de
        ld e,(hl)
        inc hl
        ld d,(hl)
        ld hl,foe_extent
        bit 1,(iy + Shot.cast)
        ASSERT actor.HERO == 1 << 1
        jr z,.have_extent
        ld hl,hero_extent
.have_extent:
        call .widen
        ld c,b
        ld e,d
.widen: ld a,c
        cp (hl)
        jr nc,.to
        ld (hl),a
.to:    add a,e
        inc hl
        cp (hl)
        jr c,.done
        ld (hl),a
.done:  dec hl
        ret
        ENDIF

        IFUSED refresh
is_unseen:
        DB 0                                    ; non-zero if some kind's pattern has found no room in this frame
hero_groups:
        DB 0                                    ; those that the heroes' shots can hit

; Goes through the kinds in flight: drops those that have no shots left, gives the shots of the others their look, and
; ends those that are in walls.
; in:  a = 1 if time passes, or 0
refresh:
        ld (.ticks),a
        xor a
        ld (is_unseen),a
        ld (hero_groups),a
        ld hl,first_kind
.kind:  ld e,(hl)
        inc hl
        ld a,(hl)
        or a
        ret z
        ld iyl,e
        ld iyh,a
        ld a,(iy + Shot.count)
        or a
        jr nz,.in_flight
        ld (iy + Shot.step + 1),a
        ld a,(iy + Shot.next + 1)
        ld (hl),a
        dec hl
        ld a,(iy + Shot.next)
        ld (hl),a
        jr .kind
.in_flight:
        ld a,(iy + Shot.ticks)
.ticks+1:
        sub 0
        ld (iy + Shot.ticks),a
        call z,next_frame
        IFUSED @actor.regroup
        call note_groups
        ENDIF
        ld l,(iy + Shot.frame)
        ld h,(iy + Shot.frame + 1)
        inc hl
        inc hl
        ld de,set_look.look
        call sprite.take_look
        jr c,.no_room
        ld hl,(set_look.look)
        ld a,l
        cp (iy + Shot.look)
        jr nz,.new_look
        ld a,h
        cp (iy + Shot.look + 1)
        jr z,.walls
.new_look:
        ld (iy + Shot.look),l
        ld (iy + Shot.look + 1),h
        ld de,set_look
        call each_of_kind
.walls: bit 1,(iy + Shot.flags)
        ASSERT ENDS_AT_WALLS == 1 << 1
        ld de,end_at_wall
        call nz,each_of_kind
        push iy
        pop hl
        ld de,Shot.next
        add hl,de
        jr .kind
.no_room:
        sbc a,a
        ld (is_unseen),a
        jr .walls

        IFUSED @actor.regroup
note_groups:
        ld a,(iy + Shot.cast)
        bit 1,a
        ret z
        and actor.GROUPS
        jr nz,.add
        dec a
.add:   ld hl,hero_groups
        or (hl)
        ld (hl),a
        ret
        ENDIF

; As `each`, for the shots of the kind at IY.
each_of_kind:
        ld (.routine),de
        ld h,high pool
        bit 1,(iy + Shot.cast)
        jr nz,.block
        inc h
        call .block
        inc h
.block: call count_in
        or a
        ret z
        ld c,h
        ld l,0
        call kind_place
        ld de,Flight
.shot:  ld a,(hl)
        cp iyl
        call z,.close
        add hl,de
        djnz .shot
        ld h,c
        ret
.close: inc l
        ld a,(hl)
        dec l
        cp iyh
        ret nz
        push bc
        push hl
        ld a,high pool
        sub c
        add a,a
        add a,l
        ld l,a
        ld h,c
.routine+1:
        call 0
        pop hl
        pop bc
        ld de,Flight
        ret

set_look:
        ld de,Flight.look
        add hl,de
.look+1:
        ld de,0
        ld (hl),e
        inc l
        ld (hl),d
        ret

; Ends the shot at HL if the middle of its box is in a solid cell.
end_at_wall:
        push hl
        call find_box
        srl c
        ld a,e
        add a,c
        ld e,a
        adc a,d
        sub e
        ld d,a
        srl b
        ld c,b
        ld b,0
        add hl,bc
        IF @level.HAS_SLOPES
        push hl
        call level.kind_address
        ld a,(hl)
        pop hl
        push af
        sub slope.KIND
        cp slope.KINDS
        jr nc,.no_slope
        pop af
        ld bc,1 << 8 | 1
        call slope.measure
        cp slope.RESTING
        pop hl
        ret nc
        jp finish
.no_slope:
        pop af
        ELSE
        call level.kind_address
        ld a,(hl)
        ENDIF
        pop hl
        ret nc
        cp box.STOPS_ALL
        ret c
        jp finish

; in:  hl = a shot, iy = its kind
; out: de, hl = the x and y of its box in the level, c = its width, b = its height
; clobbers: af
find_box:
        ld bc,Flight.y
        add hl,bc
        ld a,(hl)
        add a,(iy + Shot.top)
        ld e,a
        ld c,Flight.x - Flight.y
        add hl,bc
        ld c,(hl)
        ld hl,(seen_x)
        add hl,bc
        ld c,(iy + Shot.left)
        add hl,bc
        ld c,e
        ex de,hl
        ld hl,(seen_y)
        add hl,bc
        ld bc,-sprite.SIZE
        add hl,bc
        jp box_size
        ENDIF

        IFUSED box_size
; in:  iy = a kind in flight
; out: c, b = the width and the height of its box
; clobbers: f
box_size:
        push hl
        ld l,(iy + Shot.frame)
        ld h,(iy + Shot.frame + 1)
        ld bc,sprite.BOX_SIZE
        add hl,bc
        ld c,(hl)
        inc hl
        ld b,(hl)
        pop hl
        ret
        ENDIF

        ENDMODULE
