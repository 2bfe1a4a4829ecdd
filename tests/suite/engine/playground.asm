; Shows a level and idles. The scripts call the runtime, or set `each_frame`.
main:   ld hl,levels.field
        call level.load
        call level.draw
        call screen.show
.frame: call frame.wait
        ld hl,each_frame
        call actor.call_if_any
        jr .frame

each_frame:
        DW 0
thing   Body 64, 48, 16, 16
greeting:
        DZ "Hi,", 10, "you"
scratch:
        DS 1024

; Takes the camera towards `target`, with the tiles at rest.
scroll: ld de,(target)
        ld hl,(target + 2)
        jp camera.move_to
target: DW 0, 0

; Draws the frames at the places in `crowd`, which a frame of 0 ends.
draw_crowd:
        call sprite.begin
        ld ix,crowd
.next:  ld l,(ix + 4)
        ld h,(ix + 5)
        ld a,h
        or a
        jp z,sprite.finish
        call sprite.draw_box
        ld de,6
        add ix,de
        jr .next
crowd:  DS 6 * 64

act:    call sprite.begin
        call actor.update
        jp sprite.finish

restart:
        ld hl,levels.field
        call level.load
        ld hl,cast_list
        call actor.spawn_objects
        ld de,16
        ld hl,16
        call level.remove_block
        call act
        ld hl,(restarts)
        inc hl
        ld (restarts),hl
        ret
restarts:
        DW 0

cast_list:
        SPAWN class.HERO, hero, 0
        SPAWN class.FOE, foe, take_power
        SPAWN_END

take_power:
        ld a,(iy + property.POWER)
        ld (ix + Actor.health),a
        ret

idle:   STATE sprites.dot.still, actor.NONE, 0
        ret
hero:   STATE sprites.pair.still, actor.HERO, count_touch
        ret
foe:    STATE sprites.pair.still, actor.FOE, count_touch
        ret
killer: STATE sprites.pair.still, actor.HERO, .touched
        ret
.touched:
        call actor.swap
        jp actor.remove
held:   STATE 0, actor.CARRIED, 0
        ret
flying: STATE 0, actor.HERO, 0
        jp body.move
waits:  TIMED_STATE sprites.pair.still, actor.NONE, 0, 10, punches
        ret
punches:
        TIMED_STATE punch, actor.HERO, count_touch, 0, 0
        ret
punch:  ANIM_FRAME sprites.pair.frame0, 3
        ANIM_BOX 10, 2, 20, 4
        ANIM_FRAME sprites.pair.frame1, 2
        ANIM_END

count_touch:
        inc (ix + Actor.counter)
        ret

; Gives a move to each Body in `moves`, and puts the kinds that stopped it after it.
MOVES   EQU 500
make_moves:
        ld ix,moves
        ld bc,MOVES
.next:  push bc
        ld hl,0
        ld (box.kind_across),hl
        call body.move
        ld hl,(box.kind_across)
        ld (ix + Body),l
        ld (ix + Body + 1),h
        ld de,Body + 2
        add ix,de
        pop bc
        cpi
        jp pe,.next
        ret
moves:  DS MOVES * (Body + 2)
