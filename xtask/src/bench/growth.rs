//! Each converter's time and memory for a usual input, and for one ten times as large.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;
use msxkit::gfx::{self, Picture};

use super::host::{Spent, long_source, median, release_program, spend};
use super::print;
use crate::repository;

/// What is measured, the command for the file `in`, and that file at a size.
type Case = (&'static str, &'static str, fn(usize) -> Result<Vec<u8>>);

const CASES: [Case; 5] = [
    ("a picture of 256x21", "image in -o out.sc5", |times| repeated("assets/title.png", 256, 21 * times)),
    ("a sheet of 20 sprites", "sprite in --preview out.png", |times| repeated("assets/crab.png", 32, 160 * times)),
    ("a map of 64x40 cells", "map in --tiles tiles.bmp --solid 1 -o out.asm", map),
    ("a song of 8 patterns", "music in -o out.fm", song),
    ("a source of 2,000 lines", "asm in -o out.bin", |times| Ok(long_source(2_000 * times)?.into())),
];

fn repeated(file: &str, width: usize, height: usize) -> Result<Vec<u8>> {
    let one = gfx::read(&fs::read(repository(file))?)?.value.into_first_frame();
    Ok(Picture::from_fn(width, height, |x, y| one.at(x % one.width, y % one.height)).to_png())
}

fn map(times: usize) -> Result<Vec<u8>> {
    let row = |y: usize| (0..64).map(|x: usize| (x * y % 7 / 6).to_string()).collect::<Vec<String>>().join(",") + "\n";
    Ok((0..40 * times).map(row).collect::<String>().into())
}

/// The demo's, with its order list repeated.
fn song(times: usize) -> Result<Vec<u8>> {
    const LENGTH: usize = 64;
    const ORDERS: usize = 80;
    let mut module = fs::read(repository("assets/overworld.xm"))?;
    let orders = module[ORDERS..][..module[LENGTH].into()].to_vec();
    module[LENGTH] = 8 * times as u8;
    module[ORDERS..][..8 * times].iter_mut().zip(orders.iter().cycle()).for_each(|(order, pattern)| *order = *pattern);
    Ok(module)
}

pub fn measure() -> Result<()> {
    let (program, folder) = (release_program()?, tempfile::tempdir()?);
    fs::copy(repository("examples/walk/assets/tiles.bmp"), folder.path().join("tiles.bmp"))?;
    for (what, line, make) in CASES {
        let at = |times: usize| -> Result<String> {
            fs::write(folder.path().join("in"), make(times)?)?;
            cost(|| spend(Command::new(&program).args(line.split(' ')).current_dir(folder.path())))
        };
        print(&format!("{what}, and ten times that"), format!("{}; {}", at(1)?, at(10)?), "in step");
    }
    measure_levels(&program, folder.path())
}

/// A cold build of levels that share one large sheet.
fn measure_levels(program: &Path, folder: &Path) -> Result<()> {
    fs::write(folder.join("sheet.png"), repeated("assets/title.png", 1024, 1024)?)?;
    fs::write(folder.join("level.csv"), "0,1\n")?;
    fs::write(folder.join("main.asm"), "main: ret\n")?;
    let at = |times: usize| {
        let level = |number: usize| format!("levels.l{number} = {{ file = 'level.csv', tiles = 'sheet.png' }}\n");
        fs::write(
            folder.join("msxkit.toml"),
            format!("name = 'g'\n{}", (0..4 * times).map(level).collect::<String>()),
        )?;
        cost(|| {
            fs::remove_dir_all(folder.join("build")).ok();
            spend(Command::new(program).arg("build").current_dir(folder))
        })
    };
    print(
        "4 levels on a sheet of 1024x1024, and ten times that",
        format!("{}; {}", at(1)?, at(10)?),
        "the same memory",
    );
    Ok(())
}

fn cost(run: impl FnMut() -> Result<Spent>) -> Result<String> {
    median(run).map(|spent| format!("{:.0?} of CPU, {} MB", spent.cpu, spent.bytes >> 20))
}
