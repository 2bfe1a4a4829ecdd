; What the scenes for measuring share.
touches: DW 0
turns:  DW 0

count_turn:
        ld hl,(turns)
        inc hl
        ld (turns),hl
        ret

count_touch:
        ld hl,(touches)
        inc hl
        ld (touches),hl
        ret

; Scrolls a pixel a frame, and turns round at the level's ends.
scroll_on:
        call scroll.update
        ret nc
        ld a,(camera.y + 1)
        or a
        ld hl,$100
        jp z,scroll.down
        ld h,-1
        jp scroll.down
