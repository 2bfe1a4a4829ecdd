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
HIGHEST_JOB     EQU 128                          ; lines. A higher one would keep the other page's jobs waiting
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
        ld hl,(job.height)
        ld de,-HIGHEST_JOB - 1
        add hl,de
        ld bc,.low
        ld a,HIGHEST_JOB
        jr c,in_pieces
.low:   call price
        ld bc,.priced
        ld a,1
        jr c,in_pieces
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

; Calls a routine for each piece of `job`, from the top down.
; in:  a = the most lines of a piece, bc = the routine
in_pieces:
        ld hl,(job.height)
        push hl
        ld de,(job.source_y)
        push de
        ld de,(job.y)
        push de
        ld d,a
        ld e,l
.piece: ld a,e
        dec a
        cp d
        jr nc,.sized
        ld d,e
.sized: ld l,d
        ld h,0
        ld (job.height),hl
        push bc
        push de
        call .call
        pop de
        pop bc
        ld hl,job.source_y
        ld a,(hl)
        add a,d
        ld (hl),a
        ld hl,job.y
        ld a,(hl)
        add a,d
        ld (hl),a
        ld a,e
        sub d
        ld e,a
        jr nz,.piece
        pop hl
        ld (job.y),hl
        pop hl
        ld (job.source_y),hl
        pop hl
        ld (job.height),hl
        ret
.call:  push bc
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
        ld a,(job.height)
        cp SLICE
        jr nz,.not_slice
        ld l,a
        ld a,e
        add a,2 * START_DELAY + 1
        rra
        cp SOONEST
        jr nc,.have_lines
        ld a,l
.not_slice:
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

; in:  a = a job's height, e = its rate
; out: a = its lines
; clobbers: f, de, hl
time_lines:
        ld hl,0
        ld d,h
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
