; Chooses what part of the level is on the screen. It scrolls up and down on every machine. Sideways, an MSX2+
; scrolls, and an MSX2 flips from screen to screen or, with `scrolling = "smooth"`, does as `slide` says.
        MODULE camera

x:      DW 0                                    ; the level's pixel in the screen's top left corner
y:      DW 0

MASKED          EQU 8                           ; pixels at the left that are hidden while it scrolls sideways; on an MSX2, at the right too
ROW_SPAN        EQU screen.WIDTH + 2 * level.CELL_SIZE
LEAD_STEP       EQU 2                           ; pixels a frame by which `follow_ahead` changes sides
PHASES          EQU level.CELL_SIZE * level.CELL_SIZE   ; pixels between columns, or rows, that scroll together

        IFUSED place
always_flips:   DB 0                            ; non-zero makes an MSX2+ flip too, from the next `level.draw` on

;; Sets the camera's position, which is the level's pixel at the top left of the screen. The camera is kept inside the
;; level. Call `level.draw` afterwards.
;; in:  de = int16_t x
;;      hl = int16_t y
;; clobbers: af, bc, de, hl
place:
        ld (x),de
        ld (y),hl
; out: nz if it scrolls sideways
settle:
        call choose_mode
        ld de,(x)
        ld hl,(y)
        call limit
        ld (x),de
        ld (y),hl
is_smooth:
        IF @screen.IS_SMOOTH
        ld a,(slide.is_wanted)
        or a
        ret nz
        ENDIF
        ld a,(frame.next.mode)
        or a
        ret

; Finds out which VDP this is. Asking later could swallow the bar's interrupt, whose flag is in the same register.
start:
        ld a,vdp.LINE_STATUS
        di
        VDP_OUT vdp.STATUS_SELECT
        in a,(port.VDP_CONTROL)
        ld (choose_mode.status),a
        xor a
        VDP_OUT vdp.STATUS_SELECT
        ei
        ret

choose_mode:
        IF @screen.IS_SMOOTH
        xor a
        ld (slide.is_wanted),a
        ENDIF
        ld hl,(level.width)
        dec hl
        ld a,(always_flips)
        or a
        jr nz,.flips
        or h
        jr z,.flips
.status+1:
        ld a,0
        and vdp.IS_V9958
        ld a,vdp.TWO_PAGES_MASKED
        jr nz,.set
        IF @screen.IS_SMOOTH
        ld (slide.is_wanted),a
        ENDIF
.flips: xor a
.set:   ld (frame.next.mode),a
        ret

; Keeps a position within the level. Where the camera flips, it stands on whole cells.
; in, out: de = x, hl = y
limit:
        push de
        ld a,(screen.lines)
        ld c,a
        ld b,0
        ld de,(level.height)
        call within
        ex (sp),hl
        ld de,(level.width)
        call is_smooth
        jr z,.flips
        ld bc,MASKED
        add hl,bc
        call shown_width
        ld c,a
        call within
        ld bc,-MASKED
        add hl,bc
        jr .done
.flips: ld bc,screen.WIDTH
        call within
        ld a,l
        and ~level.WITHIN_CELL
        ld l,a
.done:  ex de,hl
        pop hl
        ret

; Gives a = the pixels across that show while the camera scrolls sideways.
; clobbers: f
shown_width:
        IF @screen.IS_SMOOTH
        ld a,(slide.is_wanted)
        or a
        ld a,slide.WINDOW
        ret nz
        ENDIF
        ld a,screen.WIDTH - MASKED
        ret

; Keeps HL from 0 to DE - BC.
within:
        bit 7,h
        jr nz,.zero
        ex de,hl
        or a
        sbc hl,bc
        jr c,.zero
        sbc hl,de
        add hl,de
        ret c
        ex de,hl
        ret
.zero:  ld hl,0
        ret
        ENDIF

        IFUSED centre
;; Centres the camera on a box. Call `level.draw` afterwards.
;; in:  ix = const Box *box
;; clobbers: af, bc, de, hl
centre:
        call choose_mode
        call centred
        call is_smooth
        call z,whole_screen
        jp place

