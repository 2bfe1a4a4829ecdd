//! Splits notes into what needs a voice and what strikes a drum.

use crate::music::listen::{Kit, Tone, Voicing};
use crate::music::module::{Note, Performance};
use crate::music::opll::{Drum, FRAME_SECONDS, Patch, Profile, RAW_GAIN, drum_level};
use crate::music::options::{Choice, Detail};

/// One tone of one note.
pub struct Part {
    pub sound: usize,
    /// The channel, and which of the sample's tones it is.
    pub lane: (usize, usize),
    pub start: usize,
    pub patch: Patch,
    pub is_raw: bool,
    /// How much it matters beside another of the same level.
    pub importance: f32,
    /// It is a sample's own pitch, without which its note is lost.
    pub is_essential: bool,
    /// The pitch and the RMS level in each tick.
    pub steps: Vec<(f32, f32)>,
}

pub struct Hit {
    pub channel: usize,
    pub sound: usize,
    pub tick: usize,
    pub drum: Drum,
    pub level: f32,
    /// For each tick from the strike on. With none, it has Yamaha's tuning.
    pub pitches: Vec<f32>,
}

impl Part {
    pub fn weight(&self) -> f32 {
        self.steps.iter().map(|&(_, level)| level).sum()
    }

    pub fn peak(&self) -> f32 {
        self.steps.iter().map(|&(_, level)| level).fold(0.0, f32::max)
    }

    /// Its pitch and level in a tick of the song.
    pub fn at(&self, tick: usize) -> (f32, f32) {
        self.steps[tick - self.start]
    }

    pub fn end(&self) -> usize {
        self.start + self.steps.len()
    }
}

/// The parts are in the order of their starts.
pub fn of(
    performance: &Performance,
    voicings: &[Voicing],
    choices: &[Choice],
    detail: Detail,
) -> (Vec<Part>, Vec<Hit>) {
    let (mut parts, mut hits) = (Vec::new(), Vec::new());
    for note in &performance.notes {
        let choice = &choices[note.sound];
        if let Voicing::Drums(kit) = &voicings[note.sound] {
            hits.extend(strikes(performance, note, kit, choice));
        }
        let wanted = voicings[note.sound]
            .tones()
            .iter()
            .enumerate()
            .filter(|(_, tone)| detail == Detail::Normal || !tone.is_overtone);
        parts.extend(wanted.flat_map(|(index, tone)| tone_parts(performance, note, index, tone, choice)));
    }
    parts.sort_by_key(|part| part.start);
    (parts, hits)
}

/// A tone gives its voice up while it is silent, so one note may make several parts.
fn tone_parts(performance: &Performance, note: &Note, index: usize, tone: &Tone, choice: &Choice) -> Vec<Part> {
    const SILENT: f32 = 0.015;
    /// In hertz. Above it, a drum's pitch that is held for a tick is heard as a bleep.
    const HIGHEST_THUMP: f32 = 300.0;
    let wave = &performance.sounds[note.sound].wave;
    let is_thump = index == 0 && tone.is_overtone;
    let transposition = (choice.semitones / 12.0).exp2();
    let profile = Profile::of(tone.patch, tone.frequency * note.steps[0].rate * transposition);
    let struck = RAW_GAIN * profile.level(profile.attack_frames());
    let steps: Vec<(f32, f32)> = (note.steps.iter().zip(note.start..))
        .map(|(step, tick)| {
            let (frequency, share) =
                tone.at(step.position + f64::from(step.rate * performance.tick_seconds(tick) / 2.0));
            let own = wave.level(step.position, (step.rate * FRAME_SECONDS).max(1.0 / frequency));
            let is_bleep = is_thump && frequency * step.rate > HIGHEST_THUMP;
            let level = if choice.is_raw { struck } else { own * if is_bleep { 0.0 } else { share } };
            (frequency * step.rate * transposition, level * step.gain * choice.gain())
        })
        .collect();
    let floor = SILENT * steps.iter().map(|&(_, level)| level).fold(0.0, f32::max);
    let mut start = note.start;
    let runs = steps.chunk_by(|a, b| (a.1 > floor) == (b.1 > floor)).filter_map(|run| {
        start += run.len();
        (run[0].1 > floor).then(|| Part {
            sound: note.sound,
            lane: (note.channel, index),
            start: start - run.len(),
            patch: tone.patch,
            is_raw: choice.is_raw,
            importance: if tone.is_overtone {
                0.5
            } else if index == 0 {
                1.0
            } else {
                0.8
            },
            is_essential: index == 0 && !tone.is_overtone,
            steps: run.to_vec(),
        })
    });
    runs.collect()
}

fn strikes(performance: &Performance, note: &Note, kit: &Kit, choice: &Choice) -> Vec<Hit> {
    let wave = &performance.sounds[note.sound].wave;
    let mut hits = Vec::new();
    let mut was_silent = true;
    for (tick, step) in (note.start..).zip(&note.steps) {
        let half_tick = f64::from(step.rate * performance.tick_seconds(tick) / 2.0);
        let strikes_again = !choice.is_raw
            && kit.later_strikes.iter().any(|at| (step.position - half_tick..step.position + half_tick).contains(at));
        if step.gain > 0.0 && (was_silent || strikes_again) {
            // The level over the first frames, as the drums' own is measured.
            let first_frames = note.steps[tick - note.start..]
                .iter()
                .take(3)
                .map(|step| (step.gain * wave.level(step.position, step.rate * FRAME_SECONDS)).powi(2));
            let level = (first_frames.sum::<f32>() / 3.0).sqrt() * choice.gain();
            for (drum, share) in kit.drums(step.rate) {
                let pitches =
                    kit.pitches(drum, step.rate, performance.tick_seconds(tick)).into_iter().filter(|_| !choice.is_raw);
                let pitches = pitches.map(|hertz| hertz * (choice.semitones / 12.0).exp2()).collect();
                let level = if choice.is_raw { RAW_GAIN * drum_level(drum) * step.gain * choice.gain() } else { level };
                hits.push(Hit { channel: note.channel, sound: note.sound, tick, drum, level: level * share, pitches });
            }
        }
        was_silent = step.gain == 0.0;
    }
    hits
}
