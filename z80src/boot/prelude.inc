; What stands before a game's source.

        INCLUDE "../runtime/hardware.inc"
        INCLUDE "../runtime/vram.inc"
        INCLUDE "../runtime/macros.inc"
        INCLUDE "../runtime/actor/macros.inc"
        INCLUDE "../runtime/shot/macros.inc"
        INCLUDE "../generated/constants.inc"
        ORG memory.PROGRAM
