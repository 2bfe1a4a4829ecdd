; The lifts (moving platforms). Each goes back and forth along a polyline in the map.
        MODULE ferry

SPEED   EQU $C0                                 ; in 256ths of a pixel a frame

; in:  ix = the new actor, iy = its object's record
start:
        ld a,(iy + property.ROUTE)
        call path.start_there
        ld de,SPEED
        jp lift.start

moves:
        STATE sprites.lift.still, actor.NONE, 0
        ret

; Hurts the robot if a lift crushes it against the ceiling.
; in:  ix = the actor that is crushed
crushes:
        ld hl,robot.plays
        call actor.is_in_state
        jp z,robot.hurt
        ret

        ENDMODULE
