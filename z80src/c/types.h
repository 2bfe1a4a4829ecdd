/* The runtime's types, and the macros that declare states, animations and shots. */

/* A constant of one byte. One that is out of range stops the compiler. */
#define BYTE_WITHIN(least, most, value) \
    (uint8_t)(sizeof(struct { char out_of_range : (value) >= (least) && (value) <= (most) ? 8 : 99; }) * (value))

/** A level, such as `levels_garden`. */
typedef struct Level { uint8_t _private; } Level;
/** A picture, such as `pictures_title`. */
typedef struct Picture { uint8_t _private; } Picture;
/** A palette of 16 colours in the VDP's format, such as `palettes_main`. */
typedef struct Palette { uint8_t bytes[32]; } Palette;
/** A frame of a sprite, such as `sprites_hero_frame0`. */
typedef struct Frame { uint8_t _private; } Frame;
/** A song, such as `songs_theme`. */
typedef struct Song { uint8_t _private; } Song;
/** A sound effect, such as `effects_coin`. */
typedef struct Effect { uint8_t _private; } Effect;
/** A font, such as `fonts_main`. */
typedef struct Font { uint8_t _private; } Font;
/** A scene (a code overlay), such as `scenes_shop`. */
typedef struct Scene { uint8_t _private; } Scene;
/** A text, such as `texts_hello`. Any UTF-8 string is a text too. */
typedef char Text;
/** The kind of a cell, which is its collision type, such as `kind_SOLID`. */
typedef uint8_t Kind;
/** The class of an object in a map, such as `class_CRAB`. */
typedef uint8_t Class;

/** The record of an object in a map: its class, position, size and properties. */
typedef struct Record Record;
#define RECORD_START Class class; uint8_t _private; int16_t x, y, width, height;

/** A rectangle in level pixels, which `box_move` moves. */
typedef struct Box {
    int16_t x, y;
    uint8_t width, height;
} Box;

#define BOX_FIELDS union { Box box; struct { int16_t x, y; uint8_t width, height; }; };
#define BODY_FIELDS BOX_FIELDS int16_t speed_x, speed_y; uint8_t x_fraction, y_fraction, hits;

/** A box with speeds, which are in 256ths of a pixel a frame. `hits` has a `box_HIT_*` bit for each side that hit
 *  something in the last move, or `body_CLIMBING` on a ladder. */
typedef struct Body { BODY_FIELDS } Body;

/** The settings of a jump, for `body_jump_by_button`. Make one with JUMP. */
typedef struct Jump {
    /** The vertical speed at the start of the jump. Negative is up. */
    int16_t speed;
    /** Extra gravity on the way up, once the button is released. */
    int16_t brake;
    /** `late` is the coyote time: the frames after leaving a ledge in which the body can still jump. `early` is the
     *  jump buffer: the frames before landing in which a press counts. */
    uint8_t late, early;
    uint8_t _private[3];
} Jump;

/** Initialises a Jump, as in `Jump leap = JUMP(-0x480, 0x60);`. */
#define JUMP(speed, brake) { speed, brake, 6, 6, { 0 } }

/** One step of an animation. An animation is an array of ANIM_FRAME, ANIM_BOX, ANIM_LOOP and ANIM_END steps. */
typedef struct Animation {
    uint8_t _ticks;
    const void *_target;
} Animation;

/** An animation step that shows a sprite frame for 1 to 254 ticks. A tick is one frame of the game. */
#define ANIM_FRAME(frame, ticks) { BYTE_WITHIN(1, 254, ticks), frame }
/** An animation step that changes the hitbox, from the animation's next frame on. `x` and `y` count from the actor's
 *  top left corner. */
#define ANIM_BOX(x, y, width, height) \
    { 255, (const void *)((uint8_t)(x) | (uint16_t)(uint8_t)(y) << 8) }, { width, (const void *)((height) | 0xFF00u) }
/** Loops an animation: it continues at the given step, such as its own first one. */
#define ANIM_LOOP(step) { 0, step }
/** Ends an animation. Its last frame stays on the screen. */
#define ANIM_END { 0, NULL }

typedef struct Actor Actor;
typedef struct State State;

/** A function that gets an actor, such as the one that a state runs every frame. */
typedef void (*ActorRoutine)(Actor *self);
/** A collision callback. It is called when another actor, or a shot, touches `self`. */
typedef void (*TouchRoutine)(Actor *self, Actor *other);
/** A function that sets up a newly spawned actor. `record` is the actor's object in the map. */
typedef void (*SetupRoutine)(Actor *self, const Record *record);

/** A state of an actor: an animation, a cast (its side in collisions), a collision callback and a function that runs
 *  every frame. Make one with STATE or TIMED_STATE. */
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

/** Initialises a State, as in
 *  `const State crab_walks = STATE(sprites_crab_walk, actor_FOE, crab_is_touched, crab_moves);`. `run` is called once a
 *  frame, and `on_touch` in a collision. Both may be NULL. If `animation` is NULL, the previous animation keeps
 *  playing. */
