//! Follows a module's jumps, breaks, loops and speeds, from row to row.

use std::collections::{BTreeMap, HashSet};

use super::memory::Memory;
use crate::contain::Budget;
use crate::diagnostic::Result;
use crate::music::module::command::{Command, Effect};
use crate::music::module::model::{Cell, Format, Module, Order};

const MOST_ROWS: usize = 1 << 16;
const MOST_EVENTS: usize = 1 << 18;

/// All that decides which rows follow: the order, the row, and the turns that are left of each channel's loop.
pub type Place = (usize, usize, BTreeMap<usize, u8>);

/// A row, with its effects' memories filled in.
pub struct Line {
    pub place: Place,
    pub cells: Vec<Cell>,
    pub speed: usize,
    /// Those of one turn, which S6x lengthens.
    pub ticks: usize,
    pub turns: usize,
}

pub struct Route<'a> {
    module: &'a Module,
    first: usize,
    place: Place,
    /// By channel: the row that its loop starts at.
    anchors: BTreeMap<usize, usize>,
    /// FastTracker starts the next pattern at the row that a loop last went back to.
    next_start: usize,
    speed: usize,
    pub memories: Vec<Memory>,
}

impl<'a> Route<'a> {
    /// The song whose first order is `first`. It has no end, unless it has no rows.
    pub fn new(module: &'a Module, first: usize) -> Self {
        let memories = vec![Memory::default(); module.channels.len()];
        let place = (first, 0, BTreeMap::new());
        Self { module, first, place, anchors: BTreeMap::new(), next_start: 0, speed: module.speed.into(), memories }
    }

    /// Goes on to the next order that has rows. At the song's end, that is its start.
    fn find_rows(&mut self) -> Option<&'a [Cell]> {
        let (order, row, _) = &mut self.place;
        let mut has_wrapped = false;
        loop {
            let rows = self.module.rows_at(*order);
            if !rows.is_empty() {
                *row = if *row < rows.len() { *row } else { 0 };
                return Some(&rows[*row]);
            }
            *order += 1;
            if self.module.orders.get(*order - 1).is_none_or(|&own| own == Order::End) {
                *order = if self.first == 0 { self.module.restart } else { self.first };
                if std::mem::replace(&mut has_wrapped, true) {
                    return None;
                }
            }
        }
    }

    /// Gives the row to go back to.
    fn turn_loop(&mut self, channel: usize, turns: u8) -> Option<usize> {
        let (format, (_, row, loops)) = (self.module.format, &mut self.place);
        // Scream Tracker has one loop for all channels.
        let channel = if format == Format::S3m { 0 } else { channel };
        if turns == 0 {
            self.anchors.insert(channel, *row);
            return None;
        }
        let Some(left) = loops.remove(&channel).unwrap_or(turns).checked_sub(1) else {
            self.anchors.extend(format.has_letters().then_some((channel, *row + 1)));
            return None;
        };
        loops.insert(channel, left);
        Some(self.anchors.get(&channel).copied().unwrap_or(0))
    }
}

impl Iterator for Route<'_> {
    type Item = Line;

    fn next(&mut self) -> Option<Line> {
        let (module, stored) = (self.module, self.find_rows()?);
        let place = self.place.clone();
        let cells: Vec<Cell> =
            stored.iter().zip(&mut self.memories).map(|(&cell, memory)| memory.fill_in(cell, module)).collect();
        let (mut jump, mut to_row, mut back, mut delay, mut more_ticks) = (None, None, None, None, 0);
        for (channel, cell) in cells.iter().enumerate() {
            let Command(effect, value) = cell.effect;
            let number = usize::from(value);
            match effect {
                Effect::Speed if value > 0 => self.speed = number,
                Effect::Jump => {
                    jump = Some(number.max(self.first));
                    to_row = to_row.filter(|_| module.format.has_letters());
                }
                Effect::Stop => jump = Some(module.orders.len()),
                Effect::Break if module.format != Format::S3m || number < 64 => to_row = Some(number),
                Effect::Loop => back = self.turn_loop(channel, value).or(back),
                Effect::RowDelay if module.format.has_letters() => delay = delay.or(Some(number)),
                Effect::RowDelay => delay = Some(number),
                Effect::TickDelay => more_ticks += number,
                _ => {}
            }
        }
        let (order, row, loops) = &mut self.place;
        // Impulse Tracker finishes a loop before it heeds a break.
        let to_row = to_row.filter(|_| module.format != Format::It || back.is_none());
        self.next_start = back.filter(|_| module.format == Format::Xm).unwrap_or(self.next_start);
        *row = back.unwrap_or(*row + 1);
        if jump.is_some() || to_row.is_some() || *row >= module.rows_at(*order).len() {
            let start = std::mem::take(&mut self.next_start);
            // ProTracker passes over the row that a delayed one breaks to.
            let passed = usize::from(module.format == Format::Mod && delay.is_some_and(|turns| turns > 0));
            *row = to_row.or(jump.map(|_| 0)).map_or(start, |row| row + passed);
            *order = jump.unwrap_or(*order + 1);
            loops.clear();
            if module.format == Format::S3m {
                self.anchors.clear();
            }
        }
        Some(Line { place, cells, speed: self.speed, ticks: self.speed + more_ticks, turns: 1 + delay.unwrap_or(0) })
    }
}

/// The first order of each song. A song starts at an order that has notes and that no earlier song plays.
pub fn song_starts(module: &Module) -> Result<Vec<usize>> {
    const SHORTEN: &str = "shorten the song, and look for pattern loops inside one another";
    let rows = Budget::new(MOST_ROWS, "the rows that are played", SHORTEN);
    let events = Budget::new(MOST_EVENTS, "the notes and effects that are played", SHORTEN);
    let has_notes = |order: usize| module.rows_at(order).iter().flatten().any(|cell| cell.instrument > 0);
    // A jump cannot name an order after these.
    let mut unplayed: Vec<bool> = (0..module.orders.len().min(256)).map(has_notes).collect();
    let (mut starts, mut start) = (Vec::new(), Some(0));
    while let Some(first) = start {
        let mut seen = HashSet::new();
        for Line { place: (order, row, _), cells, turns, .. } in
            Route::new(module, first).take_while(|line| seen.insert(line.place.clone()))
        {
            let filled = cells.iter().filter(|cell| cell.instrument > 0 || cell.effect.0 != Effect::None).count();
            rows.spend(turns, format_args!("order {order}, row {row}"))?;
            events.spend(turns * filled, format_args!("order {order}, row {row}"))?;
            unplayed.get_mut(order).into_iter().for_each(|flag| *flag = false);
        }
        unplayed.get_mut(first).into_iter().for_each(|flag| *flag = false);
        starts.push(first);
        start = unplayed.iter().position(|&is_unplayed| is_unplayed);
    }
    Ok(starts)
}
