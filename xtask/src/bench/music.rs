//! How well, how small and how fast modules convert, and what they cost the Z80.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use msxkit::music::{self, Chip, Options, Refresh, Song};

use super::{figures_of, print, run_script};

fn convert(chip: Chip, path: &Path) -> Result<Song> {
    Ok(music::convert_for(chip, &fs::read(path)?, &Options::default())
        .with_context(|| path.display().to_string())?
        .value
        .song)
}

pub fn measure(folder: &Path, scorer: Option<&Path>, vgm_files: &[PathBuf]) -> Result<()> {
    let is_module = |path: &PathBuf| {
        path.extension()
            .is_some_and(|own| ["mod", "s3m", "xm", "it"].iter().any(|known| own.eq_ignore_ascii_case(known)))
    };
    let mut modules: Vec<PathBuf> =
        fs::read_dir(folder)?.flatten().map(|entry| entry.path()).filter(is_module).collect();
    ensure!(!modules.is_empty(), "error: {} has no modules", folder.display());
    modules.sort();
    let start = Instant::now();
    let songs: Vec<Song> = modules.iter().map(|path| convert(Chip::Opll, path)).collect::<Result<_>>()?;
    let speed = songs.iter().map(Song::seconds).sum::<f64>() / start.elapsed().as_secs_f64();
    let on_psg: Vec<Song> = modules.iter().map(|path| convert(Chip::Psg, path)).collect::<Result<_>>()?;
    let rate = |songs: &[Song]| {
        format!(
            "{:.0}",
            songs.iter().map(|song| song.bytes().len() as f64 / song.seconds()).sum::<f64>() / songs.len() as f64
        )
    };

    println!("{} modules of {}", modules.len(), folder.display());
    print("conversion, times faster than playing", format!("{speed:.0}"), "at least 100");
    print("bytes a second, mean", rate(&songs), "at most 60");
    for path in vgm_files {
        print(
            &format!("bytes of {}", path.display()),
            convert(Chip::Opll, path)?.bytes().len(),
            "at most 60% of lVGM's",
        );
    }
    cycles(&songs);
    print("PSG, bytes a second, mean", rate(&on_psg), "");
    print("PSG, cycles of the worst frame", on_psg.iter().map(Song::worst_cycles).max().unwrap_or(0), "at most 2500");
    with_fade_and_effects(&modules)?;
    match scorer {
        Some(scorer) => scores(scorer, &modules, &songs, &on_psg),
        None => {
            println!("no scores: give --scorer");
            Ok(())
        }
    }
}

/// From the stream's own count, which the tests hold to openMSX's frame by frame.
fn cycles(songs: &[Song]) {
    let frames = songs.iter().flat_map(|song| song.one_pass(Refresh::Hz60));
    let frames: Vec<(f64, f64)> = frames.map(|frame| (frame.events.len() as f64, f64::from(frame.cycles))).collect();
    let mean = |of: &dyn Fn(f64, f64) -> f64| {
        frames.iter().map(|&(writes, cycles)| of(writes, cycles)).sum::<f64>() / frames.len() as f64
    };
    let (writes, cycles) = (mean(&|writes, _| writes), mean(&|_, cycles| cycles));
    let slope = mean(&|x, y| (x - writes) * (y - cycles)) / mean(&|x, _| (x - writes).powi(2));
    let idle = frames.iter().map(|frame| frame.1).fold(f64::MAX, f64::min);
    print("player, cycles of each further write", format!("{slope:.0}"), "at most 250; lVGM 561 to 605");
    print("player, cycles above idle for each write", format!("{:.0}", (cycles - idle) / writes), "");
    print("player, cycles of an idle frame", idle, "at most 150");
    print("player, cycles a frame, mean", format!("{cycles:.0}"), "");
    print(
        "player, cycles of the worst frame",
        songs.iter().map(Song::worst_cycles).max().unwrap_or(0),
        "at most 4000 with a fade and an effect",
    );
}

/// In openMSX, over the first 40 s of each module.
fn with_fade_and_effects(modules: &[PathBuf]) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let effect = "effects.shot = { tone = [2000, 300], noise = [2, 20], volume = [15, 4], ms = 300 }";
    fs::write(scratch.path().join("msxkit.toml"), format!("name = 'song'\nsongs.theme.file = 'song.mod'\n{effect}"))?;
    fs::copy("xtask/bench/busy_song.asm", scratch.path().join("main.asm"))?;
    let mut worst: Vec<u32> = Vec::new();
    for module in modules {
        fs::copy(module, scratch.path().join("song.mod"))?;
        worst.push(figures_of(&run_script(scratch.path(), "busy_song.tcl", &[])?)?["worst"] as u32);
    }
    worst.sort_unstable();
    let figures = format!("{} and {}", worst[worst.len() / 2], worst[worst.len() - 1]);
    print("worst frame with a fade and effects: the median module's, and of all", figures, "at most 4000");
    Ok(())
}

fn scores(scorer: &Path, modules: &[PathBuf], songs: &[Song], on_psg: &[Song]) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let wav = |name: &dyn ToString| scratch.path().join(name.to_string()).with_extension("wav");
    let score = |pairs: Vec<[PathBuf; 2]>| -> Result<String> {
        let output = Command::new(scorer).args(pairs.concat()).output()?;
        ensure!(output.status.success(), "error: the scorer failed\n{}", String::from_utf8_lossy(&output.stderr));
        Ok(String::from_utf8(output.stdout)?
            .lines()
            .last()
            .unwrap_or_default()
            .trim_end_matches("mean")
            .trim()
            .to_owned())
    };
    for (chip, songs, target) in [(Chip::Psg, on_psg, "0.80, 0.70, 0.76"), (Chip::Opll, songs, "0.86, 0.83, 0.87")] {
        for (index, song) in songs.iter().enumerate() {
            fs::write(wav(&index), song.to_wav())?;
        }
        let pairs = modules.iter().enumerate().map(|(index, module)| [module.clone(), wav(&index)]);
        print(&format!("{chip}, scores, mean"), score(pairs.collect())?, &format!("at least {target}"));
    }

    fs::copy(&modules[0], scratch.path().join("song.mod"))?;
    fs::write(scratch.path().join("msxkit.toml"), "name = 'song'\nsongs.theme.file = 'song.mod'")?;
    fs::copy("xtask/bench/song.asm", scratch.path().join("main.asm"))?;
    run_script(scratch.path(), "record.tcl", &[("wav", wav(&"recorded").display().to_string())])?;
    print("scores of the first module, from --wav", score(vec![[modules[0].clone(), wav(&0)]])?, "");
    print(
        "scores of the first module, recorded from openMSX",
        score(vec![[modules[0].clone(), wav(&"recorded")]])?,
        "within 0.05",
    );
    Ok(())
}
