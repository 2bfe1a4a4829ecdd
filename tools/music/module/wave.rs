//! A sample's waveform, as a held note plays it.

use super::model::Loop;

pub struct Wave {
    /// Up to the end of the loop, and a span more.
    samples: Vec<f32>,
    length: usize,
    loop_length: usize,
    /// The running sums of the samples, and of their squares.
    sums: Vec<(f64, f64)>,
}

impl Wave {
    /// The most samples that a level is measured over.
    pub(super) const LONGEST_SPAN: usize = 4096;

    pub(super) fn of(points: &[f32], repeat: Option<Loop>) -> Self {
        let Some(Loop { start, end, goes_back_and_forth }) = repeat else { return Self::new(points.to_vec(), 0) };
        let back = points[start..end].iter().rev().filter(|_| goes_back_and_forth);
        let samples: Vec<f32> = points[..end].iter().chain(back).copied().collect();
        let loop_length = samples.len() - start;
        Self::new(samples, loop_length)
    }

    fn new(mut samples: Vec<f32>, loop_length: usize) -> Self {
        let length = samples.len();
        for _ in 0..Self::LONGEST_SPAN {
            samples.push(if loop_length == 0 { 0.0 } else { samples[samples.len() - loop_length] });
        }
        let running = samples.iter().scan((0.0, 0.0), |(sum, squares), &sample| {
            (*sum, *squares) = (*sum + f64::from(sample), *squares + f64::from(sample).powi(2));
            Some((*sum, *squares))
        });
        Self { sums: [(0.0, 0.0)].into_iter().chain(running).collect(), samples, length, loop_length }
    }

    /// Where in the sample a note is that has played `position` samples. `None` once it has ended.
    pub fn place(&self, position: f64) -> Option<usize> {
        let position = position as usize;
        match position.checked_sub(self.length) {
            None => Some(position),
            Some(beyond) => Some(self.length - self.loop_length + beyond.checked_rem(self.loop_length)?),
        }
    }

    pub fn at(&self, position: f64) -> f32 {
        self.place(position).filter(|_| position >= 0.0).map_or(0.0, |place| self.samples[place])
    }

    /// The RMS frequency of the `span` samples from `position`, in no particular unit.
    pub fn brightness(&self, position: f64, span: f32) -> f32 {
        let steps =
            (0..span as usize).map(|at| position + at as f64).map(|at| (self.at(at + 1.0) - self.at(at)).powi(2));
        (steps.sum::<f32>() / span).sqrt() / self.level(position, span).max(1e-6)
    }

    /// The RMS level of the `span` samples from `position`, without any constant offset.
    pub fn level(&self, position: f64, span: f32) -> f32 {
        let (Some(start), span) = (self.place(position), (span as usize).clamp(8, Self::LONGEST_SPAN)) else {
            return 0.0;
        };
        let ((sum_before, squares_before), (sum, squares)) = (self.sums[start], self.sums[start + span]);
        let mean = (sum - sum_before) / span as f64;
        ((squares - squares_before) / span as f64 - mean * mean).max(0.0).sqrt() as f32
    }
}
