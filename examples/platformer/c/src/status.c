/* The status bar: lives, cogs and the stage's name. */

#include "game.h"

#define TEXT_Y (uint8_t)(bar_TOP + 7)
#define LIVES_X 30
#define COGS_X 73
#define NAME_X 128
#define NAME_WIDTH (19 * fonts_main_WIDTH)

static uint8_t shown_lives, shown_cogs;
static char new_tens; /* the tens digit of the cog count while it waits to be printed, or 0 */

/* Prints a count and a total, such as 03/11. */
void status_print_share(uint8_t part, uint8_t whole, uint8_t x, uint8_t y)
{
    text_number(part, 2, x, y);
    text_letter('/', text_next_x, y);
    text_number(whole, 2, text_next_x, y);
}

static void print_lives(void)
{
    shown_lives = lives;
    text_number(lives, 1, LIVES_X, TEXT_Y);
}

/* Shows the bar, and fills in all its fields. */
void status_show(void)
{
    bar_show();
    text_paper = PAPER;
    screen_fill(NAME_X, TEXT_Y, NAME_WIDTH, fonts_main_HEIGHT, PAPER);
    text_set_font(fonts_gold);
    text_print(stage_now.name, NAME_X, TEXT_Y);
    text_set_font(fonts_main);
    shown_cogs = stage_cogs;
    new_tens = 0;
    status_print_share(stage_cogs, stage_now.cogs, COGS_X, TEXT_Y);
    print_lives();
}

/* Adds 1 to the cog count on the bar, and prints its last digit. A new tens digit waits for the next update. */
static void count_cog(void)
{
    uint8_t units = ++shown_cogs;
    char tens = '0';
    for (; units >= 10; units -= 10)
        tens++;
    if (units == 0)
        new_tens = tens;
    text_letter('0' + units, COGS_X + fonts_main_WIDTH, TEXT_Y);
}

/* Prints one digit that is out of date, and returns false if there is none. Printing is slow, so it does only one. */
bool status_update(void)
{
    if (new_tens) {
        text_letter(new_tens, COGS_X, TEXT_Y);
        new_tens = 0;
    } else if (shown_cogs != stage_cogs) {
        count_cog();
    } else if (shown_lives != lives) {
        print_lives();
    } else {
        return false;
    }
    return true;
}
