; Loads and runs scenes: code and data that share one place in RAM, from `start` on.
;
; A scene's entry is that of its file. In a game with scenes that have texts, the word before it is their table.
        MODULE scene

        IF COUNT
current:        DW 0                            ; the scenes.NAME that is in RAM, or 0
needed:         DW 0                            ; the one that is running, or else the level's, or 0

;; Loads a scene and runs it from its first byte until it returns. Its variables start afresh each time. The scene that
;; has called it, or the level's, is then loaded again. In assembly, A and BC go to the scene too, and AF, BC and HL
;; come back.
;; in:  hl = const Scene *scene: scenes.NAME
;;      de = uint16_t argument: it goes to the scene
;; out: de = uint16_t: what the scene gives back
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

;; Runs the scene that the level has brought, from its first byte. Assembly can call `scene.start` itself.
;; in:  de = uint16_t argument: it goes to the scene
;; out: de = uint16_t: what the scene gives back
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
