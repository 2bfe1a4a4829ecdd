//! What a shooter needs: many sprites, exact touches, shots, waves, paths and a camera that moves by itself.

use msxkit::emu::{Computer, Machine};
use msxkit::media::Target;

use super::{draw, game, plan, with_fast_states};
use crate::support::{Folder, list, pass, repository};

const SPRITES: &str = r#"
[sprites.pip]
file = "pip.png"
size = "8x8"
animations.still = { frames = [0] }
animations.glow = { frames = [0, 1], ms = 50 }
[sprites.star]
file = "dot.png"
flicker = false
[sprites.tall]
file = "tall.png"
size = "16x240"
[sprites.wide]
file = "wide.png"
size = "112x16"
[sprites.ring]
file = "ring.png"
size = "40x24"
mask = true
[sprites.wedge]
file = "wedge.png"
mirror = true
mask = true
"#;

/// A wall across the third row of cells, from x = 64 to 127.
const WALLS: [&str; 3] = ["oD", "", "    ####"];

const ROUTES: &str = r#"
<object id="11" name="hook" x="40" y="50"><polyline points="0,0 30,40 130,40 130,-20"/></object>
<object id="12" name="round" x="100" y="100"><polygon points="0,0 37,11 5,53"/></object>
<object id="13" class="pilot" x="60" y="700"><properties><property name="route" type="object" value="12"/></properties><point/></object>
<object id="14" class="drone" x="10" y="1000"><point/></object><object id="15" class="bat" x="10" y="1000"><point/></object>"#;

fn is_in_ring(x: u32, y: u32) -> bool {
    (200..=400).contains(&((x as i32 - 20).pow(2) + 3 * (y as i32 - 12).pow(2)))
}

fn is_in_wedge(x: u32, y: u32) -> bool {
    x <= y
}

