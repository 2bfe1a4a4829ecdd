; Lets actors be platforms that move. A body that falls onto one's box stands on it, and is carried along.
        MODULE lift

        STRUCT Lift
actor   WORD
rise    BYTE                                    ; the pixels that it has just gone up, or 0
        ENDS

MOST_RIDERS     EQU 32
FURTHEST        EQU 8                           ; that a box moves at once

        IFUSED start
on_crush:       DW 0                            ; 0, or a routine that gets the body in IX and the lift in IY
count:          DB 0
lifts:          DS actor.COUNT * Lift, 0
rider_count:    DB 0
riders:         DS MOST_RIDERS * 4, 0           ; each body that has landed since `update`, and its lift

;; Makes an actor a lift (a moving platform), or changes the speed of a lift. It stays a lift until `lift.stop` or until
;; it is removed. It follows the path from `path.start`. With a speed of 0 it needs no path, and moves at its own
;; `speed_x` and `speed_y`.
;; in:  ix = Actor *actor
;;      de = int16_t speed: along the path, in 256ths of a pixel a frame
;; clobbers: af, bc, de, hl
start:
        ACTOR_BESIDE actor.LIFT_SPEED
        ld (hl),e
        inc l
        ld (hl),d
        call find
        ret z
        ld a,ixl
        ld (hl),a
        inc hl
        ld a,ixh
        ld (hl),a
        inc hl
        ld (hl),0
        ld hl,count
        inc (hl)
        ret
        ASSERT actor.clear_beside               ; links it

;; Turns a lift (a moving platform) back into an ordinary actor.
;; in:  ix = Actor *actor
;; clobbers: af, bc, de, hl
stop:
        call find
        ret nz
        ex de,hl
        ld hl,count
        dec (hl)
        ld c,(hl)
        ld b,0
        ld hl,lifts
        DUP Lift
        add hl,bc
        EDUP
        ld c,Lift
        ldir
        ret

; out: z if the actor at IX is a lift, and then hl = its entry; or else hl = the list's end
find:
        ld hl,lifts
        ld de,Lift
        ld a,(count)
        ld b,a
        inc b
        ld a,ixl                                ; no two slots share it
        jr .more
.lift:  cp (hl)
        ret z
        add hl,de
.more:  djnz .lift
        inc b
        ret

; clobbers: f, hl
forget:
        ld hl,count
        ld (hl),0
        ld hl,rider_count
        ld (hl),0
        ret

; Gives iy = the actor of the entry at HL, and hl = the entry's `rise`.
        MACRO LIFT_TAKE_ACTOR
        ld a,(hl)
        ld iyl,a
        inc hl
        ld a,(hl)
        ld iyh,a
        inc hl
        ENDM

; Gives hl = how far the feet of the body at IX are below the top of the lift at IY.
; clobbers: af, de
depth:
        ld l,(ix + Body.y)
        ld h,(ix + Body.y + 1)
        ld e,(ix + Body.height)
        ld d,0
        add hl,de
        ld e,(iy + Actor.y)
        ld d,(iy + Actor.y + 1)
        or a
        sbc hl,de
        ret

; in:  de = an x, c = a width, iy = a lift
; out: carry if they have a column in common
; clobbers: a, hl
is_across:
        ld l,(iy + Actor.x)
        ld h,(iy + Actor.x + 1)
        scf
        sbc hl,de
        ld a,h
        inc a
        jr z,.from_left
        dec a
        or a
        ret nz
        ld a,c
        dec a
        ld h,a
        ld a,l
        cp h
        ret
.from_left:
        ld a,l
        add a,(iy + Actor.width)
        ret

        IFUSED @body.is_at_ledge
; in:  de = x, hl = y
; out: carry if that pixel is in the top line of a lift
; clobbers: a
is_at:
        push bc
        push iy
        push hl
        ld hl,lifts
        ld a,(count)
        ld b,a
        inc b
        or a
        jr .more
.lift:  LIFT_TAKE_ACTOR
        inc hl
        ex (sp),hl
        ld a,l
        xor (iy + Actor.y)
        ld c,a
        ld a,h
        xor (iy + Actor.y + 1)
        or c
        push hl
        ld c,1
        call z,is_across
        pop hl
        ex (sp),hl
        jr c,.done
.more:  djnz .lift
.done:  pop hl
        pop iy
        pop bc
        ret
        ENDIF

        IFUSED @body.fall
; The rest of `body.fall`.
fall:
        ld a,(count)
        or a
        jp z,body.move
        ld a,(ix + Body.y)
        ld (.before),a
        call body.move
        push iy
        ld hl,lifts
        ld a,(count)
        ld b,a
