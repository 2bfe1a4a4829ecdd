; Makes actors of a level's objects as the camera comes near them, and puts them away when it has left.
;
; The level has its objects in two lists, by the x and by the y of their middles. An entry is that place plus BIAS, and
; the record's offset. For each list, two cursors follow the two edges of the area around the screen.
        MODULE wave

MARGIN  EQU 32
FAR     EQU 48                                  ; off the screen by more than this, an actor is put away
LIFT_REACH EQU 256                              ; the same for a lift
BIAS    EQU $4000
STEP    EQU 4                                   ; the cursors follow the camera in steps of so many pixels
MOST_WAITING EQU 32

; What has become of an object is in the high byte of its class.
STATUS  EQU field.CLASS + 1
ALIVE   EQU %00000001
WAITING EQU %00000100
; These two also end a line of the table.
RETURNS EQU %00000000
ONCE    EQU %00000010
LINE_SIZE EQU 6

        STRUCT Axis
seen    WORD                                    ; the camera, when the cursors last followed it
first   WORD                                    ; the first entry that is in the area,
after   WORD                                    ; and the first after it
        ENDS

        IFUSED start
table:  DW 0                                    ; 0 until `start`
across  Axis
down    Axis
is_silent:
        DB 0                                    ; non-zero while the cursors make no actors
turn:   DB 0
waiting_count:
        DB 0
waiting:
        DS 2 * MOST_WAITING, 0                  ; their records

;; Starts spawning the level's objects as the camera comes near them. Objects that are already near spawn now, and
;; `wave.update` spawns the others later. Call it after `actor.spawn_objects` or `actor.clear`, once the camera is in
;; position.
;; in:  hl = const Wave *table: one entry for each class to spawn
;; clobbers: all
start:
        ld (table),hl
        ld hl,(level.by_x)
        ld ix,across
        call .rewind
        ld hl,(level.by_y)
        ld ix,down
        call .rewind
        call follow_silently
        ld ix,(level.spawns)
.object:
        ld a,(ix + STATUS)
        or a
        ret m
        cp ONCE
        jr z,.next
        ld (ix + STATUS),0
        push ix
        call enter
        pop ix
.next:  ld de,field.END
        add ix,de
        jr .object
.rewind:
        ld (ix + Axis.seen + 1),high -BIAS
        ld de,4                                 ; a list starts and ends with an entry that no edge passes
        add hl,de
        ld (ix + Axis.first),l
        ld (ix + Axis.first + 1),h
        ld (ix + Axis.after),l
        ld (ix + Axis.after + 1),h
        ret

; For a new level, or a pool that has been cleared.
; clobbers: f, hl
forget:
        ld hl,0
        ld (table),hl
        ld hl,waiting_count
        ld (hl),0
        push bc
        ld hl,actor.beside + actor.IS_FROM_WAVE
        ld bc,actor.COUNT << 8
.actor: ld (hl),c
        DUP 8
        inc l
        EDUP
        djnz .actor
        pop bc
        ret
        ASSERT actor.clear_beside               ; links it

; The actor at IX is being removed, so its object is beaten.
; clobbers: af, hl
on_removal:
        call find_status
        ret z
        res 0,(hl)
        ASSERT ALIVE == 1 << 0
        ret

; Parts the actor at IX from its object.
; out: nz if a wave made it, and then hl = the object's status
find_status:
        ACTOR_BESIDE actor.IS_FROM_WAVE
        ld a,(hl)
        ld (hl),0
        or a
        ld l,(ix + Actor.object)
        ld h,(ix + Actor.object + 1)
        inc hl
        ASSERT STATUS == 1
        ret

follow_silently:
        ld hl,is_silent
        inc (hl)
        call follow
        xor a
        ld (is_silent),a
        ret

; Gives hl = the camera's place on an axis, in whole steps, and notes that.
; out: z if it is the same as before, or else minus if it is less
        MACRO WAVE_MOVED position?, axis?
        ld hl,(position?)
        ld a,l
        and ~(STEP - 1)
        ld l,a
        ld de,(axis?)
        ld (axis?),hl
        ASSERT Axis.seen == 0
        sbc hl,de
        ENDM

; Moves the cursors to the camera.
follow:
        WAVE_MOVED camera.x, across
        jr z,.down
        ld ix,across
        ld bc,screen.WIDTH + 2 * MARGIN
        call .slide
