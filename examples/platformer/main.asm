; Tin Toss: a robot collects cogs and throws beetles. This file runs the title screen, the stages and the ending.

START_LIVES     EQU 3
FADE_FRAMES     EQU 3                           ; how many frames each step of a fade takes

        STRUCT Stage
map     WORD
song    WORD
name    WORD
cogs    BYTE                                    ; how many cogs its map has
        ENDS

stages: Stage levels.meadow, songs.meadow, .meadow, levels.meadow.property.COGS
        Stage levels.works, songs.works, .works, levels.works.property.COGS
.COUNT  EQU ($ - stages) / Stage
.meadow: DB "WINDUP MEADOW", 0
.works: DB "CLOCKWORKS", 0

ALL_COGS        EQU levels.meadow.property.COGS + levels.works.property.COGS

lives:  DB 0
total_cogs: DB 0                                ; the cogs collected in the stages that have ended

main:
        call page.title
        ret c                                   ; the runtime cleans up and quits the game
        ld hl,(stages + Stage.map)
; `msxkit run --level` and the console command `go_to_level` jump here, with hl = levels.NAME.
go_to_level:
        call play_game
        jr main

; Plays a new game from a stage, until the player wins, loses the last life or gives up.
; in:  hl = the stage's map. If no stage has that map, it returns at once.
play_game:
        ld a,START_LIVES
        ld (lives),a
        xor a
        ld (total_cogs),a
        ex de,hl
        ld hl,stages
        ld b,stages.COUNT
        ASSERT Stage.map == 0
.find:  ld a,(hl)
        cp e
        jr nz,.other
        inc hl
        ld a,(hl)
        dec hl
        cp d
        jr z,.stage
.other: ld a,b
        ld bc,Stage
        add hl,bc
        ld b,a
        djnz .find
        ret
.stage: push bc
        push hl
        call stage.play
        pop hl
        pop bc
        cp stage.LOST
        jp z,page.game_over
        cp stage.GIVEN_UP
        ret z
        ld de,Stage
        add hl,de
        djnz .stage
        jp page.ending

        INCLUDE "src/page.asm"
        INCLUDE "src/stage.asm"
        INCLUDE "src/status.asm"
        INCLUDE "src/robot.asm"
        INCLUDE "src/beetle.asm"
        INCLUDE "src/foes.asm"
        INCLUDE "src/ferry.asm"
        INCLUDE "src/puff.asm"
