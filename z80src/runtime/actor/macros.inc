; What a game declares its actors with.

; A Body with a state and an animation, which touches others. The game may use the last three fields as it likes.
        STRUCT Actor
x       WORD
y       WORD
width   BYTE
height  BYTE
speed_x WORD
speed_y WORD
x_fraction BYTE
y_fraction BYTE
hits    BYTE
state   WORD                                    ; 0 while the slot is free
timer   BYTE                                    ; frames that are left of a TIMED_STATE
cast    BYTE
animation WORD
step    WORD                                    ; the animation's next; 0 once it has ended
ticks   BYTE                                    ; until then
frame   WORD
facing  BYTE                                    ; 0 as drawn, or -1 mirrored
touch_x BYTE                                    ; the box that touches other actors, from the corner of its own
touch_y BYTE
touch_width BYTE
touch_height BYTE
blink   BYTE                                    ; frames for which it blinks; counts down by itself
class   BYTE                                    ; of the object that it came from, or 0
object  WORD                                    ; that object's record
partner WORD                                    ; the actor that it carries or is carried by, or 0
health  BYTE
counter BYTE
data    BLOCK 19, 0
        ENDS

; The start of a state, before its code.
        STRUCT State
animation WORD
cast    BYTE
on_touch WORD
frames  BYTE
        ENDS

; Starts a state. The code that follows runs once a frame with IX at the actor, may change any register, and ends
; with `ret`. `on_touch?` is 0, or a routine that gets the actor in IX and the other in IY. An animation of 0 lets
; the last one go on.
        MACRO STATE animation?, cast?, on_touch?
        DW animation?
        DB cast?
        DW on_touch?
        DB 0
        ENDM

; As STATE, for one that gives way to `next?` after 1 to 255 frames; with 0, when its animation has ended.
; A `next?` of 0 removes the actor.
        MACRO TIMED_STATE animation?, cast?, on_touch?, frames?, next?
        DW animation?
        DB cast?
        DW on_touch?
        DB frames?
        ld hl,next?
        call @actor.count_down
        ENDM

; An animation's steps. Those that the build makes from a sprite's file are the same bytes.
        MACRO ANIM_FRAME frame?, ticks?
        ASSERT (ticks?) >= 1 && (ticks?) < @actor.NEW_BOX, a frame lasts from 1 to 254 ticks
        DB ticks?
        DW frame?
        ENDM

; Changes the box that touches others, from the next frame of the animation on. It is mirrored with the actor.
        MACRO ANIM_BOX x?, y?, width?, height?
        ASSERT (width?) >= 0 && (width?) <= 240 && (height?) >= 0 && (height?) <= 240, a box is up to 240x240
        ASSERT (x?) >= -64 && (x?) < 192 && (y?) >= -64 && (y?) < 192, a box starts from 64 pixels before the corner to 191 after it
        DB @actor.NEW_BOX, x?, y?, width?, height?
        ENDM

; Goes on at a step, such as the animation's own first.
        MACRO ANIM_LOOP step?
        DB 0
        DW step?
        ENDM

; Keeps the last frame.
        MACRO ANIM_END
        DB 0
        DW 0
        ENDM

; A line of the table for `actor.spawn_objects`. `setup?` is 0, or a routine that gets the new actor in IX and the
; object's record in IY.
        MACRO SPAWN class?, state?, setup?
        DB class?
        DW state?, setup?
        ENDM

; A line of the table for `wave.start`. It is as SPAWN, with wave.ONCE or wave.RETURNS for an object that is beaten.
        MACRO WAVE class?, state?, setup?, beaten?
        DB class?
        DW state?, setup?
        DB beaten?
        ENDM

; Ends a table of SPAWN or WAVE.
        MACRO SPAWN_END
        DB 0
        ENDM