.down:  WAVE_MOVED camera.y, down
        ret z
        ld ix,down
        ld a,(screen.lines)
        ld c,a
        ld b,0
        push hl
        ld hl,2 * MARGIN
        add hl,bc
        ld b,h
        ld c,l
        pop hl
; in:  ix = the axis, bc = the area's size; hl, de and the sign from WAVE_MOVED
.slide: add hl,de
        ld de,BIAS - MARGIN
        add hl,de
        ld d,h
        ld e,l
        add hl,bc
        ld c,(ix + Axis.first)
        ld b,(ix + Axis.first + 1)
        jp m,.back
        push hl
.leave: call .is_before
        jr nc,.left
        DUP 4
        inc bc
        EDUP
        jr .leave
.left:  ld (ix + Axis.first),c
        ld (ix + Axis.first + 1),b
        pop de
        ld c,(ix + Axis.after)
        ld b,(ix + Axis.after + 1)
.come:  call .is_before
        jr nc,.set_after
        call .enter
        DUP 4
        inc bc
        EDUP
        jr .come
.back:  push hl
.come_back:
        call .is_last_before
        jr c,.came
        call .enter
        jr .come_back
.came:  ld (ix + Axis.first),c
        ld (ix + Axis.first + 1),b
        pop de
        ld c,(ix + Axis.after)
        ld b,(ix + Axis.after + 1)
.leave_back:
        call .is_last_before
        jr nc,.leave_back
.set_after:
        ld (ix + Axis.after),c
        ld (ix + Axis.after + 1),b
        ret
; Gives carry if the entry before BC is before the edge DE, and otherwise takes BC back to it.
.is_last_before:
        ld hl,-4
        add hl,bc
        ld a,(hl)
        sub e
        inc hl
        ld a,(hl)
        sbc a,d
        ret c
        dec hl
        ld b,h
        ld c,l
        ret
; Gives carry if the entry at BC is before the edge DE.
.is_before:
        ld h,b
        ld l,c
        ld a,(hl)
        sub e
        inc hl
        ld a,(hl)
        sbc a,d
        ret
.enter: ld a,(is_silent)
        or a
        ret nz
        push bc
        push de
        push ix
        ld h,b
        ld l,c
        inc hl
        inc hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        ld ix,(level.spawns)
        add ix,de
        call enter
        pop ix
        pop de
        pop bc
        ret

; Returns without carry unless the middle of the object at IX is in the area on one axis.
; in:  bc = the screen's size
        MACRO WAVE_UNLESS_NEAR camera?, position?, size?
        ld l,(ix + size?)
        ld h,(ix + size? + 1)
        srl h
        rr l
        ld e,(ix + position?)
        ld d,(ix + position? + 1)
        add hl,de
        ld de,(camera?)
        ld a,e
        and ~(STEP - 1)
        ld e,a
        sbc hl,de
        ld de,MARGIN
        add hl,de
        push hl
        ld h,d
        ld l,e
        add hl,hl
        add hl,bc
        ex de,hl
        pop hl
        or a
        sbc hl,de
        ret nc
        ENDM

; out: carry if the object at IX is in the area
is_near:
        ld bc,screen.WIDTH
        WAVE_UNLESS_NEAR camera.x, field.X, field.WIDTH
        ld a,(screen.lines)
        ld c,a
        dec b
        WAVE_UNLESS_NEAR camera.y, field.Y, field.HEIGHT
        ret

; Makes the actor of the object at IX, if it is near, in the table, and neither alive nor beaten.
enter:
        ld a,(ix + STATUS)
        or a
        ret nz
        call find_line
        ret z
        push hl
        call is_near
        pop hl
        ret nc
; in:  hl = the state in its line
.spawn: push ix
        call actor.spawn_object
.spawned:
        jr nc,.wait
        pop de
        push hl
        inc hl
        inc hl
        ld a,(hl)
        or ALIVE
        ld (iy + STATUS),a
        ACTOR_BESIDE actor.IS_FROM_WAVE
        ld (hl),1
        pop hl
        jp actor.call_if_any
