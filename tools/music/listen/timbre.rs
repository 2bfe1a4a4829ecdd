//! Compares a sample's harmonics and envelope with the OPLL's patches, and designs the user patch.

use rayon::prelude::*;

use super::spectrum::{Peak, audibility, harmonic};
use super::{Heard, Usage, tones};
use crate::music::opll::{HARMONICS, Harmonics, Patch, Profile, user_timbres};
use crate::music::options::{Choice, Role};

/// How much louder a voice can usually be turned to make up for a patch that fades too soon.
const HEADROOM: f32 = 1.3;
/// What it costs that the volume must be changed to follow the sample, for each decibel on average.
const FOLLOWING_COST: f32 = 0.006;

pub struct Matcher<'a> {
    usage: &'a Usage,
    patches: Vec<Patch>,
}

pub struct Match {
    pub patch: Patch,
    /// The patch's harmonics, scaled to the sample's.
    pub harmonics: Harmonics,
    /// The amplitude that they add up to, audible or not.
    pub gain: f32,
    /// The amplitude that it accounts for, less what its envelope gets wrong.
    pub merit: f32,
}

/// The amplitudes of the peaks that are harmonics of `fundamental`.
pub fn harmonics_of(peaks: &[Peak], fundamental: f32) -> Harmonics {
    let mut found = [0.0f32; HARMONICS];
    for peak in peaks {
        if let Some(amplitude) = harmonic(peak, fundamental).and_then(|index| found.get_mut(index)) {
            *amplitude = amplitude.hypot(peak.amplitude);
        }
    }
    found
}

fn audibilities(fundamental: f32) -> Harmonics {
    std::array::from_fn(|index| audibility(fundamental * (index + 1) as f32))
}

/// The gain at which `model` comes closest to `wanted`, and the amplitude that it then accounts for.
fn project(model: &Harmonics, wanted: &Harmonics, audible: &Harmonics) -> (f32, f32) {
    let heard = || model.iter().zip(audible).map(|(amplitude, audible)| amplitude * audible);
    let norm = heard().map(|amplitude| amplitude * amplitude).sum::<f32>().sqrt().max(1e-3);
    let along = heard().zip(wanted).map(|(amplitude, wanted)| amplitude * wanted).sum::<f32>() / norm;
    // The ear hears weak harmonics better than their amplitudes say, so a patch that is too bright or too dull loses.
    let (mut both, mut own, mut theirs) = (0.0, 1e-9, 1e-9);
    for (amplitude, wanted) in heard().zip(wanted) {
        (both, own, theirs) = (both + (amplitude * wanted).sqrt(), own + amplitude, theirs + wanted);
    }
    let likeness: f32 = both / (own * theirs).sqrt();
    (along / norm, along * likeness.powf(0.2))
}

impl<'a> Matcher<'a> {
    pub fn new(usage: &'a Usage, patches: Vec<Patch>) -> Self {
        Self { usage, patches }
    }

    pub fn best(&self, peaks: &[Peak], fundamental: f32) -> Option<Match> {
        let wanted = harmonics_of(peaks, fundamental);
        let matches: Vec<Match> =
            self.patches.par_iter().map(|&patch| self.compare(patch, &wanted, fundamental)).collect();
        matches.into_iter().max_by(|a, b| a.merit.total_cmp(&b.merit))
    }

    fn compare(&self, patch: Patch, wanted: &Harmonics, fundamental: f32) -> Match {
        let (profile, audible) = (Profile::of(patch, fundamental), audibilities(fundamental));
        let (mut sums, mut total) = ([0.0; HARMONICS], 1e-12);
        for (frame, &(level, notes)) in self.usage.shape.iter().enumerate() {
            sums.iter_mut()
                .zip(profile.harmonics(frame))
                .for_each(|(sum, amplitude)| *sum += level * notes * amplitude);
            total += level * notes;
        }
        let model = sums.map(|sum| sum / total);
        // The mean of a timbre that changes, or that lies above what is measured, falls short of 1.
        let steadiness = model.iter().map(|amplitude| amplitude * amplitude).sum::<f32>().sqrt();
        let (gain, along) = project(&model, wanted, &audible);
        // `project` hardly counts what lies above the tune's range, but overtones there that the sample lacks are shrill.
        const SHRILLNESS_WEIGHT: f32 = 0.7;
        let excess = |index: usize| {
            (gain * model[index] - wanted[index] / audible[index]).max(0.0).powi(2) * (1.0 - audible[index])
        };
        let is_high = |index: &usize| (1000.0..14_000.0).contains(&(fundamental * (index + 1) as f32));
        let shrillness = (0..HARMONICS).filter(is_high).map(excess).sum::<f32>().sqrt();
        let along = (along - SHRILLNESS_WEIGHT * shrillness).max(0.0);
        Match {
            patch,
            harmonics: std::array::from_fn(|index| gain * model[index] * audible[index]),
            gain,
            merit: along * steadiness * (self.envelope_fit(&profile) - 0.05 * self.brightness_error(&profile)),
        }
    }

