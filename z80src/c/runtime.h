/* The runtime's constants and variables. */

/** The buttons, as bits of `input_held` and `input_pressed`. SPACE is the first button, and M the second. */
enum {
    input_UP = 0x01,
    input_DOWN = 0x02,
    input_LEFT = 0x04,
    input_RIGHT = 0x08,
    input_FIRE_1 = 0x10,
    input_FIRE_2 = 0x20,
    input_ESCAPE = 0x40,
};

/** The sides of a box that hit something in a move, as bits. */
enum {
    box_HIT_UP = 0x01,
    box_HIT_DOWN = 0x02,
    box_HIT_LEFT = 0x04,
    box_HIT_RIGHT = 0x08,
    box_HIT_SIDE = 0x0C,
    /** This bit is set in a body's `hits` while the body is on a ladder. */
    body_CLIMBING = 0x10,
};

/** An actor's cast: its side in collisions, and its collision groups. Each hero is tested against each foe. If both
 *  have groups, they are tested only if they share one. */
enum {
    actor_NONE = 0,
    actor_FOE = 1,
    actor_HERO = 2,
    actor_CARRIED = 3,
    /** AND a cast with this mask to get its side without the collision groups. */
    actor_SIDE = 0x03,
    actor_GROUP_1 = 0x04,
    actor_GROUP_2 = 0x08,
    actor_GROUP_3 = 0x10,
    actor_GROUP_4 = 0x20,
    actor_GROUP_5 = 0x40,
    actor_GROUP_6 = 0x80,
};

/** Angles. A whole turn is 256, clockwise. */
enum {
    angle_RIGHT = 0,
    angle_DOWN = 64,
    angle_LEFT = 128,
    angle_UP = 192,
};

/** Channels for `music_mute` and `music_unmute`. Channels 0 to 8 are the FM voices of the OPLL. */
enum {
    music_PSG_A = 9,
    music_PSG_B = 10,
    music_PSG_C = 11,
    music_DRUMS = 12,
};

enum {
    /** After your code removes its actor, the object respawns the next time that the camera comes near it. */
    wave_RETURNS = 0,
    /** After your code removes its actor, the object does not respawn until the level is loaded again. */
    wave_ONCE = 2,
    /** A wave spawns an object when its centre comes within this many pixels of the screen. */
    wave_MARGIN = 32,
    /** A flag for SHOT: the shot keeps flying after it hits an actor. */
    shot_PIERCES = 1,
    /** A flag for SHOT: the shot is removed when it enters a solid cell. */
    shot_ENDS_AT_WALLS = 2,
    /** The number of actor slots, which is the most actors that can exist at once. */
    actor_COUNT = 32,
    /** The screen's width in pixels. */
    screen_WIDTH = 256,
    /** The screen's height in pixels, including the status bar. */
    screen_HEIGHT = 212,
    /** The y of the status bar's first line on the screen. */
    bar_TOP = 192,
    /** Set `text_paper` to this to print with a transparent background. */
    text_CLEAR = 255,
    /** The darkness at which the screen is black, for `fade_set_darkness`. */
    fade_BLACK = 7,
    /** The highest volume, for `music_set_volume`. */
    music_LOUDEST = 15,
    /** The most bytes that one save slot can hold. */
    save_MOST_BYTES = 1018,
};

/** Starts an answer that the player can choose, in a string for `dialog_show`. For example:
 *  `"Go on?" text_CHOICE "Yes" text_CHOICE "No"`. */
#define text_CHOICE "\v"
/** Starts a new page in a string for `dialog_show`. `\n` starts a new line. */
#define text_NEW_PAGE "\f"

/** The number of VSYNCs since the game started. */
extern const volatile uint16_t frame_count;
/** The number of dropped frames: VSYNCs that came while the game was still busy. */
extern const volatile uint16_t frame_dropped;
/** The screen's refresh rate in VSYNCs a second: 60 or 50. */
extern const uint8_t screen_hertz;
/** The buttons that were down at the last `input_read`. */
extern const uint8_t input_held;
/** The buttons that have just been pressed: down at the last `input_read`, and up at the one before. */
extern const uint8_t input_pressed;

