/* The scene of runtime.asm, in C. */

#include <msxkit.h>

uint16_t touches, turns;
Box walker = { 16, 16, 16, 16 };

/* What the script calls */
const void *const called[] = { actor_spawn, actor_clear, box_is_free_at, music_play };

int8_t across, down;
void move_walker(void)
{
    box_move(&walker, across, down);
}

static void count_touch(Actor *self, Actor *other)
{
    (void)self, (void)other;
    touches++;
}

static void bounce(Actor *self)
{
    body_bounce(&self->body);
}

const State bat_hero = STATE(sprites_bat_fly, actor_HERO, count_touch, bounce);
const State bat_foe = STATE(sprites_bat_fly, actor_FOE, count_touch, bounce);
bool is_scrolling;

void main(void)
{
    level_load(levels_garden);
    level_draw();
    screen_show();
    for (;;) {
        frame_wait();
        input_read();
        sprite_begin();
        actor_update();
        sprite_finish();
        turns++;
    }
}
