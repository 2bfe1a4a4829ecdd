//! The OPLL's instruments and drums, by name.

use std::fmt;

use super::{Pitch, VOLUME};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Patch {
    /// 1 to 15.
    Rom(u8),
    /// Registers 0 to 7. All voices share one.
    User([u8; 8]),
}

const ROM_NAMES: [&str; 15] = [
    "violin",
    "guitar",
    "piano",
    "flute",
    "clarinet",
    "oboe",
    "trumpet",
    "organ",
    "horn",
    "synthesizer",
    "harpsichord",
    "vibraphone",
    "synth_bass",
    "acoustic_bass",
    "electric_guitar",
];

impl Patch {
    pub fn all_in_rom() -> impl Iterator<Item = Self> {
        (1..=15).map(Self::Rom)
    }

    /// The high half of a voice's volume register.
    pub fn number(self) -> u8 {
        if let Self::Rom(number) = self { number } else { 0 }
    }
}

impl fmt::Display for Patch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(ROM_NAMES.get(usize::from(self.number()).wrapping_sub(1)).unwrap_or(&"user"))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Drum {
    Bass,
    Snare,
    Tom,
    Cymbal,
    HiHat,
}

impl Drum {
    pub const ALL: [Self; 5] = [Self::Bass, Self::Snare, Self::Tom, Self::Cymbal, Self::HiHat];
    /// Yamaha's pitches for voices 6 to 8 in rhythm mode.
    pub const USUAL_PITCHES: [Pitch; 3] = [Pitch(0x520), Pitch(0x550), Pitch(0x1C0)];

    /// In the rhythm register.
    pub fn bit(self) -> u8 {
        0x10 >> self as u8
    }

    /// Its volume's register, and the place of its four bits there.
    pub fn volume_field(self) -> (u8, u8) {
        match self {
            Self::Bass => (VOLUME + 6, 0),
            Self::Snare => (VOLUME + 7, 0),
            Self::HiHat => (VOLUME + 7, 4),
            Self::Cymbal => (VOLUME + 8, 0),
            Self::Tom => (VOLUME + 8, 4),
        }
    }
}

impl fmt::Display for Drum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["bass_drum", "snare", "tom", "cymbal", "hi_hat"][*self as usize])
    }
}
