; SCREEN 5: the display and full-screen pictures.
        MODULE screen

WIDTH   EQU 256
HEIGHT  EQU 212

lines:  DB HEIGHT                               ; those above the bar
ring_x: DW 0                                    ; where the screen's left edge is in pages 0 and 1

        IFUSED hertz
hertz:  DB CHOSEN_HERTZ | (!CHOSEN_HERTZ & 60)  ; VSYNCs a second: 60 or 50
        ENDIF

; Sets SCREEN 5 with 16x16 sprites, cleared and hidden.
; clobbers: af, bc, de, hl
start:
        ld de,registers
.next:  ld a,(de)
        inc de
        ld c,a
        ld a,(de)
        inc de
        call vdp.set_register
        ld a,c
        cp vdp.SPRITE_TABLE_HIGH
        jr nz,.next
        ld a,(bios.RG8SAV + vdp.MODE_3 - 8)
        and vdp.PAL_TIMING
        IF CHOSEN_HERTZ
        ld (quit.game.timing),a
        ld a,(CHOSEN_HERTZ == 50) & vdp.PAL_TIMING
        ELSE
        IFUSED hertz
        jr z,.has_rate
        ld hl,hertz
        ld (hl),50
.has_rate:
        ENDIF
        ENDIF
        or vdp.LINES_212
        ld c,vdp.MODE_3
        call vdp.set_register
        ld a,5
        ld (bios.SCRMOD),a
        IFUSED @camera.place
        call camera.start
        ENDIF
        ld hl,palettes.main
        call vdp.set_palette
        VRAM_WRITE_AT vram.NO_SPRITES + vram.SPRITE_PLACES
        ld a,sprite.END_OF_TABLE
        out (port.VDP_DATA),a
;; Fills the screen with colour 0, hides the sprites and puts the camera at 0, 0.
;; clobbers: af, bc, de, hl
clear:
        IF IS_SMOOTH
        call slide.make_way
        ENDIF
        ld hl,.command
        call run_command
        call wait_for_command
        jr reset_view
.command:
        DW 0, 0, 0, 0, WIDTH, HEIGHT
        DB 0, 0, vdp.HMMV

reset_view:
        IF IS_SMOOTH
        call slide.make_way
        ENDIF
        ld hl,0
        ld (ring_x),hl
        ld (camera.x),hl
        ld (camera.y),hl
        ld a,vram.SHOW_NO_SPRITES
        ld (frame.next.sprites),a
        xor a
        ld (frame.next.mode),a
        IFUSED @dialog.show
        ld (dialog.is_over_level),a
        ENDIF
        call aim
        jp frame.show_now

; Prepares the view that `ring_x` and `camera.y` ask for.
aim:
        call aim_down
        ld hl,(ring_x)
        ld a,l
        neg
        and 7
        ld (frame.next.x_back),a
        ld a,(frame.next.mode)
        or a
        jr nz,.smooth
        bit 0,h
        ld h,vram.SHOW_PAGE_0
        jr z,.set
        jr .page_1
.smooth:
        ld de,7
        add hl,de
        ld a,l
        rr h
        rra
        rrca
        rrca
        and 63
.page_1:
        ld h,vram.SHOW_PAGE_1
.set:   ld (frame.next.x),a
        ld a,h
        ld (frame.next.page),a
        ret

; The same, where only the camera's y has changed.
; clobbers: af
aim_down:
        ld a,(camera.y)
        ld (frame.next.y),a
        add a,bar.WARNING_LINE
        ld (frame.next.line),a
        ret

registers:
        DB vdp.MODE_1, vdp.VSYNC_INTERRUPT | vdp.LARGE_SPRITES
        DB vdp.MODE_0, vdp.GRAPHIC_4
        DB vdp.SPRITE_PATTERNS, vram.SPRITE_PATTERNS >> 11
        DB vdp.BORDER, 0
        DB vdp.MODE_2, vdp.SOLID_COLOUR_0 | vdp.VRAM_64K_CHIPS
        DB vdp.SPRITE_TABLE_HIGH, vram.SPRITE_TABLES >> 15

        IFUSED show
;; Turns the display on. A game starts with it off.
;; clobbers: af, bc, de, hl
show:
        call frame.show_now
        ld a,(bios.RG0SAV + vdp.MODE_1)
        or vdp.DISPLAY_ON
        ld c,vdp.MODE_1
        jp vdp.set_register
        ENDIF

        IFUSED hide
;; Turns the display off, which also makes drawing faster.
;; clobbers: af, bc, hl
hide:
        ld a,(bios.RG0SAV + vdp.MODE_1)
        and ~vdp.DISPLAY_ON
        ld c,vdp.MODE_1
        jp vdp.set_register
        ENDIF

        IFUSED load_picture
;; Loads a picture and its palette, hides the sprites and puts the camera at 0, 0.
;; in:  hl = const Picture *picture: pictures.NAME
;; clobbers: all
load_picture:
        call file.open
        ld de,vdp.palette
        ld bc,vdp.PALETTE_SIZE
        call file.read
        call vdp.send_palette
        call wait_for_command
        call reset_view
        xor a
        ld h,a
        ld l,a
        ld bc,vram.LINE_SIZE * HEIGHT
        jp file.read_to_vram
        ENDIF

; out: carry while the VDP runs a command
        MACRO SCREEN_TEST_BUSY
        ld a,vdp.COMMAND_STATUS
        di
        VDP_OUT vdp.STATUS_SELECT
        in a,(port.VDP_CONTROL)
        rrca
        ld a,0                                  ; the interrupt reads status register 0
        VDP_OUT vdp.STATUS_SELECT
        ei
        ENDM

;; Waits until the VDP has finished its previous command, and then starts a new one, such as a copy or a fill.
;; in:  hl = const uint8_t *registers: 15 bytes for the command registers, 32 to 46
;; clobbers: af, bc, hl
run_command:
        IF IS_SMOOTH
        call slide.wait_for_jobs
        ENDIF
        ld a,vdp.COMMAND_SX
        di
        VDP_OUT vdp.INDIRECT_SELECT
        ld c,port.VDP_INDIRECT
.wait:  SCREEN_TEST_BUSY
        jr c,.wait
        IF IS_SMOOTH
        di
        ld a,(slide.work)
        or 1 << slide.LENT_BIT
        ld (slide.work),a
        ENDIF
        DUP vdp.COMMAND - vdp.COMMAND_SX + 1
        outi
        EDUP
        IF IS_SMOOTH
        ei
        ENDIF
        ret

;; Waits until the VDP has finished its command.
;; clobbers: af
wait_for_command:
        IF IS_SMOOTH
        call slide.wait_for_jobs
        ENDIF
.busy:  SCREEN_TEST_BUSY
        jr c,.busy
        ret

        ENDMODULE
