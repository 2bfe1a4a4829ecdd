; The foes (enemies): a FOE line for each kind, their movement routines, and what happens when they are shot.
; IX is the foe.
        MODULE foe

DIVE_AFTER      EQU 70                          ; how many frames a diving foe moves down before it aims
ABOVE_SCREEN    EQU 32                          ; a foe up to this many pixels above the screen takes no damage
FLASH_FRAMES    EQU 1                           ; a boss's flash costs about 17,000 cycles, to upload its sprite colours
FLASH_REST      EQU 9                           ; the least number of frames from one flash to the next

; The variables that each foe keeps in its actor. `take_traits` copies all but the last two from its FOE line.
HEALTH  EQU Actor.data
POINTS  EQU Actor.data + 1                      ; its points, divided by 10
SPEED   EQU Actor.data + 2                      ; in 256ths of a pixel a frame
GUN     EQU Actor.data + 4                      ; its next GUN_SHOT, or 0
FATE    EQU Actor.data + 6                      ; the routine that runs when its health reaches 0
WAITED  EQU Actor.data + 8                      ; frames since its last shot
ANGLE   EQU Actor.data + 9                      ; the angle of its last FIXED or TURNED shot
NO_FLASH EQU Actor.data + 10                    ; frames until it may flash again

TRAITS_AT       EQU State + 3                   ; a FOE line's numbers start after its `jp`
TRAITS_SIZE     EQU ANGLE - HEALTH
LINE_SIZE       EQU TRAITS_AT + TRAITS_SIZE

; Declares a kind of foe: a state that runs `move?` every frame, followed by the foe's numbers.
; `gun?` is a bullet pattern from guns.asm, or 0. `fate?` is the routine that runs when its health reaches 0.
        MACRO FOE animation?, cast?, move?, speed?, gun?, health?, points?, fate?
.line:  STATE animation?, cast?, 0
        jp move?
        DB health?, (points?) / 10
        DW speed?, gun?, fate?
        DB 0
        ASSERT $ - .line == @foe.LINE_SIZE
        ASSERT (points?) / 10 <= @score.MOST_AT_ONCE
        ENDM

FLYING  EQU actor.FOE | AIR
ROOTED  EQU actor.FOE | GROUND

;            animation             cast    move    speed  gun         health, points, fate
ray:     FOE sprites.ray.fly,      FLYING, follow, $180,  0,          1, 50, explode
jelly:   FOE sprites.jelly.fly,    FLYING, dive,   $180,  0,          4, 80, explode
clam:    FOE sprites.clam.watch,   ROOTED, stand,  0,     gun.single, 8, 150, explode
turtle:  FOE sprites.turtle.fly,   FLYING, follow, $100,  gun.fan,    22, 500, explode

wasp:    FOE sprites.wasp.fly,     FLYING, follow, $1C0,  0,          2, 60, explode
wisp:    FOE sprites.wisp.fly,     FLYING, dive,   $240,  gun.seldom, 5, 100, explode
cactus:  FOE sprites.cactus.watch, ROOTED, stand,  0,     gun.single, 12, 200, explode
scarab:  FOE sprites.scarab.fly,   FLYING, follow, $120,  gun.fan,    30, 600, explode

saw:     FOE sprites.saw.fly,      FLYING, follow, $200,  gun.seldom, 3, 80, explode
shard:   FOE sprites.shard.fly,    FLYING, dive,   $300,  0,          6, 120, explode
dome:    FOE sprites.dome.watch,   ROOTED, stand,  0,     gun.double, 12, 250, explode
cruiser: FOE sprites.cruiser.fly,  FLYING, follow, $120,  gun.claws,  36, 800, explode

; Sets up a foe that has just spawned, from its object's properties in Tiled.
; in:  iy = the object's record
start:
        xor a
        sub (iy + property.LEFT)
        call actor.face                         ; a foe that faces left follows the path's mirror image
        ld a,(iy + property.PATH)
        or a
        call nz,path.start
; Copies the foe's health, points, speed, gun and fate from its current FOE line.
take_traits:
        push ix
        pop hl
        ld de,HEALTH
        add hl,de
        ex de,hl
        ld l,(ix + Actor.state)
        ld h,(ix + Actor.state + 1)
        ld bc,TRAITS_AT
        add hl,bc
        ld c,TRAITS_SIZE
        ldir
        ret

; Moves the foe along its path. It also moves with the camera, so the path looks the same on the screen as in Tiled.
follow:
        call scroll.carry
        ld e,(ix + SPEED)
        ld d,(ix + SPEED + 1)
        call path.follow
        jp c,actor.remove
; Fires the foe's gun, but does not move it. `wave.update` despawns it when it has left the screen.
stand:
        ld a,(ix + NO_FLASH)
        or a
        jp z,gun.update
        dec (ix + NO_FLASH)
        cp FLASH_REST - 2                       ; a flash slows down three frames, so the gun waits during them
        jp c,gun.update
        ret

; Moves the foe down onto the screen. Then it aims at the ship once, and flies in a straight line.
dive:
        call scroll.carry
        call body.fly
        ld a,(ix + Actor.counter)
        cp DIVE_AFTER
        jr z,.aim
        jr nc,stand
        inc (ix + Actor.counter)
        ld (ix + Actor.speed_y + 1),1
        jr stand
.aim:   inc (ix + Actor.counter)
        ld iy,(ship.self)
        call angle.to
        ld e,(ix + SPEED)
        ld d,(ix + SPEED + 1)
        jp angle.set_speed

; Runs when one of the ship's shots hits the foe.
; in:  iy = the shot
is_shot:
        ld a,(camera.y)
        sub (ix + Actor.y)
        dec a
        cp ABOVE_SCREEN
        ret c                                   ; it is invincible while its top is above the screen
        ld a,(ix + HEALTH)
        sub (iy + Actor.health)
        ld (ix + HEALTH),a
        jr c,.beaten
        jr z,.beaten
        ld a,(ix + NO_FLASH)
        or a
        ret nz
        ld (ix + NO_FLASH),FLASH_REST
        ld a,FLASH_FRAMES
        call actor.flash
        ld hl,effects.hit
        jp effect.play
.beaten:
        ld a,(ix + POINTS)
        call score.earn
        ld l,(ix + FATE)
        ld h,(ix + FATE + 1)
        jp (hl)

explode:
        call blast
        jp actor.remove

; Spawns an explosion at the middle of an actor.
; out: carry if there was a free actor slot; then iy = the explosion
blast:
        ld hl,effects.blast
        call effect.play
        ld hl,bursts
        jp actor.spawn_from

bursts:
        TIMED_STATE sprites.blast.burst, actor.NONE, 0, 0, 0
        call scroll.carry
        jp body.fly

        ENDMODULE
