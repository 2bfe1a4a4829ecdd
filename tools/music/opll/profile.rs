//! Measures patches by playing them on ymfm.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};

use realfft::RealFftPlanner;

use super::{Drum, KEY, KEY_ON, Opll, Patch, Pitch, SAMPLE_RATE, VOLUME};

pub const HARMONICS: usize = 48;
/// The step of every envelope that is compared.
pub const FRAME_SECONDS: f32 = 0.02;
const FRAME: usize = (SAMPLE_RATE * FRAME_SECONDS) as usize;
/// After this many frames a patch only holds or fades evenly.
const FRAMES: usize = 36;

/// Amplitudes from the fundamental up. Their squares add up to 1.
pub type Harmonics = [f32; HARMONICS];

/// One note of a patch at full volume.
pub struct Profile {
    levels: Vec<f32>,
    /// What the level is multiplied by in each later frame.
    decay: f32,
    harmonics: Vec<Harmonics>,
    /// The pitch that is heard, over the one that is set.
    pub transposition: f32,
}

fn rms(samples: &[f32]) -> f32 {
    let mean = samples.iter().sum::<f32>() / samples.len() as f32;
    (samples.iter().map(|sample| (sample - mean).powi(2)).sum::<f32>() / samples.len() as f32).sqrt()
}

/// Keys voice 0 at an F-number of 256, and gives the samples in a period.
fn key_on(chip: &mut Opll, patch: Patch, block: u8) -> usize {
    if let Patch::User(registers) = patch {
        (0..).zip(registers).for_each(|(register, value)| chip.write(register, value));
    }
    chip.write(VOLUME, patch.number() << 4);
    chip.write(KEY, KEY_ON | block << 1 | 1);
    2048 >> block
}

/// The amplitudes in a whole number of periods, at each multiple of the frequency of `samples` as a whole.
fn partials(planner: &mut RealFftPlanner<f32>, samples: &[f32]) -> Vec<f32> {
    let fft = planner.plan_fft_forward(samples.len());
    let mut spectrum = fft.make_output_vec();
    fft.process(&mut samples.to_vec(), &mut spectrum).expect("the buffers are the plan's");
    spectrum.iter().map(|bin| bin.norm()).collect()
}

fn harmonics(partials: &[f32], step: usize) -> Harmonics {
    let found: Harmonics = std::array::from_fn(|index| partials.get((index + 1) * step).copied().unwrap_or(0.0));
    let total = partials.iter().skip(1).map(|part| part * part).sum::<f32>().sqrt().max(1e-9);
    found.map(|amplitude| amplitude / total)
}

impl Profile {
    /// Key scaling makes a patch differ from octave to octave.
    pub fn of(patch: Patch, hertz: f32) -> Arc<Self> {
        type Cache = HashMap<(Patch, u8), Arc<OnceLock<Arc<Profile>>>>;
        static MEASURED: LazyLock<Mutex<Cache>> = LazyLock::new(Mutex::default);
        let block = Pitch::nearest(hertz).block().clamp(1, 6);
        let entry = MEASURED.lock().unwrap_or_else(PoisonError::into_inner).entry((patch, block)).or_default().clone();
        entry.get_or_init(|| Arc::new(Self::measure(patch, block))).clone()
    }

    fn measure(patch: Patch, block: u8) -> Self {
        let mut chip = Opll::new();
        let period = key_on(&mut chip, patch, block);
        let samples = chip.generate(FRAMES * FRAME + 3 * period);
        let whole_periods = (FRAME / period).max(1) * period;
        let levels: Vec<f32> = (0..FRAMES).map(|frame| rms(&samples[frame * FRAME..][..whole_periods])).collect();
        let late = |frames: &[f32]| frames.iter().sum::<f32>().max(1e-6);
        let span = FRAMES / 3;
        let decay = (late(&levels[2 * span..]) / late(&levels[span..2 * span])).powf(1.0 / span as f32);

        // Two periods show what a multiplier of a half adds.
        let mut planner = RealFftPlanner::new();
        let spectra: Vec<Vec<f32>> = (0..FRAMES)
            .map(|frame| partials(&mut planner, &samples[frame * FRAME + period / 2..][..2 * period]))
            .collect();
        let is_octave_down = spectra[4][1] > 0.3 * spectra[4][2];
        Self {
            harmonics: spectra.iter().map(|spectrum| harmonics(spectrum, if is_octave_down { 1 } else { 2 })).collect(),
            transposition: if is_octave_down { 0.5 } else { 1.0 },
            decay: if decay > 0.997 { 1.0 } else { decay },
            levels,
        }
    }

    /// Its RMS level in a frame.
    pub fn level(&self, frame: usize) -> f32 {
        self.levels[frame.min(FRAMES - 1)] * self.decay.powi(frame.saturating_sub(FRAMES - 1) as i32)
    }

    /// The first frame in which it is nearly as loud as it gets.
    pub fn attack_frames(&self) -> usize {
        let peak = self.levels.iter().copied().fold(0.0, f32::max);
        self.levels.iter().position(|&level| level >= 0.8 * peak).unwrap_or(0)
    }

    /// Its RMS harmonic number in a frame.
    pub fn brightness(&self, frame: usize) -> f32 {
        self.harmonics(frame)
            .iter()
            .zip(1u8..)
            .map(|(amplitude, number)| (amplitude * f32::from(number)).powi(2))
            .sum::<f32>()
            .sqrt()
    }

    pub fn harmonics(&self, frame: usize) -> &Harmonics {
        &self.harmonics[frame.min(FRAMES - 1)]
    }
}

/// A drum's RMS level over its first three frames, at full volume.
pub fn drum_level(drum: Drum) -> f32 {
    static LEVELS: LazyLock<[f32; 5]> =
        LazyLock::new(|| Drum::ALL.map(|drum| rms(&Opll::striking(drum).generate(3 * FRAME))));
    LEVELS[drum as usize]
}

/// User patches that start at once and hold, over the range of timbres that the chip has.
pub fn user_timbres() -> &'static [([u8; 8], Harmonics)] {
    const HOLDS: u8 = 0x20;
    /// Beyond this share of its power in high harmonics, a timbre is a buzz or has turned to noise.
    const MOST_UNMEASURED: f32 = 0.01;
    static TIMBRES: LazyLock<Vec<([u8; 8], Harmonics)>> = LazyLock::new(|| {
        let (mut chip, mut planner, mut timbres) = (Opll::new(), RealFftPlanner::new(), Vec::new());
        for (modulator, carrier) in [(1, 1), (2, 1), (3, 1), (4, 1), (5, 1), (1, 2), (3, 2), (1, 3), (2, 3), (1, 4)] {
            for depth in [10, 14, 17, 20, 23, 26, 29, 32, 36, 42, 63] {
                for (half_waves, feedback) in
                    (0..2).flat_map(|half_waves| [0, 3, 4, 5].map(|feedback| (half_waves, feedback)))
                {
                    let registers =
                        [HOLDS | modulator, HOLDS | carrier, depth, half_waves << 3 | feedback, 0xF0, 0xF0, 0x00, 0x08];
                    let period = key_on(&mut chip, Patch::User(registers), 3);
                    let samples = chip.generate(if timbres.is_empty() { FRAME } else { 2 * period + 8 });
                    let found = harmonics(&partials(&mut planner, &samples[samples.len() - 2 * period..]), 2);
                    if timbres.is_empty() || found.iter().map(|part| part * part).sum::<f32>() > 1.0 - MOST_UNMEASURED {
                        timbres.push((registers, found));
                    }
                }
            }
        }
        timbres
    });
    &TIMBRES
}
