//! The runtime's cycles in openMSX. They are exact, so a test holds them too.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use msxkit::gfx::{Picture, Pixel, Rgb};

use super::{figures_of, print, repository, run_script};

const CYCLES_A_MS: f64 = 3579.545;

pub const SPRITES: &str = r#"name = "scene"
actors.fast_states = true
screen.quick_flicker = true
[sprites.bat]
file = "bat.png"
layers = 1
animations.fly = { frames = [0, 1], ms = 133 }
[sprites.crab]
file = "crab.png"
animations.walk = { frames = [0, 1], ms = 200 }
"#;

/// Each scene's name in `xtask/bench/`, and the rest of its manifest.
const SCENES: [(&str, &str); 4] = [
    (
        "runtime",
        r#"[levels]
garden = { file = "level.csv", tiles = "tiles.bmp", solid = 1 }
tall = { file = "tall.csv", tiles = "tiles.bmp", solid = 1 }
distinct = { file = "distinct.csv", tiles = "distinct.png" }
[songs]
theme.file = "theme.mod"
"#,
    ),
    (
        "shooter",
        r#"flicker = false
[sprites.bolt]
file = "bolt.png"
[sprites.spark]
file = "spark.png"
[sprites.boss]
file = "boss.png"
size = "48x48"
[sprites.runner]
file = "runner.png"
size = "16x32"
animations.stand = { frames = [0] }
animations.run = { frames = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19], ms = 33 }
[levels]
tall = { file = "tall.csv", tiles = "tiles.bmp", solid = 1 }
[songs]
theme.file = "theme.mod"
"#,
    ),
    ("waves", "[levels]\ncrowded.file = 'crowded.tmx'\n"),
    ("long", "[levels]\nlong = { file = 'long.csv', tiles = 'tiles.bmp', solid = 1 }\n"),
];

/// Noise in two layers, with other colours every few lines.
fn sprite_sheet(width: usize, height: usize) -> Vec<u8> {
    const COLOURS: [[u8; 3]; 3] = [[255, 0, 0], [0, 255, 0], [0, 0, 255]];
    let pixel = |x: usize, y: usize| match (y * width + x).pow(2) % 10007 % 3 {
        2 => Pixel::default(),
        layer => Pixel::opaque(Rgb(COLOURS[(layer + y / 5) % 3])),
    };
    Picture::from_fn(width, height, pixel).to_png()
}

