/* The beetle. It is an enemy while it walks. While it is thrown, it is on the hero's side and hits other enemies.
 * Nothing destroys it, because the player may need it to break a gate. Its states are:
 *
 *   walks -> lies -> is_carried -> flies -> skips -> lies -> wakes -> walks
 */

#include "game.h"

#define SKIP_SPEED 0x200
#define SPIKE_RISE -0x500 /* it bounces off spikes high enough to get out of the pit */
#define STUN_FRAMES 250
#define WARNING_FRAMES 60 /* it blinks for this many frames before it wakes */

static const State is_carried = STATE(NULL, actor_CARRIED, NULL, NULL);

static void wake(Actor *self)
{
    foe_patrol_from_here(self);
    actor_set_state(self, &beetle_walks);
}

static const State wakes = STATE(NULL, actor_NONE, NULL, wake);

static void lie(Actor *self)
{
    if (self->timer == WARNING_FRAMES)
        self->blink = WARNING_FRAMES;
}

static void let_robot_lift(Actor *self, Actor *other)
{
    if (other != robot_self || !(input_held & input_FIRE_2))
        return;
    self->blink = 0;
    if (actor_carry(other, self, &is_carried))
        effect_play(effects_lift);
}

static const State lies = TIMED_STATE(sprites_beetle_stunned, actor_FOE, let_robot_lift, STUN_FRAMES, &wakes, lie);

static void meet(Actor *self, Actor *other)
{
    if (foe_is_beaten(self, other)) {
        effect_play(effects_stun);
        actor_set_state(self, &lies);
    }
}

const State beetle_walks = STATE(sprites_beetle_walk, actor_FOE, meet, foe_walk);

/* Bounces a thrown beetle off a wall. If the wall is a gate, the gate breaks. */
static void hit_wall(Actor *self)
{
    actor_face(self, ~self->facing);
    actor_go_forward(self, REBOUND_SPEED);
    if (!box_is_next_to(&self->box, kind_GATE))
        return;
    level_find_block(box_found_x, box_found_y);
    if (puff_clear_cells(level_block_x, level_block_y, level_block_rows))
        effect_play(effects_crash);
}

/* Moves a thrown beetle, and tells whether it has landed. */
static uint8_t tumble(Actor *self)
{
    if (body_fall(&self->body) & box_HIT_SIDE)
        hit_wall(self);
    return self->hits & box_HIT_DOWN;
}

static void hop(Actor *self, int16_t rise)
{
    body_jump(&self->body, rise);
    actor_go_forward(self, SKIP_SPEED);
}

static void fly(Actor *self)
{
    if (tumble(self)) {
        actor_set_state(self, &beetle_skips);
        hop(self, SKIP_RISE);
    }
}

/* The beetle bounces off spikes, because the robot could not pick it up there. */
static void skip(Actor *self)
{
    if (!tumble(self))
        return;
    if (box_touches(&self->box, kind_HAZARD))
        hop(self, SPIKE_RISE);
    else
        actor_set_state(self, &lies);
}

const State beetle_flies = STATE(NULL, actor_HERO, NULL, fly);
const State beetle_skips = STATE(NULL, actor_HERO, NULL, skip);
