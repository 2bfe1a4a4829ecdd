; A game of the first release, which uses every macro. names.asm has every label.

main:   ld hl,pictures.title
        call screen.load_picture
        ld hl,songs.theme
        call music.play
        ld hl,levels.field
go_to_level:
        call level.load
        ld hl,cast
        call actor.spawn_objects
        call bar.show
        call level.draw
        ld hl,greeting
        ld de,8 << 8 | bar.TOP + 6
        call text.print
        call screen.show
turn:   call frame.wait
        call input.read
        and input.ESCAPE
        ret nz
        call sprite.begin
        call actor.update
        call sprite.finish
        jr turn

cast:   SPAWN class.HERO, hero, 0
        SPAWN class.FOE, foe, .foe
        SPAWN_END
.foe:   ld a,(iy + property.POWER)
        ld (ix + Actor.health),a
        ret

hero:   STATE walks, actor.HERO, 0
        CHECK "byte(ix + Actor.width) == sprites.hero.BOX_WIDTH"
        call input.direction
        jp box.move
foe:    STATE sprites.hero.still, actor.FOE, .touched
        ret
.touched:
        ld hl,effects.beep
        call effect.play
        ld hl,dies
        jp actor.set_state
dies:   TIMED_STATE fall, actor.NONE, 0, 0, 0
        ret
idle:   STATE sprites.hero.still, actor.NONE, 0
        ret

walks:  ANIM_FRAME sprites.hero.frame0, 6
        ANIM_FRAME sprites.hero.frame1, 6
        ANIM_LOOP walks
fall:   ANIM_BOX 0, 0, 0, 0
        ANIM_FRAME sprites.hero.frame1, 4
        ANIM_END

; Sets the border's colour and a byte of VRAM, and gives the keyboard's row 8.
use_hardware:
        ld a,4
        di
        VDP_OUT vdp.BORDER
        ei
        VRAM_WRITE_AT vram.TILES + vram.PAGE_SIZE - 1
        ld a,77
        out (port.VDP_DATA),a
        ld a,8
        BIOS_CALL $0141
        ret

greeting:
        DZ "First"
wall    Box 16, 16, 16, 16
thing   Body 64, 48, 16, 16
scratch:
        DS 1018

        INCLUDE "names.asm"
