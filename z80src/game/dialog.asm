; Stops the game, and types two lines in a panel over the level.
        MODULE dialog

LEFT            EQU 16
WIDTH           EQU screen.WIDTH - 2 * LEFT
HEIGHT          EQU 40
HIGH_Y          EQU 8
LOW_Y           EQU bar.TOP - HEIGHT - 8
MARGIN          EQU 10                          ; above the first line
LINE_HEIGHT     EQU 12
RIM             EQU 2
RIM_COLOUR      EQU 9                           ; tan
PAPER_COLOUR    EQU 0
REACH_UP        EQU 6                           ; how far the largest sprite reaches from its box's corner
REACH_DOWN      EQU 26

top:    DB HIGH_Y

; Shows a text until the player presses a button.
; in:  hl = lines as for `type`, up to two of 26 letters
; out: a = the button
; clobbers: f, bc, de, hl, iy
show:
        push ix
        push hl
        ld hl,effects.menu
        call effect.play
        call choose_place
        call draw_actors
        call frame.wait
        call draw_panel
        pop hl
        ld a,(top)
        add a,MARGIN
        ld e,a
        call type
        call wait_for_button
        push af
        call get_rectangle
        call level.redraw
        pop af
        pop ix
        ret

; out: a = input.FIRE_1 or input.ESCAPE
wait_for_button:
        call next_frame
        and input.FIRE_1 | input.ESCAPE
        jr z,wait_for_button
        ret

; Types centred lines, a letter a frame.
; in:  hl = lines that each end with a zero, and one more zero; e = the first one's y
; clobbers: af, bc, de, hl
type:
        ld d,screen.WIDTH / 2
        push hl
.measure:
        ld a,d
        sub fonts.main.WIDTH / 2
        ld d,a
        inc hl
        ld a,(hl)
        or a
        jr nz,.measure
        pop hl
.letter:
        ld a,(hl)
        inc hl
        push hl
        call text.letter
        call frame.wait
        pop hl
        ld a,(hl)
        or a
        jr nz,.letter
        ld a,e
        add a,LINE_HEIGHT
        ld e,a
        inc hl
        ld a,(hl)
        or a
        jr nz,type
        ret

; Puts the panel where it does not hide the hero.
choose_place:
        ld ix,(hero.self)
        call get_screen_y
        cp bar.TOP / 3
        ld a,HIGH_Y
        jr nc,.set
        ld a,LOW_Y
.set:   ld (top),a
        ret

; Sprites are always in front of the picture, so this leaves out those at the panel's height.
draw_actors:
        call sprite.begin
        ld hl,.actor
        call actor.for_each
        jp sprite.finish
.actor: call get_screen_y
        add a,REACH_DOWN
        ld hl,top
        sub (hl)
        cp REACH_DOWN + HEIGHT + REACH_UP
        ret c
        ld l,(ix + Actor.frame)
        ld h,(ix + Actor.frame + 1)
        jp sprite.draw_box

; out: a = the y on the screen of the actor at IX, if it is in view
get_screen_y:
        ld hl,camera.y
        ld a,(ix + Actor.y)
        sub (hl)
        ret

draw_panel:
        call get_rectangle
        ld a,RIM_COLOUR
        call screen.fill
        ld a,(top)
        add a,RIM
        ld e,a
        ld d,LEFT + RIM
        ld bc,(WIDTH - 2 * RIM) << 8 | (HEIGHT - 2 * RIM)
        ld a,PAPER_COLOUR
        jp screen.fill

; out: d, e = the panel's x and y; b, c = its width and height
get_rectangle:
        ld a,(top)
        ld e,a
        ld d,LEFT
        ld bc,WIDTH << 8 | HEIGHT
        ret

        ENDMODULE
