/* The runtime's constants and variables. */

/** The bits of `input_held` and `input_pressed`. SPACE is the first button, and M the second. */
enum {
    input_UP = 0x01,
    input_DOWN = 0x02,
    input_LEFT = 0x04,
    input_RIGHT = 0x08,
    input_FIRE_1 = 0x10,
    input_FIRE_2 = 0x20,
    input_ESCAPE = 0x40,
};

/** The sides of a box that were stopped, as bits. */
enum {
    box_HIT_UP = 0x01,
    box_HIT_DOWN = 0x02,
    box_HIT_LEFT = 0x04,
    box_HIT_RIGHT = 0x08,
    box_HIT_SIDE = 0x0C,
    /** In a body's `hits`, while it is on a ladder. */
    body_CLIMBING = 0x10,
};

/** An actor's cast. Each hero is tested against each foe. Two that both have groups are tested only if they share one. */
enum {
    actor_NONE = 0,
    actor_FOE = 1,
    actor_HERO = 2,
    actor_CARRIED = 3,
    /** The bits of a cast that are one of those four. */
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

/** Channels for `music_mute`. 0 to 8 are the OPLL's voices. */
enum {
    music_PSG_A = 9,
    music_PSG_B = 10,
    music_PSG_C = 11,
    music_DRUMS = 12,
};

enum {
    /** A beaten object comes back the next time that the camera comes near it. */
    wave_RETURNS = 0,
    /** A beaten object stays away until the level is loaded again. */
    wave_ONCE = 2,
    /** An object is spawned when it is so many pixels off the screen. */
    wave_MARGIN = 32,
    /** The shot flies on after a hit. */
    shot_PIERCES = 1,
    /** The shot ends in a solid cell. */
    shot_ENDS_AT_WALLS = 2,
    /** How many actors there can be. */
    actor_COUNT = 32,
    /** In pixels. */
    screen_WIDTH = 256,
    /** In pixels, with the bar. */
    screen_HEIGHT = 212,
    /** The status bar's first line. */
    bar_TOP = 192,
    /** For `text_paper`: letters leave what is behind them. */
    text_CLEAR = 255,
    /** For `fade_set_darkness`. */
    fade_BLACK = 7,
    /** For `music_set_volume`. */
    music_LOUDEST = 15,
    /** In one slot. */
    save_MOST_BYTES = 1018,
};

/** In a string for `dialog_show`: an answer follows, as in `"Go on?" text_CHOICE "Yes" text_CHOICE "No"`. */
#define text_CHOICE "\v"
/** In a string for `dialog_show`: a new page follows. `\n` starts a new line. */
#define text_NEW_PAGE "\f"

/** The VSYNCs so far. */
extern const volatile uint16_t frame_count;
/** The VSYNCs that came while the game was still busy. */
extern const volatile uint16_t frame_dropped;
/** VSYNCs a second: 60 or 50. */
extern const uint8_t screen_hertz;
/** The buttons that were down at the last `input_read`. */
extern const uint8_t input_held;
/** Those of them that were up at the one before. */
extern const uint8_t input_pressed;

/** The level that is loaded. */
extern const Level *const level_current;
/** The loaded level's size in cells. */
extern const uint16_t level_columns, level_rows;
/** The loaded level's size in pixels. */
extern const int16_t level_width, level_height;
/** The loaded level's objects and triggers: `levels_NAME_SPAWN_COUNT` and `levels_NAME_TRIGGER_COUNT` of them. */
extern const Record *const level_spawns, *const level_triggers;
/** How much `level_animate` may do in a frame, in hundreds of cycles. */
extern uint8_t level_animation_budget;

/** The level's pixel in the screen's top left corner. */
extern const int16_t camera_x, camera_y;
/** How far a box may be from the middle before the camera follows it. */
extern uint8_t camera_slack_x, camera_slack_y;
/** The most pixels that the camera moves in a frame, from 1 to 7. */
extern uint8_t camera_top_speed;
/** How far `camera_follow_ahead` looks ahead, up to 100 pixels. */
extern uint8_t camera_lead;
/** Makes every machine flip from screen to screen, from the next `level_draw` on. */
extern bool camera_always_flips;
/** The pixels that the last `scroll_update` moved the camera. */
extern const int8_t scroll_step;

/** The kind of cell that last stopped a box sideways, and up or down. */
extern const Kind box_kind_across, box_kind_down;
/** The most pixels of a corner that `box_walk` steps around. */
extern uint8_t box_nudge;
/** What `body_fall` adds to a body's speed in each frame, and up to which speed. */
extern int16_t body_gravity, body_fastest_fall;

/** All the actors' slots. One whose `state` is NULL is free. */
extern Actor actor_pool[actor_COUNT];
/** NULL, or what is called when a lift presses a body against a ceiling. */
extern void (*lift_on_crush)(Actor *rider, Actor *lift);
/** The speeds for `shot_launch`, in 256ths of a pixel a frame. */
extern int16_t shot_speed_x, shot_speed_y;
/** What stands for a shot in a touch. It has the shot's power in `health`, and the shot's kind in `state`. */
extern Actor shot_as_actor;

/** The colour behind the letters, or `text_CLEAR`. */
extern uint8_t text_paper;
/** What stands before a number that is too short. */
extern char text_padding;
/** The language that is loaded. */
extern const uint8_t text_language;
/** The top of the dialog's box. */
extern uint8_t dialog_y;
/** Frames for each letter, or 0 to print a page at once. */
extern uint8_t dialog_delay;
/** The dialog's colours. */
extern uint8_t dialog_paper, dialog_rim;
/** NULL, or what is called after each letter. */
extern void (*dialog_on_letter)(void);
/** NULL, or what is called when a menu's pointer moves. */
extern void (*menu_on_move)(void);

/** True from `music_play` to the song's end, and while it is paused. */
extern const volatile bool music_is_playing;
/** The outcome of the last automatic save. */
extern const SaveResult save_last_result;
/** The scene that is loaded, or NULL. */
extern const Scene *const scene_current;

/* For TIMED_STATE. */
extern void sdcc_timed_state(Actor *self);