; out: de, hl = the position that has the box at IX in the middle
centred:
        ld a,(ix + Box.width)
        sub 1
        rra
        sub screen.WIDTH / 2
        add a,(ix + Box.x)
        ld e,a
        ld a,(ix + Box.x + 1)
        adc a,-1
        ld d,a
        ld a,(screen.lines)
        sub (ix + Box.height)
        srl a
        ld c,a
        ld l,(ix + Box.y)
        ld h,(ix + Box.y + 1)
        xor a
        ld b,a
        sbc hl,bc
        ret

; Turns the x that has a box in the middle into the x of the screen that the box is on.
whole_screen:
        ld a,e
        add a,screen.WIDTH / 2
        ld e,0
        ret nc
        inc d
        ret
        ENDIF

        IFUSED follow
slack_x: DB 12                                  ; how far the box may be from the middle before the camera moves
slack_y: DB 16

;; Moves the camera to keep a box in view. Call it once a frame, before the sprites are drawn.
;; in:  ix = const Box *box
;; out: carry = bool: if the camera flipped to another screen, which takes several frames
;; clobbers: a, bc, de, hl, the shadow registers
follow:
        call centred
.towards:
        push de
        ld de,(y)
        ld a,(slack_y)
        call .slacken
        ex (sp),hl
        ld de,(x)
        call is_smooth
        jr z,.flips
        ld a,(slack_x)
        call .slacken
        ex de,hl
        pop hl
        jp move_to
.flips: push hl
        ld bc,screen.WIDTH / 2
        add hl,bc
        or a
        sbc hl,de
        ld a,h
        or a
        pop hl
        jr z,.stay
        ex de,hl
        call whole_screen
.stay:  pop hl
        jp move_to
; Gives the position nearest to DE that is within A of HL.
.slacken:
        ld c,a
        xor a
        ld b,a
        sbc hl,de
        jp m,.back
        or a
        sbc hl,bc
        jr c,.still
        add hl,de
        ret
.back:  add hl,bc
        jr c,.still
        add hl,de
        ret
.still: ex de,hl
        ret
        ENDIF

        IFUSED follow_ahead
lead:   DB 32                                   ; up to 100 pixels

;; Keeps a box in view like `camera.follow`, but looks ahead. It shows `camera.lead` more pixels on the side that the
;; box last moved to.
;; in:  ix = const Box *box
;; out: carry = bool: if the camera flipped to another screen, which takes several frames
;; clobbers: a, bc, de, hl, the shadow registers
follow_ahead:
        call is_smooth
        jp z,follow
        ld hl,.last_x
        ld a,(ix + Box.x)
        ld b,(hl)
        ld (hl),a
        sub b
        ld hl,.wanted
        jr z,.ease
        ld a,(lead)
        jp p,.want
        neg
.want:  ld (hl),a
.ease:
.shift+1:
        ld c,0
        ld b,LEAD_STEP
.pixel: ld a,(hl)
        sub c
        jr z,.eased
        jp po,.signed
        cpl
.signed:
        inc c
        rlca
        jr nc,.next
        dec c
        dec c
.next:  djnz .pixel
.eased: ld a,c
        ld (.shift),a
        push af
        call centred
        pop af
        ex de,hl
        call actor.add_signed
        ex de,hl
        jp follow.towards
.last_x: DB 0
.wanted: DB 0
        ENDIF

        IFUSED keep_in_view
;; Pushes a box back inside the screen if any of it is outside. Walls do not stop the push.
;; in:  ix = Box *box
;; clobbers: af, bc, de, hl
keep_in_view:
        ld hl,(x)
        call is_smooth
        jr z,.have_edge
        ld bc,MASKED
        add hl,bc
        call shown_width
.have_edge:
        ex de,hl
        sub (ix + Box.width)
        ld l,(ix + Box.x)
        ld h,(ix + Box.x + 1)
        call .within
        ld (ix + Box.x),l
        ld (ix + Box.x + 1),h
        ld de,(y)
        ld a,(screen.lines)
        sub (ix + Box.height)
        ld l,(ix + Box.y)
        ld h,(ix + Box.y + 1)
        call .within
        ld (ix + Box.y),l
        ld (ix + Box.y + 1),h
        ret
; Keeps HL from DE to DE + A.
.within:
        or a
        sbc hl,de
        jp m,.least
        inc h
        dec h
        jr nz,.most
        cp l
        jr nc,.add
