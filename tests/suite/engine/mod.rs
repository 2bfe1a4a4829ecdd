//! The parts that a game is made of, on the emulated Z80. The scripts are in `tcl/engine/`.

pub mod arena;
mod collision;
mod dialog;
mod ground;
mod linking;
mod model;
mod saves;
pub mod smooth;
mod view;

use msxkit::emu::Machine;

use crate::support::{Folder, basic_routines, pass};

const MANIFEST: &str = r##"name = "playground"
[palettes.main]
pins = { 0 = "#000000", 1 = "#ff0000", 2 = "#00ff00", 3 = "#ffff00", 4 = "#0000ff", 5 = "#ff00ff", 6 = "#00ffff", 7 = "#ffffff" }
[levels.field]
file = "field.tmx"
[kinds]
coin = { removable = true }
door = { solid = true, removable = true }
[sprites.dot]
file = "dot.png"
layers = 1
[sprites.pair]
file = "pair.png"
mirror = true
box = [2, 4, 10, 12]
[songs.theme]
file = "theme.mod"
[effects.beep]
tone = 880
"##;

/// The first tiles' classes. All others are free.
const CLASSES: [&str; 7] = ["", "solid", "one_way", "ladder", "hazard", "coin", "door"];
/// The letters for those in a plan.
const LETTERS: &str = " #-H^oD";
const ANIMATED: usize = 7;
const TILES: usize = 60;
/// The tiles from here on are slopes where a map has them: steep, and the two halves of a gentle one, rising to the right.
const SLOPES: usize = TILES;
/// Added to a tile, it is flipped across.
const FLIPPED: usize = 1 << 31;

/// The colour's index, whose bits are red, green and blue. No two tiles are alike.
fn tile_pixel(tile: usize, x: usize, y: usize) -> u8 {
    fastrand::Rng::with_seed((tile * 256 + y * 16 + x) as u64).u8(..8)
}

fn colour(index: u8) -> [u8; 3] {
    [0, 1, 2].map(|bit| (index >> bit & 1) * 255)
}

/// Writes a sprite sheet, in which 0 is clear.
fn draw(folder: &Folder, name: &str, (width, height): (u32, u32), index: impl Fn(u32, u32) -> u8) {
    let pixel = |x, y| {
        let [red, green, blue] = colour(index(x, y));
        [red, green, blue, if index(x, y) == 0 { 0 } else { 255 }].into()
    };
    image::RgbaImage::from_fn(width, height, pixel).save(folder.path(name)).unwrap();
}

/// The free tile at the bottom of a cell.
fn ground(column: usize, row: usize) -> usize {
    fastrand::Rng::with_seed((row * 256 + column) as u64).usize(ANIMATED + 3..TILES)
}

