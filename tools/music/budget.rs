//! Keeps every frame of a converted module within what the Z80 can afford.

use super::score::Score;
use super::stream::Load;
use super::{Chip, Song};
use crate::diagnostic::Result;

pub const MOST_CYCLES_ON_OPLL: u32 = 3_200;
pub const MOST_CYCLES_ON_PSG: u32 = 2_400;
/// For a song that must be small. Repeats take cycles.
pub const MOST_CYCLES_WHEN_SMALL: u32 = 6_000;
/// A frame's writes at first. Few more than these ever fit.
pub const MOST_WRITES: usize = 28;
/// What a frame with writes takes besides those.
const FIXED_CYCLES: u32 = 350;
/// A write that is put off may make a later frame too costly, so the cuts take some rounds.
const MOST_ROUNDS: usize = 40;

/// Packs the score that `arrange` makes from a budget of writes for each tick, and cuts the budgets of the ticks that
/// cost too much.
pub fn fit(chip: Chip, most_cycles: u32, ticks: usize, arrange: impl Fn(&[usize]) -> Score) -> Result<Song> {
    let (mut budgets, mut round) = (vec![MOST_WRITES; ticks], 0);
    loop {
        let score = arrange(&budgets);
        let is_too_costly = |load: &Load| load.cycles > most_cycles;
        let mut too_costly: Vec<Load> = Song::plain_loads(&score, chip).into_iter().filter(is_too_costly).collect();
        let is_last = round == MOST_ROUNDS;
        if too_costly.is_empty() || is_last {
            let song = Song::pack(&score, chip, most_cycles)?;
            // Only now is the jump back among the frames.
            too_costly = song.loads().into_iter().filter(is_too_costly).collect();
            if too_costly.is_empty() || is_last {
                return Ok(song);
            }
        }
        round += 1;
        for load in too_costly {
            let fitting = load.writes * (most_cycles - FIXED_CYCLES) as usize / (load.cycles - FIXED_CYCLES) as usize;
            for tick in load.ticks {
                let stored = tick
                    .checked_sub(score.ticks.len())
                    .zip(score.loop_start)
                    .map_or(tick, |(beyond, start)| start + beyond);
                budgets.get_mut(stored).into_iter().for_each(|budget| *budget = fitting.min(budget.saturating_sub(1)));
            }
        }
    }
}
