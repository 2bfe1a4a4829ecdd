; Collects a frame's sprites. Each frame of the game calls `begin`, draws them from the front one back, and calls
; `finish`.
;
; A frame is a list of parts, ended by NO_MORE. A part has its y and x, plus REACH_UP and REACH_LEFT so that neither
; is below 0; its pattern, whose low two bits are flags; and the number of its colours. The queue has the same four
; bytes, with the line counted from 16 above the screen, rounded down to 8 in the level.
        MODULE sprite

SLOTS           EQU 32
SIZE            EQU 16
END_OF_TABLE    EQU 216                         ; as a Y, it hides this sprite and all after it
EARLY_CLOCK     EQU %10000000                   ; in a line's colour: draws it 32 pixels to the left
NO_MORE         EQU 255
; A pattern's flags, which the VDP ignores
HAS_LAYER_BIT   EQU 0                           ; the next part lies on this one
STEADY_BIT      EQU 1                           ; it never takes turns
; What lies before a frame
MIRROR_IMAGE    EQU -2                          ; a frame's address: its own, if it has none
MASK            EQU -6                          ; in a game with masks: its address, or 0
BOX_SIZE        EQU -4                          ; the width and the height

; The queue takes another frame while it is shorter than this.
QUEUE_LIMIT     EQU 256 - 4 * MOST_PARTS

; Gives the level's x at which a hardware sprite's is 0.
; clobbers: af
        MACRO SPRITE_ORIGIN pair?
        ld pair?,(@camera.x)
        IF @screen.IS_SMOOTH
        ld a,(@slide.is_wanted)
        or a
        jr z,.done
        ld pair?,(@slide.origin)
.done:
        ENDIF
        ENDM

        IFUSED begin
;; Starts a new list of sprites for this frame. Call it after the camera has moved, and before you draw any sprite.
;; clobbers: af, de, hl
begin:
        IF IS_CACHED
        ld a,(frame.view.sprites)
.shown+1:
        cp 0
        call nz,next_stamp
        ENDIF
        ld a,opcode.LD_A_C
        ld (draw),a
        xor a
        ld (draw.tail),a
        IFUSED @shot.open_queue
        ld (shots_end),a
        ENDIF
        SPRITE_ORIGIN hl
        ld de,REACH_LEFT
        add hl,de
        ld a,l
        ld (draw.left_low),a
        ld a,h
        ld (draw.left_high),a
        ld hl,(camera.y)
        ld a,l
        and 7
        inc a
        ld d,a
        ld a,(screen.lines)
        add a,SIZE - 1
        add a,d
        ld (clip.lines),a
        ld (draw.lines),a
        ld a,l
        and ~7
        ld l,a
        sub SIZE + 1                            ; a sprite shows one line below its Y
        ld (send.to_vdp),a
        ld de,REACH_UP - SIZE
        add hl,de
        ld a,l
        ld (draw.top_low),a
        ld a,h
        ld (draw.top_high),a
        ret

;; Draws a sprite frame at the position of a box in the level. Parts that are off the screen are clipped.
;; in:  hl = const Frame *frame
;;      ix = const Box *box
;; clobbers: af, bc, de, hl
draw_box:
        ld e,(ix + Box.x)
        ld d,(ix + Box.x + 1)
        ld c,(ix + Box.y)
        ld b,(ix + Box.y + 1)
;; Draws a sprite frame at a position in the level. The position is the top left corner of the sprite's box.
;; in:  hl = const Frame *frame
;;      de = int16_t x
;;      bc = int16_t y
;; clobbers: af, bc, de, hl
draw:
        ld a,c                                  ; `set_tail` makes this a `ret` once the queue is full
.top_low+1:
        sub 0
        ld c,a
        ld a,b
.top_high+1:
        sbc a,0
        jr nz,.far_down
        ld a,e
.left_low+1:
        sub 0
        ld b,a
        ld a,d
.left_high+1:
        sbc a,0
        jr nz,.far_across
.tail+1:
        ld de,queue
.part:  ld a,(hl)
        add a,c
        jr c,.rest
