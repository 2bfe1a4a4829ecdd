/* Puffs of smoke. One appears where a foe, a cog or a gate is removed. */

#include "game.h"

/* Removing a cell and spawning its puff are both slow, so they are done in separate frames. */
uint8_t puff_steps_left; /* each cell takes two steps */
static int16_t cell_x, cell_y;

const State puff_bursts = TIMED_STATE(sprites_puff_burst, actor_NONE, NULL, 0, NULL, NULL);

/* Starts to remove `count` cells, from the cell at a pixel downwards.
 * It does nothing, and returns false, while other cells are still being removed.
 */
bool puff_clear_cells(int16_t x, int16_t y, uint8_t count)
{
    if (puff_steps_left)
        return false;
    cell_x = x & -level_CELL_SIZE;
    cell_y = y & -level_CELL_SIZE;
    puff_steps_left = 2 * count;
    return true;
}

/* Does the next step: it removes a cell, or spawns that cell's puff. */
void puff_take_step(void)
{
    if (--puff_steps_left & 1) {
        level_remove_cell(cell_x, cell_y);
    } else {
        actor_spawn(&puff_bursts, cell_x, cell_y);
        cell_y += level_CELL_SIZE;
    }
}
