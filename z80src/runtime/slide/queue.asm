; Queues what the game draws while an MSX2 scrolls sideways. docs/architecture.md explains the method.
        MODULE slide

STRIP           EQU 16                          ; pixels across, and lines of a block
STRIPS          EQU screen.WIDTH / STRIP
LAST_STRIP      EQU screen.WIDTH - STRIP
SLICE           EQU 8                           ; lines that a strip gains at once when the camera moves up or down

; A command for the VDP
        STRUCT Job
lines   BYTE                                    ; of the screen, from its interrupt to the next job's
source_x BYTE
source_y BYTE
source_page BYTE
x       BYTE
y       BYTE
page    BYTE
width   BYTE                                    ; 0 for all that is right of x
height  WORD
colour  BYTE
argument BYTE
command BYTE
        ENDS

QUEUE_BYTES     EQU 256 / Job * Job
LONGEST_JOB     EQU 42                          ; lines of the screen, for one in the queue
SHORTEST_JOB    EQU 4
START_DELAY     EQU 2                           ; lines that it takes beside its command

; Turns a place in the queue, in A, into the next.
        MACRO SLIDE_NEXT_PLACE
        add a,Job
        cp QUEUE_BYTES
        jr c,.done
        xor a
.done:
        ENDM

        IF @screen.IS_SMOOTH
; The queue has a page of memory to itself, and a place in it is a low byte.
queue_start:    DB 0
queue_end:      DB 0
job     Job                                     ; the one that is being made

; Queues `job`. Before the level is shown, it is run at once.
; clobbers: af, bc, de, hl
add_job:
        call price
        jr c,add_halves
; The same for a job that has its `lines`.
.priced:
        ld a,(queue_end)
        ld e,a
        ld d,high jobs
        SLIDE_NEXT_PLACE
        ld hl,queue_start
.full:  ei
        cp (hl)
        jr z,.full
        ld hl,job
        DUP Job
        ldi
        EDUP
        ld (queue_end),a
        ld hl,work
        set CHORES_BIT,(hl)
        ld a,(is_active)
        or a
        ret nz
        jp wait_for_jobs

; Queues the upper half of `job` and then the lower, and leaves it as it was.
add_halves:
        ld hl,(job.source_y)
        push hl
        ld hl,(job.y)
        push hl
        ld hl,(job.height)
        push hl
        srl h
        ld a,l
        rra
        ld l,a
        ld (job.height),hl
        adc a,0
        push af
        call add_job
        ld bc,(job.height - 1)
        ld hl,job.source_y
        call lower_job
        pop af
        ld (job.height),a
        call add_job
        pop hl
        ld (job.height),hl
        pop hl
        ld (job.y),hl
        pop hl
        ld (job.source_y),hl
        ret

; Lets a job start lower down.
; in:  hl = its `source_y`, b = by how many lines
; clobbers: af, hl
lower_job:
        ld a,(hl)
        add a,b
        ld (hl),a
        DUP Job.y - Job.source_y
        inc hl
        EDUP
        ld a,(hl)
        add a,b
        ld (hl),a
        ret

; Works out how long `job` takes while sprites are shown. A line of the screen lasts 228 cycles, in which the VDP copies
; 20 pixels by bytes, fills 41, or does either with 7 pixels one by one.
; out: carry if it is too long for one job
; clobbers: a, bc, de, hl
price:
        ld hl,(job.height)
        ld a,h
        rrca
        ret c
        ld b,l
        ld a,(job.width)
        dec a
        ld l,a
        ld e,a
        DUP 3
        srl e
        EDUP
        ld d,h                                  ; the width and an eighth of it, each less 1
        ld a,(job.command)
        cp vdp.HMMV
        jr c,.by_pixels
        ld a,l
        jr z,.fills
        sub e
        srl e
        sbc a,e
        jr .by_bytes
.fills: srl e
        sub e
        srl a
        inc a
.by_bytes:
        ld e,a
        jr .rated
.by_pixels:
        add hl,de
        inc hl
        add hl,hl
        ex de,hl
.rated: inc de                                  ; sixteenths for each of its own lines
        ld hl,15
        ld a,b
.bit:   srl a
        jr nc,.doubled
        add hl,de
.doubled:
        sla e
        rl d
        or a
        jr nz,.bit
        DUP 4
        add hl,hl
        ret c
        EDUP
        ld a,h
        add a,START_DELAY
        ret c
        cp SHORTEST_JOB
        jr nc,.set
        ld a,SHORTEST_JOB
.set:   ld (job.lines),a
        cp LONGEST_JOB + 1
        ccf
        ret

; Goes on from `choose`.
; in:  a = the queue's start, h = its end
take_queued:
        ld e,a
        SLIDE_NEXT_PLACE
        ld (.next),a
        ld c,h
        ld hl,.sent
        ld (next_job + 1),hl
        ld d,high jobs
        ld b,a
        ld a,(de)
        or a
        jp z,give_side
        ex de,hl
        cp STEP_TIME
        ret nc
        ld a,b
        cp c
        ret nz
        ld (hl),STEP_TIME                         ; the job after the queue's last takes long to make
        ret
.sent:
.next+1:
        ld a,0
        ld (queue_start),a
        jp choose
        ENDIF

        ENDMODULE
