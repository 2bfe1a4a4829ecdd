/* The runtime's types, and the macros that declare states, animations and shots. */

/* A constant of one byte. One that is out of range stops the compiler. */
#define BYTE_WITHIN(least, most, value) \
    (uint8_t)(sizeof(struct { char out_of_range : (value) >= (least) && (value) <= (most) ? 8 : 99; }) * (value))

/** A level, such as `levels_garden`. */
typedef struct Level { uint8_t _private; } Level;
/** A picture, such as `pictures_title`. */
typedef struct Picture { uint8_t _private; } Picture;
/** 16 colours as the VDP takes them, such as `palettes_main`. */
typedef struct Palette { uint8_t bytes[32]; } Palette;
/** A frame of a sprite, such as `sprites_hero_frame0`. */
typedef struct Frame { uint8_t _private; } Frame;
/** A song, such as `songs_theme`. */
typedef struct Song { uint8_t _private; } Song;
/** A sound effect, such as `effects_coin`. */
typedef struct Effect { uint8_t _private; } Effect;
/** A font, such as `fonts_main`. */
typedef struct Font { uint8_t _private; } Font;
/** A scene, such as `scenes_shop`. */
typedef struct Scene { uint8_t _private; } Scene;
/** A text, such as `texts_hello`. A string in UTF-8 is one too. */
typedef char Text;
/** What a cell does to a box, such as `kind_SOLID`. */
typedef uint8_t Kind;
/** The class of an object in a map, such as `class_CRAB`. */
typedef uint8_t Class;

/** An object of a map, with its properties. */
typedef struct Record Record;
#define RECORD_START Class class; uint8_t _private; int16_t x, y, width, height;

/** A rectangle in level pixels, which `box_move` moves. */
typedef struct Box {
    int16_t x, y;
    uint8_t width, height;
} Box;

#define BOX_FIELDS union { Box box; struct { int16_t x, y; uint8_t width, height; }; };
#define BODY_FIELDS BOX_FIELDS int16_t speed_x, speed_y; uint8_t x_fraction, y_fraction, hits;

/** A box with speeds in 256ths of a pixel a frame. `hits` has the `box_HIT_*` of its last move, or `body_CLIMBING`. */
typedef struct Body { BODY_FIELDS } Body;

/** How a body jumps with `body_jump_by_button`. Make one with JUMP. */
typedef struct Jump {
    /** Its speed down at the start, so below 0. */
    int16_t speed;
    /** More gravity on the way up, once the button is let go. */
    int16_t brake;
    /** Frames after a ledge in which it can still jump, and before a landing in which a press counts. */
    uint8_t late, early;
    uint8_t _private[3];
} Jump;

/** As in `Jump leap = JUMP(-0x480, 0x60);`. */
#define JUMP(speed, brake) { speed, brake, 6, 6, { 0 } }

/** A step of an animation. Write a table of them with ANIM_FRAME and its fellows. */
typedef struct Animation {
    uint8_t _ticks;
    const void *_target;
} Animation;

/** Shows a frame for 1 to 254 ticks. */
#define ANIM_FRAME(frame, ticks) { BYTE_WITHIN(1, 254, ticks), frame }
/** Changes the box that touches others, from the next frame on. It counts from the actor's corner. */
#define ANIM_BOX(x, y, width, height) \
    { 255, (const void *)((uint8_t)(x) | (uint16_t)(uint8_t)(y) << 8) }, { width, (const void *)((height) | 0xFF00u) }
/** Goes on at a step, such as the animation's own first. */
#define ANIM_LOOP(step) { 0, step }
/** Keeps the last frame. */
#define ANIM_END { 0, NULL }

typedef struct Actor Actor;
typedef struct State State;

/** What an actor does in each frame of a state. */
typedef void (*ActorRoutine)(Actor *self);
/** What happens when another actor, or a shot, touches an actor. */
typedef void (*TouchRoutine)(Actor *self, Actor *other);
/** Sets up a new actor from its object in the map. */
typedef void (*SetupRoutine)(Actor *self, const Record *record);

/** What an actor shows, touches and does. Make one with STATE or TIMED_STATE. */
struct State {
    const Animation *animation;
    uint8_t cast;
    TouchRoutine on_touch;
    uint8_t frames;
    /* The runtime runs these bytes, which give the actor to `_first`. Where that is NULL, the build makes them return. */
    uint8_t _code[4];
    ActorRoutine _first;
    const State *next;
    ActorRoutine _run;
};

