/* The spiker, the flyer, and what all foes share. In a touch, the other is the robot or a thrown beetle. */

#include "game.h"

#define PATROL_SPEED 0x80
#define BOB_SPEED 0x40
#define BOB_STEPS 4   /* of its animation, each way; a power of 2 */
#define STOMP_DEPTH 8 /* feet that are less far into a foe have come from above */

/* A foe's own bytes of `data`: the low byte of the x that it patrols around, and the pixels to each side. */
enum { MIDDLE, RANGE };

/* Foes are slow, so they need to decide only once in each step of their animations. */
#define IS_TIME_TO_THINK(foe) ((foe)->ticks == 1)

void foe_patrol_from_here(Actor *self)
{
    self->data[MIDDLE] = self->x;
    actor_go_forward(self, PATROL_SPEED);
}

/* Sets a new foe going as its object's properties in Tiled say. */
void foe_start(Actor *self, const Record *record)
{
    self->data[RANGE] = record->range;
    actor_face(self, -record->left);
    foe_patrol_from_here(self);
}

/* Turns at the ends of its range. */
static void keep_in_range(Actor *self)
{
    int8_t ahead = self->x - self->data[MIDDLE];
    if (self->speed_x < 0)
        ahead = -ahead;
    if (ahead >= (int8_t)self->data[RANGE])
        body_turn(&self->body);
    actor_face_its_way(self);
}

/* Patrols on foot, over slopes too, and turns at walls and ledges. Like a flyer, it rests while it is off the screen. */
void foe_walk(Actor *self)
{
    if (!actor_is_in_view(self))
        return;
    body_bounce(&self->body);
    if (!IS_TIME_TO_THINK(self))
        return;
    if (body_is_at_ledge(&self->body))
        body_turn(&self->body);
    keep_in_range(self);
}

static void hover(Actor *self)
{
    if (!actor_is_in_view(self))
        return;
    body_fly(&self->body);
    if (!IS_TIME_TO_THINK(self))
        return;
    self->speed_y = ++self->counter & BOB_STEPS ? -BOB_SPEED : BOB_SPEED;
    keep_in_range(self);
}

/* A thrown beetle beats a foe, and so does the robot from above, which then bounces off. From elsewhere it is hurt. */
bool foe_is_beaten(Actor *self, Actor *other)
{
    if (other != robot_self)
        return true;
    if ((uint8_t)(other->y + other->height - self->y) < STOMP_DEPTH) {
        body_launch(&other->body, BOUNCE_SPEED);
        return true;
    }
    robot_hurt();
    return false;
}

static void destroy(Actor *self)
{
    effect_play(effects_crash);
    actor_set_state(self, &puff_bursts);
}

static void spiker_is_touched(Actor *self, Actor *other)
{
    if (other == robot_self)
        robot_hurt();
    else
        destroy(self);
}

static void flyer_is_touched(Actor *self, Actor *other)
{
    if (foe_is_beaten(self, other))
        destroy(self);
}

const State foe_spiker_walks = STATE(sprites_spiker_walk, actor_FOE, spiker_is_touched, foe_walk);
const State foe_flyer_flies = STATE(sprites_flyer_fly, actor_FOE, flyer_is_touched, hover);
