//! Pitches as trackers slide them: periods, in quarters of the Amiga's or in 64ths of a semitone.

use std::f32::consts::TAU;

use crate::music::module::model::{Format, Module};

const LINEAR_OCTAVE: f32 = 768.0;
/// The period of the middle key at its usual rate.
const MIDDLE: f32 = 1712.0;
const LINEAR_MIDDLE: f32 = 4608.0;

#[derive(Clone, Copy)]
pub struct Scale {
    is_linear: bool,
    usual_rate: f32,
    limits: (f32, f32),
}

impl Scale {
    pub fn of(module: &Module) -> Self {
        let limits = match module.format {
            _ if module.habits.has_three_octaves => (4.0 * 113.0, 4.0 * 856.0),
            Format::Mod => (4.0 * 14.0, 4.0 * 3424.0),
            Format::S3m => (64.0, 32767.0),
            Format::Xm => (1.0, 31999.0),
            Format::It if module.habits.is_linear => (-LINEAR_MIDDLE, 4.0 * LINEAR_MIDDLE),
            Format::It => (1.0, 1e6),
        };
        let usual_rate = if module.format == Format::Mod { 8287.137 } else { 8363.0 };
        Self { is_linear: module.habits.is_linear, usual_rate, limits }
    }

    pub fn period(self, rate: f32) -> f32 {
        let ratio = rate / self.usual_rate;
        if self.is_linear { LINEAR_MIDDLE - LINEAR_OCTAVE * ratio.log2() } else { MIDDLE / ratio }
    }

    pub fn rate(self, period: f32) -> f32 {
        let period = self.within(period);
        self.usual_rate
            * if self.is_linear { ((LINEAR_MIDDLE - period) / LINEAR_OCTAVE).exp2() } else { MIDDLE / period }
    }

    pub fn within(self, period: f32) -> f32 {
        period.clamp(self.limits.0, self.limits.1)
    }
}

pub fn ratio(semitones: f32) -> f32 {
    (semitones / 12.0).exp2()
}

/// A vibrato's or a tremolo's wave, from -1 to 1. A whole turn is 256. The random one becomes a quick sine.
pub fn wave(shape: u8, phase: u8, format: Format) -> f32 {
    let turn = f32::from(phase) / 256.0;
    match (shape & 3, format) {
        (0, _) => (TAU * turn).sin(),
        (1, Format::It) => 1.0 - 2.0 * turn,
        (1, Format::S3m) => 1.0 - 2.0 * (turn + 0.5).fract(),
        (1, _) => 2.0 * (turn + 0.5).fract() - 1.0,
        (2, Format::It) => f32::from(phase < 128),
        (2, _) | (_, Format::Mod | Format::Xm) => 1.0 - 2.0 * f32::from(phase >= 128),
        _ => (TAU * turn * 7.3).sin(),
    }
}
