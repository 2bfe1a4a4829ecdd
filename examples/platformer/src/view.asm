; Leads the camera. It follows a box that trails the robot up and down, which is calm to watch and keeps the cost
; of scrolling, about 5,500 cycles a pixel, within the frame.
        MODULE view

MOST_STEP       EQU 2                           ; pixels a frame

focus   Box 0, 0, sprites.robot.BOX_WIDTH, sprites.robot.BOX_HEIGHT

; Puts the camera on the robot, for `level.draw`.
start:
        ld hl,(robot.self)
        ld de,focus
        ld bc,Box
        ldir
        ld ix,focus
        jp camera.centre

; out: carry if the screen flipped
follow:
        ld ix,(robot.self)
        ld l,(ix + Actor.x)
        ld h,(ix + Actor.x + 1)
        ld (focus.x),hl
        ld e,(ix + Actor.y)
        ld d,(ix + Actor.y + 1)
        ld hl,(focus.y)
        ld b,MOST_STEP
.step:  or a
        sbc hl,de
        add hl,de                               ; keeps the comparison's flags
        jr z,.there
        inc hl
        jr c,.next
        dec hl
        dec hl
.next:  djnz .step
.there: ld (focus.y),hl
        ld ix,focus
        jp camera.follow

        ENDMODULE
