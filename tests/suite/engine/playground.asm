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

; As `scroll`, and then `chores` turns of a loop.
scroll_late:
        call scroll
do_chores:
        ld bc,(chores)
.chore: cpi
        jp pe,.chore
        ret
chores: DW 1

; As `scroll_late`, the other way round.
scroll_last:
        call do_chores
; Takes the camera towards `target`, with the tiles at rest.
scroll: ld de,(target)
        ld hl,(target + 2)
        jp camera.move_to
target: DW 0, 0

; As `camera.move_to`, twice in one frame.
move_twice:
        push de
        push hl
        call camera.move_to
        pop hl
        pop de
        jp camera.move_to

; As `draw_crowd`, after `chores` turns of a loop.
draw_crowd_late:
        call do_chores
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

; Calls a routine for each record in `moves`.
; in:  hl = the routine, de = the size of a record, bc = how many there are
MOVES_ROOM EQU 3000
make_moves:
        ld ix,moves
.next:  push hl
        push de
        push bc
        push ix
        call .call
        pop ix
        pop bc
        pop de
        add ix,de
        cpi
        pop hl
        jp pe,.next
        ret
.call:  jp (hl)
moves:  DS MOVES_ROOM

; A record is a Body, and the kinds that stop it.
move_body:
        ld hl,0
        ld (box.kind_across),hl
        call body.move
        ld hl,(box.kind_across)
        ld (ix + Body),l
        ld (ix + Body + 1),h
        ret

        IFDEF HAS_LIFTS
; A record is a Body, the start of a lift's, and whether the one is crushed.
ride_lift:
        push ix
        ld hl,0
        ld (body.gravity),hl
        ld hl,$800
        ld (body.fastest_fall),hl
        ld hl,note_crush
        ld (lift.on_crush),hl
        ld a,(lift.count)
        or a
        call z,add_lift
        pop hl
        push hl
        ld de,thing
        ld bc,Body
        ldir
        ld de,actor.pool
        ld c,Body.x_fraction
        ldir
        xor a
        ld (crushes),a
        call lift.update
        ld ix,thing
        call body.fall
        pop de
        ld hl,thing
        ld bc,Body
        ldir
        ld hl,actor.pool
        ld c,Body.x_fraction
        ldir
        ld a,(crushes)
        ld (de),a
        ret

add_lift:
        ld hl,idle
        call actor.spawn
        call actor.swap
        ld de,0
        jp lift.start

note_crush:
        ld hl,crushes
        inc (hl)
        ret
crushes: DB 0

; A frame of a platform game, in which `thing` runs at `pace` and jumps by `button`.
platform_frame:
        call lift.update
        ld ix,thing
        ld hl,(pace)
        ld (thing.speed_x),hl
        ld iy,leap
        ld a,(button)
        call body.jump_by_button
        jp body.fall
pace:   DW 0
button: DB 0
leap    Jump
        DW lift.stop, path.start, camera.follow_ahead
        ENDIF
