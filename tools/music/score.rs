//! What the chips are told, tick by tick.

use super::opll::{KEY, KEY_ON, RHYTHM, RHYTHM_ON, VOICES};
use super::psg;

/// The longest song, from a module or a VGM.
pub const LONGEST_SECONDS: f32 = 30.0 * 60.0;
pub const REGISTERS: u8 = psg::ENVELOPE_SHAPE + 1;

/// The machine's VSYNC.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refresh {
    Hz60,
    Hz50,
}

impl Refresh {
    pub fn hertz(self) -> f64 {
        let cycles_a_frame = if self == Self::Hz60 { 59_736.0 } else { 71_364.0 };
        f64::from(super::opll::CLOCK) / cycles_a_frame
    }
}

/// Ticks a frame at 60 Hz and at 50 Hz, in 65,536ths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Tempo(pub [u32; 2]);

impl Tempo {
    pub fn new(ticks_a_second: f64) -> Self {
        Self([Refresh::Hz60, Refresh::Hz50].map(|refresh| (ticks_a_second / refresh.hertz() * 65536.0).round() as u32))
    }

    pub fn step(self, refresh: Refresh) -> u32 {
        self.0[usize::from(refresh == Refresh::Hz50)]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Event {
    /// A register and its value. The PSG's registers are $40 and up.
    Write(u8, u8),
    Tempo(Tempo),
    Cue(u8),
}

#[derive(Clone, Debug, Default)]
pub struct Score {
    /// The writes that are made when the song is started, before its first frame.
    pub set_up: Vec<(u8, u8)>,
    pub ticks: Vec<Vec<Event>>,
    /// The tick that follows the last. Without one, the song stops.
    pub loop_start: Option<usize>,
    /// The ticks in one pass. There may be more, from its repeat.
    pub length: usize,
}

/// The values in both chips' registers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Registers([u8; REGISTERS as usize]);

impl Default for Registers {
    /// As `music.stop` leaves them: every voice at its quietest, on a user patch that dies at once.
    fn default() -> Self {
        let value = |register: u8| match register {
            0 | 1 => 0x20,
            6 | 7 | 0x30..=0x38 => 0x0F,
            psg::MIXER => psg::ALL_OFF,
            _ => 0,
        };
        Self(std::array::from_fn(|register| value(register as u8)))
    }
}

impl Registers {
    pub fn get(&self, register: u8) -> u8 {
        self.0[usize::from(register)]
    }

    pub fn set(&mut self, register: u8, value: u8) {
        self.0[usize::from(register)] = value;
    }

    pub fn apply(&mut self, events: &[Event]) {
        events.iter().filter_map(Event::as_write).for_each(|(register, value)| self.set(register, value));
    }

    pub fn writes_to_reach(&self, wanted: &Self) -> Vec<(u8, u8)> {
        (0..REGISTERS)
            .filter(|&register| self.get(register) != wanted.get(register))
            .map(|register| (register, wanted.get(register)))
            .collect()
    }

    /// The writes that release every note and drum, and silence the PSG.
    pub fn writes_to_release(&self) -> Vec<(u8, u8)> {
        let mut released = self.clone();
        (KEY..KEY + VOICES as u8).for_each(|key| released.set(key, self.get(key) & !KEY_ON));
        (psg::VOLUME..psg::VOLUME + 3).for_each(|volume| released.set(volume, 0));
        released.set(RHYTHM, self.get(RHYTHM) & RHYTHM_ON);
        self.writes_to_reach(&released)
    }
}

impl Event {
    pub fn as_write(&self) -> Option<(u8, u8)> {
        if let &Self::Write(register, value) = self { Some((register, value)) } else { None }
    }
}

pub fn events(writes: impl IntoIterator<Item = (u8, u8)>) -> impl Iterator<Item = Event> {
    writes.into_iter().map(|(register, value)| Event::Write(register, value))
}
