//! Shares the voices among the parts, keeping what is most audible.
//!
//! Each lane asks for the voices in a fixed order. So the same bars get the same voices each time they come,
//! which is what lets the stream refer back to them.

use std::collections::BTreeMap;

use super::parts::Part;
use crate::music::module::Performance;
use crate::music::opll::semitones;

/// How many ticks ahead a part's level counts.
const LOOK_AHEAD: usize = 8;
/// How much louder a part must be than one that is sounding, to take its voice at its start and later on.
const TO_STEAL: f32 = 1.1;
const TO_STEAL_LATE: f32 = 3.0;
/// A part that has missed its start comes in only if this many ticks of it are left, and this share of its level.
const LEAST_TICKS_LEFT: usize = 10;
const LEAST_LEVEL_LEFT: f32 = 0.5;

pub struct Allocation {
    /// By voice, then by tick: an index into the parts.
    pub voices: Vec<Vec<Option<usize>>>,
    /// The weight of the samples' own pitches that found no voice.
    pub lost_weight: f32,
    /// By part.
    lost: Vec<f32>,
}

fn claim(part: &Part, tick: usize) -> f32 {
    let ahead = part.steps[tick - part.start..].iter().take(LOOK_AHEAD);
    part.importance * (ahead.map(|&(_, level)| level * level).sum::<f32>() / LOOK_AHEAD as f32).sqrt()
}

pub fn allocate(performance: &Performance, parts: &[Part], voice_count: usize) -> Allocation {
    let homes = homes(parts, voice_count);
    let mut allocation =
        Allocation { voices: vec![Vec::new(); voice_count], lost_weight: 0.0, lost: vec![0.0; parts.len()] };
    let mut held: Vec<Option<usize>> = vec![None; voice_count];
    let (mut waiting, mut next): (Vec<usize>, usize) = (Vec::new(), 0);
    let peaks: Vec<f32> = parts.iter().map(Part::peak).collect();
    for tick in 0..performance.bpms.len() {
        held.iter_mut().for_each(|voice| _ = voice.take_if(|part| parts[*part].end() <= tick));
        waiting.retain(|&part| parts[part].end() > tick);
        while parts.get(next).is_some_and(|part| part.start == tick) {
            waiting.push(next);
            next += 1;
        }
        // A pitch that another voice has already adds little.
        let worth = |part: usize, held: &[Option<usize>]| {
            let step = |part: usize| parts[part].at(tick);
            let doubles = |&other: &usize| {
                other != part && semitones(step(other).0 / step(part).0).abs() < 0.3 && step(other).1 >= step(part).1
            };
            claim(&parts[part], tick) * if held.iter().flatten().any(doubles) { 0.3 } else { 1.0 }
        };
        waiting.sort_by(|&a, &b| claim(&parts[b], tick).total_cmp(&claim(&parts[a], tick)));
        for candidate in std::mem::take(&mut waiting) {
            let part = &parts[candidate];
            let is_late = part.start < tick;
            let is_worth_it = !is_late
                || (part.end() >= tick + LEAST_TICKS_LEFT && part.at(tick).1 >= LEAST_LEVEL_LEFT * peaks[candidate]);
            let free = [homes[&part.lane]]
                .into_iter()
                .chain((0..voice_count).rev())
                .find(|&voice| held.get(voice) == Some(&None));
            let weakest = || {
                let sounding =
                    held.iter().enumerate().filter_map(|(voice, part)| Some((voice, worth((*part)?, &held))));
                let (voice, least) = sounding.min_by(|a, b| a.1.total_cmp(&b.1))?;
                (worth(candidate, &held) > least * if is_late { TO_STEAL_LATE } else { TO_STEAL }).then_some(voice)
            };
            match is_worth_it.then(|| free.or_else(weakest)).flatten() {
                Some(voice) => waiting.extend(held[voice].replace(candidate)),
                None => waiting.push(candidate),
            }
        }
        waiting.iter().for_each(|&part| allocation.lost[part] += parts[part].at(tick).1);
        allocation.voices.iter_mut().zip(&held).for_each(|(voice, &part)| voice.push(part));
    }
    allocation.lost_weight =
        parts.iter().zip(&allocation.lost).filter(|(part, _)| part.is_essential).map(|(_, lost)| lost).sum();
    allocation
}

/// The heaviest lanes get a voice each, from 0 up, so that the last voice is the one that is missed least.
fn homes(parts: &[Part], voice_count: usize) -> BTreeMap<(usize, usize), usize> {
    let mut weights: BTreeMap<(usize, usize), f32> = BTreeMap::new();
    parts.iter().for_each(|part| *weights.entry(part.lane).or_default() += part.importance * part.weight());
    let mut lanes: Vec<((usize, usize), f32)> = weights.into_iter().collect();
    lanes.sort_by(|a, b| b.1.total_cmp(&a.1));
    lanes.into_iter().enumerate().map(|(rank, (lane, _))| (lane, rank.min(voice_count.saturating_sub(1)))).collect()
}

impl Allocation {
    /// For each sound, the share of its own pitch that found no voice.
    pub fn dropped_shares(&self, parts: &[Part], sounds: usize) -> Vec<f32> {
        let mut sums = vec![(0.0, 1e-12); sounds];
        for (part, lost) in parts.iter().zip(&self.lost).filter(|(part, _)| part.is_essential) {
            sums[part.sound] = (sums[part.sound].0 + lost, sums[part.sound].1 + part.weight());
        }
        sums.into_iter().map(|(lost, all)| lost / all).collect()
    }
}
