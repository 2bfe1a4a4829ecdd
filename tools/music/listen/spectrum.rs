//! A sample's spectrum over time, and its peaks.

use std::f32::consts::TAU;
use std::ops::Range;

use realfft::RealFftPlanner;

use super::Usage;
use crate::music::module::Wave;
use crate::music::opll::{FRAME_SECONDS, semitones};

const WINDOW_SECONDS: f32 = 0.25;
const FRAMES_A_HOP: usize = 3;
const MOST_PEAKS: usize = 80;
const HALF_SEMITONE: f32 = 1.0293;

/// How much of a frequency's amplitude counts. Small speakers lose the lowest, and the highest carry no tune.
pub fn audibility(hertz: f32) -> f32 {
    1.0 / ((1.0 + (48.0 / hertz).powi(6)) * (1.0 + (hertz / 4000.0).powi(4))).sqrt()
}

#[derive(Clone, Copy, Debug)]
pub struct Peak {
    pub hertz: f32,
    /// Its square is its share of the sample's power, as far as that is audible.
    pub amplitude: f32,
}

/// Frequencies are those at the usual playback rate.
pub struct Spectrum {
    pub bin_hertz: f32,
    pub hop: f32,
    /// The power in each bin at each hop. Each adds up to 1.
    frames: Vec<Vec<f32>>,
    /// Their mean, by how much is heard of each.
    pub power: Vec<f32>,
    /// The strongest first.
    pub peaks: Vec<Peak>,
}

fn normalise(power: &mut [f32]) {
    let total = power.iter().sum::<f32>().max(1e-20);
    power.iter_mut().for_each(|bin| *bin /= total);
}

impl Spectrum {
    pub fn of(wave: &Wave, usage: &Usage) -> Self {
        let length = (usage.rate * WINDOW_SECONDS) as usize;
        let fft = RealFftPlanner::new().plan_fft_forward(length.next_power_of_two());
        let window: Vec<f32> = (0..length).map(|at| 0.5 - 0.5 * (TAU * at as f32 / length as f32).cos()).collect();
        let hop = usage.rate * FRAME_SECONDS * FRAMES_A_HOP as f32;
        let mut spectrum = Self {
            bin_hertz: usage.rate / fft.len() as f32,
            hop,
            frames: Vec::new(),
            power: vec![0.0; fft.len() / 2 + 1],
            peaks: Vec::new(),
        };
        let mut bins = fft.make_output_vec();
        for (index, used) in usage.by_position.chunks(FRAMES_A_HOP).enumerate() {
            let start = f64::from((index as f32 + 0.5) * hop).round() - (length / 2) as f64;
            let mut samples: Vec<f32> = (0..length).map(|at| wave.at(start + at as f64)).collect();
            // A chip sample's offset from zero is no sound, and would spread into the bass where the sample starts.
            let playing = |at: &usize| start + *at as f64 >= 0.0 && wave.place(start + *at as f64).is_some();
            let (sum, weights) = (0..length)
                .filter(playing)
                .fold((0.0, 1e-9), |(sum, weights), at| (sum + samples[at] * window[at], weights + window[at]));
            (0..length).filter(playing).for_each(|at| samples[at] = (samples[at] - sum / weights) * window[at]);
            samples.resize(fft.len(), 0.0);
            fft.process(&mut samples, &mut bins).expect("the buffers are the plan's");
            let mut power: Vec<f32> = bins.iter().map(|bin| bin.norm_sqr()).collect();
            // Loudness grows with the amplitude more than with the power, so a quiet tail still counts.
            let weight = used.iter().sum::<f32>() * power.iter().sum::<f32>().sqrt();
            normalise(&mut power);
            spectrum.power.iter_mut().zip(&power).for_each(|(mean, bin)| *mean += weight * bin);
            spectrum.frames.push(power);
        }
        normalise(&mut spectrum.power);
        spectrum.peaks = spectrum.find_peaks();
        spectrum
    }

    /// The bins within half a semitone, or within the window's own spread.
    fn around(&self, hertz: f32) -> Range<usize> {
        let reach = (hertz * (HALF_SEMITONE - 1.0)).max(1.6 / WINDOW_SECONDS);
        self.bins(hertz - reach, hertz + reach)
    }

    fn bins(&self, from: f32, to: f32) -> Range<usize> {
        let bin = |hertz: f32| ((hertz / self.bin_hertz).ceil() as usize).min(self.power.len());
        bin(from)..bin(to)
    }

    /// The share of the power between two frequencies.
    pub fn between(&self, from: f32, to: f32) -> f32 {
        self.power[self.bins(from, to)].iter().sum()
    }

    /// The mean frequency of the power between two.
    pub fn centre(&self, from: f32, to: f32) -> f32 {
        let bins = self.bins(from, to);
        bins.clone().map(|bin| bin as f32 * self.power[bin]).sum::<f32>()
            / self.power[bins].iter().sum::<f32>().max(1e-20)
            * self.bin_hertz
    }

    /// The share of the power near a frequency.
    pub fn near(&self, hertz: f32) -> f32 {
        self.power[self.around(hertz)].iter().sum()
    }

    /// As `near`, at each hop.
    pub fn course(&self, hertz: f32) -> impl Iterator<Item = f32> {
        self.frames.iter().map(move |frame| frame[self.around(hertz)].iter().sum())
    }

    fn find_peaks(&self) -> Vec<Peak> {
        let mut peaks: Vec<Peak> = Vec::new();
        for bin in
            (1..self.power.len() - 1).filter(|&bin| self.power[bin] > self.power[bin - 1].max(self.power[bin + 1]))
        {
            let near = self.around(bin as f32 * self.bin_hertz);
            if self.power[near.clone()].iter().all(|&other| other <= self.power[bin]) {
                let hertz =
                    self.centre((near.start as f32 - 0.5) * self.bin_hertz, (near.end as f32 - 0.5) * self.bin_hertz);
                peaks.push(Peak { hertz, amplitude: self.power[near].iter().sum::<f32>().sqrt() * audibility(hertz) });
            }
        }
        peaks.retain(|peak| peak.hertz > 20.0);
        peaks.sort_by(|a, b| b.amplitude.total_cmp(&a.amplitude));
        peaks.truncate(MOST_PEAKS);
        peaks
    }

    /// The share of the power that stands out in narrow peaks: near 1 for a note, near 0 for noise or a thump.
    pub fn tonality(&self) -> f32 {
        let above_surroundings = |peak: &Peak| {
            let near = self.around(peak.hertz);
            let sides = [
                near.start.saturating_sub(near.len() / 2)..near.start,
                near.end..(near.end + near.len() / 2).min(self.power.len()),
            ];
            let floor = sides
                .iter()
                .map(|side| self.power[side.clone()].iter().sum::<f32>() / side.len().max(1) as f32)
                .sum::<f32>()
                / 2.0;
            (self.power[near.clone()].iter().sum::<f32>() - 2.0 * floor * near.len() as f32).max(0.0)
        };
        self.peaks.iter().map(above_surroundings).sum()
    }
}

/// Which harmonic of `fundamental` a peak is, counted from 0.
pub fn harmonic(peak: &Peak, fundamental: f32) -> Option<usize> {
    let number = (peak.hertz / fundamental).round();
    (number >= 1.0 && semitones(peak.hertz / (number * fundamental)).abs() < 0.4).then(|| number as usize - 1)
}
