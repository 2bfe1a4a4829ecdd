//! Reads a tracker module, plays it, and notes down what sounds.

mod command;
mod model;
mod play;
mod read;
mod wave;

pub use wave::Wave;

use crate::diagnostic::{Converted, Diagnostic, Result, counted};

const MIXING_RATE: f32 = 44_100.0;

/// One sample of one instrument.
pub struct Sound {
    /// The instrument's, as the tracker shows it.
    pub number: usize,
    /// The instrument's name, and the sample's if that differs.
    pub name: String,
    pub wave: Wave,
}

/// What a note does in one tick.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    /// Samples a second.
    pub rate: f32,
    pub gain: f32,
    /// How many samples it has played, loops included.
    pub position: f64,
}

pub struct Note {
    pub channel: usize,
    /// An index into the sounds.
    pub sound: usize,
    pub start: usize,
    pub steps: Vec<Step>,
}

/// A row that was played.
pub struct Row {
    pub tick: usize,
    pub order: usize,
    pub row: usize,
    /// The instruments that have a note on it, counted from 0.
    pub instruments: Vec<usize>,
}

/// One pass of a song, and then the first seconds of its repeat.
#[derive(Default)]
pub struct Performance {
    /// For each tick.
    pub bpms: Vec<u16>,
    /// The ticks in one pass.
    pub length: usize,
    pub loop_start: usize,
    pub sounds: Vec<Sound>,
    /// In the order of their starts.
    pub notes: Vec<Note>,
    pub rows: Vec<Row>,
    /// As `Sound::name`, for every instrument of the module.
    pub instrument_names: Vec<String>,
    /// The first order of each of the module's songs.
    pub songs: Vec<usize>,
    /// Each effect's name, and whether a chip can follow it.
    pub effects: Vec<(&'static str, bool)>,
}

impl Performance {
    /// Trackers mix a whole number of samples in each tick, so the musician hears a tempo up to 0.2% above the nominal.
    pub fn tick_seconds(&self, tick: usize) -> f32 {
        (MIXING_RATE * 2.5 / f32::from(self.bpms[tick.min(self.bpms.len() - 1)])).floor() / MIXING_RATE
    }

    /// One pass with the module's own samples, at 44,100 a second.
    pub fn mix(&self) -> Vec<f32> {
        let lengths = (0..self.length).map(|tick| (self.tick_seconds(tick) * MIXING_RATE).round() as usize);
        let mut ticks: Vec<Vec<f32>> = lengths.map(|length| vec![0.0; length]).collect();
        for note in &self.notes {
            let wave = &self.sounds[note.sound].wave;
            for (step, mixed) in note.steps.iter().zip(ticks.iter_mut().skip(note.start)) {
                for (index, sum) in mixed.iter_mut().enumerate() {
                    let position = step.position + index as f64 * f64::from(step.rate / MIXING_RATE);
                    let (before, after) = (wave.at(position), wave.at(position + 1.0));
                    *sum += step.gain * (before + (after - before) * position.fract() as f32);
                }
            }
        }
        ticks.concat()
    }
}

/// Plays one of a module's songs, counted from 0.
pub fn perform(bytes: &[u8], song: usize) -> Result<Converted<Performance>> {
    let Converted { value: module, mut warnings } = read::read(bytes)?;
    let songs = play::song_starts(&module)?;
    let Some(&first) = songs.get(song) else {
        let error =
            Diagnostic::error(format!("there is no song {song}: this module has {}", counted(songs.len(), "song")));
        return Err(error.help("songs count from 0").into());
    };
    let performance = play::play(&module, first, &mut warnings)?;
    Ok(Converted { value: Performance { songs, ..performance }, warnings })
}
