/* The beetle: a foe while it walks, and a hero while it is thrown. Nothing destroys it, as a gate may need it.
 *
 *   walks -> lies -> is_carried -> flies -> skips -> lies -> wakes -> walks
 */

#include "game.h"

#define SKIP_SPEED 0x200
#define SPIKE_RISE -0x500 /* high enough to leave a pit */
#define STUN_FRAMES 250
#define WARNING_FRAMES 60 /* the last of them, in which it blinks */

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

/* Turns a thrown beetle back, and breaks the wall if it is a gate. */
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

/* It never comes to rest where the robot cannot fetch it. */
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