    /// How far the patch is from growing duller or brighter as the sample does, as a string does after its pluck.
    fn brightness_error(&self, profile: &Profile) -> f32 {
        let frames =
            self.usage.brightness.iter().zip(&self.usage.shape).enumerate().filter(|(_, (own, _))| **own > 0.0);
        let ratios: Vec<(f32, f32)> = frames
            .map(|(frame, (own, &(level, notes)))| ((profile.brightness(frame).max(0.1) / own).ln(), level * notes))
            .collect();
        let weights = ratios.iter().map(|ratio| ratio.1).sum::<f32>().max(1e-12);
        let mean = ratios.iter().map(|(ratio, weight)| ratio * weight).sum::<f32>() / weights;
        (ratios.iter().map(|(ratio, weight)| (ratio - mean).powi(2) * weight).sum::<f32>() / weights).sqrt().min(1.0)
    }

    /// 1 if the patch rises and falls as the notes do.
    fn envelope_fit(&self, profile: &Profile) -> f32 {
        let (shape, attack) = (&self.usage.shape, profile.attack_frames());
        let scale = shape.iter().map(|&(level, _)| level).fold(1e-9, f32::max) / profile.level(attack).max(1e-9);
        let (mut missed, mut total, mut following, mut weights) = (0.0, 1e-12, 0.0, 1e-12);
        for (frame, &(level, notes)) in shape.iter().enumerate() {
            let own = profile.level(frame) * scale;
            // A late attack blurs the rhythm, which is worse than any error later on.
            let (reach, weight) = if frame < attack { (own, 3.0) } else { (own * HEADROOM, 1.0) };
            missed += weight * notes * (level - reach).max(0.0).powi(2);
            total += notes * level * level;
            // A patch can always be turned down, and seldom up.
            let decibels = 20.0 * (own.max(1e-6) / level.max(1e-6)).log10();
            following += notes * level * decibels.max(-3.0 * decibels);
            weights += notes * level;
        }
        (1.0 - missed / total).max(0.0).sqrt() - FOLLOWING_COST * following / weights
    }
}

/// The user patch that brings the song's samples closest, each counted by how much of it is heard.
pub fn fit_user_patch(samples: &[(&Heard, Choice)]) -> Option<[u8; 8]> {
    struct Wish<'a> {
        usage: &'a Usage,
        peaks: &'a [Peak],
        pitch: f32,
        /// The merit of the best patch in ROM.
        to_beat: f32,
    }
    let is_asked_for = samples.iter().any(|(_, choice)| choice.role == Some(Role::UserPatch));
    let is_candidate = |choice: &Choice| {
        if is_asked_for {
            choice.role == Some(Role::UserPatch)
        } else {
            matches!(choice.role, None | Some(Role::AnyTone))
        }
    };
    let wishes: Vec<Wish> = (samples.iter().filter(|(_, choice)| is_candidate(choice)))
        .filter_map(|(heard, _)| {
            let (usage, peaks) = (&heard.usage, heard.spectrum.peaks.as_slice());
            let pitch = tones::true_pitch(peaks)?;
            let in_rom =
                Matcher::new(usage, Patch::all_in_rom().filter(|_| !is_asked_for).collect()).best(peaks, pitch);
            Some(Wish { usage, peaks, pitch, to_beat: in_rom.map_or(0.0, |best| best.merit) })
        })
        .collect();
    let gain = |merits: &mut dyn Iterator<Item = f32>| -> f32 {
        wishes.iter().zip(merits).map(|(wish, merit)| wish.usage.weight * (merit - wish.to_beat).max(0.0)).sum()
    };

    let wanted: Vec<(Harmonics, Harmonics)> =
        wishes.iter().map(|wish| (harmonics_of(wish.peaks, wish.pitch), audibilities(wish.pitch))).collect();
    let by_timbre = user_timbres().iter().map(|(registers, model)| {
        (gain(&mut wanted.iter().map(|(wanted, audible)| project(model, wanted, audible).1)), *registers)
    });
    let (_, held) = by_timbre.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|&(gain, _)| gain > 0.0)?;

    let judge = |registers: [u8; 8]| {
        let merit = |wish: &Wish| {
            Matcher::new(wish.usage, vec![Patch::User(registers)])
                .best(wish.peaks, wish.pitch)
                .map_or(0.0, |found| found.merit)
        };
        (gain(&mut wishes.iter().map(merit)), registers)
    };
    let best_of = |tries: Vec<[u8; 8]>| {
        tries
            .into_par_iter()
            .map(judge)
            .collect::<Vec<(f32, [u8; 8])>>()
            .into_iter()
            .rev()
            .max_by(|a, b| a.0.total_cmp(&b.0))
    };
    // The carrier may fade. Then the modulator may start deeper and fall back, in steps of 3 dB.
    let fading = |rate: u8| {
        [
            held[0],
            held[1],
            held[2],
            held[3],
            held[4],
            held[5] | rate,
            held[6],
            held[7] | if rate > 0 { 0xF0 } else { 0 },
        ]
    };
    let (_, faded) = best_of([0, 2, 3, 4, 5].map(fading).to_vec())?;
    let plucked = |(deeper, rate, fall): (u8, u8, u8)| {
        [
            faded[0],
            faded[1],
            faded[2].saturating_sub(4 * deeper),
            faded[3],
            faded[4] | rate,
            faded[5],
            fall << 4,
            faded[7],
        ]
    };
    let plucks = [(0, 0, 0), (1, 4, 3), (1, 6, 2), (1, 8, 1), (2, 5, 5), (2, 7, 3), (2, 8, 2), (3, 7, 4), (4, 8, 4)];
    best_of(plucks.map(plucked).to_vec()).map(|(_, registers)| registers)
}
