//! A PSG effect from a few numbers.

use std::ops::RangeInclusive;

use super::PsgFrame;
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::music::psg;

/// Each list is a course, spread evenly over the effect.
#[derive(Clone, Debug, Default)]
pub struct Synth {
    pub milliseconds: u16,
    /// In hertz. Without it there is no tone.
    pub tone: Vec<f32>,
    /// 0, a hiss, to 31, a rumble. Without it there is no noise.
    pub noise: Vec<f32>,
    /// 0 to 15. Without it the effect fades from 15.
    pub volume: Vec<f32>,
    /// The tone jumps from each pitch to the next instead of gliding.
    pub steps: bool,
}

/// The value of a course, `share` of the way along.
fn along(course: &[f32], share: f32, steps: bool) -> Option<f32> {
    let last = course.len().checked_sub(1)?;
    if steps {
        return Some(course[((share * course.len() as f32) as usize).min(last)]);
    }
    let place = share * last as f32;
    let (from, to) = (course[place as usize], course[(place as usize + 1).min(last)]);
    Some(from + (to - from) * place.fract())
}

impl Synth {
    pub(super) fn frames(&self) -> Result<Vec<PsgFrame>> {
        let check = |key: &str, course: &[f32], range: RangeInclusive<f32>| {
            let outside = course.iter().find(|value| !range.contains(value))?;
            Some(Diagnostic::error(format!("`{key}` has {outside}")).help(format!(
                "it goes from {} to {}",
                range.start(),
                range.end()
            )))
        };
        let silent = (self.tone.is_empty() && self.noise.is_empty())
            .then(|| Diagnostic::error("this effect has no sound").help("give it a `file`, a `tone` or a `noise`"));
        let faults = [
            check("tone", &self.tone, 28.0..=16_000.0),
            check("noise", &self.noise, 0.0..=31.0),
            check("volume", &self.volume, 0.0..=15.0),
            silent,
        ];
        Diagnostics::check(faults.into_iter().flatten().collect())?;

        let count = (f32::from(self.milliseconds) * 0.06).round().max(1.0);
        let octaves: Vec<f32> = self.tone.iter().map(|hertz| hertz.log2()).collect();
        let frame = |number: u32| {
            let share = number as f32 / (count - 1.0).max(1.0);
            PsgFrame {
                volume: along(&self.volume, share, false).unwrap_or(15.0 - 10.0 * share).round() as u8,
                tone: along(&octaves, share, self.steps)
                    .map(|octave| (psg::CLOCK as f32 / 16.0 / octave.exp2()).round() as u16),
                noise: along(&self.noise, share, false).map(|period| period.round() as u8),
            }
        };
        Ok((0..count as u32).map(frame).collect())
    }
}
