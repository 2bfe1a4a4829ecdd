; Shows dialogs during play. Their texts are in assets/*.csv and in the maps.

HIGH_DIALOG     EQU 8
LOW_DIALOG      EQU bar.TOP - dialog.HEIGHT - 8

; Calls `dialog.show`, with the box at the top or the bottom of the screen so that it does not hide the hero.
say:
        push hl
        call click
        ld iy,(hero.self)
        ld hl,camera.y
        ld a,(iy + Actor.y)
        sub (hl)
        cp HIGH_DIALOG + dialog.HEIGHT + 8
        ld a,HIGH_DIALOG
        jr nc,.show
        ld a,LOW_DIALOG
.show:  ld (dialog.y),a
        pop hl
        jp dialog.show

click:
        ld hl,effects.menu
        jp effect.play

; Sets the number that a text shows in place of {gems}.
count_gems:
        ld hl,(hero.gems)
        ld h,0
        ld (numbers.gems),hl
        ret