.lift:  LIFT_TAKE_ACTOR
        ld c,(hl)
        inc hl
        ld a,(ix + Body.y)
        add a,(ix + Body.height)
        sub (iy + Actor.y)
        cp 3 * FURTHEST + 2
        push bc
        push hl
        call c,.try
        pop hl
        pop bc
        djnz .lift
        pop iy
        ld a,(ix + Body.hits)
        or a
        ret

; Lands the body if its feet have come down through the lift's top. They may have been a pixel below it.
; in:  c = the lift's rise
.try:   call depth
        inc h
        dec h
        ret nz
        ld a,(ix + Body.y)
.before+1:
        sub 0
        add a,c
        ret m
        inc a
        cp l
        ret c
        ld b,l
        ld e,(ix + Body.x)
        ld d,(ix + Body.x + 1)
        ld c,(ix + Body.width)
        call is_across
        ret nc
        call raise
        xor a
        ld (ix + Body.speed_y),a
        ld (ix + Body.speed_y + 1),a
        ld (ix + Body.y_fraction),$FF
        ld (box.kind_down),a
        set 1,(ix + Body.hits)
        ASSERT box.HIT_DOWN == 1 << 1
        ld hl,rider_count
        ld a,(hl)
        cp MOST_RIDERS
.too_many:
        ret nc
        inc (hl)
        add a,a
        add a,a
        ld hl,riders
        call actor.add_signed
        push ix
        call .keep
        push iy
        call .keep
        ret
.keep:  pop bc
        pop de
        ld (hl),e
        inc hl
        ld (hl),d
        inc hl
        push bc
        ret
        ENDIF

; Moves the body at IX up by B pixels, as far as it can go.
; out: nz if it is stopped
raise:
        ld a,b
        or a
        ret z
        cp FURTHEST
        jr c,.have_step
        ld a,FURTHEST
.have_step:
        neg
        ld e,a
        add a,b
        ld d,0
        push af
        call box.move
        pop bc
        jr z,raise
        ret
        ENDIF

        IFUSED update
;; Moves all lifts (moving platforms), and the bodies that stand on them. Call it once a frame, before the camera moves.
;; clobbers: all
update:
        ld a,(count)
        or a
        jr z,.carried
        ld b,a
        ld hl,lifts
.lift:  push bc
        LIFT_TAKE_ACTOR
        push hl
        push iy
        pop ix
        call move
        pop hl
        ld (hl),a
        inc hl
        pop bc
        djnz .lift
        ld hl,riders
.rider: ld a,(rider_count)
        or a
        ret z
        dec a
        ld (rider_count),a
        LIFT_TAKE_ACTOR
        push iy
        LIFT_TAKE_ACTOR
        pop ix
        push hl
        call carry
        pop hl
        jr .rider
.carried:
        ld (rider_count),a
        ret

; Moves the lift at IX, and leaves the pixels that it has gone across in its `hits`.
; out: a = its rise
move:
        ld c,(ix + Actor.x)
        ld b,(ix + Actor.y)
        push bc
        ACTOR_BESIDE actor.LIFT_SPEED
        ld e,(hl)
        inc l
        ld d,(hl)
        ld a,d
        or e
        push af
        call z,body.fly
        pop af
        IFUSED @path.start
        call nz,path.follow
        ENDIF
        pop bc
        ld a,(ix + Actor.x)
        sub c
        ld (ix + Actor.hits),a
        ld a,b
        sub (ix + Actor.y)
        ret p
        xor a
        ret

; Takes the body at IX along with the lift at IY, unless it has left it since it landed.
carry:
        bit 1,(ix + Body.hits)
        ASSERT box.HIT_DOWN == 1 << 1
        ret z
        ld a,(iy + Actor.state + 1)
        or a
        ret z
        call depth
        ld de,FURTHEST
        add hl,de
        ld a,h
        or a
        ret nz
        ld a,l
        cp 4 * FURTHEST
        ret nc
        ld d,(iy + Actor.hits)
        ld e,0
        ld a,d
        or a
        call nz,box.move
        call depth
        ld b,l
        bit 7,h
        jr z,.up
        xor a
        ld d,a
        sub l
        cp FURTHEST
        ld e,a
        jp c,box.move
        ld e,FURTHEST
        jp box.move
.up:    call raise
        ret z
        ld hl,on_crush
        jp actor.call_if_any
        ASSERT start                            ; links it
        ENDIF

        ENDMODULE
