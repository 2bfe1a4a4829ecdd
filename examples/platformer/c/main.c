/* Tin Toss: a robot collects cogs and throws beetles. This file runs the title screen, the stages and the ending. */

#include "game.h"

#define START_LIVES 3

static const Stage stages[] = {
    { levels_meadow, songs_meadow, "WINDUP MEADOW", levels_meadow_property_COGS },
    { levels_works, songs_works, "CLOCKWORKS", levels_works_property_COGS },
};
#define AFTER_LAST (stages + sizeof stages / sizeof *stages)

uint8_t lives;
uint8_t total_cogs;

/* Plays a new game from a stage, until the player wins, loses the last life or gives up. */
static void play_game(const Stage *stage)
{
    lives = START_LIVES;
    total_cogs = 0;
    while (stage_play(stage) == WON) {
        if (++stage == AFTER_LAST) {
            page_ending();
            return;
        }
    }
    if (stage_outcome == LOST)
        page_game_over();
}

void main(void)
{
    while (page_title())
        play_game(stages);
}

/* `msxkit run --level` and the console command `go_to_level` call this. It must not return. */
void go_to_level(const Level *map)
{
    for (const Stage *stage = stages; stage != AFTER_LAST; stage++) {
        if (stage->map == map)
            play_game(stage);
    }
    main();
    quit_game();
}
