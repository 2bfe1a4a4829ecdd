; Pickups, doors, hazards and triggers in the level. IX is the hero in these routines.
        MODULE things

HEALING         EQU 2                           ; how many hearts a heart pickup refills
FANFARE_FRAMES  EQU 70

; The door that was opened last
door_x:         DW 0
door_y:         DW 0
door_tile:      DW 0

; Uses `test?` to look for a kind of cell at the hero. If there is one, it jumps to `routine?` with the cell's x in DE
; and its y in HL. Otherwise it returns.
        MACRO ON_CELL test?, kind?, routine?
        ld a,kind?
        call test?
        jp c,routine?
        ret
        ENDM

; Handles the cells and triggers that the hero touches.
; Call it once a frame, after `sprite.finish`, because it may open a dialog.
meet_hero:
        ld a,(hero.hearts)
        or a
        ret z
        ld ix,(hero.self)
        call pick_up
        call feel_ground
        ld a,(hero.pushes)
        or a
        call nz,push_cells
        call level.trigger_at
        ret nc
        cp class.SIGN
        jr z,read_sign
        cp class.SHOP
        jr z,knock
        cp class.LAIR
        jp z,boss.wake
        cp class.EXIT
        ret nz
        ld hl,effects.stairs
        call effect.play
        ld a,play.CLEARED
        jp play.finish

; The hero reads a sign, or enters the shop, by walking into it from below.
; in:  iy = the sign's trigger
read_sign:
        ld a,(hero.bumps)
        and box.HIT_UP
        ret z
        ld l,(iy + property.TEXT)
        ld h,(iy + property.TEXT + 1)
        jp say

knock:
        ld a,(hero.bumps)
        and box.HIT_UP
        ret z
        ld hl,scenes.shop
        jp scene.call

; Handles the cells that the hero pushes against. Doors open only before the boss fight.
; The flame can be taken only after it.
push_cells:
        ld a,(boss.phase)
        cp boss.FIGHTING
        ret z
        cp boss.BEATEN
        jr z,.flame
        ON_CELL box.is_next_to, kind.DOOR, try_door
.flame: ON_CELL box.is_next_to, kind.FLAME, take_flame

; Collects a gem, a key or a heart. Each test costs about 1,300 cycles, so only one kind is tested in each frame.
pick_up:
        ld a,(frame.count)
        rrca
        jr c,.gem
        rrca
        jr c,.key
        ON_CELL box.touches, kind.HEART, take_heart
.key:   ON_CELL box.touches, kind.KEY, take_key
.gem:   ON_CELL box.touches, kind.GEM, take_gem

; A hazard hurts the hero only if his middle is on it, so he can touch its edge safely.
feel_ground:
        ld l,(ix + Actor.x)
        ld h,(ix + Actor.x + 1)
        ld bc,sprites.hero.BOX_WIDTH / 2
        add hl,bc
        ex de,hl
        ld l,(ix + Actor.y)
        ld h,(ix + Actor.y + 1)
        ld bc,sprites.hero.BOX_HEIGHT / 2
        add hl,bc
        call level.cell_at
        cp kind.HAZARD
        ret nz
        call hero.get_direction
        jp hero.hurt

take_gem:
        ld a,(hero.gems)
        inc a
        ld (hero.gems),a
        ld bc,effects.gem
        jp take_away

take_key:
        ld a,(hero.keys)
        inc a
        ld (hero.keys),a
        ld bc,effects.key
        jp take_away

; A heart is not collected while the hero has full health.
take_heart:
        ld a,(hero.hearts)
        cp hero.MOST_HEARTS
        ret z
        add a,HEALING
        cp hero.MOST_HEARTS
        jr c,.set
        ld a,hero.MOST_HEARTS
.set:   ld (hero.hearts),a
        ld bc,effects.heart
        jp take_away

take_flame:
        ld bc,effects.flame
        call take_away
        ld a,FANFARE_FRAMES
        call frame.pause
        ld a,play.CLEARED
        jp play.finish

try_door:
        ld a,(hero.keys)
        or a
        jr z,.locked
        dec a
        ld (hero.keys),a
        call level.cell_at
        ld (door_x),de
        ld (door_y),hl
        ld (door_tile),bc
        ld bc,effects.door
        jr puff_away
.locked:
        ld a,(hero.bumps)
        and box.HIT_UP
        ret z
        ld hl,texts.locked
        jp say

; Closes the door that was opened last.
shut_door:
        ld hl,effects.door
        call effect.play
        ld de,(door_x)
        ld hl,(door_y)
        ld bc,(door_tile)
        ld a,kind.DOOR
        jp level.set_cell

; Spawns a puff of smoke, and goes on into `take_away`. It also clobbers IY.
puff_away:
        push bc
        push de
        push hl
        ld b,h
        ld c,l
        ld hl,enemies.puff
        call actor.spawn
        pop hl
        pop de
        pop bc
; Removes a cell, and plays a sound effect.
; in:  de = x, hl = y, bc = effects.NAME
; clobbers: af, bc, de, hl
take_away:
        push bc
        call level.remove_cell
        pop hl
        jp effect.play

        ENDMODULE
