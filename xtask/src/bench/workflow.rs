//! How long a team waits: for builds, for the assembler, and for a saved file to show in the running game.

use std::fs;
use std::io::{BufRead, BufReader, Lines};
use std::path::Path;
use std::process::{ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use msxkit::asm::{Backend, Choice};
use msxkit::gfx::{self, Pixel};

use super::host::{RUNS, long_source, median, release_program, spend};
use super::print;

/// A quarter of what MSXgl takes for its sample game.
const COLD_TARGET: &str = "2.15 s of CPU; MSXgl 8.6";

/// Says when the game is on the screen, and when a frame has been shown after each swap. It ends at the file `end`.
const WITNESS: &str = r#"
proc tiles_and_cells {} {
    zlib crc32 [debug read_block VRAM [address vram.TILES] 0x8000][bytes [word level.tiles] [expr {[word level.spawns] - [word level.tiles]}]]
}
proc look_for_end {} {if {[file exists build/end]} exit; after realtime 0.1 look_for_end}
rename msxkit::swap msxkit::real_swap
proc msxkit::swap {args} {
    set before [tiles_and_cells]
    real_swap {*}$args
    frames 1
    say [expr {[tiles_and_cells] != $before ? "shown" : "unchanged"}]
}
look_for_end
wait_for play.run.frame 30
msxkit::say shown
"#;

pub fn measure() -> Result<()> {
    let (program, scratch) = (release_program()?, tempfile::tempdir()?);
    let demo = scratch.path().join("demo");
    let msxkit = |line: &str| {
        let mut command = Command::new(&program);
        command.args(line.split(' ')).current_dir(if demo.exists() { &demo } else { scratch.path() });
        command
    };
    spend(&mut msxkit("new demo --template adventure"))?;
    let build = || spend(&mut msxkit("build --assembler builtin"));
    let cold = median(|| {
        fs::remove_dir_all(demo.join("build")).ok();
        build()
    })?;
    let idle = median(build)?;
    print("a cold build of the demo", format!("{:.2?} of CPU, {:.2?} in all", cold.cpu, cold.wall), COLD_TARGET);
    print("its memory", format!("{} MB", cold.bytes >> 20), "200 MB");
    let share = 100.0 * idle.wall.as_secs_f64() / cold.wall.as_secs_f64();
    print("a build with nothing changed", format!("{:.1?}, {share:.1}% of the cold one", idle.wall), "50 ms or 5%");
    // At the top, so that all code moves and is packed again.
    let edited = median(|| {
        let main = demo.join("src/main.asm");
        fs::write(&main, format!("        nop\n{}", fs::read_to_string(&main)?))?;
        build()
    })?;
    print("a build after a one-line code edit", format!("{:.0?}, {:.0?} of CPU", edited.wall, edited.cpu), "0.5 s");
    measure_swaps(&demo, msxkit("watch --assembler builtin --level shore --script build/witness.tcl"))?;
    measure_assembler(&demo, msxkit("asm long.asm -o ours.bin"))
}

/// Each of Tin Toss's C files in turn gets a new first variable, so that all after it moves.
pub fn measure_c() -> Result<()> {
    let (program, scratch) = (release_program()?, tempfile::tempdir()?);
    let msxkit = |line: &str| spend(Command::new(&program).args(line.split(' ')).current_dir(scratch.path()));
    msxkit("new game --template platformer --language c")?;
    let cold = msxkit("build game --assembler builtin")?.cpu;
    let mut times = Vec::new();
    for (number, entry) in fs::read_dir(scratch.path().join("game/src"))?.enumerate() {
        let path = entry?.path();
        fs::write(&path, format!("char added_{number} = 1;\n{}", fs::read_to_string(&path)?))?;
        times.push(msxkit("build game --assembler builtin")?.cpu);
    }
    times.sort();
    let edited = format!("{:.2?} to {:.2?}; a cold build {cold:.2?}", times[0], times[times.len() - 1]);
    print("CPU of a build after a one-line edit of C", edited, COLD_TARGET);
    Ok(())
}

fn await_shown(said: &mut Lines<BufReader<ChildStdout>>) -> Result<()> {
    match said
        .map_while(Result::ok)
        .find(|line| line == "shown" || line == "unchanged" || line.starts_with("restarted"))
    {
        Some(line) if line == "shown" => Ok(()),
        other => bail!("the change was not swapped in: {other:?}"),
    }
}

fn measure_swaps(demo: &Path, mut watch: Command) -> Result<()> {
    fs::write(demo.join("build/witness.tcl"), WITNESS)?;
    watch
        .envs([("SDL_VIDEODRIVER", "dummy"), ("SDL_AUDIODRIVER", "dummy")])
        .env("OPENMSX_HOME", demo.join("build/home"));
    let mut child = watch.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
    let mut said = BufReader::new(child.stdout.take().context("a pipe")?).lines();
    let started = await_shown(&mut said);
    let mut time = |file: &str, change: &dyn Fn(Vec<u8>, usize) -> Result<Vec<u8>>| -> Result<Duration> {
        let mut save = |run: usize| {
            let (changed, start) = (change(fs::read(demo.join(file))?, run)?, Instant::now());
            fs::write(demo.join(file), changed)?;
            await_shown(&mut said).map(|()| start.elapsed())
        };
        Ok((0..RUNS).map(&mut save).collect::<Result<Vec<Duration>>>()?.into_iter().max().unwrap_or_default())
    };
    let times = started
        .and_then(|()| Ok([time("maps/shore.tmx", &change_map)?, time("assets/shore_tiles.png", &change_sheet)?]));
    fs::write(demo.join("build/end"), "")?;
    child.wait()?;
    let [map, sheet] = times?;
    print("from saving to the screen, worst: a map, a tile sheet", format!("{map:.0?}, {sheet:.0?}"), "1 s");
    Ok(())
}

/// Swaps two rows of the first layer, near the hero.
fn change_map(map: Vec<u8>, run: usize) -> Result<Vec<u8>> {
    let text = String::from_utf8(map)?;
    let mut lines: Vec<&str> = text.lines().collect();
    let first = lines.iter().position(|line| line.contains("<data")).context("a layer")? + 1;
    lines.swap(first + 14 + run, first);
    Ok(lines.join("\n").into())
}

/// Smears a line of every tile.
fn change_sheet(sheet: Vec<u8>, run: usize) -> Result<Vec<u8>> {
    let old = gfx::read(&sheet)?.value.into_first_frame();
    let pixel =
        |x: usize, y: usize| Pixel { index: None, ..old.at(if y % 16 == run { x / 16 * 16 + 8 } else { x }, y) };
    Ok(gfx::Picture::from_fn(old.width, old.height, pixel).to_png())
}

fn measure_assembler(folder: &Path, mut ours: Command) -> Result<()> {
    fs::write(folder.join("long.asm"), long_source(20_000)?)?;
    let ours = median(|| spend(&mut ours))?.cpu;
    let what = "the built-in assembler on 20,000 lines, CPU";
    let Ok(Backend::Sjasmplus(program)) = Backend::find(Choice::Sjasmplus) else {
        print(what, format!("{ours:.0?}"), "1.5 times sjasmplus's, which is not installed");
        return Ok(());
    };
    let arguments = ["--nologo", "--msg=war", "--raw=theirs.bin", "long.asm"];
    let theirs = median(|| spend(Command::new(&program).args(arguments).current_dir(folder)))?.cpu;
    ensure!(fs::read(folder.join("ours.bin"))? == fs::read(folder.join("theirs.bin"))?, "the assemblers disagree");
    print(what, format!("{ours:.0?}, {:.2} times sjasmplus's", ours.as_secs_f64() / theirs.as_secs_f64()), "1.5 times");
    Ok(())
}
