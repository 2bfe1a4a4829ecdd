//! Smooth scrolling on an MSX2, in levels of noise and in Tin Toss.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::Result;
use msxkit::gfx::{Picture, Pixel, Rgb};
use msxkit::project::{Project, Starter};

use super::runtime::{SPRITES, copy_assets};
use super::{figures_of, print, repository, run_script};

const FRAME_CYCLES: f64 = 59_736.0;
const TILES_ACROSS: usize = 8;
/// Each level's name, its height, and how many of its blocks in 100 are not the one 32 pixels to their left.
const LEVELS: [(&str, usize, u8); 5] =
    [("low", 192, 100), ("tall", 480, 100), ("low_third", 192, 33), ("tall_third", 480, 33), ("tall_most", 480, 80)];
/// The tests of `scrolling.tcl`.
const WAYS: [(&str, &str); 7] = [
    ("across", "across a level as high as the screen"),
    ("across_tall", "across a higher level"),
    ("down", "up and down"),
    ("diagonal", "diagonally"),
    ("third_fast", "a third differs, 2 pixels across"),
    ("most_across", "four fifths differ, across a higher level"),
    ("third_diagonal", "a third differs, diagonally"),
];

fn random_map(random: &mut fastrand::Rng, cell: usize, height: usize, differing: u8) -> String {
    let (side, columns) = (16 / cell, 800 / cell);
    let mut rows: Vec<Vec<usize>> = Vec::new();
    for _ in 0..height / 16 {
        let differs: Vec<bool> = (0..columns / side).map(|block| block < 2 || random.u8(..100) < differing).collect();
        for _ in 0..side {
            let mut row = Vec::new();
            for column in 0..columns {
                row.push(if differs[column / side] {
                    random.usize(..TILES_ACROSS.pow(2))
                } else {
                    row[column - 2 * side]
                });
            }
            rows.push(row);
        }
    }
    rows.iter().map(|row| row.iter().map(usize::to_string).collect::<Vec<_>>().join(",") + "\n").collect()
}

fn write_noise(folder: &Path, cell: usize) -> Result<()> {
    let mut random = fastrand::Rng::with_seed(1);
    let side = TILES_ACROSS * cell;
    let is_lit: Vec<bool> = (0..side * side).map(|_| random.bool()).collect();
    let sheet = Picture::from_fn(side, side, |x, y| Pixel::opaque(Rgb([255 * u8::from(is_lit[y * side + x]); 3])));
    fs::write(folder.join("noise.png"), sheet.to_png())?;
    let mut manifest = format!("screen.scrolling = 'smooth'\n{SPRITES}[songs]\ntheme.file = 'theme.mod'\n[levels]\n");
    for (name, height, differing) in LEVELS {
        fs::write(folder.join(format!("{name}.csv")), random_map(&mut random, cell, height, differing))?;
        manifest += &format!("{name} = {{ file = '{name}.csv', tiles = 'noise.png', cell = {cell} }}\n");
    }
    Ok(fs::write(folder.join("msxkit.toml"), manifest)?)
}

fn in_noise(cell: usize, frames: usize) -> Result<BTreeMap<String, f64>> {
    let folder = tempfile::tempdir()?;
    copy_assets(folder.path())?;
    write_noise(folder.path(), cell)?;
    fs::copy(repository("xtask/bench/scrolling.asm"), folder.path().join("main.asm"))?;
    figures_of(&run_script(folder.path(), "scrolling.tcl", &[("frames", frames.to_string())])?)
}

pub fn measure() -> Result<()> {
    const FRAMES: usize = 1000;
    for cell in [16, 8] {
        let got = in_noise(cell, FRAMES)?;
        for (way, words) in WAYS {
            let [dropped, mean, busy] = ["dropped", "mean", "busy"].map(|figure| got[&format!("{way}_{figure}")]);
            let load = (100.0 * busy / FRAME_CYCLES).round();
            let figure = format!("{dropped} dropped in {FRAMES}, {mean} cycles a frame, the VDP {load}%");
            print(&format!("cells of {cell}, {words}"), figure, "0 and 9,000");
        }
    }
    let folder = tempfile::tempdir()?;
    let game = folder.path().join("tintoss");
    Project::start(&game, Starter::Platformer)?;
    let library = [("library", game.join("tests/lib").display().to_string())];
    let got = figures_of(&run_script(&game, "tintoss.tcl", &library)?)?;
    for level in ["meadow", "works"] {
        let [dropped, frames, mean] = ["dropped", "frames", "mean"].map(|figure| got[&format!("{level}_{figure}")]);
        let figure = format!("{dropped} dropped in {frames}, {mean} cycles a frame");
        print(&format!("Tin Toss's {level} at 2 pixels a frame"), figure, "0 and 9,000");
    }
    Ok(())
}

/// The ways that drop frames miss their target, as docs/figures.md says. They must not get worse.
#[test]
fn smooth_scrolling_keeps_its_figures() {
    let most_dropped = [(16, [0, 0, 0, 38, 3, 0, 3]), (8, [0, 13, 0, 66, 7, 0, 26])];
    for (cell, most_dropped) in most_dropped {
        let got = in_noise(cell, 250).unwrap();
        println!("{got:?}");
        for ((way, _), dropped) in WAYS.iter().zip(most_dropped) {
            assert!(got[&format!("{way}_dropped")] <= f64::from(dropped), "{way}, cells of {cell}: {got:?}");
        }
    }
}
