//! Keeps every frame of a converted module within what the Z80 can afford.

use super::Song;
use super::score::Score;
use crate::diagnostic::Result;

const MOST_CYCLES: u32 = 6_000;
/// A frame's writes at first. Few more than these ever fit.
pub const MOST_WRITES: usize = 28;
const CYCLES_A_WRITE: u32 = 170;
/// Each change moves the stream's repeats, whose cost may then fall on another frame. After so many rounds, all
/// frames give up a write each time.
const PATIENT_ROUNDS: usize = 6;

/// Packs the score that `arrange` makes from a budget of writes for each tick, and cuts the budgets of the ticks that
/// cost too much.
pub fn fit(ticks: usize, arrange: impl Fn(&[usize]) -> Score) -> Result<Song> {
    let (mut budgets, mut round) = (vec![MOST_WRITES; ticks], 0);
    loop {
        let score = arrange(&budgets);
        let song = Song::pack(&score)?;
        let mut too_costly = song.loads();
        too_costly.retain(|load| load.cycles > MOST_CYCLES);
        if too_costly.is_empty() || round == PATIENT_ROUNDS + MOST_WRITES {
            return Ok(song);
        }
        round += 1;
        let everywhere = MOST_WRITES.saturating_sub(round.saturating_sub(PATIENT_ROUNDS));
        budgets.iter_mut().for_each(|budget| *budget = everywhere.min(*budget));
        for load in too_costly {
            let excess = (load.cycles - MOST_CYCLES).div_ceil(CYCLES_A_WRITE) as usize + 1;
            for tick in load.ticks {
                let stored = tick
                    .checked_sub(score.ticks.len())
                    .zip(score.loop_start)
                    .map_or(tick, |(beyond, start)| start + beyond);
                budgets
                    .get_mut(stored)
                    .into_iter()
                    .for_each(|budget| *budget = load.writes.min(*budget).saturating_sub(excess));
            }
        }
    }
}
