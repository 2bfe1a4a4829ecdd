//! What a module's file holds, in one form for all four formats.

use super::command::Command;

/// The key at which a sample plays at its own rate.
pub const MIDDLE_KEY: u8 = 60;
pub const KEYS: usize = 120;
pub const FULL_VOLUME: u8 = 64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    #[default]
    Mod,
    S3m,
    Xm,
    It,
}

#[derive(Default)]
pub struct Module {
    pub format: Format,
    pub habits: Habits,
    /// Each one's volume.
    pub channels: Vec<u8>,
    pub muted: Vec<bool>,
    pub orders: Vec<Order>,
    /// The order that follows the last.
    pub restart: usize,
    /// By row, then by channel. A row may be shorter than there are channels.
    pub patterns: Vec<Vec<Vec<Cell>>>,
    pub samples: Vec<Sample>,
    /// In a format without instruments, there is one for each sample.
    pub instruments: Vec<Instrument>,
    pub speed: u8,
    pub bpm: u16,
    /// Up to 128.
    pub global_volume: u8,
}

/// The settings in a file that change how it is played.
#[derive(Clone, Copy, Default)]
pub struct Habits {
    /// Slides go by semitones, and not by the Amiga's periods.
    pub is_linear: bool,
    pub has_three_octaves: bool,
    pub is_protracker: bool,
    /// Volume slides act on a row's first tick too.
    pub has_fast_slides: bool,
    pub has_instruments: bool,
    pub has_old_effects: bool,
    pub has_compatible_portamento: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    Pattern(usize),
    Skip,
    End,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Key {
    #[default]
    None,
    Note(u8),
    Off,
    Cut,
    Fade,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    pub key: Key,
    /// From 1, or 0 for none.
    pub instrument: u8,
    pub column: Command,
    pub effect: Command,
}

#[derive(Clone, Copy, Debug)]
pub struct Loop {
    pub start: usize,
    pub end: usize,
    pub goes_back_and_forth: bool,
}

#[derive(Clone, Copy, Default)]
pub struct AutoVibrato {
    /// As `Effect::VibratoWave` numbers them, and 4 for the ramp that goes the other way.
    pub wave: u8,
    pub speed: u8,
    pub depth: u8,
    pub sweep: u8,
}

#[derive(Default)]
pub struct Sample {
    pub name: String,
    pub points: Vec<f32>,
    pub repeat: Option<Loop>,
    /// It takes the other's place until the key is let go.
    pub sustain: Option<Loop>,
    /// Points a second at `MIDDLE_KEY`, without the finetune.
    pub rate: f32,
    /// In semitones.
    pub finetune: f32,
    pub volume: u8,
    pub gain: f32,
    pub vibrato: AutoVibrato,
}

#[derive(Clone, Default)]
pub struct Envelope {
    /// Ticks and values. With none, it is off.
    pub points: Vec<(usize, f32)>,
    /// Each is the first and the last tick.
    pub repeat: Option<(usize, usize)>,
    pub sustain: Option<(usize, usize)>,
    /// It goes on from where the channel's last note left it.
    pub carries: bool,
}

/// What happens to a note that another follows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Action {
    #[default]
    Cut,
    GoOn,
    Off,
    Fade,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Likeness {
    Key,
    Sample,
    Instrument,
}

#[derive(Clone, Default)]
pub struct Instrument {
    pub name: String,
    /// For each key: the key that is played, and its sample's index.
    pub keyboard: Vec<Option<(u8, usize)>>,
    /// From 0 to 1, and in semitones.
    pub volume: Envelope,
    pub pitch: Envelope,
    /// The share of the volume that a fading note loses in each tick.
    pub fade: f32,
    pub gain: f32,
    pub on_new_note: Action,
    pub on_duplicate: Option<(Likeness, Action)>,
    pub has_filter: bool,
    /// It is for an AdLib card or for MIDI.
    pub is_foreign: bool,
}

impl Format {
    /// Its effects are letters, as in S3M and IT.
    pub fn has_letters(self) -> bool {
        matches!(self, Self::S3m | Self::It)
    }
}

impl Loop {
    /// Nothing if it has no room in a sample of `length`.
    pub fn within(length: usize, start: usize, end: usize, goes_back_and_forth: bool) -> Option<Self> {
        (end.min(length) >= start + 2).then_some(Self { start, end: end.min(length), goes_back_and_forth })
    }
}

impl Envelope {
    pub fn at(&self, tick: usize) -> Option<f32> {
        let next = self.points.iter().position(|&(own, _)| own > tick);
        let Some(next) = next.filter(|&next| next > 0) else {
            return if next.is_some() { self.points.first() } else { self.points.last() }.map(|point| point.1);
        };
        let ((from, before), (to, after)) = (self.points[next - 1], self.points[next]);
        Some(before + (after - before) * (tick - from) as f32 / (to - from) as f32)
    }

    pub fn last_tick(&self) -> usize {
        self.points.last().map_or(0, |point| point.0)
    }
}

impl Instrument {
    pub fn of_sample(index: usize, name: &str) -> Self {
        let keyboard = (0..KEYS as u8).map(|key| Some((key, index))).collect();
        Self { name: name.to_owned(), keyboard, gain: 1.0, ..Self::default() }
    }
}

impl Module {
    pub fn rows_at(&self, order: usize) -> &[Vec<Cell>] {
        match self.orders.get(order) {
            Some(&Order::Pattern(index)) => self.patterns.get(index).map_or(&[], Vec::as_slice),
            _ => &[],
        }
    }

    /// An instrument's name, and its sample's if it has only one or if `sample` chooses.
    pub fn name_of(&self, instrument: &Instrument, sample: Option<usize>) -> String {
        let mut used = instrument.keyboard.iter().flatten().map(|&(_, index)| index);
        let only = used.next().filter(|&first| used.all(|other| other == first));
        let sample = only.or(sample).and_then(|index| self.samples.get(index));
        let mut names: Vec<&str> =
            [&instrument.name].into_iter().chain(sample.map(|one| &one.name)).map(String::as_str).collect();
        names.dedup();
        names.retain(|name| !name.is_empty());
        names.join(" / ")
    }
}
