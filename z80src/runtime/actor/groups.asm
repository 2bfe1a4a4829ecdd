; Keeps the foes in a list for each group, so that a hero looks only at those that it can meet.
        MODULE actor

        IFUSED regroup
GROUP_1 EQU %00000100
GROUP_2 EQU %00001000
GROUP_3 EQU %00010000
GROUP_4 EQU %00100000
GROUP_5 EQU %01000000
GROUP_6 EQU %10000000
GROUPS  EQU %11111100

; The first list has the foes of no group or of several. A list is addresses, and then a high byte of 0. It may still
; have an actor that is a foe no more.
LISTS   EQU 7
LIST_SIZE EQU 2 * (COUNT + 1)
lists:  DS LISTS * LIST_SIZE, 0
list_ends:
        DS 2 * LISTS, 0
is_regrouped:
        DB 0

; in:  a = an actor's new cast
; clobbers: f
on_new_cast:
        bit 0,a
        ASSERT FOE == 1
        ret z
        push hl
        ld hl,is_regrouped
        ld (hl),0
        pop hl
        ret

; Makes the lists again, if there is a new foe.
; clobbers: af, bc, de, hl
regroup:
        ld hl,is_regrouped
        ld a,(hl)
        or a
        ret nz
        inc (hl)
        DUP LISTS, LIST
        ld hl,lists + LIST * LIST_SIZE
        ld (list_ends + 2 * LIST),hl
        EDUP
        ld hl,pool + Actor.cast
        ld a,(slots)
        ld b,a
.slot:  ld a,(hl)
        and SIDE
        dec a
        call z,.add
        ld de,Actor
        add hl,de
        djnz .slot
        ld hl,list_ends
        ld b,LISTS
.close: ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        inc de
        xor a
        ld (de),a
        djnz .close
        ret
.add:   push hl
        push bc
        ld a,(hl)
        ld bc,-Actor.cast
        add hl,bc
        ld b,h
        ld c,l
        ld hl,list_ends
        and GROUPS
        jr z,.append
        rrca
        rrca
.group: inc hl
        inc hl
        srl a
        jr nc,.group
        jr z,.append
        ld hl,list_ends
.append:
        ld e,(hl)
        inc hl
        ld d,(hl)
        ex de,hl
        ld (hl),c
        inc hl
        ld (hl),b
        inc hl
        ex de,hl
        ld (hl),d
        dec hl
        ld (hl),e
        pop bc
        pop hl
        ret

        IFUSED update
; in:  ix = a hero, bc as ACTOR_IF_NEAR needs them
meet_groups:
        ld a,(ix + Actor.cast)
        and GROUPS
        jr nz,.has_groups
        ld a,GROUPS
.has_groups:
        rrca
        inc a                                   ; a bit for each list
        ld de,lists
.list:  srl a
        push af
        push de
        call c,.foes
        pop hl
        ld de,LIST_SIZE
        add hl,de
        ex de,hl
        pop af
        jr nz,.list
        ret
.foes:  ld a,(de)
        ld l,a
        inc de
        ld a,(de)
        or a
        ret z
        ld h,a
        inc de
        ACTOR_IF_NEAR
        jr .foes
        ENDIF

; in:  ix, iy = two actors
; out: carry if they share a group, or one has none
; clobbers: a, b
share_a_group:
        ld a,(ix + Actor.cast)
        and GROUPS
        scf
        ret z
        ld b,a
        ld a,(iy + Actor.cast)
        and GROUPS
        scf
        ret z
        and b
        ret z
        scf
        ret
        ENDIF

        ENDMODULE
