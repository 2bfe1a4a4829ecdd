; Fires shots.
        MODULE shot

        IFUSED fire_at
;; Fires a shot like `shot.fire`, but aims it. The direction is from the centre of `from` to the centre of `target`.
;; in:  ix = const Box *from
;;      iy = const Box *target
;;      hl = Shot *kind: a kind of shot, declared with SHOT
;;      d = int8_t across: where the shot starts, in pixels right of the centre of `from`
;;      e = int8_t down: where the shot starts, in pixels below the centre of `from`
;;      a = uint8_t angle: added to the aim, so 0 fires straight at the target
;; out: carry = bool: if it was fired; this fails off the screen, or with too many shots in flight
;; clobbers: a, bc, de, hl
fire_at:
        push hl
        push de
        push af
        call angle.to
        pop bc
        add a,b
        pop de
        pop hl
        jp fire
        ENDIF

; Gives hl = the middle of the box at IX on one axis, plus A.
        MACRO SHOT_MIDDLE position?, size?
        ld c,a
        rlca
        sbc a,a
        ld b,a
        ld l,(ix + position?)
        ld h,(ix + position? + 1)
        add hl,bc
        ld c,(ix + size?)
        srl c
        ld b,0
        add hl,bc
        ENDM

        IFUSED fire
;; Fires a shot (a bullet) from a box, in the direction of an angle. The kind of shot gives its speed.
;; in:  ix = const Box *from
;;      hl = Shot *kind: a kind of shot, declared with SHOT
;;      d = int8_t across: where the shot starts, in pixels right of the centre of `from`
;;      e = int8_t down: where the shot starts, in pixels below the centre of `from`
;;      a = uint8_t angle: 0 is right and 64 is down; a whole turn is 256
;; out: carry = bool: if it was fired; this fails off the screen, or with too many shots in flight
;; clobbers: a, bc, de, hl
fire:
        push hl
        push de
        ld bc,Shot.speed
        add hl,bc
        ld e,(hl)
        call angle.speeds
        ld (speed_x),hl
        ld (speed_y),bc
        pop de
        ld a,e
        SHOT_MIDDLE Box.y, Box.height
        ld a,d
        ex de,hl
        SHOT_MIDDLE Box.x, Box.width
        ld b,d
        ld c,e
        ex de,hl
        pop hl
        jp launch
        ENDIF

        IFUSED launch
speed_x: DW 0                                   ; for `launch`, in 256ths of a pixel a frame, from -$7FF to $7FF
speed_y: DW 0

;; Fires a shot from a position in the level. Set its speeds in `shot.speed_x` and `shot.speed_y` first.
;; in:  hl = Shot *kind: a kind of shot, declared with SHOT
;;      de = int16_t x: the x of the shot's centre in the level
;;      bc = int16_t y: the y of the shot's centre in the level
;; out: carry = bool: if it was fired; this fails off the screen, or with too many shots in flight
;; clobbers: a, bc, de, hl
launch:
        push iy
        push hl
        pop iy
        call .add
        pop iy
        ret
.add:   push de
        push bc
        call follow_camera
        ld a,(iy + Shot.step + 1)
        or a
        call z,add_kind
        call box_size
        pop hl
        ld de,sprite.SIZE
        add hl,de
        ld de,(seen_y)
        ld a,b
        ld b,(iy + Shot.top)
        call .on_screen
        pop hl
        ret nc
        cp ENDED - 8
        ret nc
        ld (.y),a
        ld de,(seen_x)
        ld a,c
        ld b,(iy + Shot.left)
        call .on_screen
        ret nc
        cp RIGHT_EDGE
        ret nc
        ld (.x),a

        ld h,high pool
        ld c,HERO_COUNT
        bit 1,(iy + Shot.cast)
        jr nz,.last_block
        ld c,FOE_COUNT / 2
        inc h
        call count_in
        cp c
        jr c,.have_block
        inc h
.last_block:
        call count_in
        cp c
        ret nc
.have_block:
        inc a
        ld (de),a
        inc (iy + Shot.count)
        ld a,b
        call bytes_of
        ld l,a
        push hl
        ld de,(speed_y)
.y+1:   ld a,0
        call .axis
        ld de,(speed_x)
.x+1:   ld a,0
        call .axis
        ld a,(iy + Shot.look)
        ld (hl),a
        inc l
        ld a,(iy + Shot.look + 1)
        ld (hl),a
        pop hl
        call kind_place
        ld a,iyl
        ld (hl),a
        inc l
        ld a,iyh
        ld (hl),a
        scf
        ret
.axis:  ld (hl),e
        inc l
        ld (hl),$80
        inc l
        ld (hl),d
        inc l
        ld (hl),a
        inc l
        ret
; in:  hl = the box's middle, de = the camera, a = the box's size, b = its place in the sprite
; out: carry if the sprite's corner is from 0 to 255, and then a = that
.on_screen:
        srl a
        add a,b
        sbc hl,de
        ld e,a
        xor a
        ld d,a
        sbc hl,de
        ld a,h
        cp 1
        ld a,l
        ret
        ENDIF

        ENDMODULE
