//! Facts about the YM2413, and how it sounds.

mod chip;
mod patch;
mod profile;

pub use chip::Opll;
pub use patch::{Drum, Patch};
pub use profile::{FRAME_SECONDS, HARMONICS, Harmonics, Profile, drum_level, user_timbres};

pub const CLOCK: u32 = 3_579_545;
pub const SAMPLE_RATE: f32 = CLOCK as f32 / 72.0;
pub const VOICES: usize = 9;
/// The rhythm section takes the other three.
pub const VOICES_WITH_DRUMS: usize = 6;

pub const RHYTHM: u8 = 0x0E;
pub const PITCH_LOW: u8 = 0x10;
pub const KEY: u8 = 0x20;
pub const VOLUME: u8 = 0x30;
pub const KEY_ON: u8 = 0x10;
pub const RHYTHM_ON: u8 = 0x20;
pub const QUIETEST: u8 = 15;
/// A sample of one of the chip's own sounds is so much louder than the chip, which brings a drum to full scale.
pub const RAW_GAIN: f32 = 4.3;
pub const DECIBELS_A_STEP: f32 = 3.0;

/// The block and the nine-bit F-number, as registers $20 and $10 hold them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pitch(pub u16);

impl Pitch {
    /// A pitch above the chip's range comes down by octaves.
    pub fn nearest(hertz: f32) -> Self {
        let (mut number, mut block) = ((hertz * (1 << 19) as f32 / SAMPLE_RATE).clamp(1.0, 1e9), 0);
        while number >= 511.5 {
            (number, block) = (number / 2.0, (block + 1).min(7));
        }
        Self(block << 9 | number.round() as u16)
    }

    pub fn block(self) -> u8 {
        (self.0 >> 9) as u8
    }

    pub fn hertz(self) -> f32 {
        f32::from(self.0 & 511) * SAMPLE_RATE / (1 << (19 - self.block())) as f32
    }

    pub fn low(self) -> u8 {
        self.0 as u8
    }

    pub fn high(self) -> u8 {
        (self.0 >> 8) as u8
    }
}

pub fn semitones(ratio: f32) -> f32 {
    12.0 * ratio.log2()
}
