//! Keeps the cycles that entering and leaving repeats takes within what each tick has to spare.

use std::ops::Range;

use super::items::Items;
use super::op;
use super::play::{self, cycles};

pub struct Room {
    /// For each item: the number of its run of items, which ends with a wait.
    runs: Vec<usize>,
    /// By run.
    spare: Vec<u32>,
    /// For each item: the cycles of the repeats that end before it, and of those that start with it.
    costs: Vec<(u32, u32)>,
}

impl Room {
    /// For frames of up to `most` cycles.
    pub fn new(items: &Items, most: u32) -> Self {
        let ends_run = |item: &Vec<u8>| (op::WAIT..op::NEAR_REPEAT).contains(&item[0]) || item[0] == op::LONG_WAIT;
        let count = |run: &mut usize, item: &Vec<u8>| Some(std::mem::replace(run, *run + usize::from(ends_run(item))));
        let mut runs: Vec<usize> = items.items.iter().scan(0, count).collect();
        let last = items.items.iter().filter(|item| ends_run(item)).count();
        runs.push(items.loop_start.map_or(last, |item| runs[item]));
        // The first run is the set-up, which is in no frame.
        let (loads, mut spare) = (play::loads(&items.without_repeats(), usize::MAX), vec![u32::MAX; last + 1]);
        for (index, load) in loads.iter().enumerate() {
            let sharing =
                loads[..=index].iter().rev().take_while(|other| load.ticks.contains(other.ticks.end())).count();
            for own in &mut spare[index + 2 - sharing..index + 2] {
                *own = (most.saturating_sub(load.cycles) / sharing as u32).min(*own);
            }
        }
        items
            .loop_start
            .into_iter()
            .for_each(|item| spare[runs[item]] = spare[runs[item]].saturating_sub(cycles::JUMP + cycles::RETURN));
        Self { costs: vec![(0, 0); runs.len()], runs, spare }
    }

    /// The costs of the items from `at` on, and of the one after them, if they are a repeat of `source`.
    fn copied(&self, source: Range<usize>, at: usize) -> Vec<(u32, u32)> {
        let mut costs = self.costs[source.start..=source.end].to_vec();
        costs[0] = (self.costs[at].0, costs[0].1 + cycles::LONG_REPEAT);
        costs[source.len()] = (costs[source.len()].0 + cycles::RETURN, 0);
        costs
    }

    /// The first item of such a repeat, counted from its start, for which a tick has no time.
    pub fn first_too_slow(&self, source: Range<usize>, at: usize) -> Option<usize> {
        let earlier = (0..at).rev().take_while(|&item| self.runs[item] == self.runs[at]);
        let (mut run, mut spent) = (self.runs[at], earlier.map(|item| self.costs[item].0 + self.costs[item].1).sum());
        self.copied(source, at).iter().zip(&self.runs[at..]).position(|(&(leaving, entering), &own)| {
            spent = if std::mem::replace(&mut run, own) == own { spent } else { 0 } + leaving + entering;
            spent > self.spare[own]
        })
    }

    pub fn add_repeat(&mut self, source: Range<usize>, at: usize) {
        let costs = self.copied(source, at);
        self.costs[at..][..costs.len()].copy_from_slice(&costs);
    }
}
