; The order of the levels, and the player's progress, which is saved.
        MODULE progress

SLOT    EQU 0

        STRUCT Stage
map     WORD
song    WORD
name    WORD
        ENDS

shore   Stage levels.shore, songs.overworld, levels.shore.property.TITLE
cave    Stage levels.cave, songs.cave, levels.cave.property.TITLE
tower   Stage levels.tower, songs.cave, levels.tower.property.TITLE

stages: DW shore, cave, tower
STAGES  EQU ($ - stages) / 2

; The saved game: what the player has when a level starts. Every `level.load` saves these bytes.
saved:
stage:  DB 0
gems:   DB 0
language: DB 0
SAVED_SIZE EQU $ - saved

told:   DB save.DONE                            ; the last save result that `warn_if_unsaved` has handled

; Reads the saved game, and turns autosave on.
; out: carry if there is a game to continue
load:
        ld a,SLOT
        ld hl,saved
        ld bc,SAVED_SIZE
        call save.automatically
        call save.read
        push af
        ld a,(text.language)
        ld hl,language
        cp (hl)
        ld a,(hl)
        call nz,text.set_language
        pop af
        scf
        ccf
        ret nz
        ld a,(stage)
        cp STAGES
        ret

; Resets the progress for a new game.
; out: no carry
start_anew:
        xor a
        ld (stage),a
        ld (gems),a
        ret

; Starts a new game in any level.
; in:  hl = levels.NAME
; out: carry if a stage has that map
start_at:
        ld b,h
        ld c,l
        call start_anew
.stage: call get_stage
        ld l,(iy + Stage.map)
        ld h,(iy + Stage.map + 1)
        or a
        sbc hl,bc
        scf
        ret z
        call next_stage
        jr c,.stage
        jr start_anew

; Goes on to the next level. The hero keeps his gems.
; out: carry if there is a next level
advance:
        ld a,(hero.gems)
        ld (gems),a
next_stage:
        ld hl,stage
        inc (hl)
        ld a,(hl)
        cp STAGES
        ret

; out: iy = the Stage to play
; clobbers: af, de, hl
get_stage:
        ld a,(stage)
        ld hl,stages
        call look_up
        push hl
        pop iy
        ret

; Shows a message if autosave has failed. It does not repeat the message while the result stays the same.
warn_if_unsaved:
        ld a,(save.last_result)
        ld hl,told
        cp (hl)
        ret z
        ld (hl),a
        cp save.DONE
        ret z
        cp save.UNAVAILABLE                     ; a cartridge without battery-backed RAM cannot save, so say nothing
        ret z
        ld hl,texts.protected
        cp save.PROTECTED
        jp z,say
        ld hl,texts.not_saved
        jp say

        ENDMODULE
