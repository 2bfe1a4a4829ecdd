//! Arranges a module for the PSG's three channels.

mod choose;
mod sources;
mod write;

use super::super::listen::Voicing;
use super::super::module::Performance;
use super::super::options::{Choice, Options};
use super::super::score::{Event, Registers};
use super::Arranged;
use write::Setting;

const CHANNELS: usize = 3;

pub struct PsgArrangement {
    /// By tick.
    settings: Vec<[Setting; CHANNELS]>,
    dropped: Vec<f32>,
    has_arpeggios: bool,
}

impl PsgArrangement {
    pub fn new(performance: &Performance, voicings: &[Voicing], choices: &[Choice], options: &Options) -> Self {
        let sources = sources::of(performance, voicings, choices, options);
        let channels = options.voices.map_or(CHANNELS, usize::from).min(CHANNELS);
        let chosen = choose::choose(performance, &sources, channels);
        Self {
            settings: write::settings(&sources, &chosen.ticks, options),
            dropped: chosen.dropped,
            has_arpeggios: chosen.has_arpeggios,
        }
    }
}

impl Arranged for PsgArrangement {
    fn dropped(&self) -> &[f32] {
        &self.dropped
    }

    fn summary(&self) -> String {
        let is_used = |&channel: &usize| self.settings.iter().any(|tick| tick[channel].volume > 0);
        let arpeggios = if self.has_arpeggios { ", with chords as arpeggios" } else { "" };
        format!("voices: {} of the PSG{arpeggios}\n", (0..CHANNELS).filter(is_used).count())
    }

    fn set_up(&self) -> Vec<(u8, u8)> {
        Vec::new()
    }

    fn ticks(&self, performance: &Performance, registers: Registers, budgets: &[usize]) -> Vec<Vec<Event>> {
        write::ticks(&self.settings, performance, registers, budgets)
    }
}
