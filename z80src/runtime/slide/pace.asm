; Decides when the far page takes its steps. A step has to be undone if the camera turns round.
;
; In a plain level the VDP has time for that, so steps are taken early, while the game waits for VSYNC. In a dense one,
; where nearly every block has to be copied, each is taken when the camera needs it.
        MODULE slide

REST_FRAMES     EQU 6                           ; after which a camera counts as standing
LEAD            EQU 2                           ; steps that spare time takes ahead of the camera in a plain level, at least
LAG             EQU 2                           ; steps that may be behind it there, before a move takes one
LEAD_FROM       EQU 6                           ; in a dense level, the pixel from which any may be ahead
FEWEST_AHEAD    EQU 2                           ; jobs in far's queue, below which a move adds to them in a plain level,
FEW_JOBS        EQU 8                           ; below which it does in a dense one, and animations go on,
MOST_AHEAD      EQU 10                          ; and below which spare time adds to them

        IF @screen.IS_SMOOTH
is_dense:
        DB 0                                    ; or $FF
goal:   DW 0                                    ; the way, 1 or -1, and how many steps may be taken that way
least:  DB 0                                    ; how many of them need not wait for an empty queue

; Takes the steps that cannot wait for spare time, and notes those that can. The camera needs one for each pixel that it
; has come.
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
        sub (hl)
        cp 1
        sbc a,a                                 ; a frame that has drawn new lines too has no time to take a step
        ld hl,is_dense
        and (hl)
        ld a,b
        jr z,.plain
        sub LEAD_FROM
        jr nc,.have_lead
        xor a
.have_lead:
        srl a
        add a,b
        call set_goal
        ld a,b
        ld (least),a
        ld a,FEW_JOBS * Job
        jr .take
.plain: srl a
        dec e
        jr nz,.have_rate
        srl a
.have_rate:
        add a,b
        add a,LEAD
        call set_goal
        ld a,b
        sub LAG
        ret c
        ld b,a
        ld a,FEWEST_AHEAD * Job
.take:  ld (.most),a
.step:  call jobs_ahead
.most+1:
        cp 0
        call c,turn_once
        jr c,.step
        ret

; in:  c = the way, a = how many steps may be taken that way
; clobbers: af, hl
set_goal:
        cp STEPS
        jr c,.have_goal
        ld a,STEPS
.have_goal:
        ld l,c
        ld h,a
        ld (goal),hl
        ld (least),a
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

; out: a = about how many bytes of jobs far's queue has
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
        ld e,MOST_AHEAD * Job
        ld hl,least
        cp (hl)
        jr c,.have_room
        ld e,Job                                ; a step ahead is only for a VDP that has nothing else to do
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
        ld b,FEW_JOBS * Job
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
        call turn_once
        jr c,turn_all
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
