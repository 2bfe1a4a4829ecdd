; Decides how many steps the far page takes ahead of the camera. They have to be undone if it turns round.
;
; The camera needs a step for each pixel that it has come, and one more. A camera that keeps moving gets a lead, which evens
; out strips that have more blocks than others. The VDP can undo that as fast as it has done it.
        MODULE slide

REST_FRAMES     EQU 7                           ; after which the far page is made as ready for one way as for the other,
STILL_FRAMES    EQU 4                           ; and after which it is kept right for both
LAST_STRETCH    EQU 12                          ; the pixel from which the pages will soon change places
LAG             EQU 2                           ; steps that may be behind the camera before that, while the game is busy
BUSY_JOBS       EQU 3                           ; that the far page takes in a frame for the others, until the game has finished it
ANY_JOBS        EQU 127
YIELD_TIME      EQU 112                         ; from which it takes none,
LATE_YIELD_TIME EQU 144                         ; and the same in a level with rows
ALL_STEPS       EQU WAY_SPACING                 ; as `feed_part.urgent`

; Makes a way the only one in use.
; in:  c = 1 or -1
; clobbers: af, hl
        MACRO SLIDE_FACE
        ld hl,work
        res STILL_BIT,(hl)
        ld a,(mirror)
        xor c
        call m,turn_round
        ENDM

        IF @screen.IS_SMOOTH
rest:           DB 0                            ; frames until the first of those
come:           DB 0                            ; a step's place, less its way's: that of the pixel that the camera has come to

; in:  c = 1 if the camera moves right, or -1; b = by how many pixels
; clobbers: af, bc, de, hl
keep_up:
        ld a,(left)
        bit 7,c
        jr z,.have_phase
        cpl
.have_phase:
        and STRIP - 1
; The same with a = the pixels that it has come on the near page.
.come:  ld e,a
        add a,a
        add a,Way.steps
        ld (come),a
        ld d,a
        SLIDE_FACE
        ld a,e
        cp LAST_STRETCH
        jr c,.have_urgency
        ld d,ALL_STEPS
.have_urgency:
        ld hl,rest
        ld c,(hl)
        ld (hl),REST_FRAMES
        ld hl,close_gaps
        ld (hl),opcode.JR_
        srl a
        djnz .have_lead
        ld (hl),opcode.LD_B
        srl a
        ld b,a
        ld a,c
        cp REST_FRAMES - 1
        ld a,b
        jr nc,.have_lead
        ld a,d                                  ; the VDP has the time to get so far ahead of a slow camera that it could not get back
        sub ALL_STEPS
        sbc a,a
        inc a
.have_lead:
        add a,e
        ld e,a
        ld a,d
        sub 2 * LAG
        ld (take_if_behind.behind),a
        ld a,d
        IF HAS_ROWS
.urgency+1:
        or 0                                    ; ALL_STEPS in a level with rows, where the VDP has no time to lose
        ENDIF
        ld (feed_part.urgent),a
        ld a,e
        inc a
        cp STEPS
        jr c,.have_goal
        ld a,STEPS
.have_goal:
        add a,a
; Raises the goal of the way in use.
; in:  a = 2 for each step
; clobbers: af, hl
set_goal:
        ld hl,(take_step.way)
        add a,l
        add a,Way.steps - 1
        inc l
        cp (hl)
        ret c
        inc a
        ld (hl),a
        ld hl,work
        set UNREADY_BIT,(hl)
        ret

; Goes on with the other way at once.
; clobbers: af, hl
turn_round:
        push bc
        push de
.drop:  di
        call drop_run
        ei
        jr c,.drop                              ; the edge will be copied from what that draws
        ld hl,work
        set UNREADY_BIT,(hl)
        di
        call change_way
        ei
        pop de
        pop bc
        ret

; The game waits, so it writes nothing to VRAM and jobs do not delay it.
; clobbers: af
on_game_idle:
        xor a
        ld (feed_last.margin),a
        ld a,ANY_JOBS
        ld (spare_jobs),a
        ret

; Counts a frame since the camera last moved sideways.
; in:  hl = `rest`, which is not 0
; clobbers: af, bc, de, hl
count_rest:
        dec (hl)
        jr z,even_out
        ld a,(hl)
        cp REST_FRAMES - STILL_FRAMES
        jr z,even_out.still
        cp REST_FRAMES - 2
        ret nz
        ld hl,(take_step.way)                   ; it has stopped, so the lead is given up
        ld a,(come)
        cp Way.steps + 2 * LAST_STRETCH
        ret nc
        add a,l
        add a,2
        inc l
        cp (hl)
        ret nc
        ld (hl),a
        ld a,l
        xor WAY_SPACING | Way.goal
        ld l,a
        add a,Way.steps
        ld (hl),a
        ret

; Lets the far page be as ready for one way as for the other.
; clobbers: af, bc, de, hl
even_out:
        ld a,(left)
        and STRIP - 1
        cp STRIP / 2
        sbc a,-1
        add a,a
        ld e,a
        ld c,1
        call .way
        ld a,2 * STRIPS
        sub e
        ld e,a
        ld c,-1
        call .way
.still: xor a
        ld (come),a
        ld (take_if_behind.behind),a
        ld a,ALL_STEPS
        ld (feed_part.urgent),a
        ld hl,work
        di
        ld a,(hl)
        or 1 << STILL_BIT | 1 << OTHER_WAY_BIT | 1 << UNREADY_BIT
        ld (hl),a
        ei
        ret
.way:   SLIDE_FACE
        ld a,e
        call widen_goal.some
        jp set_goal

        IFUSED @level.animate
; out: carry if the far page needs all of the VDP's time to be ready for the camera
; clobbers: a, hl
is_behind:
        ld hl,(take_step.way)
        ld a,(work)
        and 1 << UNREADY_BIT
        ret z
        ld a,(hl)
        sub l
        ld hl,come
        cp (hl)
        ret
        ENDIF
        ENDIF

        ENDMODULE
