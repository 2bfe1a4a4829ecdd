//! The runtime's cycles in openMSX. They are exact, so a test holds them to their targets too.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use msxkit::gfx::{Picture, Pixel, Rgb};

use super::{print, repository, run_script};

const CYCLES_A_MS: f64 = 3579.545;

const MANIFEST: &str = r#"name = "scene"
[levels.garden]
file = "level.csv"
tiles = "tiles.bmp"
solid = 1
[levels.distinct]
file = "distinct.csv"
tiles = "distinct.png"
[sprites.bat]
file = "bat.png"
layers = 1
animations.fly = { frames = [0, 1], ms = 133 }
[sprites.crab]
file = "crab.png"
animations.walk = { frames = [0, 1], ms = 200 }
[songs.theme]
file = "theme.mod"
"#;

fn write_scene(folder: &Path) -> Result<()> {
    let walk = ["maps/level.csv", "assets/tiles.bmp", "assets/theme.mod"].map(|file| format!("examples/walk/{file}"));
    for file in walk.iter().map(String::as_str).chain(["assets/bat.png", "assets/crab.png"]) {
        fs::copy(repository(file), folder.join(Path::new(file).file_name().context("a file's name")?))?;
    }
    fs::copy(repository("xtask/bench/runtime.asm"), folder.join("main.asm"))?;
    fs::write(folder.join("msxkit.toml"), MANIFEST)?;
    // Each tile shows its number in binary.
    let is_lit = |x: usize, y: usize| (y / 8 * 32 + x / 8) >> (y % 2 * 8 + x % 8) & 1 == 1;
    let sheet = Picture::from_fn(256, 216, |x, y| Pixel::opaque(Rgb([if is_lit(x, y) { 255 } else { 0 }; 3])));
    fs::write(folder.join("distinct.png"), sheet.to_png())?;
    let row =
        |row: usize| (0..32).map(|column| (row * 32 + column).to_string()).collect::<Vec<String>>().join(",") + "\n";
    Ok(fs::write(folder.join("distinct.csv"), (0..27).map(row).collect::<String>())?)
}

fn figures() -> Result<BTreeMap<String, f64>> {
    let folder = tempfile::tempdir()?;
    write_scene(folder.path())?;
    let parse = |note: &String| {
        let (name, figure) = note.split_once(' ').context("a note is a name and a figure")?;
        Ok((name.to_owned(), figure.parse()?))
    };
    run_script(folder.path(), "runtime.tcl", &[])?.iter().map(parse).collect()
}

pub fn measure() -> Result<()> {
    let got = figures()?;
    let moves = format!("{} to {} mean, {} worst", got["box_least_mean"], got["box_mean"], got["box_worst"]);
    print("cycles to move a 16x16 box a pixel diagonally", moves, "600 and 1,100; MSXgl 3,064 and 3,933");
    print(
        "ms to draw a screen of distinct 8x8 tiles",
        format!("{:.1}", got["screen_cycles"] / CYCLES_A_MS),
        "175; MSXgl 467",
    );
    print("cycles of the worst VSYNC interrupt without music", got["interrupt_worst"], "1,400");
    print(
        "the most actors that fit five seeds, of one layer and two",
        format!("{} and {}", got["most_bat"], got["most_crab"]),
        "24",
    );
    Ok(())
}

#[test]
fn the_runtime_meets_its_targets() {
    let got = figures().unwrap();
    println!("{got:?}");
    assert!(got["box_mean"] <= 600.0 && got["box_worst"] <= 1100.0, "{got:?}");
    assert!(got["screen_cycles"] / CYCLES_A_MS <= 175.0, "{got:?}");
    assert!(got["interrupt_worst"] <= 1400.0, "{got:?}");
    assert!(got["most_bat"] >= 24.0, "{got:?}");
}
