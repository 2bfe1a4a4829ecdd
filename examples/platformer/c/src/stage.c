/* Loads one stage and runs its main loop. Signs are checkpoints: the robot respawns at the last one it passed. */

#include "game.h"

#define CAMERA_SPEED 2 /* pixels a frame; an MSX2 cannot scroll these levels faster */
#define CAMERA_SLACK 4
#define ANIMATION_BUDGET 8 /* in hundreds of cycles; enough to animate one cell a frame */

Stage stage_now;
Outcome stage_outcome;
uint8_t stage_cogs;
/* The checkpoint: where the robot respawns. `sign_y` is 0 until the robot has passed a sign. */
static int16_t sign_x, sign_y;

/* The actor that each class of map object spawns. The robot spawns first, so it is drawn in front. */
static const Spawn heroes[] = { { class_ROBOT, &robot_plays, robot_start }, { 0 } };
static const Wave others[] = {
    { class_BEETLE, &beetle_walks, foe_start, wave_RETURNS },
    { class_SPIKER, &foe_spiker_walks, foe_start, wave_ONCE },
    { class_FLYER, &foe_flyer_flies, foe_start, wave_ONCE },
    { class_LIFT, &ferry_moves, ferry_start, wave_RETURNS },
    { 0 },
};

static void load(void)
{
    camera_top_speed = CAMERA_SPEED;
    camera_slack_x = CAMERA_SLACK;
    level_animation_budget = ANIMATION_BUDGET;
    lift_on_crush = ferry_crushes;
    stage_cogs = puff_steps_left = 0;
    sign_y = 0;
    level_load(stage_now.map);
    music_play(stage_now.song);
}

/* Spawns the robot at the start or at the checkpoint, and fades in. Collected cogs and beaten foes do not come back. */
static void set_up(void)
{
    stage_outcome = PLAYING;
    screen_hide(); /* drawing is faster while the screen is off */
    actor_spawn_objects(heroes);
    if (sign_y) {
        robot_self->x = sign_x;
        robot_self->y = sign_y;
    }
    status_show();
    camera_centre(&robot_self->box);
    level_draw();
    wave_start(others);
    sprite_begin();
    actor_draw_all();
    sprite_finish();
    fade_from_black(FADE_FRAMES);
}

/* Does one slow job that can wait. Two of them in one frame could drop a frame.
 * Running on a slope is slow too, so no cell is removed and no digit is printed during it.
 */
static void do_one_job(void)
{
    if (!robot_is_on_slope && puff_steps_left)
        puff_take_step();
    else if (!robot_is_on_slope && status_update())
        return;
    else if ((uint8_t)frame_count & 3)
        wave_update();
    else
        level_animate();
}

/* One frame of the game. */
static void run(void)
{
    frame_wait();
    input_read();
    lift_update();
    camera_follow_ahead(&robot_self->box);
    do_one_job();
    sprite_begin();
    actor_update();
    sprite_finish();
    if (input_pressed & input_ESCAPE && dialog_show("Paused" text_CHOICE "Play on" text_CHOICE "Give up") != 0)
        stage_outcome = GIVEN_UP;
}

/* Plays a stage until the player wins, loses the last life or gives up. The screen is black before and after it. */
Outcome stage_play(const Stage *stage)
{
    stage_now = *stage;
    load();
    for (;;) {
        set_up();
        while (stage_outcome == PLAYING)
            run();
        if (stage_outcome != LOST || --lives == 0)
            break;
        fade_to_black(FADE_FRAMES);
    }
    total_cogs += stage_cogs;
    page_fade_out();
    return stage_outcome;
}

/* Makes a sign the checkpoint. `x` and `y` are a pixel in the sign. */
void stage_pass_sign(int16_t x, int16_t y)
{
    sign_x = x;
    sign_y = (y | (level_CELL_SIZE - 1)) + 1 - sprites_robot_BOX_HEIGHT;
}

/* Collects the cog at a pixel. The last cog of a stage gives an extra life. */
void stage_gather_cog(int16_t x, int16_t y)
{
    if (!puff_clear_cells(x, y, 1))
        return;
    if (++stage_cogs == stage_now.cogs) {
        lives++;
        effect_play(effects_cheer);
    } else {
        effect_play(effects_cog);
    }
}
