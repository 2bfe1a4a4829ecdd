//! Follows the jumps, breaks and loops in a module's raw patterns, to find its songs and how long they are.
//!
//! xmrs does the same when it loads a module, but only for the first song, and it spends minutes on a long one.

use std::collections::{BTreeMap, HashSet};

use xmrs::prelude::ModuleFormat;
use xmrs::tracker::import::raw::PatternSlot;

use super::file::{END, File};
use crate::contain::Budget;
use crate::diagnostic::Result;

const MOST_ROWS: usize = 1 << 16;
const MOST_EVENTS: usize = 1 << 18;

enum Turn {
    Jump(usize),
    Break(usize),
    LoopStart,
    Loop(u8),
    Delay(usize),
    Stop,
}

fn turn(slot: &PatternSlot, format: ModuleFormat) -> Option<Turn> {
    let has_letters = matches!(format, ModuleFormat::S3m | ModuleFormat::It);
    let (whole, high, low) =
        (usize::from(slot.effect_parameter), slot.effect_parameter >> 4, slot.effect_parameter & 15);
    Some(match (has_letters, slot.effect_type, high) {
        (true, 2, _) | (false, 0xB, _) => Turn::Jump(whole),
        (true, 3, _) => Turn::Break(whole),
        (false, 0xD, _) => Turn::Break(Some(usize::from(10 * high + low)).filter(|&row| row < 64).unwrap_or(0)),
        (true, 19, 0xB) | (false, 0xE, 6) if low == 0 => Turn::LoopStart,
        (true, 19, 0xB) | (false, 0xE, 6) => Turn::Loop(low),
        (true, 19, 0xE) | (false, 0xE, 0xE) => Turn::Delay(low.into()),
        (false, 0xF, _) if whole == 0 => Turn::Stop,
        _ => return None,
    })
}

/// The first order of each song. A song starts at an order that has notes and that no earlier song plays.
pub fn song_starts(file: &File) -> Result<Vec<usize>> {
    const SHORTEN: &str = "shorten the song, and look for pattern loops inside one another";
    let rows = Budget::new(MOST_ROWS, "the rows that are played", SHORTEN);
    let events = Budget::new(MOST_EVENTS, "the notes and effects that are played", SHORTEN);
    let has_notes = |&pattern: &u8| {
        file.raw
            .raw_pattern(pattern.into())
            .is_some_and(|rows| rows.iter().flatten().any(|slot| slot.instrument.is_some()))
    };
    // A jump cannot name an order after these.
    let mut unplayed: Vec<bool> = file.raw.raw_orders().iter().take(256).map(has_notes).collect();
    let (mut starts, mut start) = (Vec::new(), Some(0));
    while let Some(first) = start {
        for order in follow(file, first, &rows, &events)?.into_iter().chain([first]) {
            unplayed.get_mut(order).into_iter().for_each(|flag| *flag = false);
        }
        starts.push(first);
        start = unplayed.iter().position(|&is_unplayed| is_unplayed);
    }
    Ok(starts)
}

/// The order of each row that the song plays before it ends or repeats.
fn follow(file: &File, first: usize, rows: &Budget, events: &Budget) -> Result<Vec<usize>> {
    let orders = file.raw.raw_orders();
    let has_markers = matches!(file.format, ModuleFormat::S3m | ModuleFormat::It);
    let end = (first..orders.len()).find(|&order| has_markers && orders[order] == END).unwrap_or(orders.len());
    // By channel: the row that its loop starts at, and the turns that are left of it.
    let (mut anchors, mut loops) = (BTreeMap::new(), BTreeMap::new());
    let (mut order, mut row, mut seen) = (first, 0, HashSet::new());
    while order < end {
        let Some(slots) = file.raw.raw_pattern(orders[order].into()).and_then(|pattern| pattern.get(row)) else {
            (order, row, anchors, loops) = (order + 1, 0, BTreeMap::new(), BTreeMap::new());
            continue;
        };
        if !seen.insert((order, row, loops.clone())) {
            break;
        }
        let (mut jump, mut next_pattern, mut back, mut repeats) = (None, None, None, 1);
        for (channel, slot) in slots.iter().enumerate() {
            match turn(slot, file.format) {
                Some(Turn::Jump(to)) => jump = Some((to.max(first), 0)),
                Some(Turn::Stop) => jump = Some((end, 0)),
                Some(Turn::Break(to)) => next_pattern = Some((order + 1, to)),
                Some(Turn::Delay(more)) => repeats += more,
                Some(Turn::LoopStart) => drop(anchors.insert(channel, row)),
                Some(Turn::Loop(turns)) => match loops.remove(&channel).unwrap_or(turns) {
                    0 if has_markers => drop(anchors.insert(channel, row + 1)),
                    0 => {}
                    left => {
                        loops.insert(channel, left - 1);
                        back = Some(anchors.get(&channel).copied().unwrap_or(0));
                    }
                },
                None => {}
            }
        }
        let filled = slots.iter().filter(|slot| slot.instrument.is_some() || slot.effect_type != 0).count();
        rows.spend(repeats, format_args!("order {order}, row {row}"))?;
        events.spend(repeats * filled, format_args!("order {order}, row {row}"))?;
        // Impulse Tracker finishes a loop before it heeds a break.
        match jump.or(next_pattern.filter(|_| file.format != ModuleFormat::It || loops.is_empty())) {
            Some(place) => ((order, row), anchors, loops) = (place, BTreeMap::new(), BTreeMap::new()),
            None => row = back.unwrap_or(row + 1),
        }
    }
    Ok(seen.into_iter().map(|(order, ..)| order).collect())
}