/** The level that is loaded. */
extern const Level *const level_current;
/** The loaded level's size in cells. */
extern const uint16_t level_columns, level_rows;
/** The loaded level's size in pixels. */
extern const int16_t level_width, level_height;
/** The records of the loaded level's objects and triggers. `levels_NAME_SPAWN_COUNT` and `levels_NAME_TRIGGER_COUNT`
 *  say how many there are. */
extern const Record *const level_spawns, *const level_triggers;
/** How much time `level_animate` may take in a frame, in hundreds of cycles, up to 127. */
extern uint8_t level_animation_budget;

/** The camera's position: the level's pixel that is in the screen's top left corner. */
extern const int16_t camera_x, camera_y;
/** The camera's dead zone: how many pixels a box may be from the screen's centre before the camera follows it. */
extern uint8_t camera_slack_x, camera_slack_y;
/** The most pixels that the camera moves in a frame, from 1 to 7. */
extern uint8_t camera_top_speed;
/** How far `camera_follow_ahead` looks ahead, up to 100 pixels. */
extern uint8_t camera_lead;
/** If true, the camera flips from screen to screen on every machine, instead of scrolling sideways. A change takes
 *  effect at the next `level_draw`. */
extern bool camera_always_flips;
/** How many pixels the last `scroll_update` moved the camera. */
extern const int8_t scroll_step;

/** The kind of cell that last stopped a box: `box_kind_across` horizontally, and `box_kind_down` vertically. */
extern const Kind box_kind_across, box_kind_down;
/** `box_walk` slides a box around a corner if it hits the corner by at most this many pixels. */
extern uint8_t box_nudge;
/** `body_fall` adds `body_gravity` to a body's vertical speed in each frame, up to `body_fastest_fall`. Both are in
 *  256ths of a pixel. */
extern int16_t body_gravity, body_fastest_fall;

/** All actor slots. A slot is free if its `state` is NULL. */
extern Actor actor_pool[actor_COUNT];
/** A function to call when a lift (a moving platform) crushes a body against a ceiling, or NULL. */
extern void (*lift_on_crush)(Actor *rider, Actor *lift);
/** The speeds that `shot_launch` gives a shot, in 256ths of a pixel a frame. */
extern int16_t shot_speed_x, shot_speed_y;
/** The actor that represents a shot in a collision: `on_hit` or `on_touch` gets it as `other`. Its `health` is the
 *  shot's power, and its `state` is the kind of shot. */
extern Actor shot_as_actor;

/** The background colour of text, or `text_CLEAR` for a transparent background. */
extern uint8_t text_paper;
/** The character that `text_number` prints in front of a number that has too few digits. */
extern char text_padding;
/** The language that is loaded. */
extern const uint8_t text_language;
/** The y of the dialog box's top edge on the screen. */
extern uint8_t dialog_y;
/** The dialog's typing speed, in frames for each letter. 0 prints a whole page at once. */
extern uint8_t dialog_delay;
/** The dialog box's colours: `dialog_paper` is the background, and `dialog_rim` the border. */
extern uint8_t dialog_paper, dialog_rim;
/** A function to call after the dialog types each letter, or NULL. */
extern void (*dialog_on_letter)(void);
/** A function to call when a menu's pointer moves, or NULL. */
extern void (*menu_on_move)(void);

/** True from `music_play` until the song ends. It stays true while the song is paused. */
extern const volatile bool music_is_playing;
/** The result of the last autosave. See `save_automatically`. */
extern const SaveResult save_last_result;
/** The scene that is loaded, or NULL. */
extern const Scene *const scene_current;

/* For TIMED_STATE. */
extern void sdcc_timed_state(Actor *self);
