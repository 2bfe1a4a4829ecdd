/* The player's robot. The foes' code decides what a collision does. */

#include "game.h"

#define RUN_SPEED 0x200
#define GRIP 0x40         /* acceleration: how much its speed changes in a frame */
#define JUMP_SPEED -0x540 /* a full jump is 52 pixels high */
#define JUMP_BRAKE 0x70   /* extra gravity on the way up, once the button is released */
#define HOP_SPEED -0x300  /* the small jump when it is hurt or has won */
#define HEAD 6            /* HEAD and KNEES are in pixels from the top of its box */
#define KNEES 22
#define HURT_FRAMES 60
#define CHEER_FRAMES 70

/* The robot's animations: first with empty hands, then while it carries a beetle. */
enum { STAND, RUN, RISE, FALL, LADEN };
static const Animation *const poses[] = {
    sprites_robot_stand, sprites_robot_run,       sprites_robot_jump,       sprites_robot_fall,
    sprites_robot_carry, sprites_robot_carry_run, sprites_robot_carry_jump, sprites_robot_carry_jump,
};

static Jump leap = JUMP(JUMP_SPEED, JUMP_BRAKE);
static Outcome fate; /* the outcome to set when the hurt or cheer state ends */
Actor *robot_self;
bool robot_is_on_slope;

void robot_start(Actor *self, const Record *record)
{
    robot_self = self;
}

static void end_attempt(Actor *self)
{
    stage_outcome = fate;
}

/* Runs every frame after the robot has been hurt. */
static void reel(Actor *self)
{
    body_fall(&self->body);
}

static void cheer(Actor *self)
{
    body_jump(&self->body, HOP_SPEED);
    body_fall(&self->body);
}

static const State is_done = STATE(NULL, actor_NONE, NULL, end_attempt);
static const State reels = TIMED_STATE(sprites_robot_hurt, actor_NONE, NULL, HURT_FRAMES, &is_done, reel);
static const State cheers = TIMED_STATE(sprites_robot_cheer, actor_NONE, NULL, CHEER_FRAMES, &is_done, cheer);

/* Takes control away from the player. The robot stops, and drops what it carries. */
static void stop_playing(const Effect *effect, const State *state)
{
    effect_play(effect);
    actor_throw(robot_self, &beetle_skips, REBOUND_SPEED, SKIP_RISE);
    robot_self->speed_x = 0;
    fate = state == &cheers ? WON : LOST;
    actor_set_state(robot_self, state);
}

/* Hurts the robot, which costs a life. */
void robot_hurt(void)
{
    body_launch(&robot_self->body, HOP_SPEED);
    robot_self->blink = HURT_FRAMES;
    stop_playing(effects_hurt, &reels);
}

/* Moves the robot: it climbs a ladder, or else it runs and falls. Returns the matching animation. */
static const Animation *move(void)
{
    uint8_t pose = STAND;
    int16_t speed = 0;
    input_direction();
    if (body_climb(&robot_self->body, input_down))
        return input_down ? sprites_robot_climb : sprites_robot_hang;
    if (input_across) {
        actor_face(robot_self, input_across);
        speed = input_across < 0 ? -RUN_SPEED : RUN_SPEED;
        pose = RUN;
    }
    body_accelerate(&robot_self->body, speed, GRIP);
    if (input_pressed & input_DOWN)
        body_drop(&robot_self->body);
    robot_is_on_slope = false;
    if (!(body_fall(&robot_self->body) & box_HIT_DOWN))
        pose = robot_self->speed_y < 0 ? RISE : FALL;
    else if (speed && box_kind_down == slope_KIND)
        robot_is_on_slope = true;
    if (robot_self->partner)
        pose += LADEN;
    return poses[pose];
}

/* Checks the cells at the robot's head and knees. That is much faster than `box_touches`. */
static void look_at_cells(void)
{
    static int16_t x, y; /* static variables are faster than those on the stack */
    Kind kind;
    x = robot_self->x + sprites_robot_BOX_WIDTH / 2;
    y = robot_self->y + HEAD;
    kind = level_cell_at(x, y);
    if (kind != kind_COG) {
        y += KNEES - HEAD;
        kind = level_cell_at(x, y);
    }
    if (kind == kind_COG) {
        stage_gather_cog(x, y);
    } else if (kind == kind_SIGN) {
        stage_pass_sign(x, y);
    } else if (robot_self->hits & box_HIT_DOWN) { /* spikes and the exit work only while it is on the ground */
        const Record *trigger;
        if (kind == kind_HAZARD)
            robot_hurt();
        else if ((trigger = level_trigger_at(&robot_self->box)) && trigger->class == class_EXIT)
            stop_playing(effects_cheer, &cheers);
    }
}

static void play(Actor *self)
{
    if (body_jump_by_button(&self->body, &leap, input_held & input_FIRE_1))
        effect_play(effects_jump);
    if (input_pressed & input_FIRE_2 && actor_throw(robot_self, &beetle_flies, THROW_SPEED, THROW_RISE))
        effect_play(effects_throw);
    actor_change_animation(robot_self, move());
    look_at_cells();
}

const State robot_plays = STATE(sprites_robot_stand, actor_HERO, NULL, play);
