; Scrolls sideways on an MSX2. vdp.ADJUST moves the picture by the camera's phase, 0 to 15 pixels, and then the two
; pages change places. A page shows WINDOW pixels from its phase on and is blank beside them, so the edges stand still.
        MODULE slide

WINDOW          EQU screen.WIDTH - STRIP

; Notes that the camera moves, and gives de = how far.
; in:  b = how many pixels, c = 1 or -1
; clobbers: af
        MACRO SLIDE_BEGIN_MOVE
        ld a,c
        ld (will_move),a
        rlca
        sbc a,a
        ld d,a
        xor b
        sub d
        ld e,a
        ENDM

        IF @screen.IS_SMOOTH
is_wanted:      DB 0                            ; non-zero if the camera has chosen this way for the level
left:           DW 0                            ; the level's x at the window's left edge,
origin:         DW 0                            ; at that of the page which the next picture is on,
near_x:         DW 0                            ; and at the near page's, which is the same unless a flip is due
near_page:      DB 0
flip_way:       DB 0, 0                         ; 1 or -1 if the camera has left the near page, and by how many pixels it moved
left_phase:     DB 0, 0                         ; that with which the far page was last shown, and `mirror` when it was left
owed:           DB 0                            ; the pixel that the last move has left out: 1, -1 or 0

; Prepares the view for the camera's position, where the pages have the right picture for it.
; clobbers: af, bc, de, hl
aim:
        call screen.aim_down
        IF HAS_ROWS
        call carry_rows
        ENDIF
        ld hl,(camera.x)
        ld de,camera.MASKED
        add hl,de
        call set_left
        ld a,(flip_way)
        neg
        call add_strips
        ld (near_x),hl
        ret

; in:  hl = `left`
; out: hl = `origin`
; clobbers: af, de
set_left:
        ld (left),hl
        ld a,l
        and ~(STRIP - 1)
        ld l,a
        ld (origin),hl
        ex de,hl
        ld hl,-STRIP
        add hl,de
        ld (level.first_x),hl
        ex de,hl
        ret

; Adds 1, 0 or -1 strips in A to HL.
; clobbers: af, de
add_strips:
        DUP 4
        add a,a
        EDUP
        ld e,a
        sbc a,a
        ld d,a
        add hl,de
        ret

; As `camera.move_to`. The pages change places first, before new rows give the far one more to do.
move_to:
        push hl
        ld hl,camera.MASKED
        add hl,de
        ld de,(level.width)
        ld bc,WINDOW
        call camera.within
        ld de,(left)
        call camera.steps
        ld c,a
        call nz,move_across
        pop hl
        ld de,(level.height)
        ld a,(screen.lines)
        ld c,a
        ld b,0
        call camera.within
        ld de,(camera.y)
        call camera.steps
        ld c,a
        call nz,move_down
        or a
        ret

; Moves the camera sideways. A move of several pixels ends on an even one, because the edges are then drawn by bytes and
; are ready before the picture begins.
; in:  b = how many pixels, c = 1 or -1
; clobbers: af, bc, de, hl
move_across:
        ld a,(work)
        and 1 << HELD_BIT
        ld hl,flip_way
        or (hl)
        call nz,settle
        ld hl,(left)
        ld a,b
        dec a
        jr z,.have_count
        xor l
        rra
        ld a,0
        jr c,.have_count
        dec b
        ld a,c
.have_count:
        ld (owed),a
        SLIDE_BEGIN_MOVE
        ld a,l
        add hl,de
        ld (left),hl
        xor l
        push hl
        ld hl,(camera.x)
        add hl,de
        ld (camera.x),hl
        pop hl
        and STRIP
        jp z,keep_up
        call set_left
        ld (flip_way),bc
        ld a,STRIP
        call keep_up.come
        call try_flip
        ret nz
; The rest of a flip: the far page starts on the next strip.
; clobbers: af, bc, de, hl
renew:
        call renew_ways
        IF HAS_ROWS
        call shift_window
        ENDIF
        ld hl,flip_way
        ld bc,(flip_way)
        ld (hl),0
        jp keep_up

; The last move has not been shown.
; clobbers: af, de, hl
settle:
        push bc
        call show
        pop bc
        ret

; The pages have changed places on the screen too. A flip that had to wait has left its rest for now.
; clobbers: af, bc, de, hl
after_flip:
        ld a,(flip_way)
        or a
        call nz,renew
        ld hl,work
        res HELD_BIT,(hl)
        set UNREADY_BIT,(hl)
        IF HAS_ROWS
        jp draw_rows
        ELSE
        ret
        ENDIF

; Lets the pages change places now, if that is due.
; clobbers: af, bc, de, hl
make_flip:
        ld a,(is_active)
        or a
        ret z
        ld a,(flip_way)
        or a
        ret z
        call finish_flip
        jr renew

; As `try_flip`, but it waits.
finish_flip:
        call on_game_idle
        call try_flip
        jr nz,finish_flip
        ld a,BUSY_MARGIN
        ld (feed_last.margin),a
        ret

; Lets the pages change places, if the far one is ready.
; out: z if it was
; clobbers: a, bc, hl
try_flip:
        ld hl,work
        di
        ld a,(hl)
        bit UNREADY_BIT,a
        jr z,.ready
        ei
        ret
.ready: or 1 << HELD_BIT
        ld (hl),a
        ei
        ld a,(near_page)
        xor 1
        call set_near_page
        ld hl,(origin)
        ld (near_x),hl
        call start_phase
        xor a
        ret

; The new page's edges start at the end that the camera has come in by. It notes if `match_sides` is needed first.
; clobbers: af, bc, hl
start_phase:
        ld bc,(left_phase)
        ld a,(phase)
        ld l,a
        ld a,(mirror)
        ld h,a
        ld (left_phase),hl
        and STRIP
        ld (phase),a
        ld (drawn_phase),a
        ld a,h
        cp b
        ret z                                   ; the camera has gone on, so the sides are new
        ld a,(left)
        and STRIP - 1
        cp c
        ret z
        rra
        xor h
        ret p
        ld a,c
        inc a
        ld (old_phase),a
        ret

; in:  a = its number
; clobbers: af
set_near_page:
        ld (near_page),a
        ld (aim_run.near),a
        ld (side.page),a
        xor 1
        ld (aim_run.far),a
        xor 1
        DUP 3
        rrca
        EDUP
        or STRIPS_X
        ld (near_strips),a
        xor STRIPS_X | vram.SHOW_PAGE_0
        ld (frame.next.page),a
        ASSERT vram.SHOW_PAGE_1 == vram.SHOW_PAGE_0 + 2 * STRIP
        ret

; Moves the camera up or down.
; in:  b = how many pixels, c = 1 or -1
; clobbers: af, bc, de, hl
move_down:
        SLIDE_BEGIN_MOVE
        ld hl,(camera.y)
        add hl,de
        ld (camera.y),hl
        IF HAS_ROWS
        call follow_rows
        ENDIF
        jp screen.aim_down
        ENDIF

        ENDMODULE
