; Draws the frames at the places in `crowd`, which a frame of 0 ends.
main:   ld hl,levels.field
        call level.load
        call screen.show
.frame: call frame.wait
        call sprite.begin
        ld ix,crowd
.next:  ld l,(ix + 4)
        ld h,(ix + 5)
        ld a,h
        or a
        jr z,.finish
        call sprite.draw_box
        ld de,6
        add ix,de
        jr .next
.finish:
        call sprite.finish
.done:  jr .frame
crowd:  DS 6 * 64
