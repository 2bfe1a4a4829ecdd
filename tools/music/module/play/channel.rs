//! One column of a module: what it remembers, and what it has sounding.

use super::effects::Swing;
use super::memory::Memory;
use super::pitch::{Scale, ratio};
use super::voice::Voice;
use crate::music::module::command::{Command, Effect};
use crate::music::module::model::{Cell, Format, Key, MIDDLE_KEY, Module};

/// Where in a row the player is.
#[derive(Clone, Copy)]
pub struct Moment {
    /// From 0 in each turn of a delayed row.
    pub tick: usize,
    pub turn: usize,
    pub speed: usize,
}

pub struct Channel<'a> {
    pub module: &'a Module,
    pub scale: Scale,
    pub voice: Option<Voice<'a>>,
    /// The notes that ring on after another has taken their place.
    pub ringing: Vec<Voice<'a>>,
    /// The last that the pattern named.
    pub instrument: Option<usize>,
    pub key: Option<u8>,
    /// The instrument was named without a note, and none has followed yet.
    pub is_named: bool,
    /// ProTracker's next instrument, which starts when the loop of this one ends.
    pub waiting: Option<usize>,
    pub period: f32,
    /// Where a portamento leads.
    pub goal: Option<f32>,
    pub finetune: f32,
    pub volume: u8,
    pub own_volume: u8,
    pub high_offset: usize,
    /// Where ProTracker starts a note that has no instrument.
    pub start: usize,
    pub is_glissando: bool,
    pub vibrato: Swing,
    pub tremolo: Swing,
    /// Whether it sounds, and for how many more ticks.
    pub tremor: (Option<bool>, u8),
    pub retrigger: u8,
}

impl<'a> Channel<'a> {
    pub fn new(module: &'a Module, own_volume: u8) -> Self {
        Self {
            module,
            scale: Scale::of(module),
            voice: None,
            ringing: Vec::new(),
            instrument: None,
            key: None,
            is_named: false,
            waiting: None,
            period: 0.0,
            goal: None,
            finetune: 0.0,
            volume: 0,
            own_volume,
            high_offset: 0,
            start: 0,
            is_glissando: false,
            vibrato: Swing::default(),
            tremolo: Swing::default(),
            tremor: (None, 0),
            retrigger: 0,
        }
    }

    pub fn is_sounding(&self) -> bool {
        self.voice.as_ref().is_some_and(|voice| voice.position.is_some())
    }

    pub fn period_of(&self, key: u8, sample: usize) -> f32 {
        self.scale
            .period(self.module.samples[sample].rate * ratio(f32::from(key) - f32::from(MIDDLE_KEY) + self.finetune))
    }

    /// The key that an instrument plays for one of the pattern, and its sample.
    pub fn look_up(&self, instrument: Option<usize>, key: u8) -> Option<(u8, usize)> {
        let found = (*self.module.instruments.get(instrument?)?.keyboard.get(usize::from(key))?)?;
        Some(found).filter(|&(_, sample)| sample < self.module.samples.len())
    }

    /// Plays a tick of a cell. `global_volume` is the song's.
    pub fn play(&mut self, cell: &Cell, moment: Moment, memory: &Memory, global_volume: &mut u8) {
        let format = self.module.format;
        let delay = match cell.effect {
            Command(Effect::Delay, 0) if format == Format::It => 1,
            Command(Effect::Delay, 0) if format == Format::S3m => usize::MAX,
            Command(Effect::Delay, ticks) => ticks.into(),
            _ => 0,
        };
        let is_repeated = moment.turn > 0 && (delay == 0 || format == Format::S3m);
        let starts = moment.tick == delay && !is_repeated;
        if self.module.habits.is_protracker
            && (1..moment.speed).contains(&delay)
            && (moment.tick, moment.turn) == (0, 0)
        {
            self.start_sample(&Cell { key: Key::None, ..*cell });
        }
        if starts {
            // A channel's first note has its instrument's volume, even if that was named before it.
            let is_first_note = self.voice.is_none() && cell.note().is_some() && !self.module.habits.is_protracker;
            let known = self.instrument.filter(|_| is_first_note && self.is_named && cell.instrument == 0);
            let cell = &Cell { instrument: known.map_or(cell.instrument, |index| index as u8 + 1), ..*cell };
            match format {
                Format::Mod | Format::S3m => self.start_sample(cell),
                Format::Xm => self.start_xm_note(cell, delay > 0),
                Format::It => self.start_it_note(cell),
            }
            self.is_named = (cell.note().is_none() || self.voice.is_none()) && (self.is_named || cell.instrument > 0);
        }
        let is_first =
            moment.tick == 0 && (moment.turn == 0 || format.has_letters() || self.module.habits.is_protracker);
        if moment.tick >= delay || moment.turn > 0 || format == Format::Xm {
            self.apply(cell.column, starts, moment, memory, global_volume);
        }
        self.apply(cell.effect, is_first, moment, memory, global_volume);
        self.repeat_note(cell, moment);
        let outcome = self.is_sounding().then(|| self.modulated(cell, moment, memory));
        if let Some((voice, (rate, volume))) = self.voice.as_mut().zip(outcome) {
            (voice.rate, voice.gain) = (rate, volume / 64.0 * f32::from(self.own_volume) / 64.0);
        }
    }
}

impl Cell {
    pub fn has_portamento(&self) -> bool {
        [self.column, self.effect]
            .iter()
            .any(|command| matches!(command.0, Effect::Portamento | Effect::PortamentoAndVolumeSlide))
    }

    pub fn note(&self) -> Option<u8> {
        if let Key::Note(key) = self.key { Some(key) } else { None }
    }

    /// The index of the instrument that it names.
    pub fn named(&self) -> Option<usize> {
        usize::from(self.instrument).checked_sub(1)
    }
}
