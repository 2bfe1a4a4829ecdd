; The bosses. Each is a list of FOE lines: one for its arrival, and then one for each phase. IX is the boss.
        MODULE boss

ARRIVAL_FRAMES  EQU 160                         ; this is as long as the alarm in the stage's song
CHANGE_FRAMES   EQU 40                          ; flashes and shots pause while a new phase's sprites are uploaded
BURN_FRAMES     EQU 96
PIECES          EQU 6                           ; how many explosions fly out of a destroyed boss

; The camera stops at ARENA_Y. In a stage that loops, it jumps back from there to LOOP_Y instead.
; The map of such a stage must repeat its top 256 lines.
ARENA_Y         EQU 32
LOOP_Y          EQU ARENA_Y + 256
LOOP_SPEED      EQU -$100

SPOT_X  EQU Actor.data + 11                     ; where the explosion is drawn on a destroyed boss, from its corner
SPOT_Y  EQU Actor.data + 12

;            animation              cast        move        speed gun         health, points, fate
crab:    FOE sprites.crab.calm,     actor.NONE, arrive,     0,    0,          0, 0, 0
         FOE sprites.crab.calm,     foe.FLYING, foe.follow, $A0,  gun.claws,  100, 1000, next_phase
         FOE sprites.crab.angry,    foe.FLYING, foe.follow, $100, gun.sweep,  100, 1800, wreck

moth:    FOE sprites.moth.calm,     actor.NONE, arrive,     0,    0,          0, 0, 0
         FOE sprites.moth.calm,     foe.FLYING, foe.follow, $C0,  gun.rain,   110, 1500, next_phase
         FOE sprites.moth.angry,    foe.FLYING, foe.follow, $120, gun.ring,   110, 1800, wreck

eclipse: FOE sprites.eclipse.calm,  actor.NONE, arrive,     0,    0,          0, 0, 0
         FOE sprites.eclipse.calm,  foe.FLYING, foe.follow, $80,  gun.sweep,  90, 1500, next_phase
         FOE sprites.eclipse.calm,  foe.FLYING, foe.follow, $140, gun.rain,   90, 1500, next_phase
         FOE sprites.eclipse.angry, foe.FLYING, foe.follow, $C0,  gun.spiral, 120, 1800, wreck

; in:  iy = the object's record
start:
        call foe.start
        ld hl,ARENA_Y
        ld a,(stage.now.loops)
        or a
        jp z,scroll.stop_at
        ld de,LOOP_Y
        call scroll.loop
        ld hl,LOOP_SPEED
        jp scroll.down

; Moves the boss down onto the screen, and shows a blinking warning. Nothing can collide with it yet.
arrive:
        call scroll.carry
        ld (ix + Actor.speed_y),$90
        call body.fly
        inc (ix + Actor.counter)
        ld a,(ix + Actor.counter)
        cp ARRIVAL_FRAMES
        jr z,next_line
        and %11000
        ret z
        ld hl,sprites.banner.frame0
        jp stage.draw_banner

next_phase:
        ld (ix + foe.NO_FLASH),CHANGE_FRAMES
        ld hl,effects.crash
        call effect.play
; Switches the boss to its next FOE line.
next_line:
        ld l,(ix + Actor.state)
        ld h,(ix + Actor.state + 1)
        ld de,foe.LINE_SIZE
        add hl,de
        call actor.set_state
        jp foe.take_traits

; Runs when the boss's last phase is beaten.
wreck:
        ld hl,burns
        call actor.set_state
        ld a,BURN_FRAMES / 15
        jp fade.to_silence

; Shows an explosion at a new random place on the boss every 16 frames.
; It draws the explosion itself, instead of spawning an actor, so that the explosion is in front of the boss.
burns:
        TIMED_STATE 0, actor.NONE, 0, BURN_FRAMES, bursts
        call scroll.carry
        ld a,(ix + Actor.timer)
        cp BURN_FRAMES - 1
        call z,shot.clear
        ld a,(ix + Actor.timer)
        cpl
        and 15
        push af
        call z,.new_spot
        pop af
        and ~1                                  ; each sprite frame lasts 2 frames, and takes 2 bytes in the table
        ld e,a
        ld d,0
        ld hl,sprites.blast.frames
        add hl,de
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        ld a,(ix + Actor.y)
        ld iy,camera.y
        sub (iy)
        add a,(ix + SPOT_Y)
        ld c,a
        ld b,d
        ld a,(ix + Actor.x)
        add a,(ix + SPOT_X)
        ld e,a
        jp sprite.draw_on_screen
.new_spot:
        call random.next
        and 31
        ld (ix + SPOT_X),a
        call random.next
        and 15
        ld (ix + SPOT_Y),a
        ld hl,effects.blast
        jp effect.play

; Spawns a ring of explosions that fly outwards, one in each frame.
bursts:
        TIMED_STATE .unseen, actor.NONE, 0, PIECES + 1, is_gone
        call scroll.carry
        call foe.blast
        ret nc
        ld a,(ix + foe.ANGLE)
        add a,256 / PIECES
        ld (ix + foe.ANGLE),a
        call actor.swap
        ld de,$180
        call angle.set_speed
        jp actor.swap
.unseen: ANIM_FRAME sprites.blast.frame8, 1
        ANIM_END

is_gone:
        STATE 0, actor.NONE, 0
        call actor.remove
        ld a,(ship.lives)
        or a
        ret z                                   ; the player has lost the last life, so the stage is not won
        ld hl,effects.cheer
        call effect.play
        ld ix,(ship.self)
        ld (ix + Actor.speed_y + 1),1           ; the ship moves down a little before it flies away
        ld hl,ship.leaves
        jp actor.set_state

        ENDMODULE