/// A game that loads a level, shows it and idles, with every routine there for a script to call. Each of the plans
/// is a layer over the ground.
fn game(cell: usize, (columns, rows): (usize, usize), plans: &[&dyn Fn(usize, usize) -> usize]) -> Folder {
    const ALL: usize = SLOPES + 3;
    let folder = Folder::new();
    folder.write("msxkit.toml", MANIFEST);
    folder.copy(&crate::support::repository("examples/walk/assets/theme.mod"), "theme.mod");
    folder.copy(&crate::support::repository("tests/suite/engine/playground.asm"), "main.asm");
    folder.keep(&basic_routines());
    let sheet = |x: u32, y: u32| colour(tile_pixel(x as usize / cell, x as usize % cell, y as usize)).into();
    image::RgbImage::from_fn((ALL * cell) as u32, cell as u32, sheet).save(folder.path("tiles.png")).unwrap();
    draw(&folder, "dot.png", (16, 16), |x, y| u8::from(x + y > 0) * 7);
    draw(&folder, "pair.png", (32, 16), |x, y| ((x + y / 4 + x / 16) % 4) as u8);

    let layer = |tile: &dyn Fn(usize, usize) -> usize| {
        let id = |at: usize| Some(tile(at % columns, at / columns)).filter(|&tile| tile > 0).map_or(0, |tile| tile + 1);
        let ids: Vec<String> = (0..columns * rows).map(|at| id(at).to_string()).collect();
        format!(
            r#"<layer name="l" width="{columns}" height="{rows}"><data encoding="csv">{}</data></layer>"#,
            ids.join(",")
        )
    };
    let layers: String = [&ground as &dyn Fn(usize, usize) -> usize].iter().chain(plans).copied().map(layer).collect();
    let classes: String =
        CLASSES.iter().enumerate().skip(1).map(|(id, class)| format!(r#"<tile id="{id}" class="{class}"/>"#)).collect();
    let slope = |(id, (left, right)): (usize, (usize, usize))| {
        let corners = format!("0,{cell} 0,{left} {cell},{right} {cell},{cell}");
        format!(
            r#"<tile id="{id}"><objectgroup><object id="1" x="0" y="0"><polygon points="{corners}"/></object></objectgroup></tile>"#
        )
    };
    let slopes: String = (SLOPES..).zip([(cell, 0), (cell, cell / 2), (cell / 2, 0)]).map(slope).collect();
    let frames: String =
        (0..3).map(|step| format!(r#"<frame tileid="{}" duration="500"/>"#, ANIMATED + step)).collect();
    folder.write(
        "field.tmx",
        format!(
            r#"<map version="1.10" orientation="orthogonal" width="{columns}" height="{rows}" tilewidth="{cell}" tileheight="{cell}">
<tileset firstgid="1" name="t" tilewidth="{cell}" tileheight="{cell}" tilecount="{ALL}" columns="{ALL}">
<image source="tiles.png" width="{}" height="{cell}"/>{classes}{slopes}<tile id="{ANIMATED}"><animation>{frames}</animation></tile></tileset>
{layers}<objectgroup name="things">
<object id="1" class="foe" x="100" y="40"><point/></object>
<object id="2" class="foe" gid="1" x="128" y="96" width="16" height="32"><properties><property name="power" type="int" value="9"/></properties></object>
<object id="3" class="hero" x="40" y="40"><point/></object></objectgroup>
<objectgroup name="triggers"><object id="4" class="exit" x="200" y="16" width="40" height="24"/></objectgroup></map>"#,
            ALL * cell
        ),
    );
    folder
}

/// Rows of `LETTERS`, `~` for the animated tile, and the slopes: `/` and `\`, and `ab` and `BA`, which are gentle.
fn plan<'a>(rows: &'a [&str]) -> impl Fn(usize, usize) -> usize + 'a {
    |column, row| match rows.get(row).and_then(|row| row.chars().nth(column)) {
        Some('~') => ANIMATED,
        Some(letter) if "/ab".contains(letter) => SLOPES + "/ab".find(letter).unwrap(),
        Some(letter) if "\\AB".contains(letter) => FLIPPED + SLOPES + "\\AB".find(letter).unwrap(),
        letter => LETTERS.find(letter.unwrap_or(' ')).unwrap(),
    }
}

const YARD: [&str; 16] = [
    "                                ",
    " oo   DD   ~~                   ",
    " oo   DD   ~                    ",
    "                                ",
    "                                ",
    "                                ",
    "                                ",
    "                                ",
    "                    ####HH##    ",
    "                        HH      ",
    "          ------        HH      ",
    "                        HH      ",
    "  ##  ##                HH      ",
    "  ##  ##           ^    HH      ",
    "############################    ",
    "                                ",
];

/// `YARD`, with a coin hidden under the door's first cell.
pub fn playground(cell: usize, columns: usize, rows: usize) -> Folder {
    game(cell, (columns, rows), &[&plan(&["", "      o"]), &plan(&YARD)])
}

fn with_fast_states(folder: Folder, slots: u8) -> Folder {
    folder.write(
        "msxkit.toml",
        folder.text("msxkit.toml") + &format!("[actors]\nfast_states = true\nfast_slots = {slots}\n"),
    );
    folder
}

fn play(script: &str) {
    pass(playground(8, 40, 40).rig(Machine::default()), &format!("engine/{script}"), &[]);
}

#[test]
fn bodies_fall_jump_climb_and_get_round_corners() {
    play("bodies");
}

#[test]
fn actors_are_spawned_change_state_touch_and_carry() {
    play("actors");
    // In the second, the actors are in unrolled turns and in the loop.
    for slots in [32, 2] {
        pass(with_fast_states(playground(8, 40, 40), slots).rig(Machine::default()), "engine/actors", &[]);
    }
}

#[test]
fn sprites_take_turns_and_never_tear() {
    play("sprites");
}

#[test]
fn with_quick_flicker_a_late_frame_catches_up() {
    let folder = playground(8, 40, 40);
    let more = "[screen]\nquick_flicker = true\n[sprites.steady]\nfile = 'dot.png'\nlayers = 1\nflicker = false\n";
    folder.write("msxkit.toml", folder.text("msxkit.toml") + more);
    pass(folder.rig(Machine::default()), "engine/quick_flicker", &[]);
}

#[test]
fn input_random_numbers_fades_and_the_raster_bar() {
    play("small_parts");
}

#[test]
fn a_thousand_restarts_leak_nothing() {
    pass(playground(16, 32, 16).rig(Machine::default()), "engine/restarts", &[]);
}
