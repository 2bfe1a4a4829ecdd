; The player's ship: its controls, its weapons, and the loss of a life. IX is the ship.
        MODULE ship

SPEED           EQU 2                           ; pixels a frame
RELOAD_FRAMES   EQU 11
FEATHER_ANGLE   EQU 12                          ; how far left or right a feather shot flies, in 256ths of a turn
SAFE_FRAMES     EQU 150                         ; how long the ship is invincible and blinks after it respawns
MOST_POWER      EQU 3
MOST_LIVES      EQU 9

RELOAD  EQU Actor.counter                       ; frames until it can fire again
LAST_FEATHER EQU Actor.data                     ; the last feather's angle; feathers alternate between left and right

self:   DW 0                                    ; the address of the ship's actor
lives:  DB 0
power:  DB 0                                    ; the weapon: 1 is a bolt, 2 is twin bolts, and 3 adds feathers

bolt:   SHOT sprites.bolt.still, actor.HERO | AIR | GROUND, $7F0, 2, foe.is_shot, 0
twin:   SHOT sprites.twin.still, actor.HERO | AIR | GROUND, $7F0, 3, foe.is_shot, 0
feather: SHOT sprites.feather.fly, actor.HERO | AIR | GROUND, $7F0, 2, foe.is_shot, 0

; An animation with two frames for the engine's flame. The hitbox is only the cockpit, which makes dodging easier.
        MACRO SHIP_ANIMATION first?, second?
.start: ANIM_BOX 6, 5, 4, 6
.flame: ANIM_FRAME first?, 3
        ANIM_FRAME second?, 3
        ANIM_LOOP .flame
        ENDM

straight: SHIP_ANIMATION sprites.ship.frame0, sprites.ship.frame1
leftward: SHIP_ANIMATION sprites.ship.frame2, sprites.ship.frame3
rightward: SHIP_ANIMATION sprites.ship.frame4, sprites.ship.frame5

; Resets the lives and the power for a new game.
reset:
        ld a,START_LIVES
        ld (lives),a
        ld a,1
        ld (power),a
        jp status.note_ship

start:
        ld (self),ix
        ret

flies:
        STATE straight, actor.HERO | AIR | PRIZES, is_touched
        call scroll.carry
        call input.direction
        ld a,d
        or a
        ld hl,straight
        jr z,.steer
        ld hl,rightward
        jp p,.steer
        ld hl,leftward
.steer: ld a,d
        call .times_speed
        ld (ix + Actor.speed_x + 1),a
        ld a,e
        call .times_speed
        ld (ix + Actor.speed_y + 1),a
        call actor.change_animation
        call body.fly
        call camera.keep_in_view
        ld a,(ix + RELOAD)
        or a
        jr z,fire
        dec (ix + RELOAD)
        cp RELOAD_FRAMES / 2                    ; fire a feather between two bolts, so that no frame fires two shots
        ret nz
        ld a,(power)
        cp MOST_POWER
        ret nz
        ld a,(ix + LAST_FEATHER)
        cp angle.UP - FEATHER_ANGLE
        ld a,angle.UP - FEATHER_ANGLE
        jr nz,.feather
        ld a,angle.UP + FEATHER_ANGLE
.feather:
        ld (ix + LAST_FEATHER),a
        ld hl,feather
        ld de,0
        jp shot.fire
.times_speed:
        ld c,a
        DUP SPEED - 1
        add a,c
        EDUP
        ret

fire:
        ld a,(input.held)
        and input.FIRE_1
        ret z
        ld (ix + RELOAD),RELOAD_FRAMES - 1
        ld hl,bolt
        ld a,(power)
        dec a
        jr z,.fire
        ld hl,twin
.fire:  ld de,0 << 8 | -4 & $FF
        ld a,angle.UP
        call shot.fire
        ld hl,effects.fire
        jp effect.play

; Runs when the ship collides with an actor. Prizes do not hurt it.
; in:  iy = a foe or a prize
is_touched:
        ld a,(iy + Actor.cast)
        and PRIZES
        ret nz
hurt:
        ld a,(ix + Actor.blink)
        or a
        ret nz
        ld hl,effects.crash
        call effect.play
        ld hl,lives
        dec (hl)
        ld hl,power
        dec (hl)
        jr nz,.explode
        inc (hl)
.explode:
        call status.note_ship
        ld hl,explodes
        jp actor.set_state

explodes:
        TIMED_STATE sprites.blast.burst, actor.NONE, 0, 70, returns
        jp scroll.carry

; Respawns the ship at the bottom of the screen, while the stage goes on. If no life is left, the stage is lost.
returns:
        STATE 0, actor.NONE, 0
        ld a,(lives)
        or a
        jr z,.lost
        ld (ix + Actor.x),(screen.WIDTH - sprites.ship.WIDTH) / 2
        inc (ix + Actor.y + 1)                  ; put it below the screen; `keep_in_view` moves it to the bottom edge
        call camera.keep_in_view
        ld (ix + Actor.blink),SAFE_FRAMES
        ld hl,flies
        jp actor.set_state
.lost:  ld a,stage.LOST
        ld (stage.outcome),a
        ret

; After the boss is destroyed, the ship flies off the top of the screen.
leaves:
        TIMED_STATE straight, actor.NONE, 0, 150, .gone
        call scroll.carry
        ld l,(ix + Actor.speed_y)
        ld h,(ix + Actor.speed_y + 1)
        ld de,-8
        add hl,de
        ld (ix + Actor.speed_y),l
        ld (ix + Actor.speed_y + 1),h
        ld (ix + Actor.speed_x + 1),0
        call body.fly
        ld hl,sprites.banner.frame1
        jp stage.draw_banner
.gone:  STATE 0, actor.NONE, 0
        ld a,stage.WON
        ld (stage.outcome),a
        ret

        ENDMODULE
