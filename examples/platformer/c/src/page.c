/* The title screen, the game over screen and the ending. The screen is black before and after each one. */

#include "game.h"

#define MENU_X 88
#define MENU_Y 187
enum { PLAY, HELP };

/* Fades out the picture and the music. */
void page_fade_out(void)
{
    fade_to_silence(1);
    fade_to_black(FADE_FRAMES);
}

static void open_picture(const Picture *picture)
{
    bar_hide();
    text_paper = PAPER;
    screen_load_picture(picture);
}

/* Fades in, waits for SPACE or ESC, and fades out. */
static void show(void)
{
    fade_from_black(FADE_FRAMES);
    do {
        frame_wait();
        input_read();
    } while (!(input_pressed & (input_FIRE_1 | input_ESCAPE)));
    page_fade_out();
}

/* Shows the title screen. Returns true to play, or false to quit. */
bool page_title(void)
{
    int8_t choice = PLAY;
    open_picture(pictures_title);
    music_play(songs_meadow);
    fade_from_black(FADE_FRAMES);
    text_set_font(fonts_gold);
    while ((choice = menu_show("Play\nHow to play", choice, MENU_X, MENU_Y)) == HELP)
        dialog_show("SPACE jumps. Land on a beetle to\nstun it. M lifts it, and throws it\nat a spiker or a gate.");
    page_fade_out();
    return choice == PLAY;
}

void page_game_over(void)
{
    bar_hide();
    screen_clear();
    text_paper = text_CLEAR;
    text_set_font(fonts_gold);
    text_print_centred("GAME OVER", 108);
    sprite_begin();
    sprite_draw_on_screen(sprites_robot_frame18, (screen_WIDTH - sprites_robot_BOX_WIDTH) / 2, 72);
    sprite_finish();
    show();
}

void page_ending(void)
{
    open_picture(pictures_ending);
    text_set_font(fonts_gold);
    text_print_centred("THE CLOCK TICKS AGAIN!", 177);
    text_set_font(fonts_main);
    text_print_centred("Thank you for playing", 199);
    text_print("Cogs found: ", (screen_WIDTH - (sizeof "Cogs found: 00/00" - 1) * fonts_main_WIDTH) / 2, 188);
    status_print_share(total_cogs, ALL_COGS, text_next_x, 188);
    music_play(songs_fanfare);
    show();
}
