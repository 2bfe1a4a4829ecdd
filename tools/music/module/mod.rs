//! Plays a tracker module with xmrs, and notes down what sounds.

mod background;
mod effects;
mod file;
mod limits;
mod perform;
mod route;
mod wave;

pub use wave::Wave;

use crate::contain::contain;
use crate::diagnostic::{Converted, Diagnostic, Result, counted};
use file::File;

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
    /// Each effect's name, and whether the OPLL can follow it.
    pub effects: Vec<(&'static str, bool)>,
}

impl Performance {
    /// Trackers mix a whole number of samples in each tick, so the musician hears a tempo up to 0.2% above the nominal.
    pub fn tick_seconds(&self, tick: usize) -> f32 {
        const MIXING_RATE: f32 = 44_100.0;
        (MIXING_RATE * 2.5 / f32::from(self.bpms[tick.min(self.bpms.len() - 1)])).floor() / MIXING_RATE
    }
}

/// Plays one of a module's songs, counted from 0.
pub fn perform(bytes: &[u8], song: usize) -> Result<Converted<Performance>> {
    contain("module", || {
        let Converted { value: file, mut warnings } = File::open(bytes)?;
        let (starts, chosen) = file.find_song(song)?;
        let module = chosen.ok_or_else(|| {
            let error = Diagnostic::error(format!(
                "there is no song {song}: this module has {}",
                counted(starts.len(), "song")
            ));
            error.help("songs count from 0")
        })?;
        let mut performance = perform::play(module, file.format, starts[song], &mut warnings)?;
        performance.effects = effects::used(&file, &performance.rows);
        performance.songs = starts;
        Ok(Converted { value: performance, warnings })
    })
}
