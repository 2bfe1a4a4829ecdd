; Moves the camera by itself along one axis, at a speed in fractions of a pixel.
        MODULE scroll

        IFUSED update
speed:  DW 0
fraction:
        DB 0
step:   DB 0                                    ; the pixels that the last `update` moved the camera
jumped: DW 0                                    ; and how far it then jumped, at the end of a loop
axis:   DW 0                                    ; Box.x or Box.y
goal:   DW 0
loop_length:
        DW 0                                    ; from `goal` back to the loop's start; 0 to stop there
has_goal:
        DB 0
is_blocked:
        DB 0
        IF @screen.IS_SMOOTH
owed:   DB 0                                    ; as `slide.owed`, after this camera's own move
        ENDIF
        ASSERT camera.y - camera.x == Box.y - Box.x

forget:
        ld hl,0
        ld (speed),hl
        xor a
        IF @screen.IS_SMOOTH
        ld (owed),a
        ENDIF
        ld (step),a
        ld (has_goal),a
        ret

;; Auto-scrolls the camera at the speed from `scroll.down` or `scroll.across`. Call it once a frame, before the actors
;; move.
;; out: carry = bool: if the camera has stopped: at its stop position, at the level's edge or with a speed of 0
;; clobbers: all others
update:
        xor a
        ld (step),a
        ld h,a
        ld l,a
        ld (jumped),hl
        ld hl,(speed)
        or h
        or l
        scf
        ret z
        call position
        call is_at_goal
        jr nc,.move
        ld hl,(loop_length)
        ld a,h
        or l
        scf
        ret z
        call jump
.move:  ld hl,(speed)
        ld a,(fraction)
        add a,l
        ld (fraction),a
        ld a,h
        adc a,0
        IF @screen.IS_SMOOTH
        ld hl,owed
        add a,(hl)
        ld (hl),0
        ENDIF
        jr z,.done
        push af
        call position
        pop af
        push hl
        call actor.add_signed
        ld de,(loop_length)
        ld a,d
        or e
        call z,.stop_in_time
        call go_to
        pop de
        or a
        sbc hl,de
        ld a,l
        ld (step),a
        cp 1
        sbc a,a
        ld (is_blocked),a
        IFUSED @shot.clear
        call carry_shots
        ENDIF
.done:  ld a,(is_blocked)
        rlca
        ret
.stop_in_time:
        call is_at_goal
        ret nc
        ld hl,(goal)
        ret

; As `camera.move_to`, along the axis.
; in, out: hl = the camera's place on it
go_to:
        ld a,(axis)
        or a
        jr z,.across
        ld a,(screen.lines)
        ld c,a
        ld b,0
        ld de,(level.height)
        call camera.within
        call camera.move_down
        ld hl,(camera.y)
        ret
.across:
        ex de,hl
        ld hl,(camera.y)
        IF @screen.IS_SMOOTH
        xor a
        ld (slide.owed),a
        call camera.move_to
        ld a,(slide.owed)
        ld (owed),a
        ELSE
        call camera.move_to
        ENDIF
; Gives hl = the camera's place on the axis.
; clobbers: af
position:
        ld hl,(camera.y)
        ld a,(axis)
        or a
        ret nz
        ld hl,(camera.x)
        ret

; in:  hl = a place of the camera
; out: carry if there is a goal, and that place is on it or past it
; clobbers: a, de
is_at_goal:
        ld a,(has_goal)
        or a
        ret z
        push hl
        ld de,(goal)
        sbc hl,de
        ld a,(speed + 1)
        jr z,.there
        xor h
        cpl
        rlca
        pop hl
        ret
.there: pop hl
        scf
        ret

; Takes the camera and all that moves back to the start of the loop. The ring of the screen needs no drawing.
jump:
        IFUSED @wave.start
        ld a,(wave.table + 1)
        or a
        call nz,wave.follow
        ENDIF
        ld hl,(loop_length)
        ld (jumped),hl
        ld de,camera.x
        call add_on_axis
        call level.aim
        IFUSED @shot.clear
        ld hl,(loop_length)
        call carry_shots
        ENDIF
        IFUSED @actor.clear
        ld de,actor.pool
.actor: push de
        ld hl,(loop_length)
        call add_on_axis
        pop hl
        ld de,Actor
        add hl,de
        ex de,hl
        ld a,(actor.slots_end)
        cp e
        jr nz,.actor
        ENDIF
        IFUSED @wave.start
        ld a,(wave.table + 1)
        or a
        call nz,wave.follow_silently
        ENDIF
        ret

        IFUSED @shot.clear
; in:  hl = how far
carry_shots:
        ld de,shot.seen_x
        ENDIF
; in:  de = an x and a y, hl = what to add to the one on the axis
; clobbers: af, de, hl
add_on_axis:
        push hl
        ld hl,(axis)
        add hl,de
        pop de
        ld a,(hl)
        add a,e
        ld (hl),a
        inc hl
        ld a,(hl)
        adc a,d
        ld (hl),a
        ret
        ENDIF

        IFUSED down
;; Makes the camera auto-scroll vertically. A positive speed scrolls down, and a negative one up.
;; in:  hl = int16_t speed: in 256ths of a pixel a frame, up to 7 pixels in either direction
;; clobbers: af
down:
        ld a,Box.y
        jp set_speed
        ENDIF

        IFUSED across
;; Makes the camera auto-scroll horizontally. A positive speed scrolls right, and a negative one left.
;; in:  hl = int16_t speed: in 256ths of a pixel a frame, up to 7 pixels in either direction
;; clobbers: af
across:
        ld a,Box.x
        jp set_speed
        ENDIF

        IFUSED set_speed
set_speed:
        ld (axis),a
        ld (speed),hl
        xor a
        ld (is_blocked),a
        ret
        ENDIF

        IFUSED stop_at
;; Makes auto-scrolling stop when the camera reaches a position. If the camera is already past it, it stops at once.
;; in:  hl = int16_t place: the camera's x or y to stop at, on the axis that it scrolls along
;; clobbers: af, de, hl
stop_at:
        ld d,h
        ld e,l
        jp loop
        ENDIF

        IFUSED loop
;; Makes auto-scrolling loop: whenever the camera reaches `from`, it jumps back to `to`. Actors and shots jump with it.
;; in:  hl = int16_t from: the camera's x or y at the end of the loop
;;      de = int16_t to: the loop's start; the length must be a multiple of 256 pixels, or of 512 horizontally
;; clobbers: af, de, hl
loop:
        ld (goal),hl
        ex de,hl
        or a
        sbc hl,de
        ld (loop_length),hl
        ld a,1
        ld (has_goal),a
        ret
        ENDIF

        IFUSED go_on
;; Cancels `scroll.stop_at` or `scroll.loop`, so that the camera scrolls on past that position.
;; clobbers: af
go_on:
        xor a
        ld (has_goal),a
        ret
        ENDIF

; Adds A to a position, and returns.
        MACRO SCROLL_CARRY position?
        or a
        jp p,.add
        dec (ix + position? + 1)
.add:   add a,(ix + position?)
        ld (ix + position?),a
        ret nc
        inc (ix + position? + 1)
        ret
        ENDM

        IFUSED carry
;; Moves a box as far as the last `scroll.update` moved the camera, so that it keeps its place on the screen. Walls do
;; not stop it.
;; in:  ix = Box *box
;; clobbers: af
carry:
        ld a,(axis)
        or a
        ld a,(step)
        jr z,.across
        SCROLL_CARRY Box.y
.across:
        SCROLL_CARRY Box.x
        ENDIF

        ENDMODULE
