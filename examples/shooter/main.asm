; Night Heron: a ship flies out to free the stolen sun. This file runs the title screen, the stages and the ending.

START_LIVES     EQU 3
FADE_FRAMES     EQU 2                           ; how many frames each step of a fade takes

; Collision groups. The ship does not collide with foes on the GROUND. Its shots do not collide with PRIZES.
AIR     EQU actor.GROUP_1
GROUND  EQU actor.GROUP_2
PRIZES  EQU actor.GROUP_3

        STRUCT Stage
map     WORD
song    WORD
name    WORD
speed   WORD                                    ; the scrolling speed, in 256ths of a pixel a frame
loops   BYTE                                    ; 1 if the scrolling loops during the boss fight, or 0 if it stops
        ENDS

stages: Stage levels.reef, songs.reef, .reef, -levels.reef.property.SPEED, levels.reef.property.LOOPS
        Stage levels.canyon, songs.canyon, .canyon, -levels.canyon.property.SPEED, levels.canyon.property.LOOPS
        Stage levels.foundry, songs.foundry, .foundry, -levels.foundry.property.SPEED, levels.foundry.property.LOOPS
        DW 0
.reef:  DB "MOONLIT REEF", 0
.canyon: DB "CINDER CANYON", 0
.foundry: DB "STAR FOUNDRY", 0

main:
        call page.title
        ret c                                   ; the runtime cleans up and quits the game
        ld hl,(stages + Stage.map)
; `msxkit run --level` and the console command `go_to_level` jump here, with hl = levels.NAME.
go_to_level:
        call play_game
        call score.keep_best
        jr main

; Plays a new game from a stage, until the player wins, loses the last life or gives up.
; in:  hl = the stage's map. If no stage has that map, it returns at once.
play_game:
        ex de,hl
        ld ix,stages - Stage
        ld bc,Stage
.find:  add ix,bc
        ld l,(ix + Stage.map)
        ld h,(ix + Stage.map + 1)
        ld a,h
        or l
        ret z
        sbc hl,de
        jr nz,.find
        call score.reset
        call ship.reset
.stage: push ix
        call stage.play
        pop ix
        cp stage.LOST
        jp z,page.game_over
        cp stage.GIVEN_UP
        ret z
        ld bc,Stage
        add ix,bc
        ld a,(ix + Stage.map)
        or (ix + Stage.map + 1)
        jr nz,.stage
        jp page.ending

        INCLUDE "src/page.asm"
        INCLUDE "src/stage.asm"
        INCLUDE "src/score.asm"
        INCLUDE "src/ship.asm"
        INCLUDE "src/status.asm"
        INCLUDE "src/guns.asm"
        INCLUDE "src/foes.asm"
        INCLUDE "src/bosses.asm"
        INCLUDE "src/prizes.asm"