#define STATE(animation, cast, on_touch, run) \
    { animation, cast, on_touch, 0, { 0xDD, 0xE5, 0xE1, 0xC3 }, run, NULL, NULL }

/** Like STATE, but the actor changes to the state `next` after 1 to 255 frames. If `frames` is 0, it changes when the
 *  animation ends. If `next` is NULL, the actor is removed instead. */
#define TIMED_STATE(animation, cast, on_touch, frames, next, run) \
    { animation, cast, on_touch, BYTE_WITHIN(0, 255, frames), { 0, 0, 0, 0xCD }, sdcc_timed_state, next, run }

/** A body with a state and an animation. Pass `&actor->body` or `&actor->box` to functions that take a body or a
 *  box. */
struct Actor {
    union { Body body; struct { BODY_FIELDS }; };
    /** The actor's current state, or NULL if this slot is free. Change it only with `actor_set_state`. */
    const State *state;
    /** How many frames are left until a TIMED_STATE ends. */
    uint8_t timer;
    /** The actor's side in collisions: `actor_HERO`, `actor_FOE`, `actor_NONE` or `actor_CARRIED`. It also holds the
     *  bits of any collision groups. */
    uint8_t cast;
    const Animation *animation;
    /** The animation's next step, or NULL once the animation has ended. `ticks` counts down to that step. */
    const Animation *step;
    uint8_t ticks;
    const Frame *frame;
    /** 0 if the actor faces right, as its sprite was drawn. -1 if it faces left and is mirrored. */
    int8_t facing;
    /** The hitbox, for collisions with other actors. Its position counts from the actor's top left corner. */
    uint8_t touch_x, touch_y, touch_width, touch_height;
    /** Set this to make the actor blink for that many frames. It counts down by itself. */
    uint8_t blink;
    /** The class of the map object that the actor was spawned from, or 0. `object` points to that object's record. */
    Class class;
    const Record *object;
    /** The actor that this one carries or is carried by, or NULL. */
    Actor *partner;
    /** `health`, `counter` and `data` are for your own use. */
    uint8_t health, counter, data[19];
};

/** An entry in the table for `actor_spawn_objects`. End the table with `{ 0 }`. `setup` may be NULL. */
typedef struct Spawn {
    Class class;
    const State *state;
    SetupRoutine setup;
} Spawn;

/** An entry in the table for `wave_start`. End the table with `{ 0 }`. `beaten` says whether the object respawns after
 *  your code removes its actor: `wave_RETURNS` if it does, and `wave_ONCE` if not. */
typedef struct Wave {
    Class class;
    const State *state;
    SetupRoutine setup;
    uint8_t beaten;
} Wave;

/** A kind of shot (bullet). Make one with SHOT. The runtime writes to it, so it must not be `const`. */
typedef struct Shot {
    const Animation *animation;
    uint8_t cast;
    /** The shot's speed, in 32nds of a pixel a frame. */
    uint8_t speed;
    uint8_t power;
    TouchRoutine on_hit;
    uint8_t flags;
    /** How many shots of this kind are in flight. */
    uint8_t count;
    uint8_t _private[11];
} Shot;

/** Initialises a Shot, as in `Shot bolt = SHOT(sprites_bolt_still, actor_HERO, 0x600, 1, NULL, 0);`. `speed` is in
 *  256ths of a pixel a frame, up to 0x7F8. `on_hit` gets the actor that was hit, and `shot_as_actor`, which represents
 *  the shot. If `on_hit` is NULL, the `on_touch` of the actor that was hit is called instead. */
#define SHOT(animation, cast, speed, power, on_hit, flags) \
    { animation, cast, BYTE_WITHIN(0, 255, (speed) >> 3), power, on_hit, flags, 0, { 0 } }

/** The result of `save_read`, `save_write` and `save_erase`. */
typedef enum SaveResult {
    save_DONE = 0,
    /** The save slot is empty. */
    save_NOTHING = 1,
    /** The disk is write-protected. */
    save_PROTECTED = 2,
    /** The disk in the drive is not this game's. */
    save_OTHER_DISK = 3,
    /** The disk is missing or faulty, or the slot number or the length is out of range. */
    save_FAILED = 4,
    /** The cartridge has no battery RAM. */
    save_UNAVAILABLE = 5,
} SaveResult;

#ifdef NDEBUG
#define CHECK(condition) ((void)0)
#else
/** Asserts that a condition is true. If it is false, a test fails, and `msxkit run` and `msxkit watch` report it. The
 *  game itself keeps running. */
#define CHECK(condition) CHECK_ON_LINE(condition, __LINE__)
#define CHECK_ON_LINE(condition, line) CHECK_CALLING(condition, line)
#define CHECK_CALLING(condition, line) \
    do { extern void check_failed_##line(void); if (!(condition)) check_failed_##line(); } while (0)
#endif
