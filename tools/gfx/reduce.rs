//! Finds the few colours of the 512 that stand in best for many.

use std::collections::BTreeMap;

use super::{Pins, Rgb, Rgb333};

/// How much more a tint counts than a change of brightness where the picture is grey. The eye sees a pink or
/// green patch on a grey wall long before it sees the same error in a strong colour.
const TINT_WEIGHT: f32 = 3.0;
/// The distance from grey at which that weight has fallen by half.
const GREY_RADIUS: f32 = 24.0;
/// Colours this close are searched for as one.
const BIN_SIZE: u8 = 6;

pub fn distance(wanted: [f32; 3], shown: [f32; 3]) -> f32 {
    let tint = |colour: [f32; 3]| {
        let grey = colour.iter().sum::<f32>() / 3.0;
        colour.iter().map(|channel| (channel - grey).powi(2)).sum::<f32>()
    };
    let error = [0, 1, 2].map(|channel| shown[channel] - wanted[channel]);
    let greyness = 1.0 / (1.0 + tint(wanted) / (GREY_RADIUS * GREY_RADIUS));
    error.iter().map(|part| part * part).sum::<f32>() + TINT_WEIGHT * greyness * tint(error)
}

/// The colours to be matched, with the weight of each.
#[derive(Default)]
pub struct Histogram(BTreeMap<([u8; 3], bool), ([f64; 3], f64)>);

impl Histogram {
    pub fn add(&mut self, colour: Rgb, weight: f64, may_use_zero: bool) {
        let (sums, total) = self.0.entry((colour.0.map(|channel| channel / BIN_SIZE), may_use_zero)).or_default();
        for (sum, channel) in sums.iter_mut().zip(colour.0) {
            *sum += f64::from(channel) * weight;
        }
        *total += weight;
    }
}

struct Bin {
    colour: [f32; 3],
    weight: f32,
    may_use_zero: bool,
}

impl Bin {
    fn cost(&self, shown: Rgb333) -> f32 {
        self.weight * distance(self.colour, shown.rgb().0.map(f32::from))
    }
}

/// Fills the `free` entries, then replaces each with the best of the whole grid until none improves.
pub fn fill(entries: &mut Pins, free: &[usize], histogram: &Histogram) {
    let bins: Vec<Bin> = (histogram.0.iter())
        .map(|(&(_, may_use_zero), &(sums, total))| Bin {
            colour: sums.map(|sum| (sum / total) as f32),
            weight: total as f32,
            may_use_zero,
        })
        .collect();
    // Costs by grid colour, then by bin.
    let costs: BTreeMap<Rgb333, Vec<f32>> =
        Rgb333::all().map(|colour| (colour, bins.iter().map(|bin| bin.cost(colour)).collect())).collect();

    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for &entry in free.iter().rev() {
            // What each bin costs without this entry.
            let mut without = vec![f32::MAX; bins.len()];
            for (other, colour) in entries.0.iter().enumerate().filter(|&(other, _)| other != entry) {
                let Some(colour) = colour else { continue };
                for ((least, &cost), bin) in without.iter_mut().zip(&costs[colour]).zip(&bins) {
                    *least = if other > 0 || bin.may_use_zero { least.min(cost) } else { *least };
                }
            }
            if entry == 0 {
                without.iter_mut().zip(&bins).filter(|(_, bin)| !bin.may_use_zero).for_each(|(least, _)| *least = 0.0);
            }
            let total = |colour: &Rgb333| -> f64 {
                without.iter().zip(&costs[colour]).map(|(least, &cost)| f64::from(least.min(cost))).sum()
            };
            let best = costs.keys().map(|colour| (total(colour), *colour)).min_by(|a, b| a.0.total_cmp(&b.0));
            if let Some((cost, colour)) = best
                && entries.0[entry].is_none_or(|present| cost < total(&present) * (1.0 - 1e-9))
            {
                entries.0[entry] = Some(colour);
                has_changed = true;
            }
        }
    }
}
