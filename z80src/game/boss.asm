; The boss, the Cinder King. He walks towards the hero, opens his mouth, and fires a fan of shots.
; He also does that after he is hit. He is invincible while his mouth is open.
; At half health he moves faster, and fires more shots.
        MODULE boss

HEALTH          EQU 8
REEL_FRAMES     EQU 16
REEL_SPEED      EQU 9
SHOT_GAP        EQU 6                           ; frames between two shots
SPARK_SPEED     EQU 8
SPARK_GAP       EQU 8                           ; frames between two sparks when he dies; a power of 2
MUSIC_FADE      EQU 4                           ; frames for each step of the fade out

; Phases
ASLEEP          EQU 0
FIGHTING        EQU 1
BEATEN          EQU 2

        STRUCT Mood
speed   BYTE                                    ; in quarters of a pixel
shots   BYTE
        ENDS

calm    Mood 2, 3
angry   Mood 3, 5

phase:          DB ASLEEP
aim:            DB 0                            ; the next shot's direction
shots_left:     DB 0

set_up:
        ld (ix + Actor.health),HEALTH
        ret

; Starts the fight, unless it has already started.
wake:
        ld hl,phase
        ld a,(hl)
        cp ASLEEP
        ret nz
        ld (hl),FIGHTING
        ld hl,effects.roar
        call effect.play
        jp things.shut_door

sleeps:
        STATE sprites.boss.still, actor.NONE, 0
        ld a,(phase)
        cp ASLEEP
        ret z
        ld hl,roars
        jp actor.set_state

; While he roars, the bats and wisps outside his room are removed, one in each frame. That frees CPU time for his shots.
roars:
        TIMED_STATE sprites.boss.roar, actor.FOE, parries, 60, decides
        ld a,class.BAT
        call actor.find
        ld a,class.WISP
        call nc,actor.find
        ret nc
        call actor.swap
        jp actor.remove

decides:
        STATE 0, actor.FOE, is_touched
        call compass.towards_hero
        call get_mood
        ld b,(iy + Mood.speed)
        ld hl,stalks
        jp enemies.set_off

stalks:
        TIMED_STATE sprites.boss.still, actor.FOE, is_touched, 70, gapes
        jp body.bounce

gapes:
        TIMED_STATE sprites.boss.gape, actor.FOE, parries, 36, takes_aim
        ret

takes_aim:
        STATE 0, actor.FOE, parries
        call compass.towards_hero
        call get_mood
        ld b,(iy + Mood.shots)
        ld hl,shots_left
        ld (hl),b
        srl b                                   ; the middle shot of the fan is aimed at the hero
        sub b
        ld (aim),a
        ld hl,spits
        jp actor.set_state

spits:
        STATE 0, actor.FOE, parries
        ld hl,aim
        ld a,(hl)
        inc (hl)
        call enemies.shoot
        ld hl,shots_left
        dec (hl)
        ld hl,draws_breath
        jp nz,actor.set_state
        ld hl,rests
        jp actor.set_state

draws_breath:
        TIMED_STATE 0, actor.FOE, parries, SHOT_GAP, spits
        ret

rests:
        TIMED_STATE sprites.boss.still, actor.FOE, is_touched, 40, decides
        ret

; Chooses his speed and number of shots from his health.
; out: iy = his Mood
; clobbers: f, b
get_mood:
        ld b,a
        ld a,(ix + Actor.health)
        cp HEALTH / 2 + 1
        ld a,b
        ld iy,calm
        ret nc
        ld iy,angry
        ret

; His `on_touch` while he is invincible. The sword only makes a sound.
parries:
        call sword.is_other
        ret nc
        ld hl,effects.clang
        jp effect.play

is_touched:
        call sword.is_other
        ret nc
        dec (ix + Actor.health)
        jr z,die
        ld (ix + Actor.blink),REEL_FRAMES
        ld hl,effects.hit
        call effect.play
        call hero.get_direction
        ld b,REEL_SPEED
        ld hl,reels
        jp enemies.set_off

; He is knocked back after a hit.
reels:
        TIMED_STATE 0, actor.NONE, 0, REEL_FRAMES, gapes
        jp body.move

die:
        ld hl,effects.blast
        call effect.play
        ld a,MUSIC_FADE
        call fade.to_silence
        ld hl,bursts
        jp actor.set_state

; His death: he blinks, and sparks fly out in random directions.
bursts:
        TIMED_STATE sprites.boss.roar, actor.NONE, 0, 100, is_gone
        ld a,(ix + Actor.timer)
        ld (ix + Actor.blink),a
        and SPARK_GAP - 1
        ret nz
        ld hl,spark
        call actor.spawn_from
        ret nc
        call actor.swap
        call random.next
        ld b,SPARK_SPEED
        jp compass.go

is_gone:
        STATE 0, actor.NONE, 0
        ld a,BEATEN
        ld (phase),a
        ld hl,effects.key
        call effect.play
        jp actor.remove

spark:
        TIMED_STATE sprites.puff.burst, actor.NONE, 0, 0, 0
        jp body.move

        ENDMODULE
