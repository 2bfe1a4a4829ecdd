//! Turns a module's notes into register writes.

mod allocate;
mod follow;
mod parts;
mod psg;
mod rhythm;
mod seam;
mod write;

use super::listen::Voicing;
use super::module::Performance;
use super::opll::{VOICES, VOICES_WITH_DRUMS};
use super::options::{Choice, Options};
use super::score::{Event, Registers, Score};
use follow::Setting;
pub use psg::PsgArrangement;
use rhythm::Beat;

/// Drums that make less than this share of a song's sound are not worth three voices that the tune needs.
const LEAST_DRUM_SHARE: f32 = 0.01;

/// A module's notes, shared out among a chip's voices.
pub trait Arranged {
    /// For each sound, the share of it that found no voice.
    fn dropped(&self) -> &[f32];

    /// Lines for the report.
    fn summary(&self) -> String;

    /// The writes before the first tick.
    fn set_up(&self) -> Vec<(u8, u8)>;

    fn ticks(&self, performance: &Performance, registers: Registers, budgets: &[usize]) -> Vec<Vec<Event>>;

    /// No frame gets more writes than the budget of its last tick: what is least heard waits for the next tick.
    fn score(&self, performance: &Performance, cues: &[(usize, u8)], once: bool, budgets: &[usize]) -> Score {
        let (set_up, mut start) = (self.set_up(), Registers::default());
        set_up.iter().for_each(|&(register, value)| start.set(register, value));
        let mut ticks = self.ticks(performance, start.clone(), budgets);
        cues.iter().for_each(|&(tick, cue)| ticks[tick].push(Event::Cue(cue)));
        let length = performance.length;
        let loop_start = (!once).then(|| seam::close(&mut ticks, start, performance.loop_start, length));
        ticks.truncate(if once { length } else { ticks.len() });
        Score { set_up, ticks, loop_start, length }
    }
}

/// What each of the OPLL's voices and drums should do in each tick.
pub struct Arrangement {
    /// By voice, then by tick.
    settings: Vec<Vec<Setting>>,
    beats: Option<Vec<Beat>>,
    user_patch: Option<[u8; 8]>,
    dropped: Vec<f32>,
}

impl Arrangement {
    pub fn new(
        performance: &Performance,
        voicings: &[Voicing],
        choices: &[Choice],
        user_patch: Option<[u8; 8]>,
        options: &Options,
    ) -> Self {
        let (parts, mut hits) = parts::of(performance, voicings, choices, options.detail);
        let most_voices = |has_drums: bool| {
            if has_drums { VOICES_WITH_DRUMS } else { VOICES }.min(options.voices.map_or(VOICES, usize::from))
        };
        let mut allocation = allocate::allocate(performance, &parts, most_voices(!hits.is_empty()));
        let drum_weight: f32 = hits.iter().map(|hit| 4.0 * hit.level).sum();
        let total: f32 = parts.iter().map(parts::Part::weight).sum();
        let has_drums = !hits.is_empty()
            && options.drums.unwrap_or(drum_weight >= (LEAST_DRUM_SHARE * total).min(allocation.lost_weight));
        if !has_drums && !hits.is_empty() {
            allocation = allocate::allocate(performance, &parts, most_voices(false));
        }
        rhythm::give_way(&mut hits, &parts, &allocation.voices);
        let gain = follow::master_gain(&parts, &hits) * 10f32.powf(f32::from(options.volume) / 20.0);
        let mut dropped = allocation.dropped_shares(&parts, performance.sounds.len());
        hits.iter().filter(|_| !has_drums).for_each(|hit| dropped[hit.sound] = 1.0);
        Self {
            settings: follow::settings(performance, &parts, &allocation.voices, gain, options.detail),
            beats: has_drums.then(|| rhythm::beats(&hits, performance.bpms.len(), gain)),
            user_patch,
            dropped,
        }
    }

    /// Makes the attacks clearer, for some more bytes.
    pub fn release_early(&mut self) {
        self.settings.iter_mut().for_each(|voice| follow::release_early(voice));
    }

    pub fn has_drums(&self) -> bool {
        self.beats.is_some()
    }
}

impl Arranged for Arrangement {
    fn dropped(&self) -> &[f32] {
        &self.dropped
    }

    fn summary(&self) -> String {
        let patch = self
            .user_patch
            .map(|patch| format!("user patch: [{}]\n", patch.map(|value| format!("{value:#04x}")).join(", ")));
        let voices = self.settings.iter().filter(|voice| voice.iter().any(|setting| setting.is_on)).count();
        format!(
            "{}voices: {voices}{}\n",
            patch.unwrap_or_default(),
            if self.has_drums() { " and the drums" } else { "" }
        )
    }

    fn set_up(&self) -> Vec<(u8, u8)> {
        write::set_up(self)
    }

    fn ticks(&self, performance: &Performance, registers: Registers, budgets: &[usize]) -> Vec<Vec<Event>> {
        write::ticks(self, performance, registers, budgets)
    }
}