.most:  ld l,a
        ld h,0
.add:   add hl,de
        ret
.least: ex de,hl
        ret
        ENDIF

        IFUSED move_to
top_speed: DB level.MOST_SCROLL                 ; from 1 to that

;; Scrolls the camera towards a position, by up to `camera.top_speed` pixels on each axis. A camera that cannot scroll
;; sideways flips to the new x at once. Call it at most once a frame.
;; in:  de = int16_t x
;;      hl = int16_t y
;; out: carry = bool: if the camera flipped to another screen, which takes several frames
;; clobbers: a, bc, de, hl, the shadow registers
move_to:
        IF @screen.IS_SMOOTH
        SLIDE_IF_WANTED slide.move_to
        ENDIF
        call limit
        push de
        call move_down
        pop hl
        push hl
        ld de,(x)
        call steps
        pop hl
        ret z
        ld c,a
        call is_smooth
        ld a,c
        jr nz,scroll_across
        ld (x),hl
        call level.draw
        scf
        ret

; in:  hl = a y within the level
move_down:
        ld de,(y)
        call steps
        ret z
        IF @screen.IS_SMOOTH
        ld c,a
        SLIDE_IF_WANTED slide.move_down
        ld a,c
        ENDIF
        jp scroll_down

; Gives b = how many steps lead from DE towards HL, a = 1 or -1, z if none.
steps:  or a
        sbc hl,de
        ret z
        ld a,h
        rlca
        sbc a,a
        ld c,a
        xor l
        sub c
        ld b,a                                  ; the distance's low byte
        ld a,h
        cp c
        jr nz,.far
        ld a,b
        dec a
        ld hl,top_speed
        cp (hl)
        jr c,.near
.far:   ld a,(top_speed)
        ld b,a
.near:  ld a,c
        or 1
        ret

; in:  b = how many pixels, a = 1 or -1
scroll_across:
        push bc
        push af
        ld hl,(x)
        ld de,ROW_SPAN - level.CELL_SIZE
        call step
        ld (x),hl
        call new_strip
        ex de,hl
        push af
        call level.column_top
        pop af
        ld b,screen.WIDTH / level.CELL_SIZE
        call first_in_phase
.cell:  push bc
        push hl
        call level.draw_cell
        pop hl
        ld bc,PHASES
        add hl,bc
        pop bc
        djnz .cell
        pop af
        pop bc
        djnz scroll_across
        call level.aim
        or a
        ret

scroll_down:
        push bc
        push af
        ld hl,(y)
        ld de,256 - level.CELL_SIZE
        call step
        ld (y),hl
        ld hl,-level.MOST_SCROLL
        add hl,bc
        ld b,h
        ld c,l
        call new_strip
        ex de,hl
        ld hl,(level.first_x)
        ld bc,(level.kept - 1)
        call first_in_phase
        ex de,hl
        call level.draw_spaced
        pop af
        pop bc
        djnz scroll_down
        jp screen.aim_down

; in:  hl = a position, a = 1 or -1, de = how far ahead new cells are when it grows
; out: hl = the new position, bc = the greater of the two, de = how far from that new cells are
step:
        dec a
        jr nz,.back
        inc hl
        ld b,h
        ld c,l
        ret
.back:  ld b,h
        ld c,l
        dec hl
        ld de,-level.CELL_SIZE
        ret

; out: hl = the edge of the cell that BC is in, plus DE; a = where in the cell it is, which is the phase
new_strip:
        ld h,b
        ld a,c
        and ~level.WITHIN_CELL
        ld l,a
        add hl,de
        xor c
        ret

; in:  hl = the edge of a cell, b = how many cells from there on count, a = a phase
; out: hl = the edge of the first of them with that phase, b = how many have it
first_in_phase:
        ld c,a
        ld a,h
        LEVEL_COLUMN l
        sub c
        neg
        and level.WITHIN_CELL                   ; cells to pass over
        ld c,a
        cpl
        add a,b
        DUP @level.CELL_SHIFT
        srl a
        sla c
        EDUP
        inc a
        ld b,0
        add hl,bc
        ld b,a
        ret
        ENDIF

        ENDMODULE
