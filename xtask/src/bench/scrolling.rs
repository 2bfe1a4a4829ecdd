//! Smooth scrolling on an MSX2, in levels of which no part repeats and in Tin Toss.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::Result;
use msxkit::gfx::{Picture, Pixel, Rgb};
use msxkit::project::{Project, Starter};

use super::runtime::{SPRITES, copy_assets};
use super::{figures_of, print, repository, run_script};

const TILES_ACROSS: usize = 8;
const WAYS: [(&str, &str); 4] = [
    ("across", "across a level as high as the screen"),
    ("across_tall", "across a higher level"),
    ("down", "up and down"),
    ("diagonal", "diagonally"),
];

fn write_noise(folder: &Path, cell: usize) -> Result<()> {
    let mut random = fastrand::Rng::with_seed(1);
    let side = TILES_ACROSS * cell;
    let is_lit: Vec<bool> = (0..side * side).map(|_| random.bool()).collect();
    let sheet = Picture::from_fn(side, side, |x, y| Pixel::opaque(Rgb([255 * u8::from(is_lit[y * side + x]); 3])));
    fs::write(folder.join("noise.png"), sheet.to_png())?;
    let mut manifest =
        format!("{SPRITES}[screen]\nscrolling = 'smooth'\n[songs]\ntheme.file = 'theme.mod'\n[levels]\n");
    for (name, height) in [("tall", 480), ("low", 192)] {
        let row = |_| (0..800 / cell).map(|_| random.usize(..TILES_ACROSS.pow(2)).to_string()).collect::<Vec<_>>();
        let rows: Vec<String> = (0..height / cell).map(row).map(|cells| cells.join(",")).collect();
        fs::write(folder.join(format!("{name}.csv")), rows.join("\n"))?;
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
            let [dropped, mean] = ["dropped", "mean"].map(|figure| got[&format!("{way}_{figure}")]);
            let figure = format!("{dropped} dropped in {FRAMES}, {mean} cycles a frame");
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

/// Only up and down meets its target, as docs/figures.md says. The others must not get worse.
#[test]
fn smooth_scrolling_keeps_its_figures() {
    let got = in_noise(16, 250).unwrap();
    println!("{got:?}");
    for (way, dropped) in [("down", 0.0), ("across", 15.0), ("across_tall", 70.0), ("diagonal", 125.0)] {
        assert!(got[&format!("{way}_dropped")] <= dropped, "{way}: {got:?}");
    }
}
