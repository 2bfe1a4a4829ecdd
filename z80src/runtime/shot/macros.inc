; What a game declares its shots with.

; A kind of shot. The fields from `count` on are the runtime's.
        STRUCT Shot
animation WORD
cast    BYTE
speed   BYTE                                    ; in 32nds of a pixel a frame
power   BYTE
on_hit  WORD
flags   BYTE
count   BYTE                                    ; how many are in flight
next    WORD                                    ; the kinds in flight are a list
step    WORD                                    ; the animation's next; 0 while it is not in that list
ticks   BYTE
frame   WORD
look    WORD                                    ; the pattern and the colours that its shots have
left    BYTE                                    ; where the box is in the sprite
top     BYTE
        ENDS

; Declares a kind of shot (bullet). `cast?` is actor.HERO or actor.FOE, with any collision groups. `on_hit?` gets the
; actor that was hit in IX and `shot.as_actor` in IY. If it is 0, the `on_touch` of the actor that was hit is called
; instead.
        MACRO SHOT animation?, cast?, speed?, power?, on_hit?, flags?
        ASSERT (speed?) >= 0 && (speed?) < $800, the speed of a shot is from 0 to $7F8
        ASSERT ((cast?) & @actor.SIDE) == @actor.HERO || ((cast?) & @actor.SIDE) == @actor.FOE, the side of a shot is actor.HERO or actor.FOE
        DW animation?
        DB cast?, (speed?) >> 3, power?
        DW on_hit?
        DB flags?
        DS @Shot - @Shot.count, 0
        ENDM
