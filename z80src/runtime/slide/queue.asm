; Queues commands for the VDP while an MSX2 scrolls sideways. Each of the two pages has a queue, which `feed.asm`
; empties in the background. docs/architecture.md explains the method.
        MODULE slide

STRIP           EQU 16                          ; pixels across, and lines of a band
LAST_STRIP      EQU screen.WIDTH - STRIP
SLICE           EQU 8                           ; lines that a strip gains at once when the camera moves down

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
command BYTE
        ENDS

; A queue has a page of memory to itself, and a place in it is a low byte.
        STRUCT Page
done    BYTE                                    ; the next job
allowed BYTE                                    ; the first that may not run yet
queue   BYTE                                    ; its address's high byte
end     BYTE
is_held BYTE                                    ; non-zero while the page is on the screen, but the camera has left it
number  BYTE
phase   BYTE                                    ; the pixels of its first strip that are blank,
right_phase BYTE                                ; and those of its last strip that are not
        ENDS

QUEUE_BYTES     EQU 256 / Job * Job
LONGEST_JOB     EQU 42                          ; lines of the screen, unless it can be cut
SHORTEST_JOB    EQU 5
FILL_RATE       EQU 7                           ; sixteenths of those, for each line of a strip that is filled

; Turns a place in a queue, in A, into the next.
        MACRO SLIDE_NEXT_PLACE
        add a,Job
        cp QUEUE_BYTES
        jr c,.done
        xor a
.done:
        ENDM

; Prepares the VDP and C for `send_job`. Interrupts must be off.
; clobbers: a
        MACRO SLIDE_POINT
        ld a,vdp.COMMAND_SX
        VDP_OUT vdp.INDIRECT_SELECT
        ld c,port.VDP_INDIRECT
        ENDM

        IF @screen.IS_SMOOTH
near    Page 0, 0, high jobs, 0, 0, 0, 0, 0     ; the page that the camera is on,
far     Page 0, 0, high jobs + 1, 0, 0, 1, 0, 0 ; and the other
needed: DB 0                                    ; in near's queue: the end of what the next picture cannot do without
job     Job                                     ; the one that is being made

; Queues `job` for the page at IY. Before the page is shown, it is run at once.
; clobbers: af, bc, de, hl
add_job:
        ld a,(is_active)
        or a
        jr z,run_job
        call price
        jr c,add_halves
; The same for a job that has its `lines`.
.priced:
        ld a,(is_active)
        or a
        jr z,run_job
        ld a,(iy + Page.end)
        ld e,a
        ld d,(iy + Page.queue)
        SLIDE_NEXT_PLACE
        cp (iy + Page.done)
        call z,wait_for_room
        ld hl,job
        DUP Job
        ldi
        EDUP
        ld (iy + Page.end),a
        bit 0,(iy + Page.is_held)
        ret nz
        ld (iy + Page.allowed),a
        ret

run_job:
        call screen.wait_for_command.busy
        ld hl,job.source_x
        di
        SLIDE_POINT
        call send_job
        ei
        ret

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

; The jobs of a page that is held can only run once the other is shown. The sprites are not ready for that.
; in:  iy = a page, a = its queue's next end
; clobbers: f
wait_for_room:
        bit 0,(iy + Page.is_held)
        jr z,.full
        push af
        push bc
        push de
        push hl
        ld hl,job
        ld b,Job
.save:  ld a,(hl)
        inc hl
        push af
        djnz .save
        ld a,(frame.next.sprites)
        push af
        ld a,vram.SHOW_NO_SPRITES
        ld (frame.next.sprites),a
        call show
        pop af
        ld (frame.next.sprites),a
        ld hl,job + Job
        ld b,Job
.restore:
        pop af
        dec hl
        ld (hl),a
        djnz .restore
        pop hl
        pop de
        pop bc
        pop af
.full:  ei
        cp (iy + Page.done)
        jr z,.full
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
        ld c,LONGEST_JOB + 1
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
        ld a,l
        cp STRIP - 1
        jr nz,.rated
        ld c,255                                ; this one can be cut
        ld a,(job.command)
        cp vdp.HMMV
        jr nz,.rated
        ld e,FILL_RATE - 1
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
        cp c
        ccf
        ret

; Waits until all jobs that may run have started.
; clobbers: af
wait_for_jobs:
        push hl
.busy:  ld a,(edges_left)
        or a
        jr nz,.wait
        ld hl,(near.done)
        ld a,l
        cp h
        jr nz,.wait
        ld hl,(far.done)
        ld a,l
        cp h
        jr nz,.wait
        pop hl
        ret
.wait:  ei
        jr .busy
        ENDIF

        ENDMODULE