/// A level of 16x16 cells, with more objects.
fn arena(size: (usize, usize), objects: impl IntoIterator<Item = (&'static str, usize, usize)>) -> Folder {
    let folder = game(16, size, &[&plan(&WALLS)]);
    folder.copy(&repository("tests/suite/engine/arena.asm"), "main.asm");
    folder.write("msxkit.toml", folder.text("msxkit.toml") + SPRITES);
    let object =
        |((class, x, y), id)| format!(r#"<object id="{id}" class="{class}" x="{x}" y="{y}"><point/></object>"#);
    let objects: String = objects.into_iter().zip(100..).map(object).collect();
    folder.edit("field.tmx", "</map>", &format!(r#"<objectgroup name="more">{ROUTES}{objects}</objectgroup></map>"#));
    draw(&folder, "pip.png", (16, 8), |x, _| 2 + x as u8 / 8);
    draw(&folder, "tall.png", (16, 240), |_, _| 4);
    draw(&folder, "wide.png", (112, 16), |_, _| 5);
    draw(&folder, "ring.png", (40, 24), |x, y| is_in_ring(x, y).into());
    draw(&folder, "wedge.png", (16, 16), |x, y| is_in_wedge(x, y).into());
    folder
}

pub fn sky() -> Folder {
    arena((16, 64), [])
}

/// A line of a frame of a zoo: its pixels, and their colour. No two frames are alike in either.
fn zoo_line(frame: u32, y: u32) -> (u16, u8) {
    let mut random = fastrand::Rng::with_seed((frame * 16 + y).into());
    (random.u16(..) | 0x8001, random.u8(1..8))
}

/// Adds a sprite of 400 frames, and gives each as `sprites` has its pattern and colours.
fn add_zoo(folder: &Folder, number: u32, keys: &str) -> String {
    let first = number * 400;
    draw(folder, &format!("zoo{number}.png"), (320, 320), |x, y| {
        let (bits, colour) = zoo_line(first + y / 16 * 20 + x / 16, y % 16);
        colour * (bits >> (15 - x % 16) & 1) as u8
    });
    let entry = format!("[sprites.zoo{number}]\nfile = 'zoo{number}.png'\nsize = '16x16'\n{keys}\n");
    folder.write("msxkit.toml", folder.text("msxkit.toml") + &entry);
    list((first..first + 400).map(|frame| {
        let half = |side: usize| (0..16).map(move |y| zoo_line(frame, y).0.to_be_bytes()[side].to_string());
        let colours = (0..16).map(|y| zoo_line(frame, y).1.to_string());
        list([Vec::from_iter(half(0).chain(half(1))).join(" "), Vec::from_iter(colours).join(" ")])
    }))
}

/// On a disk at 60 Hz, and on a cartridge at 50.
fn play(folder: &Folder, script: &str, given: &[(&str, String)]) {
    for (target, is_50_hz) in [(Target::Disk, false), (Target::Rom, true)] {
        let computer = Computer::Own(Machine { is_50_hz, ..Machine::default() });
        pass(folder.rig_for(target, computer), &format!("engine/{script}"), given);
    }
}

fn masks() -> [(&'static str, String); 2] {
    let rows = |width, height, is_set: fn(u32, u32) -> bool| {
        list((0..height).map(|y| (0..width).map(|x| if is_set(x, y) { '1' } else { '0' }).collect::<String>()))
    };
    [("ring", rows(40, 24, is_in_ring)), ("wedge", rows(16, 16, is_in_wedge))]
}

/// 64 more patterns, so that all are cached.
pub fn with_cache(folder: Folder) -> Folder {
    draw(&folder, "grid.png", (128, 128), |x, y| (x % 16 == x / 16 || y % 16 == y / 16).into());
    folder.write("msxkit.toml", folder.text("msxkit.toml") + "[sprites.grid]\nfile = 'grid.png'\nsize = '16x16'\n");
    assert_eq!(folder.build().symbols.get("sprite.IS_CACHED"), Some(1));
    folder
}

fn with_groups(folder: Folder) -> Folder {
    folder.edit("main.asm", "main:", " DEFINE HAS_GROUPS\nmain:");
    folder
}

#[test]
fn actors_of_any_size_touch_by_their_boxes_groups_and_pixels() {
    pass(sky().rig(Machine::default()), "engine/touches", &masks());
    pass(with_groups(with_cache(sky())).rig(Machine::default()), "engine/touches", &masks());
}

#[test]
fn shots_fly_hit_and_end() {
    play(&sky(), "shots", &masks());
    pass(with_groups(with_cache(sky())).rig(Machine::default()), "engine/shots", &masks());
}

#[test]
fn actors_follow_paths_and_the_camera_scrolls_by_itself() {
    play(&sky(), "routes", &[]);
}

#[test]
fn waves_come_and_go_with_the_camera() {
    let mut random = fastrand::Rng::with_seed(1);
    let objects: Vec<_> =
        (0..90).map(|number| (["drone", "bat"][number % 2], random.usize(..1280), random.usize(..640))).collect();
    let given = list(objects.iter().map(|(class, x, y)| format!("{} {x} {y}", class.to_uppercase())));
    let machine = Machine { is_msx2_plus: true, ..Machine::default() };
    pass(arena((80, 64), objects).rig(machine), "engine/waves", &[("objects", given)]);
}

#[test]
fn four_hundred_patterns_are_never_wrong_on_the_screen() {
    let folder = sky();
    let zoo = add_zoo(&folder, 0, "");
    play(&folder, "patterns", &[("zoo0", zoo)]);
}

#[test]
fn a_game_of_two_thousand_patterns_holds_only_a_levels_own() {
    let folder = game(16, (16, 16), &[&plan(&WALLS)]);
    folder.copy(&repository("tests/suite/engine/zoos.asm"), "main.asm");
    let names = ["zoo0", "zoo1", "zoo2", "zoo3", "zoo4"];
    let mut given = Vec::new();
    for (name, number) in names.into_iter().zip(0..) {
        given.push((
            name,
            add_zoo(&folder, number, &format!("levels = ['{name}']\n[levels.{name}]\nfile = 'field.tmx'")),
        ));
    }
    play(&folder, "level_sprites", &given);
    let script = "call level.load hl levels.zoo1; set_word crowd+4 [address sprites.zoo3.frame7]; frames 2";
    assert_fault(&folder, script, "`sprites.zoo3.frame7` is used in the level `zoo1`, where the sprite `zoo3` is not");
    folder.edit("msxkit.toml", "['zoo4']", "['zoo5']");
    assert!(folder.fail("build").contains("the sprite `zoo4` belongs to the level `zoo5`, which does not exist"));
}

fn assert_fault(folder: &Folder, script: &str, fault: &str) {
    folder.write("tests/a.tcl", format!("test a {{{script}}}"));
    let run = folder.run("test");
    assert!(run.status == 1 && run.out.contains(fault), "{script}\n{}{}", run.out, run.err);
}

#[test]
fn no_limit_of_the_runtime_is_silent() {
    let folder = arena((16, 64), (0..33).map(|number| ("drone", number * 7, 300)));
    let more = "large: SHOT sprites.pair.still, actor.FOE, 0, 0, 0, 0\n";
    folder.write("main.asm", folder.text("main.asm") + more);
    let stars = |count, across, down| {
        format!(
            "for {{set n 0}} {{$n < {count}}} {{incr n}} {{debug write_block memory [expr {{[address crowd] + 6 * $n}}] \
             [binary format sss [expr {across}] [expr {down}] [address sprites.star]]}}; frames 3"
        )
    };
    let scroll = "call scroll.down hl 0x400";
    let faults = [
        ("call actor.spawn_objects hl all_at_once".into(), "has no actor: all 32 slots are taken; `wave.start`"),
        (
            format!(
                "call wave.start hl drones; for {{set n 0}} {{$n < 32}} {{incr n}} {{call actor.spawn hl idle}}; {scroll}; frames 200"
            ),
            "all 32 slots were taken for as long as it could wait",
        ),
        (stars(9, "$n*20", "40"), "more than 8 hardware sprites with `flicker = false` are on one line"),
        (stars(33, "$n%6*20", "$n/6*24"), "more than 32 hardware sprites have `flicker = false`"),
        ("call shot.fire ix thing hl large de 0 a 0".into(), "a frame of the shot `large` is not one hardware sprite"),
        ("call path.start ix actor.pool a 3".into(), "there is no path 3: the level `field` has 2"),
        (format!("{scroll}; call scroll.loop hl 200 de 0; frames 99"), "the camera's loop is 200 pixels long"),
    ];
    faults.iter().for_each(|(script, fault): &(String, _)| assert_fault(&folder, script, fault));
}

#[test]
fn a_state_that_is_written_directly_is_followed_or_with_fast_states_told() {
    let spawn = "set actors [lmap n [lrepeat 32 0] {dict get [call actor.spawn hl idle de 9 bc 9] iy}]; frames 2";
    let write =
        |slot: usize, state: &str| format!("{spawn}; set_word [lindex $actors {slot}]+Actor.state {state}; frames 3");
    let (usual, fast) = (sky(), with_fast_states(sky(), 32));
    let vanishes =
        "set at [dict get [call actor.spawn hl wedge de 9 bc 9] iy]; frames 3; expect_eq [llength [sprites]] 1
        set_word $at+Actor.state 0; frames 3; expect_eq [sprites] {}";
    let tests = format!("test a {{{}; expect_eq [llength [actors]] 31}}\ntest b {{{vanishes}}}", write(5, "0"));
    usual.write("tests/a.tcl", tests);
    usual.succeed("test");
    for (slot, state, told) in [(0, "0", "0"), (13, "wedge", "`wedge`"), (31, "0", "0")] {
        assert_fault(&fast, &write(slot, state), &format!("an actor's `state` was set to {told} directly"));
    }
    let promote = format!("{spawn}; set_byte [lindex $actors 7]+Actor.cast 2; frames 3");
    assert_fault(&fast, &promote, "an actor's `cast` was set to 2 directly");
    // Every slot's turn follows the routines, and an actor outside the pool has no turn.
    let script =
        "foreach at $actors {call actor.set_state ix $at hl wedge; frames 1; call actor.remove ix $at; frames 1}";
    let outside = "for {set at 0xC000} {$at < 0xC100} {incr at 4} {
        debug write_block memory $at [binary format x56]; call actor.remove ix $at}";
    fast.write(
        "tests/a.tcl",
        format!(
            "test a {{{spawn}; {outside}; {script}; frames 2; expect_eq [sprites] {{}}}}
        test b {{{spawn}; {outside}; foreach at $actors {{expect {{[msxkit::is_turn_aimed $at [address idle]]}}}}}}"
        ),
    );
    fast.succeed("test");
}

#[test]
fn a_game_that_needs_the_memory_gets_a_slower_loop_of_actors_and_is_told() {
    let folder = sky();
    let built = folder.build();
    let free = i32::from(msxkit::media::memory::PROGRAM_LIMIT) - built.symbols.get("image.buffers_end").unwrap();
    folder.write("main.asm", folder.text("main.asm") + &format!(" DS {}, 0\n", free + 512));
    assert!(folder.succeed("build").err.contains("warning: RAM is nearly full"));
    assert_eq!([built, folder.build()].map(|game| game.symbols.get("actor.FAST_SLOTS")), [Some(32), Some(0)]);
    pass(folder.rig(Machine::default()), "engine/touches", &masks());
}
