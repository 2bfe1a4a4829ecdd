/* Walk: the player moves a sprite through a level with solid walls, while music plays. */

#include <msxkit.h>

Box player = { 16, 16, 16, 16 };

void main(void)
{
    level_load(levels_garden);
    level_draw();
    music_play(songs_theme);
    screen_show();

    for (;;) {
        frame_wait();
        if (input_read() & input_ESCAPE)
            return; /* the runtime cleans up and quits the game */

        input_direction();
        box_move(&player, input_across, input_down);
        /* For a level larger than the screen, add camera_follow(&player) here. */

        sprite_begin();
        sprite_draw(sprites_player, player.x, player.y);
        sprite_finish();
    }
}
