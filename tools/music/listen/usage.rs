//! How a song uses a sample: a sample counts only as it is heard.

use std::collections::BTreeSet;

use crate::music::module::Performance;
use crate::music::opll::{FRAME_SECONDS, semitones};

/// How far into a sample, and into a note, the listening goes.
const POSITION_FRAMES: usize = 400;
const NOTE_FRAMES: usize = 100;
const BRIGHTNESS_FRAMES: usize = 20;

pub struct Usage {
    /// The usual playback rate.
    pub rate: f32,
    /// How much is heard of each frame of the sample at that rate.
    pub by_position: Vec<f32>,
    /// For each frame of a note: its mean level, and the share of the notes that last so long.
    pub shape: Vec<(f32, f32)>,
    /// How bright the sample is in each of its first frames.
    pub brightness: Vec<f32>,
    /// Its level, summed over the song.
    pub weight: f32,
    /// How many different notes are played with it.
    pub keys: usize,
}

impl Usage {
    /// `None` if nothing of it is heard.
    pub fn of(performance: &Performance, sound: usize) -> Option<Self> {
        let wave = &performance.sounds[sound].wave;
        let notes = || performance.notes.iter().filter(move |note| note.sound == sound);
        let mut rates: Vec<(f32, f32)> = Vec::new();
        let mut shape = vec![(0.0, 0.0); NOTE_FRAMES];
        for note in notes() {
            let (mut seconds, mut weight) = (0.0, 0.0);
            let loudest = note.steps.iter().map(|step| step.gain).fold(0.0, f32::max);
            let heard = note.steps.iter().rposition(|step| step.gain > 0.0).map_or(0, |last| last + 1);
            for (tick, step) in (note.start..).zip(&note.steps[..heard]) {
                let (level, end) =
                    (wave.level(step.position, step.rate * FRAME_SECONDS), seconds + performance.tick_seconds(tick));
                let frames = ((seconds / FRAME_SECONDS).round() as usize).min(NOTE_FRAMES)
                    ..((end / FRAME_SECONDS).round() as usize).min(NOTE_FRAMES);
                shape[frames]
                    .iter_mut()
                    .for_each(|(sum, count)| (*sum, *count) = (*sum + level * step.gain, *count + loudest));
                (seconds, weight) = (end, weight + level * step.gain * (end - seconds));
            }
            rates.push((note.steps[0].rate, weight));
        }
        let weight: f32 = rates.iter().map(|&(_, weight)| weight).sum();
        let all_notes = shape.iter().map(|&(_, count)| count).fold(0.0, f32::max);
        if weight < 1e-6 || all_notes == 0.0 {
            return None;
        }
        rates.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut below = 0.0;
        let rate = rates.iter().find(|(_, own)| {
            below += own;
            below >= weight / 2.0
        });
        let rate = rate.unwrap_or(&rates[0]).0.clamp(500.0, 200_000.0);

        let mut by_position = vec![0.0; POSITION_FRAMES];
        for step in notes().flat_map(|note| &note.steps) {
            by_position[((step.position / f64::from(rate * FRAME_SECONDS)) as usize).min(POSITION_FRAMES - 1)] +=
                step.gain;
        }
        by_position.truncate(by_position.iter().rposition(|&used| used > 0.0).unwrap_or(0) + 1);
        let shape = shape
            .into_iter()
            .take_while(|&(_, count)| count > 0.0)
            .map(|(sum, count)| (sum / count, count / all_notes))
            .collect();
        let keys: BTreeSet<i32> = rates.iter().map(|&(own, _)| semitones(own / rate).round() as i32).collect();
        let span = rate * FRAME_SECONDS;
        let brightness =
            (0..BRIGHTNESS_FRAMES).map(|frame| wave.brightness(f64::from(span) * frame as f64, span)).collect();
        Some(Self { rate, by_position, shape, brightness, weight, keys: keys.len() })
    }
}
