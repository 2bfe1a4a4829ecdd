/* The declarations that Tin Toss's files share. Speeds are in 256ths of a pixel a frame. */

#include <msxkit.h>

#define FADE_FRAMES 3 /* how many frames each step of a fade takes */
#define PAPER 1       /* the background colour of text on the pictures and the status bar */
#define ALL_COGS (levels_meadow_property_COGS + levels_works_property_COGS)

typedef struct Stage {
    const Level *map;
    const Song *song;
    const Text *name;
    uint8_t cogs; /* how many cogs its map has */
} Stage;

typedef enum Outcome { PLAYING, WON, LOST, GIVEN_UP } Outcome;

/* main.c */
extern uint8_t lives;
extern uint8_t total_cogs; /* the cogs collected in the stages that have ended */

/* src/page.c */
bool page_title(void);
void page_game_over(void);
void page_ending(void);
void page_fade_out(void);

/* src/stage.c */
extern Stage stage_now;       /* a copy of the stage that is being played */
extern Outcome stage_outcome; /* set another outcome to end the attempt after this frame */
extern uint8_t stage_cogs;    /* the cogs collected in this stage */
Outcome stage_play(const Stage *stage);
void stage_pass_sign(int16_t x, int16_t y);
void stage_gather_cog(int16_t x, int16_t y);

/* src/status.c */
void status_show(void);
bool status_update(void);
void status_print_share(uint8_t part, uint8_t whole, uint8_t x, uint8_t y);

/* src/robot.c */
#define BOUNCE_SPEED -0x400 /* when the robot bounces off a foe */
extern Actor *robot_self;
extern bool robot_is_on_slope; /* true while the robot runs on a slope */
extern const State robot_plays;
void robot_start(Actor *self, const Record *record);
void robot_hurt(void);

/* src/beetle.c */
#define THROW_SPEED 0x380
#define THROW_RISE 0x80 /* slightly downwards, so that a throw hits a spiker that is near */
#define SKIP_RISE -0x200
#define REBOUND_SPEED 0x100
extern const State beetle_walks, beetle_flies, beetle_skips;

/* src/foes.c */
extern const State foe_spiker_walks, foe_flyer_flies;
void foe_start(Actor *self, const Record *record);
void foe_patrol_from_here(Actor *self);
void foe_walk(Actor *self);
bool foe_is_beaten(Actor *self, Actor *other);

/* src/ferry.c */
extern const State ferry_moves;
void ferry_start(Actor *self, const Record *record);
void ferry_crushes(Actor *rider, Actor *lift);

/* src/puff.c */
extern const State puff_bursts;
extern uint8_t puff_steps_left;
bool puff_clear_cells(int16_t x, int16_t y, uint8_t count);
void puff_take_step(void);
