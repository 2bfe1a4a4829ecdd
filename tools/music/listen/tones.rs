//! Finds the pitches in a sample: its own, and then those of a chord.

use super::spectrum::{Peak, harmonic};
use super::timbre::{Matcher, harmonics_of};
use super::{Heard, Tone, Voicing};
use crate::music::options::Choice;

const MOST_TONES: usize = 4;
/// A fundamental weaker than this share of the strongest peak is not taken for one.
const WEAKEST_FUNDAMENTAL: f32 = 0.12;
/// The shares of a sample's power for which a further pitch, or a strong harmonic, is worth a voice.
const LEAST_NEW_PITCH: f32 = 0.03;
const LEAST_OVERTONE: f32 = 0.05;

fn candidates(peaks: &[Peak]) -> impl Iterator<Item = f32> {
    let strongest = peaks.iter().map(|peak| peak.amplitude).fold(0.0, f32::max);
    peaks.iter().take(12).filter(move |peak| peak.amplitude > WEAKEST_FUNDAMENTAL * strongest).map(|peak| peak.hertz)
}

/// The peak whose harmonics hold most of the sound. Of two that hold nearly as much, the stronger.
pub fn true_pitch(peaks: &[Peak]) -> Option<f32> {
    let held = |hertz: f32| harmonics_of(peaks, hertz).iter().map(|amplitude| amplitude.powf(1.5)).sum::<f32>();
    // A reed's fundamental may be far weaker than its octave.
    let is_below_strongest = |peak: &&Peak| {
        harmonic(&peaks[0], peak.hertz) == Some(1) && peak.amplitude > WEAKEST_FUNDAMENTAL / 4.0 * peaks[0].amplitude
    };
    let all = || candidates(peaks).chain(peaks.iter().find(is_below_strongest).map(|peak| peak.hertz));
    let most = all().map(held).fold(0.0, f32::max);
    all().find(|&hertz| held(hertz) >= 0.85 * most).map(|hertz| refined(peaks, hertz))
}

/// High harmonics measure a pitch more finely than its fundamental does.
fn refined(peaks: &[Peak], fundamental: f32) -> f32 {
    let numbered = peaks
        .iter()
        .filter_map(|peak| Some((peak, harmonic(peak, fundamental).filter(|&index| index < 5)? as f32 + 1.0)));
    let (sum, weights) = numbered.fold((0.0, 0.0), |(sum, weights), (peak, number)| {
        let weight = peak.amplitude * peak.amplitude * number;
        (sum + weight * peak.hertz / number, weights + weight)
    });
    if weights > 0.0 { sum / weights } else { fundamental }
}

pub fn find(heard: &Heard, matcher: &Matcher, choice: &Choice) -> Voicing {
    let Heard { spectrum, usage } = heard;
    let mut rest = spectrum.peaks.clone();
    let audible: f32 = rest.iter().map(|peak| peak.amplitude.powi(2)).sum();
    let mut tones: Vec<Tone> = Vec::new();
    let mut explained = 0.0;
    let mut next = true_pitch(&rest).and_then(|hertz| Some((hertz, matcher.best(&rest, hertz)?)));
    while let Some((hertz, found)) = next.take() {
        let is_overtone =
            tones.iter().any(|tone| harmonic(&Peak { hertz, amplitude: 0.0 }, tone.frequency * usage.rate).is_some());
        if !tones.is_empty()
            && found.merit.powi(2) < audible * if is_overtone { LEAST_OVERTONE } else { LEAST_NEW_PITCH }
        {
            break;
        }
        let own = harmonics_of(&rest, hertz);
        let level = own.iter().map(|amplitude| amplitude * amplitude).sum::<f32>().sqrt().max(1e-9);
        for peak in &mut rest {
            let played = harmonic(peak, hertz).and_then(|index| found.harmonics.get(index));
            peak.amplitude = (peak.amplitude - played.unwrap_or(&0.0)).max(0.0);
        }
        rest.sort_by(|a, b| b.amplitude.total_cmp(&a.amplitude));
        explained += found.harmonics.iter().map(|amplitude| amplitude * amplitude).sum::<f32>();
        tones.push(Tone {
            frequency: hertz / usage.rate,
            patch: found.patch,
            share: found.gain,
            shares: Vec::new(),
            glide: Vec::new(),
            hop: spectrum.hop,
            is_overtone,
            lowest_two: [own[0] / level, own[1] / level],
        });
        if tones.len() < choice.voices.unwrap_or(if choice.is_raw { 1 } else { MOST_TONES }) {
            let is_new = |&hertz: &f32| {
                tones
                    .iter()
                    .all(|tone| harmonic(&Peak { hertz, amplitude: 0.0 }, tone.frequency * usage.rate) != Some(0))
            };
            let matches =
                candidates(&rest).filter(is_new).take(3).filter_map(|hertz| Some((hertz, matcher.best(&rest, hertz)?)));
            next = matches.max_by(|a, b| a.1.merit.total_cmp(&b.1.merit));
        }
    }
    if tones.is_empty() {
        return Voicing::Silent;
    }
    // What the patches lack in timbre is partly made up in level.
    let boost = (audible / explained.max(1e-9)).powf(0.25);
    let has_several = tones.iter().filter(|tone| !tone.is_overtone).count() > 1;
    for tone in &mut tones {
        tone.share = (tone.share * boost).min(1.0);
        if has_several {
            let hertz = tone.frequency * usage.rate;
            let mean = spectrum.near(hertz).max(1e-9);
            tone.shares = spectrum.course(hertz).map(|share| (tone.share * (share / mean).sqrt()).min(1.0)).collect();
        }
    }
    Voicing::Tones(tones)
}
