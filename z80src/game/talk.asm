; Shows texts during play. They are in assets/*.csv and in the maps.

HIGH_DIALOG     EQU 8
LOW_DIALOG      EQU bar.TOP - dialog.HEIGHT - 8

; As `dialog.show`, in a place where the box does not hide the hero.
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

; Sets the number that texts call {gems}.
count_gems:
        ld hl,(hero.gems)
        ld h,0
        ld (numbers.gems),hl
        ret
