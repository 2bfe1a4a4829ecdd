; Lays a game out in memory. The build assembles this file and cuts the output at the `image.*` labels.

        INCLUDE "prelude.inc"

; The program: what the loader reads last, into pages 0 to 2.
        ASSERT exist image.assets, a MODULE in the game has no ENDMODULE
        INCLUDE "../generated/game.inc"
        ASSERT $ >= memory.PROGRAM, an ORG in the game has moved it; the build chooses its address
        OPT reset
        UNDEFINE *                              ; the game's names must not rewrite the runtime's
        INCLUDE "../generated/used.inc"
image.assets:
        INCLUDE "../generated/assets.asm"
image.runtime:
        INCLUDE "../runtime/start.asm"
        INCLUDE "../runtime/frame.asm"
        INCLUDE "../runtime/input.asm"
        INCLUDE "../runtime/random.asm"
        INCLUDE "../runtime/screen/display.asm"
        INCLUDE "../runtime/screen/paint.asm"
        INCLUDE "../runtime/screen/bar.asm"
        INCLUDE "../runtime/screen/fade.asm"
        INCLUDE "../runtime/screen/text.asm"
        INCLUDE "../runtime/screen/letters.asm"
        INCLUDE "../runtime/screen/language.asm"
        INCLUDE "../runtime/screen/menu.asm"
        INCLUDE "../runtime/screen/dialog.asm"
        INCLUDE "../runtime/screen/dialog_box.asm"
        INCLUDE "../runtime/level/load.asm"
        INCLUDE "../runtime/level/rows.asm"
        INCLUDE "../runtime/level/cells.asm"
        INCLUDE "../runtime/level/draw.asm"
        INCLUDE "../runtime/level/animate.asm"
        INCLUDE "../runtime/camera.asm"
        INCLUDE "../runtime/slide/work.asm"
        INCLUDE "../runtime/slide/queue.asm"
        INCLUDE "../runtime/slide/clock.asm"
        INCLUDE "../runtime/slide/feed.asm"
        INCLUDE "../runtime/slide/cut.asm"
        INCLUDE "../runtime/slide/border.asm"
        INCLUDE "../runtime/slide/ways.asm"
        INCLUDE "../runtime/slide/differences.asm"
        INCLUDE "../runtime/slide/steps.asm"
        INCLUDE "../runtime/slide/runs.asm"
        INCLUDE "../runtime/slide/window.asm"
        INCLUDE "../runtime/slide/rows.asm"
        INCLUDE "../runtime/slide/tiles.asm"
        INCLUDE "../runtime/slide/sides.asm"
        INCLUDE "../runtime/slide/edges.asm"
        INCLUDE "../runtime/slide/put.asm"
        INCLUDE "../runtime/slide/pace.asm"
        INCLUDE "../runtime/slide/move.asm"
        INCLUDE "../runtime/slide/draw.asm"
        INCLUDE "../runtime/motion/box.asm"
        INCLUDE "../runtime/motion/probe.asm"
        INCLUDE "../runtime/motion/slope_gap.asm"
        INCLUDE "../runtime/motion/slope.asm"
        INCLUDE "../runtime/motion/body.asm"
        INCLUDE "../runtime/sprite/queue.asm"
        INCLUDE "../runtime/sprite/table.asm"
        INCLUDE "../runtime/sprite/turns.asm"
        INCLUDE "../runtime/sprite/lines.asm"
        INCLUDE "../runtime/sprite/hurry.asm"
        INCLUDE "../runtime/sprite/shots.asm"
        INCLUDE "../runtime/sprite/colours.asm"
        INCLUDE "../runtime/sprite/cache.asm"
        INCLUDE "../runtime/actor/pool.asm"
        INCLUDE "../runtime/actor/state.asm"
        INCLUDE "../runtime/actor/fast_states.asm"
        INCLUDE "../runtime/actor/update.asm"
        INCLUDE "../runtime/actor/meet.asm"
        INCLUDE "../runtime/actor/groups.asm"
        INCLUDE "../runtime/actor/masks.asm"
        INCLUDE "../runtime/actor/flash.asm"
        INCLUDE "../runtime/actor/carry.asm"
        INCLUDE "../runtime/actor/wave.asm"
        INCLUDE "../runtime/motion/angle.asm"
        INCLUDE "../runtime/motion/path.asm"
        INCLUDE "../runtime/motion/jump.asm"
        INCLUDE "../runtime/actor/lift.asm"
        INCLUDE "../runtime/shot/pool.asm"
        INCLUDE "../runtime/shot/kind.asm"
        INCLUDE "../runtime/shot/fire.asm"
        INCLUDE "../runtime/shot/update.asm"
        INCLUDE "../runtime/shot/hit.asm"
        INCLUDE "../runtime/scroll.asm"
        INCLUDE "../runtime/save.asm"
        INCLUDE "../runtime/scene.asm"
        INCLUDE "../runtime/cache.asm"
        INCLUDE "../runtime/music/control.asm"
        INCLUDE "../runtime/music/song.asm"
        INCLUDE "../runtime/music/chips.asm"
        INCLUDE "../runtime/music/fade.asm"
        INCLUDE "../runtime/music/effect.asm"
        INCLUDE "../runtime/sdcc.asm"
        INCLUDE "../generated/wrappers.asm"
image.program_end:
        INCLUDE "buffers.inc"

; The loader, with the parts that it copies to their places.
        ORG memory.LOADER                       ; fileorg-ok: the output has no gaps
        INCLUDE "loader.asm"
        INCLUDE "select.asm"
        INCLUDE "find_opll.asm"

image.far:
        DISP memory.PROGRAM_LIMIT
        INCLUDE "../runtime/resident/far_slots.asm"
        ASSERT $ <= memory.DISK_BUFFER
        ENT

image.resident:
        DISP memory.RESIDENT
        INCLUDE "../runtime/resident/slots.asm"
        INCLUDE "../runtime/resident/bios.asm"
        INCLUDE "../runtime/resident/interrupt.asm"
        INCLUDE "../runtime/resident/install.asm"
        INCLUDE "../runtime/resident/vdp.asm"
        INCLUDE "../runtime/resident/file.asm"
        INCLUDE "../runtime/resident/unpack.asm"
        INCLUDE "../runtime/resident/message.asm"
        INCLUDE "../runtime/resident/quit.asm"
        IF medium.IS_CARTRIDGE
        INCLUDE "cartridge/banks.asm"
        ELSE
        INCLUDE "disk/drive.asm"
        INCLUDE "../runtime/resident/mapper.asm"
        ENDIF
        ASSERT $ <= memory.STACK_BOTTOM
        ENT
image.loader_end:

; What the machine starts.
        IF medium.IS_CARTRIDGE
        ORG medium.WINDOW                       ; fileorg-ok
image.boot:
        INCLUDE "cartridge/header.asm"
        ASSERT $ <= medium.WINDOW + medium.LOADER_SECTOR * dos.SECTOR_SIZE
        ELSE
        ORG dos.BOOT_ENTRY                      ; fileorg-ok
image.boot:
        INCLUDE "disk/sector.asm"
        ASSERT $ <= dos.BOOT_SECTOR + 256       ; no more of the sector is read
        ENDIF
image.boot_end:
