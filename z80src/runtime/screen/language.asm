; Loads the texts of the game, of its level and of its scene, in one language. A text has the same address in each.
        MODULE text

        IF BYTES || @sdcc.IS_USED
language:       DB 0                            ; the language.NAME that is loaded
        ENDIF

        IF BYTES
; For each language, these tables have the entry of a file. 0 is no table.
level_files:    DW 0
scene_files:    DW 0

; Loads all texts again.
; clobbers: all
reload:
        IF GAME_BYTES
        ld hl,game_files
        ld de,GAME_TEXTS
        call load_file
        ENDIF
        ld hl,(scene_files)
        call load_for_scene
        ld hl,(level_files)
; in:  hl = a table
; clobbers: all
load_for_level:
        ld (level_files),hl
        ld de,LEVEL_TEXTS
        jr load_file

; in:  hl = a table
; clobbers: all
load_for_scene:
        ld (scene_files),hl
        ld de,SCENE_TEXTS
load_file:
        ld a,h
        or a
        ret z
        push de
        ld de,(language)
        ld d,0
        DUP 4
        add hl,de
        EDUP
        call file.open
        ld c,(hl)
        inc hl
        ld b,(hl)
        pop de
        jp file.read
        ENDIF

        IFUSED set_language
;; Switches to another language, and loads its texts. Text that is already on the screen does not change. A game starts
;; in its first language.
;; in:  a = uint8_t language: language.NAME; any other number selects the first language
;; clobbers: all
set_language:
        IF BYTES
        cp @language.COUNT
        jr c,.known
        xor a
.known: ld (language),a
        jp reload
        ELSE
        ret
        ENDIF
        ENDIF

        ENDMODULE
