; The title scene, with its menu. It sets up `progress` for a new game or for the saved one.
; out: carry if the player wants to quit
        MODULE title

MENU_X          EQU 80
MENU_Y          EQU 178
CONTINUE        EQU 1

show:
        call progress.load
        ld a,0
        adc a,a
        ld (can_continue),a
        push af
        ld hl,pictures.title
        call open_picture
        ld hl,songs.title
        call music.play
        call fade_in
        ld hl,click
        ld (menu.on_move),hl
        pop af
.menu:  call choose
        jr c,.quit
        ld hl,can_continue
        cp (hl)
        jr c,.new_game
        jr z,.start
        push af
        call next_language
        pop af
        jr .menu
.quit:  call fade_out
        scf
        ret

.start: cp CONTINUE
.new_game:
        call nz,progress.start_anew
        ld hl,(frame.count)
        call random.seed
        ld hl,effects.start
        call effect.play
        call fade_out
        or a
        ret

; Shows the title menu, and returns what `menu.show` returns. The last item changes the language.
choose:
        push af
        xor a
        ld de,MENU_Y
        ld bc,screen.HEIGHT - MENU_Y
        call screen.fill
        ld a,(can_continue)
        or a
        ld hl,texts.first_menu
        jr z,.show
        ld hl,texts.full_menu
.show:  pop af
        ld de,MENU_X << 8 | MENU_Y
        jp menu.show

next_language:
        call click
        ld a,(text.language)
        inc a
        call text.set_language
        ld a,(text.language)
        ld (progress.language),a
        ret

can_continue:   DB 0

        ENDMODULE