fn write_levels(folder: &Path) -> Result<()> {
    // Each tile shows its number in binary.
    let is_lit = |x: usize, y: usize| (y / 8 * 32 + x / 8) >> (y % 2 * 8 + x % 8) & 1 == 1;
    let sheet = Picture::from_fn(256, 216, |x, y| Pixel::opaque(Rgb([if is_lit(x, y) { 255 } else { 0 }; 3])));
    fs::write(folder.join("distinct.png"), sheet.to_png())?;
    let row =
        |row: usize| (0..32).map(|column| (row * 32 + column).to_string()).collect::<Vec<String>>().join(",") + "\n";
    fs::write(folder.join("distinct.csv"), (0..27).map(row).collect::<String>())?;
    fs::write(folder.join("tall.csv"), fs::read_to_string(folder.join("level.csv"))?.repeat(5))?;
    let wide = |row: &str| [row; 12].join(",") + "\n";
    fs::write(
        folder.join("long.csv"),
        fs::read_to_string(folder.join("level.csv"))?.lines().map(wide).collect::<String>(),
    )?;
    let bat =
        |id: usize| format!(r#"<object id="{id}" class="bat" x="{}" y="{}"><point/></object>"#, id * 83 % 240, id * 4);
    let map = format!(
        r#"<map version="1.10" orientation="orthogonal" width="32" height="254" tilewidth="8" tileheight="8">
<tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="2" columns="2"><image source="tiles.bmp" width="16" height="8"/></tileset>
<layer name="l" width="32" height="254"><data encoding="csv">{}</data></layer><objectgroup name="foes">{}</objectgroup></map>"#,
        ["1"; 32 * 254].join(","),
        (1..=500).map(bat).collect::<String>()
    );
    Ok(fs::write(folder.join("crowded.tmx"), map)?)
}

pub fn copy_assets(folder: &Path) -> Result<()> {
    let walk = ["maps/level.csv", "assets/tiles.bmp", "assets/theme.mod"].map(|file| format!("examples/walk/{file}"));
    for file in walk.iter().map(String::as_str).chain(["assets/bat.png", "assets/crab.png", "xtask/bench/common.asm"]) {
        fs::copy(repository(file), folder.join(Path::new(file).file_name().context("a file's name")?))?;
    }
    Ok(())
}

fn write_assets(folder: &Path) -> Result<()> {
    copy_assets(folder)?;
    for (name, colour) in [("bolt.png", [255, 255, 255]), ("spark.png", [255, 0, 0])] {
        let dot = |x: usize, y: usize| if x + y > 0 { Pixel::opaque(Rgb(colour)) } else { Pixel::default() };
        fs::write(folder.join(name), Picture::from_fn(8, 8, dot).to_png())?;
    }
    fs::write(folder.join("boss.png"), sprite_sheet(48, 48))?;
    fs::write(folder.join("runner.png"), sprite_sheet(20 * 16, 32))?;
    write_levels(folder)
}

fn figures() -> Result<BTreeMap<String, f64>> {
    let (folder, mut notes) = (tempfile::tempdir()?, Vec::new());
    write_assets(folder.path())?;
    for (scene, manifest) in SCENES {
        fs::copy(repository(&format!("xtask/bench/{scene}.asm")), folder.path().join("main.asm"))?;
        fs::write(folder.path().join("msxkit.toml"), format!("{SPRITES}{manifest}"))?;
        notes.extend(run_script(folder.path(), &format!("{scene}.tcl"), &[])?);
    }
    figures_of(&notes)
}

/// The first scene, in C.
fn figures_in_c() -> Result<BTreeMap<String, f64>> {
    let folder = tempfile::tempdir()?;
    write_assets(folder.path())?;
    fs::copy(repository("xtask/bench/runtime.c"), folder.path().join("main.c"))?;
    fs::write(folder.path().join("msxkit.toml"), format!("main = 'main.c'\n{SPRITES}{}", SCENES[0].1))?;
    figures_of(&run_script(folder.path(), "c.tcl", &[])?)
}

pub fn measure_c() -> Result<()> {
    let got = figures_in_c()?;
    let moves = format!("{}, and {} with its caller", got["c_call_mean"], got["c_box_mean"]);
    print("cycles to move a box from C, mean", moves, "750; MSXgl 3,064");
    print("the most actors whose states are C", got["c_most"], "26; MSXgl about 10");
    Ok(())
}

pub fn measure() -> Result<()> {
    let got = figures()?;
    let moves = format!("{} to {} mean, {} worst", got["box_least_mean"], got["box_mean"], got["box_worst"]);
    print("cycles to move a 16x16 box a pixel diagonally", moves, "600 and 1,100; MSXgl 3,064 and 3,933");
    print("the same in a level of more than 254 columns", format!("{} mean at most", got["long_box_mean"]), "600");
    print(
        "ms to draw a screen of distinct 8x8 tiles",
        format!("{:.1}", got["screen_cycles"] / CYCLES_A_MS),
        "175; MSXgl 467",
    );
    print("cycles of the worst VSYNC interrupt without music", got["interrupt_worst"], "1,400");
    print(
        "the most actors that fit five seeds, of one layer and two",
        format!("{} and {}", got["most_bat"], got["most_crab"]),
        "32 of one layer",
    );
    print("the most of one layer while scrolling", got["most_scrolling"], "28");
    for (scene, name) in [("10 foes", "foes"), ("a boss", "boss")] {
        let [seeds, mean] = ["seeds", "mean"].map(|figure| got[&format!("{figure}_{name}")]);
        print(
            &format!("seeds that fit a ship, {scene} and 26 shots"),
            format!("{seeds}, at {mean} cycles a frame"),
            "5",
        );
    }
    print("cycles of one more shot, and of the first ten", format!("{} and {}", got["shot"], got["ten_shots"]), "500");
    let hero = format!("{}, and {} with its colours", got["hero_patterns"], got["hero"]);
    print("cycles a frame for a running hero's patterns", hero, "2,500");
    let waves = format!("{}, and {} for each spawn", got["waves"], got["spawn"]);
    print("cycles a frame for waves of 500 objects", waves, "600");
    Ok(())
}

#[test]
fn the_runtime_keeps_its_figures() {
    let got = figures().unwrap();
    println!("{got:?}");
    assert!(got["box_mean"] <= 600.0 && got["box_worst"] <= 1100.0, "{got:?}");
    assert!(got["screen_cycles"] / CYCLES_A_MS <= 175.0, "{got:?}");
    assert!(got["interrupt_worst"] <= 1400.0, "{got:?}");
    assert!(got["seeds_foes"] == 5.0 && got["seeds_boss"] == 5.0 && got["shot"] <= 500.0, "{got:?}");
    assert!(got["mean_foes"] <= 48_500.0, "{got:?}");
    assert!(got["hero_patterns"] <= 2500.0 && got["waves"] < 600.0, "{got:?}");
    assert!(got["long_box_mean"] <= 600.0, "{got:?}");
    assert!(got["most_bat"] >= 32.0 && got["most_scrolling"] >= 28.0, "{got:?}");
}

#[test]
fn a_game_in_c_keeps_its_figures() {
    let got = figures_in_c().unwrap();
    assert!(got["c_call_mean"] <= 750.0 && got["c_most"] >= 26.0, "{got:?}");
}
