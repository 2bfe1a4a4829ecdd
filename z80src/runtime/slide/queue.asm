; Queues commands for the VDP while an MSX2 scrolls sideways. Each of the two pages has a queue, which `clock.asm`
; empties in the background. docs/architecture.md explains the method.
        MODULE slide

STRIP           EQU 16                          ; pixels across, and lines of a band
LAST_STRIP      EQU screen.WIDTH - STRIP
SLICE           EQU 8                           ; lines that a strip gains at once when the camera moves down

        STRUCT Job
lines   BYTE                                    ; of the screen, from its interrupt to the next job's
rate    BYTE                                    ; what each of its own lines adds to that, in 16ths
source_x BYTE                                   ; or a fill's colour
source_y BYTE
source_page BYTE
x       BYTE
y       BYTE
page    BYTE
width   BYTE                                    ; 0 for all that is right of x
height  WORD
command BYTE
        ENDS

; The places in a queue count in steps of QUEUE_STEP, so that a byte goes round it once.
        STRUCT Page
done    BYTE                                    ; the next job
allowed BYTE                                    ; the first that may not run yet
queue   BYTE                                    ; its address's high byte
end     BYTE
is_held BYTE                                    ; non-zero while the page is on the screen, but the camera has left it
number  BYTE
phase   BYTE                                    ; its first pixel that is not blank
        ENDS

QUEUE_STEP      EQU 8
        ASSERT Job <= 2 * QUEUE_STEP
SLOW_WIDTH      EQU 64                          ; a wider command that goes pixel by pixel gets a job for each line

; Gives hl = the next place in the queue of the page at IY, and a = the queue's end after it.
        MACRO SLIDE_OPEN_JOB
        ld a,(iy + Page.end)
        ld l,a
        ld h,(iy + Page.queue)
        sla l
        jr nc,.have_place
        inc h
.have_place:
        add a,QUEUE_STEP
        cp (iy + Page.done)
        call z,wait_for_room
        ENDM

        IF @screen.IS_SMOOTH
near    Page 0, 0, high jobs, 0, 0, 0, 0        ; the page that the camera is on,
far     Page 0, 0, high jobs + 2, 0, 0, 1, 0    ; and the other
needed: DB 0                                    ; in near's queue: the end of what the next picture cannot do without
job     Job                                     ; the one that is being made

; Queues `job` for the page at IY. Before the page is shown, it is run at once.
; clobbers: af, bc, de, hl
add_job:
        call price
        jr nc,.priced
        ld a,(job.height)
        ld hl,(job.source_y)
        ld de,(job.y)
        push af
        push hl
        push de
.line:  push af
        ld a,1
        ld (job.height),a
        call .priced
        ld hl,job.source_y
        inc (hl)
        ld hl,job.y
        inc (hl)
        pop af
        dec a
        jr nz,.line
        pop hl
        ld (job.y),hl
        pop hl
        ld (job.source_y),hl
        pop af
        ld (job.height),a
        ret
.priced:
        ld a,(is_active)
        or a
        jr z,run_job
        SLIDE_OPEN_JOB
        ex de,hl
        call copy_job
; in:  a = the queue's new end
close_job:
        ld (iy + Page.end),a
        bit 0,(iy + Page.is_held)
        ret nz
        ld (iy + Page.allowed),a
        ret

run_job:
        call screen.wait_for_command.busy
        ld hl,job.source_x
        di
        call send_job
        ei
        ret

; in, out: de = where `job` goes
copy_job:
        ld hl,job
        DUP Job
        ldi
        EDUP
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
        DUP Job / 2
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        push de
        EDUP
        ld a,(frame.next.sprites)
        push af
        ld a,vram.SHOW_NO_SPRITES
        ld (frame.next.sprites),a
        call show
        pop af
        ld (frame.next.sprites),a
        DUP Job / 2, PAIR
        pop hl
        ld (job + Job - 2 - 2 * PAIR),hl
        EDUP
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
; out: carry if it is too slow for one job, and then that is the time for one of its lines
; clobbers: a, bc, de, hl
price:
        ld a,(job.width)
        dec a
        ld b,a
        inc a
        rrca
        rrca
        rrca
        and %00011111
        ld c,a                                  ; an eighth
        ld a,(job.command)
        cp vdp.HMMV
        jr c,.by_pixels
        ld a,b
        jr z,.fills
        sub c
        jr .rated
.fills: srl a
.rated: srl c
        sub c
        inc a
.timed: ld (job.rate),a
        ld e,a
        ld hl,(job.height)
        ld a,l
        cp 8
        jr nz,.not_slice
        ld a,e
        add a,2 * START_DELAY + 1
        rra
        cp SOONEST
        jr nc,.have_lines
        ld a,l
.not_slice:
        srl h
        ld l,h
        jr nc,.multiply
        ld h,e
.multiply:
        call time_lines
.have_lines:
        ld (job.lines),a
        or a
        ret
.by_pixels:
        ld a,b
        cp SLOW_WIDTH
        jr nc,.slow
        add a,c
        add a,a
        add a,3
        jr .timed
.slow:  ld a,c
        rrca
        rrca
        and %00000111
        add a,c
        add a,2 + START_DELAY
        ld l,a
        ld h,255
        ld (job.lines),hl
        scf
        ret

; in:  a = a job's height, e = its rate, hl = 256 times that if the height is 256 or else 0
; out: a = its lines, which must be fewer than 256
; clobbers: f, de, hl
time_lines:
        ld d,0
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
        EDUP
        ld a,h
        add a,START_DELAY + 1
        cp SOONEST
        ret nc
        ld a,SOONEST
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
