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

; Declares a state. The code that follows runs once a frame with the actor in IX, may change any register, and ends with
; `ret`. `on_touch?` is 0, or a routine to call in a collision. It gets this actor in IX and the other in IY. With an
; animation of 0, the previous animation keeps playing.
        MACRO STATE animation?, cast?, on_touch?
        DW animation?
        DB cast?
        DW on_touch?
        DB 0
        ENDM

; Like STATE, but the actor changes to the state `next?` after 1 to 255 frames. If `frames?` is 0, it changes when the
; animation ends. If `next?` is 0, the actor is removed instead.
        MACRO TIMED_STATE animation?, cast?, on_touch?, frames?, next?
        DW animation?
        DB cast?
        DW on_touch?
        DB frames?
        ld hl,next?
        call @actor.count_down
        ENDM

; An animation step that shows a sprite frame for 1 to 254 ticks. Animations that the build makes from a sprite's file
; have the same format.
        MACRO ANIM_FRAME frame?, ticks?
        ASSERT (ticks?) >= 1 && (ticks?) < @actor.NEW_BOX, a frame lasts from 1 to 254 ticks
        DB ticks?
        DW frame?
        ENDM

; An animation step that changes the hitbox, from the animation's next frame on. The hitbox is mirrored with the actor.
        MACRO ANIM_BOX x?, y?, width?, height?
        ASSERT (width?) >= 0 && (width?) <= 240 && (height?) >= 0 && (height?) <= 240, a box is up to 240x240
        ASSERT (x?) >= -64 && (x?) < 192 && (y?) >= -64 && (y?) < 192, a box starts from 64 pixels before the corner to 191 after it
        DB @actor.NEW_BOX, x?, y?, width?, height?
        ENDM

; Loops an animation: it continues at the given step, such as its own first one.
        MACRO ANIM_LOOP step?
        DB 0
        DW step?
        ENDM

; Ends an animation. Its last frame stays on the screen.
        MACRO ANIM_END
        DB 0
        DW 0
        ENDM

; An entry in the table for `actor.spawn_objects`. `setup?` is 0, or a routine that gets the new actor in IX and the
; object's record in IY.
        MACRO SPAWN class?, state?, setup?
        DB class?
        DW state?, setup?
        ENDM

; An entry in the table for `wave.start`, like SPAWN. `beaten?` says whether the object respawns after your code removes
; its actor: wave.RETURNS if it does, and wave.ONCE if not.
        MACRO WAVE class?, state?, setup?, beaten?
        DB class?
        DW state?, setup?
        DB beaten?
        ENDM

; Ends a table of SPAWN or WAVE.
        MACRO SPAWN_END
        DB 0
        ENDM
