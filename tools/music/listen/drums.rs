//! Sends samples that have no pitch to the rhythm section.

use super::spectrum::Spectrum;
use super::sweep::sweep;
use super::{Tone, Usage};
use crate::music::module::Wave;
use crate::music::opll::{Drum, FRAME_SECONDS, Patch};
use crate::music::psg;

/// Where the bass drum's range ends, and the snare's.
const LOW_HERTZ: f32 = 170.0;
const HIGH_HERTZ: f32 = 3000.0;
/// The share of a sample's power for which a second drum joins in.
const LEAST_SHARE: f32 = 0.03;
/// A high sound that rings for longer is a cymbal, and a shorter one a hi-hat.
const CYMBAL_SECONDS: f32 = 0.2;

/// The OPLL's bass drum has died away after so many.
const SWEEP_FRAMES: usize = 5;

/// The more different notes a sample plays, the less pure it need be to count as an instrument.
pub fn is_drum(spectrum: &Spectrum, usage: &Usage) -> bool {
    let is_high = spectrum.between(HIGH_HERTZ, f32::MAX) > 0.7 && usage.keys <= 3;
    let needed = match usage.keys {
        0..=2 => 0.55,
        3..=4 => 0.35,
        _ => 0.15,
    };
    is_high || spectrum.tonality() < needed
}

/// A tone for the frames in which one low pitch carries the sample, if they make up enough of it.
fn thump(sweep: &[(f32, f32)], levels: &[f32], usage: &Usage) -> Option<Tone> {
    const PURE: f32 = 0.5;
    let shares: Vec<f32> =
        sweep.iter().map(|&(_, share)| if share >= PURE { share } else { 0.0 }).chain([0.0]).collect();
    let power = |shares: &mut dyn Iterator<Item = f32>| {
        levels.iter().zip(shares).map(|(level, share)| (level * share).powi(2)).sum::<f32>()
    };
    let share = (power(&mut shares.iter().copied()) / power(&mut std::iter::repeat(1.0)).max(1e-12)).sqrt();
    let hertz = sweep[1].0;
    let glide = sweep.iter().map(|&(own, _)| own / hertz).collect();
    (share >= PURE).then_some(Tone {
        frequency: hertz / usage.rate,
        patch: Patch::Rom(12),
        share,
        hop: usage.rate * FRAME_SECONDS,
        shares,
        glide,
        is_overtone: true,
        lowest_two: [1.0, 0.0],
    })
}

/// What is known of a drum sample, at its usual rate.
pub struct Kit {
    chosen: Option<Drum>,
    rate: f32,
    /// The share of the power below each of some frequencies, a sixth of an octave apart from 20 Hz up.
    below: Vec<f32>,
    /// The pitch of its thump in each of its first frames, and that one's share of the level.
    sweep: Vec<(f32, f32)>,
    /// The mean frequency of all that is above its thump.
    noise_hertz: f32,
    /// The pitch of its body, or 0 if it is only noise.
    body: f32,
    ring_seconds: f32,
    /// Its falling pitch, which a spare voice plays better than the rhythm section can.
    pub thump: Option<Tone>,
    /// The positions at which it strikes again, as a drum loop does.
    pub later_strikes: Vec<f64>,
}

