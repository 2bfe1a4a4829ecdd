; Draws an actor in one colour for a while.
        MODULE actor

        IFUSED flash
;; Draws an actor in one colour for some frames, for example to show a hit. `actor.set_flash_colour` chooses the colour.
;; in:  ix = Actor *actor
;;      a = uint8_t frames: how long the flash lasts, or 0 to stop it
;; clobbers: af, b, hl
flash:
        ld b,a
        ACTOR_BESIDE FLASH_LEFT
        ld (hl),b
        ret
        ASSERT clear_beside                     ; links it

; in:  ix = the actor, hl = its frames of flashing
show_flashing:
        dec (hl)
        ld hl,(sprite.draw.tail)
        push hl
        ld l,(ix + Actor.frame)
        ld h,(ix + Actor.frame + 1)
        call sprite.draw_box
        pop hl
.part:  ld a,(sprite.draw.tail)
        cp l
        ret z
        ret c
        DUP 3
        inc l
        EDUP
        ld a,(hl)
        and sprite.EARLY_CLOCK
        or sprite.FLASH_COLOURS
        ld (hl),a
        inc l
        jr .part
        ENDIF

        IFUSED set_flash_colour
;; Sets the colour that `actor.flash` draws actors in.
;; in:  a = uint8_t colour: an index in the palette
;; clobbers: f, bc, de, hl
set_flash_colour:
        ld hl,sprite.line_colours + sprite.FLASH_COLOURS * sprite.SIZE
        ld b,sprite.SIZE
.line:  ld (hl),a
        inc hl
        djnz .line
        jp sprite.forget_colours
        ASSERT flash                            ; links it
        ENDIF

        ENDMODULE