.wait:  pop ix
        ld hl,waiting_count
        ld a,(hl)
        cp MOST_WAITING
        jr z,lose
        inc (hl)
        ld (ix + STATUS),WAITING
        add a,a
        ld e,a
        ld d,0
        ld hl,waiting
        add hl,de
        ld a,ixl
        ld (hl),a
        inc hl
        ld a,ixh
        ld (hl),a
        ret

; The object at IX has found no slot in time. A check reports that.
lose:   ld (ix + STATUS),0
        ret

; out: nz if the class of the object at IX is in the table, and then hl = the state in its line
find_line:
        ld hl,(table)
        ld de,LINE_SIZE
        ld c,(ix + field.CLASS)
.line:  ld a,(hl)
        or a
        ret z
        cp c
        jr z,.found
        add hl,de
        jr .line
.found: inc hl
        or a
        ret

; Gives the object that has waited longest another try.
retry:
        ld hl,waiting_count
        dec (hl)
        ld a,(hl)
        add a,a
        ld ix,(waiting)
        ld hl,waiting + 2
        ld de,waiting
        ld b,0
        ld c,a
        jr z,.moved_up
        ldir
.moved_up:
        call is_near
        jr nc,lose
        call find_line
        jr enter.spawn
        ENDIF

        IFUSED update
;; Spawns an actor for each object that the camera has come near. It also despawns such actors when they are far off the
;; screen, one at a time. Call it once a frame, after the camera has moved.
;; clobbers: all
update:
        ld a,(table + 1)
        or a
        ret z
        ld hl,turn
        inc (hl)
        bit 0,(hl)
        jp nz,follow
        ld a,(waiting_count)
        or a
        call nz,retry
.slot+1:
        ld hl,actor.pool
        ld de,Actor
        add hl,de
        ld a,(actor.slots)
.number+1:
        ld b,1
        inc b
        cp b
        jr nc,.have_slot
        ld hl,actor.pool
        ld b,1
.have_slot:
        ld (.slot),hl
        ld a,b
        ld (.number),a
        ld e,l
        ld d,high actor.beside
        inc e
        ASSERT actor.IS_FROM_WAVE == 1
        ld a,(de)
        or a
        ret z
        push hl
        pop ix
        ld e,(hl)
        inc l
        ld d,(hl)
        inc l
        ld c,(hl)
        inc l
        ld b,(hl)
        ld hl,(camera.x)
        ex de,hl
        sbc hl,de
        ld a,h
        or a
        ld de,screen.WIDTH
        ld a,(ix + Actor.width)
        call nz,.test
        ld h,b
        ld l,c
        ld de,(camera.y)
        or a
        sbc hl,de
        ld a,(screen.lines)
        ld e,a
        ld d,0
        ld a,(ix + Actor.height)
        call .test
        ret
; Returns only if the actor is near enough.
; in:  hl = its place on the screen, a = its size, de = the screen's
.test:  bit 7,h
        jr nz,.before
        or a
        sbc hl,de
        ret c
        ld de,-FAR - 1
        add hl,de
        ret nc
        jr .far
.before:
        ld e,a
        ld d,0
        add hl,de
        ret c
        ld e,FAR
        add hl,de
        ret c
        IFUSED @lift.start
.far:   call lift.find
        pop hl
        jp nz,put_away
        ld hl,(camera.x)                        ; a lift stays for longer, as the player may be waiting for it
        ld e,(ix + Actor.x)
        ld d,(ix + Actor.x + 1)
        call .is_in_reach
        ld hl,(camera.y)
        ld e,(ix + Actor.y)
        ld d,(ix + Actor.y + 1)
        call c,.is_in_reach
        ret c
        jp put_away
.is_in_reach:
        ex de,hl
        or a
        sbc hl,de
        ld de,LIFT_REACH
        add hl,de
        ld a,h
        cp high (2 * LIFT_REACH + screen.WIDTH)
        ret
        ELSE
.far:   pop hl
        jp put_away
        ENDIF
        ENDIF

        IFUSED put_away
;; Despawns an actor. Unlike with `actor.remove`, its object does not count as beaten, so it can spawn again.
;; in:  ix = Actor *actor
;; clobbers: af, bc, de, hl, the shadow registers
put_away:
        call find_status
        jp z,actor.remove
        ld (hl),0
        jp actor.remove
        ENDIF

        ENDMODULE