impl Kit {
    pub fn new(wave: &Wave, spectrum: &Spectrum, usage: &Usage, chosen: Option<Drum>) -> Self {
        let sweep = sweep(wave, usage);
        let span = usage.rate * FRAME_SECONDS;
        let levels: Vec<f32> =
            (0..usage.by_position.len() + 2).map(|frame| wave.level(f64::from(span) * frame as f64, span)).collect();
        let peak = levels.iter().copied().fold(0.0, f32::max);
        let mut later_strikes: Vec<usize> = Vec::new();
        for frame in 4..levels.len() - 1 {
            let before = levels[frame - 3..frame].iter().copied().fold(0.0, f32::max);
            if levels[frame].max(levels[frame + 1]) > (2.0 * before).max(0.2 * peak)
                && levels[frame] > 1.3 * before
                && later_strikes.last().is_none_or(|last| frame > last + 3)
            {
                later_strikes.push(frame);
            }
        }
        let body = spectrum.peaks.iter().find(|peak| (120.0..500.0).contains(&peak.hertz));
        let first = &levels[..later_strikes.first().copied().unwrap_or(levels.len())];
        Self {
            chosen,
            rate: usage.rate,
            below: (0..64).map(|step| spectrum.between(0.0, 20.0 * (step as f32 / 6.0).exp2())).collect(),
            thump: chosen.is_none().then(|| thump(&sweep, &levels, usage)).flatten(),
            sweep,
            noise_hertz: spectrum.centre(400.0, f32::MAX),
            body: body
                .filter(|peak| spectrum.between(peak.hertz / 1.12, peak.hertz * 1.12) > 0.15)
                .map_or(0.0, |peak| peak.hertz),
            ring_seconds: first.iter().filter(|&&level| level > peak / 5.0).count() as f32 * FRAME_SECONDS,
            later_strikes: later_strikes.into_iter().map(|frame| f64::from(span) * frame as f64).collect(),
        }
    }

    /// The drums that stand for it at a playback rate, each with its share of the level.
    pub fn drums(&self, rate: f32) -> Vec<(Drum, f32)> {
        let speed = rate / self.rate;
        let below = |hertz: f32| {
            self.below[((6.0 * (hertz / speed / 20.0).log2()).round().max(0.0) as usize).min(self.below.len() - 1)]
        };
        let high = if self.ring_seconds / speed > CYMBAL_SECONDS { Drum::Cymbal } else { Drum::HiHat };
        let mut shares = vec![
            (Drum::Bass, below(LOW_HERTZ)),
            (Drum::Snare, below(HIGH_HERTZ) - below(LOW_HERTZ)),
            (high, 1.0 - below(HIGH_HERTZ)),
        ];
        shares.sort_by(|a, b| b.1.total_cmp(&a.1));
        // A thump with no hiss above it is a tom, not a snare.
        if shares[0].0 == Drum::Snare && below(600.0) > 0.9 {
            shares[0].0 = Drum::Tom;
        }
        shares.retain(|&(_, share)| share >= LEAST_SHARE);
        let total: f32 = shares.iter().map(|(_, share)| share).sum();
        let shares = self.chosen.map_or(shares, |drum| vec![(drum, total)]);
        shares.into_iter().map(|(drum, share)| (drum, (share / total).sqrt())).collect()
    }

    /// The pitches that a drum is to have in the ticks of a strike.
    pub fn pitches(&self, drum: Drum, rate: f32, tick_seconds: f32) -> Vec<f32> {
        let speed = rate / self.rate;
        if drum != Drum::Bass {
            return vec![speed * self.body];
        }
        let ticks = (0..(SWEEP_FRAMES as f32 * FRAME_SECONDS / tick_seconds) as usize + 1)
            .map(|tick| (tick as f32 + 0.5) * tick_seconds * speed / FRAME_SECONDS);
        ticks.map(|frame| speed * self.sweep[(frame as usize).min(self.sweep.len() - 1)].0).collect()
    }

    /// Its strongest low pitch at a position, in cycles a sample, and that one's share of the level.
    pub fn thump_at(&self, position: f64) -> (f32, f32) {
        let (hertz, share) =
            self.sweep[((position / f64::from(self.rate * FRAME_SECONDS)) as usize).min(self.sweep.len() - 1)];
        (hertz / self.rate, share)
    }

    /// That of the PSG's noise which is as bright as this at a playback rate.
    pub fn noise_period(&self, rate: f32) -> u8 {
        let period = psg::CLOCK as f32 / 16.0 / (4.0 * self.noise_hertz * rate / self.rate).max(1.0);
        period.round().clamp(1.0, 31.0) as u8
    }

    /// As `drums`, at its usual rate.
    pub fn usual_drums(&self) -> Vec<Drum> {
        self.drums(self.rate).into_iter().map(|(drum, ..)| drum).collect()
    }
}
