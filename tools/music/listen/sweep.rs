//! Follows the thump in a drum sample: the falling pitch of a kick, a tom or a snare's body.

use std::f32::consts::{PI, TAU};

use super::Usage;
use crate::music::module::Wave;
use crate::music::opll::FRAME_SECONDS;

const LOWEST_HERTZ: f32 = 30.0;
const SEMITONES: usize = 54;
const MOST_FRAMES: usize = 60;
/// The wave is averaged down to about this rate first.
const LISTENING_RATE: f32 = 4000.0;

/// For each frame: the strongest low pitch, and its share of the sample's level.
pub fn sweep(wave: &Wave, usage: &Usage) -> Vec<(f32, f32)> {
    let stride = (usage.rate / LISTENING_RATE).max(1.0) as usize;
    let rate = usage.rate / stride as f32;
    let at = |index: i64| {
        (0..stride).map(|part| wave.at((index * stride as i64 + part as i64) as f64)).sum::<f32>() / stride as f32
    };
    let strongest = |frame: usize| {
        let middle = (frame as f32 + 0.5) * FRAME_SECONDS * rate;
        let amplitude = |hertz: f32| {
            // Two periods tell a pitch, and a frame is as quick as the chip can follow.
            let length = (rate * (2.0 / hertz).max(1.5 * FRAME_SECONDS)) as usize;
            let (mut sine, mut cosine, mut weights) = (0.0, 0.0, 1e-9);
            for step in 0..length {
                let (index, weight) =
                    (middle as i64 + step as i64 - length as i64 / 2, (PI * step as f32 / length as f32).sin().powi(2));
                let (sample, turn) = (at(index) * weight, (TAU * hertz / rate * step as f32).sin_cos());
                (sine, cosine, weights) =
                    (sine + sample * turn.0, cosine + sample * turn.1, weights + if index < 0 { 0.0 } else { weight });
            }
            std::f32::consts::SQRT_2 * sine.hypot(cosine) / weights
        };
        let pitches = (0..SEMITONES).map(|semitone| LOWEST_HERTZ * (semitone as f32 / 12.0).exp2());
        let (level, hertz) = pitches
            .map(|hertz| (amplitude(hertz), hertz))
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .unwrap_or((0.0, LOWEST_HERTZ));
        let span = usage.rate * FRAME_SECONDS;
        (hertz, (level / wave.level(f64::from(span) * frame as f64, span).max(1e-6)).min(1.0))
    };
    (0..usage.by_position.len().clamp(5, MOST_FRAMES)).map(strongest).collect()
}
