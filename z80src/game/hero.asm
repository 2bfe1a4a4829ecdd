; The hero: walking, swinging the sword, taking damage and dying.
        MODULE hero

MOST_HEARTS     EQU 6
SWING_FRAMES    EQU 12
REEL_FRAMES     EQU 10
REEL_SPEED      EQU 9                           ; in quarters of a pixel, as for `compass.go`
SAFE_FRAMES     EQU 90                          ; how long he is invincible after a hit
SPIN_FRAMES     EQU 64

; A Heading holds everything that depends on the direction that he faces.
        STRUCT Heading
button  BYTE
direction BYTE
facing  BYTE
stand   WORD
walk    WORD
swing   WORD
blade   WORD
blade_x WORD                                    ; the sword's position, relative to his top left corner
blade_y WORD
        ENDS

headings:
down    Heading input.DOWN, compass.DOWN, 0, sprites.hero.stand_down, sprites.hero.walk_down, sprites.hero.swing_down, sword.down, 0, 10
left    Heading input.LEFT, compass.LEFT, -1, sprites.hero.stand_side, sprites.hero.walk_side, sprites.hero.swing_side, sword.side, -12, 2
up      Heading input.UP, compass.UP, 0, sprites.hero.stand_up, sprites.hero.walk_up, sprites.hero.swing_up, sword.up, 0, -15
right   Heading input.RIGHT, compass.RIGHT, 0, sprites.hero.stand_side, sprites.hero.walk_side, sprites.hero.swing_side, sword.side, 12, 2

self:           DW 0                            ; the address of his actor
heading:        DW up
hearts:         DB 0
gems:           DB 0
keys:           DB 0
pushes:         DB 0                            ; the box.HIT_* bits of the sides where a wall stopped him in this frame
bumps:          DB 0                            ; the bits of `pushes` that were not set in the frame before

set_up:
        ld (self),ix
        ld hl,up
        ld (heading),hl
        ld a,MOST_HEARTS
        ld (hearts),a
        ld a,(progress.gems)
        ld (gems),a
        xor a
        ld (keys),a
        jr note_hits

arrives:
        TIMED_STATE sprites.hero.stand_up, actor.NONE, 0, 1, walks
        ret

walks:
        STATE 0, actor.HERO, is_touched
        call input.direction
        ld a,d
        or e
        call nz,turn
        ld a,(input.pressed)
        and input.FIRE_1
        jr nz,swing
        ld a,d
        or e
        jr z,stand
        call shorten_step
        call box.walk
        call note_hits
        ld a,Heading.walk
        jr strike_pose

stand:
        xor a
        call note_hits
        ld a,Heading.stand
; Plays an animation for the direction that he faces, unless it is playing already.
; in:  a = Heading.stand, .walk or .swing
strike_pose:
        ld hl,(heading)
        ld e,a
        ld d,0
        add hl,de
        ld e,(hl)
        inc hl
        ld d,(hl)
        ex de,hl
        jp actor.change_animation

; Updates `pushes` and `bumps`.
; in:  a = the box.HIT_* bits from his move
note_hits:
        ld hl,pushes
        ld b,(hl)
        ld (hl),a
        xor b
        and (hl)
        ld (bumps),a
        ret

swing:
        xor a
        call note_hits
        ld a,Heading.swing
        call strike_pose
        ld hl,swings
        call actor.set_state
        jp sword.draw

swings:
        TIMED_STATE 0, actor.HERO, is_touched, SWING_FRAMES, walks
        ret

; Skips every fourth diagonal step, so that he is about as fast diagonally as in a straight line.
; Also, an MSX2 cannot scroll faster than that in a level as detailed as the shore.
; in, out: d, e = the x and y of the step
shorten_step:
        ld a,d
        and e
        ret z
        ld a,(frame.count)
        and 3
        ret nz
        ld d,a
        ld e,a
        ret

; Turns him to face a direction that is held. He does not turn if he already faces one, as on a diagonal.
; clobbers: af, bc, hl, iy
turn:
        ld a,(input.held)
        ld hl,(heading)
        ASSERT Heading.button == 0
        and (hl)
        ret nz
        call turn_clockwise
        jr turn

; Turns him clockwise by 90 degrees.
; clobbers: af, bc, hl, iy
turn_clockwise:
        ld iy,(heading)
        ld bc,Heading
        add iy,bc
        ld a,iyl
        cp low (right + Heading)
        jr nz,.set
        ld iy,headings
.set:   ld (heading),iy
        push de
        ld a,(iy + Heading.facing)
        call actor.face
        pop de
        ret

; out: a = the compass direction that he faces
; clobbers: hl
get_direction:
        ld hl,(heading)
        ASSERT Heading.direction == 1
        inc hl
        ld a,(hl)
        ret

is_touched:
        call compass.towards
; Takes away one heart and knocks him back. It does nothing while he is invincible after a hit.
; in:  ix = the hero, a = the direction that the hit came from
hurt:
        ld c,a
        ld a,(ix + Actor.blink)
        or a
        ret nz
        ld hl,hearts
        or (hl)
        ret z
        dec (hl)
        jr z,fall
        ld (ix + Actor.blink),SAFE_FRAMES
        ld a,c
        add a,compass.ABOUT_TURN
        ld b,REEL_SPEED
        call compass.go
        ld hl,effects.hurt
        call effect.play
        ld hl,reels
        call actor.set_state
        jp stand

; He is knocked back after a hit.
reels:
        TIMED_STATE 0, actor.NONE, 0, REEL_FRAMES, walks
        jp body.move

; Starts his death: he spins, and then vanishes in a puff of smoke.
fall:
        call stand
        ld hl,spins
        call actor.set_state
        ld hl,effects.fall
        call effect.play
        ld a,1
        jp fade.to_silence

spins:
        TIMED_STATE 0, actor.NONE, 0, SPIN_FRAMES, vanishes
        ld a,(ix + Actor.timer)
        and 3                                   ; a quarter turn every fourth frame
        ret nz
        call turn_clockwise
        jp stand

vanishes:
        TIMED_STATE sprites.puff.burst, actor.NONE, 0, 0, is_gone
        ret

is_gone:
        STATE 0, actor.NONE, 0
        ld a,play.DIED
        call play.finish
        jp actor.remove

        ENDMODULE
