/* The spiker, the flyer, and the code that all foes (enemies) share.
 * In a collision, `other` is the robot or a thrown beetle.
 */

#include "game.h"

#define PATROL_SPEED 0x80
#define BOB_SPEED 0x40
#define BOB_STEPS 4   /* a flyer goes up or down for this many animation frames; a power of 2 */
#define STOMP_DEPTH 8 /* a stomp: the robot's feet are less than this many pixels into the foe */

/* Indexes into a foe's `data`. MIDDLE is the low byte of the x at the middle of its patrol.
 * RANGE is how many pixels it patrols to each side.
 */
enum { MIDDLE, RANGE };

/* To save time, a foe checks whether to turn only when its animation changes picture. Foes move slowly enough. */
#define IS_TIME_TO_THINK(foe) ((foe)->ticks == 1)

void foe_patrol_from_here(Actor *self)
{
    self->data[MIDDLE] = self->x;
    actor_go_forward(self, PATROL_SPEED);
}

/* Sets up a foe that has just spawned, from its object's properties in Tiled. */
void foe_start(Actor *self, const Record *record)
{
    self->data[RANGE] = record->range;
    actor_face(self, -record->left);
    foe_patrol_from_here(self);
}

/* Turns the foe around at the ends of its patrol range. */
static void keep_in_range(Actor *self)
{
    int8_t ahead = self->x - self->data[MIDDLE];
    if (self->speed_x < 0)
        ahead = -ahead;
    if (ahead >= (int8_t)self->data[RANGE])
        body_turn(&self->body);
    actor_face_its_way(self);
}

/* Walks back and forth, also over slopes, and turns at walls and ledges.
 * Like a flyer, it does not move while it is off the screen.
 */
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

/* Tells whether a thrown beetle has hit the foe, or the robot has stomped on it.
 * After a stomp, the robot bounces off. Any other collision with the robot hurts the robot.
 */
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
