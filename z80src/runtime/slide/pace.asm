; Decides when the far page takes its steps. A step has to be undone if the camera turns round, so it is taken late.
        MODULE slide

REST_FRAMES     EQU 6                           ; after which a camera counts as standing
LEAD_FROM       EQU 6                           ; the pixel from which a slow camera gets steps ahead
DIAGONAL_LEAD   EQU 2                           ; steps that are always ahead of one that also moves up or down
FEW_JOBS        EQU 8                           ; in far's queue, below which a move adds to them and animations go on,
MOST_AHEAD      EQU 12                          ; and below which spare time adds to them

        IF @screen.IS_SMOOTH
goal:   DW 0                                    ; the way, 1 or -1, and how many steps may be taken that way
least:  DB 0                                    ; how many must be
rest_delay:
        DB IDLE_DELAY                           ; between looks at empty queues, once the camera has moved

; Notes the steps that the camera needs: one for each pixel that it has come. They are taken at once, and spare time
; may take more, most for a fast camera. A frame that has also drawn new lines is full, and leaves all to spare time.
; in:  c = 1 if the camera moves right, or -1; b = by how many pixels
; clobbers: af, b, de, hl, iy
keep_up:
        ld e,b
        ld a,(left)
        bit 7,c
        jr z,.have_phase
        cpl
.have_phase:
        and STRIP - 1
        ld b,a
        ld a,(frame.view.y)
        ld hl,frame.next.y
        cp (hl)
        jr nz,.diagonal
        ld a,b
        dec e
        jr nz,.have_lead
        sub LEAD_FROM
        jr nc,.have_lead
        xor a
.have_lead:
        srl a
        add a,b
        call set_goal
        call jobs_ahead
        cp FEW_JOBS * QUEUE_STEP
        jp c,turn_until
        ret
.diagonal:
        ld a,b
        add a,DIAGONAL_LEAD
        call set_goal
        ld a,h
        ld (least),a
        ld a,BUSY_DELAY
        ld (rest_delay),a
        ret

; in:  c = the way, a = how many steps may be taken that way, b = how many must be
; out: hl = `goal`
; clobbers: af
set_goal:
        cp STEPS
        jr c,.have_goal
        ld a,STEPS
.have_goal:
        ld l,c
        ld h,a
        ld (goal),hl
        ld a,b
        ld (least),a
        ld a,IDLE_DELAY
        ld (rest_delay),a
        ld a,REST_FRAMES
        ld (even_out.wait),a
        ret

; Lets the far page be as ready for one way as for the other, once the camera stands. Call it once a frame.
; clobbers: af, hl
even_out:
.wait+1:
        ld a,0
        sub 1
        ret c
        ld (.wait),a
        ret nz
        ld a,IDLE_DELAY
        ld (rest_delay),a
        ld a,(left)
        and STRIP - 1
        cp STRIP / 2
        sbc a,-1
        ld hl,turned
        cp (hl)
        ld l,1
        jr nc,.have_goal
        ld l,-1
        cpl
        add a,STEPS + 1
.have_goal:
        ld h,a
        ld (goal),hl
        ld (least),a
        ret

; out: a = how many jobs far's queue has, times QUEUE_STEP
; clobbers: f, hl
jobs_ahead:
        ld hl,far.done
        ld a,(far.end)
        sub (hl)
        ret

; Takes a step ahead of the camera, while the game waits for VSYNC. That evens out the work of its frames.
; in:  interrupts off
; out: carry if there was one to take. Otherwise interrupts are still off
; clobbers: a, de, hl
use_spare_time:
        ld a,(is_active)
        or a
        ret z
        ld a,(deadline)
        cp VSYNC_TIME + BAR_GAIN                ; below the bar, a step would run into the next frame
        ret nc
        push bc
        ld bc,(goal)
        call is_turn_due
        jr nc,.done
        ld e,MOST_AHEAD * QUEUE_STEP
        ld hl,least
        cp (hl)
        jr c,.have_room
        ld e,QUEUE_STEP                         ; a step ahead is only for a VDP that has nothing else to do
.have_room:
        call jobs_ahead
        cp e
        jr nc,.done
        ei
.step:  push iy
        call turn_once
.stepped:
        pop iy
.done:  pop bc
        ret

        IFUSED @dialog.show
; Keeps the far page where it is, and stops `note_change`. All that is drawn must be wiped off again before `thaw`, and
; then does not slow the scrolling down for the rest of the level.
; clobbers: a
freeze:
        ld a,opcode.RET_
        ld (use_spare_time),a
        ld (note_change),a
        ret

; clobbers: a
thaw:
        ld a,opcode.LD_A_ADDRESS
        ld (use_spare_time),a
        ld a,opcode.PUSH_HL
        ld (note_change),a
        ret
        ENDIF

        IFUSED @level.animate
; out: carry if the far page needs all of the VDP's time to be ready for the camera
; clobbers: a, bc, hl
is_behind:
        ld a,(is_active)
        or a
        ret z
        ld bc,(goal)
        call is_turn_due
        ret c
        ld a,b
        cp STEPS
        ld b,FEW_JOBS * QUEUE_STEP
        jr c,.compare
        ld b,1                                  ; the pages will soon change places
.compare:
        call jobs_ahead
        cp b
        ccf
        ret
        ENDIF

; Takes all steps that are left.
; in:  c = 1 or -1
; clobbers: af, b, de, hl, iy
turn_all:
        ld b,STEPS
; The same until B of them are that way.
turn_until:
        call turn_once
        jr c,turn_until
        ret

; in:  c = 1 or -1, b = how many steps should be that way
; out: a = how many are, and carry if that is fewer; hl = `turned`
is_turn_due:
        ld hl,turned
        ld a,(hl)
        bit 7,c
        jr z,.counted
        ld a,STEPS
        sub (hl)
.counted:
        cp b
        ret

; Takes a step if `is_turn_due` says so, and gives what that gives.
turn_once:
        call is_turn_due
        ret nc
        ld a,(hl)
        add a,c
        ld (hl),a
        bit 7,c
        jr nz,.turn
        dec a
.turn:  push bc
        call turn
        pop bc
        scf
        ret
        ENDIF

        ENDMODULE
