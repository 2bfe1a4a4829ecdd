/* Puffs of smoke, which hide the end of a foe, a cog or a gate. */

#include "game.h"

/* Taking a cell away and making its puff are both slow, so each gets a frame of its own. */
uint8_t puff_steps_left; /* two for each cell */
static int16_t cell_x, cell_y;

const State puff_bursts = TIMED_STATE(sprites_puff_burst, actor_NONE, NULL, 0, NULL, NULL);

/* Starts to take away the cell at a pixel and those below it, unless others are still being taken. */
bool puff_clear_cells(int16_t x, int16_t y, uint8_t count)
{
    if (puff_steps_left)
        return false;
    cell_x = x & -level_CELL_SIZE;
    cell_y = y & -level_CELL_SIZE;
    puff_steps_left = 2 * count;
    return true;
}

void puff_take_step(void)
{
    if (--puff_steps_left & 1) {
        level_remove_cell(cell_x, cell_y);
    } else {
        actor_spawn(&puff_bursts, cell_x, cell_y);
        cell_y += level_CELL_SIZE;
    }
}
