; Loads and runs scenes: code and data that share one place in RAM, from `start` on.
;
; A scene's entry is that of its file. In a game with scenes that have texts, the word before it is their table.
        MODULE scene

        IF COUNT
current:        DW 0                            ; the scenes.NAME that is in RAM, or 0
needed:         DW 0                            ; the one that is running, or else the level's, or 0

;; Loads a scene (a code overlay) and runs it from its first byte until it returns. Its variables are reset at each
;; call. Afterwards the calling scene, or else the level's scene, is loaded again. In assembly, the scene also gets A
;; and BC, and also returns AF, BC and HL.
;; in:  hl = const Scene *scene: scenes.NAME
;;      de = uint16_t argument: a value to pass to the scene
;; out: de = uint16_t: the value that the scene returns
;; clobbers: all others
call:
        push hl
        ld hl,(needed)
        ex (sp),hl
        call .load
        ld hl,(current)
        call start
        ex (sp),hl
        ld (needed),hl
        push af
        push de
        ld de,(current)
        ld a,h
        or a
        jr z,.keep
        sbc hl,de
        add hl,de
.keep:  pop de
        call nz,.load
        pop af
        pop hl
        ret
.load:  push af
        push bc
        push de
        call load
        pop de
        pop bc
        pop af
        ret

;; Runs the level's scene, which `level.load` has loaded, from its first byte. Assembly can call `scene.start` directly.
;; in:  de = uint16_t argument: a value to pass to the scene
;; out: de = uint16_t: the value that the scene returns
;; clobbers: all others
run:    EQU start

; in:  hl = scenes.NAME
; clobbers: all
load:
        ld (needed),hl
        push hl
        ld de,0
        ld (current),de
        IF @text.SCENE_BYTES
        dec hl
        ld a,(hl)
        dec hl
        ld l,(hl)
        ld h,a
        call text.load_for_scene
        pop hl
        push hl
        ENDIF
        call file.open
        ld c,(hl)
        inc hl
        ld b,(hl)
        ld de,start
        call file.read
        pop hl
        ld (current),hl
.done:  ret

        IF HAS_LEVELS
of_level:       DW 0

; in:  hl = the scene of a level that is being loaded, or 0
; clobbers: all
load_for_level:
        ld de,(of_level)
        ld (of_level),hl
        ld a,h
        or a
        jr nz,load
        ld hl,(needed)
        sbc hl,de
        ret nz
        ld (needed),hl
        ret
        ENDIF
        ENDIF

        ENDMODULE