.lines+1:
        cp 0
        jr nc,.rest
        ld (de),a
        inc hl
        ld a,(hl)
        add a,b
        jr c,.past_right
        inc e
        ld (de),a
        inc e
        inc hl
        IF IS_CACHED
        ld a,(hl)                               ; as `take_look`
        inc hl
        push hl
        ld h,(hl)
        ld l,a
        ld a,(hl)
        or a
        call z,fetch
.stamp+1:
        ld (hl),FIRST_STAMP
        inc hl
        ldi
        ldi
        pop hl
        inc hl
        ELSE
        ldi
        ldi
        ENDIF
        ld a,(hl)
        inc a
        ASSERT NO_MORE == 255
        jr nz,.more
        or e
        ld (.tail),a
        ret p
        ASSERT QUEUE_LIMIT >= 128
        jp set_tail
.more:  inc bc
        inc bc
        jp .part
.past_right:
        dec hl
.rest:  ld a,e
        ld (.tail),a
        ld de,0
        jr clip.part
.far_across:
        ld d,a
        ld e,0
        jr clip
.far_down:
        push af
        ld a,(.left_low)
        ld b,a
        ld a,e
        sub b
        ld b,a
        ld a,(.left_high)
        ld e,a
        ld a,d
        sbc a,e
        ld d,a
        pop af
        ld e,a
; Queues those parts of a frame that show.
; in:  hl = the frame; d, b = the high and low bytes of what a part's x is added to; e, c = those for its y
clip:
        ld a,b
        add a,low (REACH_X + SIZE)
        ld a,d
        adc a,high (REACH_X + SIZE)
        jr z,.near
        dec a
        ret nz
        or d
        ret nz                                  ; it is to the right of the screen, or far to the left
.near:  ld a,e
        inc a
        cp 2
        ret nc
.part:  ld a,(hl)
        cp NO_MORE
        jr z,.queued
        inc hl
        add a,c
        ld (.y),a
        sbc a,a
        cp e
        jr nz,.skip
        ld a,(.y)
.lines+1:
        cp 0
        jr nc,.skip
        ld a,(hl)
        add a,b
        ld (.x),a
        ld a,d
        adc a,0
        jr z,.queue
        inc a
        jr nz,.skip
        ld a,(.x)
        cp 1 - SIZE
        jr c,.skip
        add a,32
        ld (.x),a
        ld a,EARLY_CLOCK
.queue: ld (.clock),a
        push de
        push bc
        ld de,(draw.tail)
.y+1:   ld a,0
        ld (de),a
        inc e
.x+1:   ld a,0
        ld (de),a
        inc e
        inc hl
        call take_look
        jr c,.give_up
        dec e
        ld a,(de)
.clock+1:
        or 0
        ld (de),a
        inc e
        ld (draw.tail),de
        pop bc
        pop de
        jr .part
.skip:  inc hl
        inc hl
        inc hl
        jr .part
.give_up:
        ld hl,(draw.tail)
        call to_stack
        ld (draw.tail),hl
        pop bc
        pop de
.queued:
        ld a,(draw.tail)
; in:  a = the queue's new length
; clobbers: af
set_tail:
        ld (draw.tail),a
        cp QUEUE_LIMIT
        ret c
        ld a,opcode.RET_
        ld (draw),a
        ret

; Copies a part's pattern and colours from HL to DE, as two `ldi` do. Where patterns are cached, the part has the
; address of its look instead.
; out: carry if the cache has no room for it
take_look:
        IF IS_CACHED
        ld a,(hl)
        inc hl
        push hl
        ld h,(hl)
        ld l,a
        ld a,(hl)
        or a
        call z,fetch
        ld a,(draw.stamp)
        ld (hl),a
        inc hl
        ldi
        ldi
        pop hl
        inc hl
        ELSE
        ldi
        ldi
        ENDIF
        or a
        ret
        ENDIF

        IFUSED draw_on_screen
;; Draws a sprite frame like `sprite.draw`, but at a position on the screen. The camera does not affect it.
;; in:  hl = const Frame *frame
;;      de = int16_t x
;;      bc = int16_t y
;; clobbers: af, bc, de, hl
draw_on_screen:
        push hl
        ld hl,(camera.x)
        add hl,de
        ex de,hl
        ld hl,(camera.y)
        add hl,bc
        ld b,h
        ld c,l
        pop hl
        jp draw
        ENDIF

        ENDMODULE
