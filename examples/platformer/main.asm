; Tin Toss: a robot gathers cogs and throws beetles. This file leads from the title through the stages to the end.

START_LIVES     EQU 3
FADE_FRAMES     EQU 3                           ; for each step of a fade

        STRUCT Stage
map     WORD
song    WORD
name    WORD
cogs    BYTE                                    ; how many its map has
        ENDS

stages: Stage levels.meadow, songs.meadow, .meadow, levels.meadow.property.COGS
        Stage levels.works, songs.works, .works, levels.works.property.COGS
.COUNT  EQU ($ - stages) / Stage
.meadow: DB "WINDUP MEADOW", 0
.works: DB "CLOCKWORKS", 0

ALL_COGS        EQU levels.meadow.property.COGS + levels.works.property.COGS

lives:  DB 0
total_cogs: DB 0                                ; from the stages that have been won

main:
        call page.title
        ret c                                   ; the runtime tidies up and leaves
        ld hl,(stages + Stage.map)
; `msxkit run --level` and the console's `go_to_level` come here, with hl = levels.NAME.
go_to_level:
        call play_game
        jr main

; Plays from a stage until the ending, the last life or ESC.
; in:  hl = the stage's map; it returns at once if no stage has that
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