/** As in `const State crab_walks = STATE(sprites_crab_walk, actor_FOE, crab_is_touched, crab_moves);`.
 *  `run` is called once a frame. With a NULL animation the last one goes on, and both routines may be NULL. */
#define STATE(animation, cast, on_touch, run) \
    { animation, cast, on_touch, 0, { 0xDD, 0xE5, 0xE1, 0xC3 }, run, NULL, NULL }

/** As STATE, for one that gives way to the state at `next` after 1 to 255 frames; with 0, when its animation has ended.
 *  A `next` of NULL removes the actor. */
#define TIMED_STATE(animation, cast, on_touch, frames, next, run) \
    { animation, cast, on_touch, BYTE_WITHIN(0, 255, frames), { 0, 0, 0, 0xCD }, sdcc_timed_state, next, run }

/** A body with a state and an animation. Give `&actor->body` or `&actor->box` to the routines for those. */
struct Actor {
    union { Body body; struct { BODY_FIELDS }; };
    /** NULL while the slot is free. */
    const State *state;
    /** The frames that are left of a TIMED_STATE. */
    uint8_t timer;
    /** `actor_HERO`, `actor_FOE`, `actor_NONE` or `actor_CARRIED`, with any groups. */
    uint8_t cast;
    const Animation *animation;
    /** The animation's next step, or NULL once it has ended; and the ticks until then. */
    const Animation *step;
    uint8_t ticks;
    const Frame *frame;
    /** 0 as drawn, or -1 mirrored. */
    int8_t facing;
    /** The box that touches other actors, from the corner of its own. */
    uint8_t touch_x, touch_y, touch_width, touch_height;
    /** The frames for which it blinks. It counts down by itself. */
    uint8_t blink;
    /** That of the object that it came from, or 0; and that object. */
    Class class;
    const Record *object;
    /** The actor that it carries or is carried by, or NULL. */
    Actor *partner;
    /** The game may use these three as it likes. */
    uint8_t health, counter, data[19];
};

/** A line of the table for `actor_spawn_objects`, which ends with `{ 0 }`. `setup` may be NULL. */
typedef struct Spawn {
    Class class;
    const State *state;
    SetupRoutine setup;
} Spawn;

/** A line of the table for `wave_start`, which ends with `{ 0 }`. `beaten` is `wave_ONCE` or `wave_RETURNS`. */
typedef struct Wave {
    Class class;
    const State *state;
    SetupRoutine setup;
    uint8_t beaten;
} Wave;

/** A kind of shot. Make one with SHOT. The runtime writes in it, so it is not `const`. */
typedef struct Shot {
    const Animation *animation;
    uint8_t cast;
    /** In 32nds of a pixel a frame. */
    uint8_t speed;
    uint8_t power;
    TouchRoutine on_hit;
    uint8_t flags;
    /** How many are in flight. */
    uint8_t count;
    uint8_t _private[11];
} Shot;

/** As in `Shot bolt = SHOT(sprites_bolt_still, actor_HERO, 0x600, 1, NULL, 0);`. `speed` is in 256ths of a pixel a frame, up to
 *  0x7F8. `on_hit` gets the actor that was hit and one that stands for the shot; with NULL, that actor's `on_touch` does. */
#define SHOT(animation, cast, speed, power, on_hit, flags) \
    { animation, cast, BYTE_WITHIN(0, 255, (speed) >> 3), power, on_hit, flags, 0, { 0 } }

/** What the routines of `save` give. */
typedef enum SaveResult {
    save_DONE = 0,
    /** The slot is empty. */
    save_NOTHING = 1,
    /** The disk is write-protected. */
    save_PROTECTED = 2,
    /** The disk in the drive is not this game's. */
    save_OTHER_DISK = 3,
    /** There is no disk or a bad one, or the slot or the length cannot be. */
    save_FAILED = 4,
    /** The cartridge has no battery RAM. */
    save_UNAVAILABLE = 5,
} SaveResult;

#ifdef NDEBUG
#define CHECK(condition) ((void)0)
#else
/** States what must be true. If it is not, a test fails, and `run` and `watch` report it. The game itself goes on. */
#define CHECK(condition) CHECK_ON_LINE(condition, __LINE__)
#define CHECK_ON_LINE(condition, line) CHECK_CALLING(condition, line)
#define CHECK_CALLING(condition, line) \
    do { extern void check_failed_##line(void); if (!(condition)) check_failed_##line(); } while (0)
#endif
