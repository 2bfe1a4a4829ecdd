//! Measures two renderings of a module, tick by tick.

use std::f32::consts::PI;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use rayon::prelude::*;

use super::write::{Dialect, module};

const TICK: usize = 882;
/// The samples at a tick's start in which a new note may still be mixed with the last.
const SETTLING: usize = 230;
/// libopenmpt glides from one tick's volume to the next. So the level is measured at the tick's end, and may still lack
/// this share of the step.
const END: usize = 300;
const GLIDE_LEFT: f32 = 0.22;
/// In 64ths of the full volume, and in semitones.
const LEVEL_TOLERANCE: f32 = 2.5;
const PITCH_TOLERANCE: f32 = 0.12;
/// Semitones above the middle key. Beyond them, half a period of the Amiga is more than the tolerance.
const HIGHEST: f32 = 30.0;

static WINDOW: LazyLock<Vec<f32>> =
    LazyLock::new(|| (0..END).map(|at| (PI * at as f32 / END as f32).sin().powi(2)).collect());

/// A tick's level, and its pitch if it has one steady tone.
type Tick = (f32, Option<f32>);

fn measure(tick: &[f32]) -> Tick {
    let samples = &tick[SETTLING..];
    let rises = samples.windows(2).enumerate().filter(|(_, pair)| pair[0] < 0.0 && pair[1] >= 0.0);
    let rises: Vec<f32> = rises.map(|(at, pair)| at as f32 + pair[0] / (pair[0] - pair[1])).collect();
    let weighted = tick[TICK - END..].iter().zip(WINDOW.iter()).map(|(sample, weight)| sample * sample * weight);
    let level = weighted.sum::<f32>().sqrt();
    let [first, .., last] = rises[..] else { return (level, None) };
    let period = (last - first) / (rises.len() - 1) as f32;
    let is_steady = rises.windows(2).all(|pair| ((pair[1] - pair[0]) / period - 1.0).abs() < 0.03);
    let is_whole = is_steady && last - first + 2.1 * period > samples.len() as f32;
    let pitch = 12.0 * (44_100.0 / period / (8363.0 / 16.0)).log2();
    (level, is_whole.then_some(pitch))
}

fn show(ticks: &[Tick]) -> String {
    let tick =
        |&(level, pitch): &Tick| format!("{level:.0}{}", pitch.map_or(String::new(), |pitch| format!("{pitch:+.1}")));
    ticks.iter().take(6).map(tick).collect::<Vec<_>>().join(" ")
}

/// Describes each of the songs that we play otherwise than libopenmpt. It writes to `folder`.
pub fn differences(dialect: Dialect, songs: &[String], folder: &Path) -> Vec<String> {
    let songs: Vec<&str> = ["C-5 1; ."].into_iter().chain(songs.iter().map(String::as_str)).collect();
    let names: Vec<String> = (0..songs.len()).map(|number| format!("{number}.mod")).collect();
    let modules: Vec<Vec<u8>> = songs.iter().map(|song| module(dialect, song)).collect();
    names.iter().zip(&modules).for_each(|(name, bytes)| std::fs::write(folder.join(name), bytes).unwrap());
    let options = "--render --force --quiet --output-type raw --no-float --dither 0 --samplerate 44100 --channels 1 \
        --stereo 0 --ramping 1 --filter 2 --subsong 0 --ctl render.resampler.emulate_amiga=0";
    let status = Command::new("openmpt123").args(options.split(' ')).args(&names).current_dir(folder).status();
    assert!(status.unwrap().success());
    let both = |(name, bytes): (&String, &Vec<u8>)| {
        let theirs = std::fs::read(folder.join(format!("{name}.raw"))).unwrap();
        let theirs = theirs.chunks(2).map(|pair| i16::from_le_bytes([pair[0], pair[1]]).into()).collect();
        [msxkit::music::mix_module(bytes).unwrap(), theirs]
            .map(|sound| (sound.len(), sound.chunks_exact(TICK).map(measure).collect()))
    };
    let all: Vec<[(usize, Vec<Tick>); 2]> = names.par_iter().zip(&modules).map(both).collect();
    // libopenmpt adds a moment of fading to every song.
    let (full, added) = ([0, 1].map(|side| all[0][side].1[2].0), all[0][1].0 - all[0][0].0);
    let compare = |(song, sides): (&&str, &[(usize, Vec<Tick>); 2])| {
        let [ours, theirs] = [0, 1].map(|side| -> Vec<Tick> {
            let ticks = sides[side].1.iter().take((sides[side].0 - side * added) / TICK);
            ticks
                .map(|&(level, pitch)| {
                    (64.0 * level / full[side], pitch.filter(|&pitch| level > full[side] / 40.0 && pitch < HIGHEST))
                })
                .collect()
        });
        let differs = |&tick: &usize| {
            let ((level, pitch), (their_level, their_pitch)) = (ours[tick], theirs[tick]);
            let step = (level - ours[tick.saturating_sub(1)].0).abs();
            // In a tick in which a sample ends, libopenmpt lets its last point die away.
            let tolerance = LEVEL_TOLERANCE * if pitch.and(their_pitch).is_none() { 2.0 } else { 1.0 };
            (level - their_level).abs() > tolerance + GLIDE_LEFT * step
                || pitch.zip(their_pitch).is_some_and(|(a, b)| (a - b).abs() > PITCH_TOLERANCE)
        };
        if (sides[0].0 + added).abs_diff(sides[1].0) > TICK / 10 {
            return Some(format!("`{song}` lasts {} samples, not {}", sides[0].0, sides[1].0 - added));
        }
        let tick = (0..ours.len().min(theirs.len())).find(differs)?;
        Some(format!("`{song}` at {}.{}: {}, not {}", tick / 4, tick % 4, show(&ours[tick..]), show(&theirs[tick..])))
    };
    songs.iter().zip(&all).filter_map(compare).collect()
}
