//! Replaces runs of items with repeats of earlier ones. The player reads a repeat where it stands, so a repeat
//! must cover whole entries of the packed stream, which may be repeats themselves.

use std::collections::HashMap;
use std::ops::Range;

use super::items::Items;
use super::op;
use super::room::Room;
use crate::music::budget::MOST_CYCLES_WHEN_SMALL;

/// How many earlier places are tried for each.
const MOST_CANDIDATES: usize = 200;

/// An item or a repeat, as it lies in the stream.
struct Entry {
    /// The first item that it plays.
    first: usize,
    offset: usize,
    depth: usize,
}

#[derive(Clone, Copy)]
struct Repeat {
    entry: usize,
    count: usize,
    depth: usize,
    /// The items that it plays.
    length: usize,
}

struct Packer<'a> {
    items: &'a [Vec<u8>],
    /// Equal items have equal numbers.
    numbers: Vec<usize>,
    /// The bytes of all items before each.
    sizes: Vec<usize>,
    entries: Vec<Entry>,
    /// The entries that start with each pair of items.
    by_start: HashMap<[usize; 2], Vec<usize>>,
    bytes: Vec<u8>,
    room: Room,
    /// A repeat that saves fewer bytes is not worth its cycles.
    least_saving: usize,
    /// The first item that is not packed yet.
    next: usize,
}

/// No repeat takes a frame beyond `most_cycles`.
pub fn pack(all @ Items { items, loop_start, .. }: &Items, most_cycles: u32) -> Vec<u8> {
    let mut known: HashMap<&[u8], usize> = HashMap::new();
    let numbers = items.iter().map(|item| {
        let new = known.len();
        *known.entry(item).or_insert(new)
    });
    let sizes = items.iter().scan(0, |sum, item| {
        *sum += item.len();
        Some(*sum)
    });
    let mut packer = Packer {
        items,
        numbers: numbers.collect(),
        sizes: [0].into_iter().chain(sizes).collect(),
        entries: Vec::new(),
        by_start: HashMap::new(),
        bytes: all.header(),
        room: Room::new(all, most_cycles),
        least_saving: if most_cycles < MOST_CYCLES_WHEN_SMALL { 2 } else { 1 },
        next: 0,
    };
    packer.pack_until(loop_start.unwrap_or(0));
    let loop_offset = packer.bytes.len();
    packer.pack_until(items.len());
    let mut bytes = packer.bytes;
    match loop_start {
        Some(_) => bytes.extend([op::JUMP].into_iter().chain(backwards(bytes.len() + 3 - loop_offset))),
        None => bytes.push(op::STOP),
    }
    bytes
}

/// What the player adds to its position to go back.
fn backwards(distance: usize) -> [u8; 2] {
    (distance as u16).wrapping_neg().to_le_bytes()
}

impl Packer<'_> {
    fn pack_until(&mut self, end: usize) {
        while self.next < end {
            let repeat = self.choose(end);
            let (code, length) =
                repeat.map_or_else(|| (self.items[self.next].clone(), 1), |repeat| (self.code(repeat), repeat.length));
            if let Some(&pair) = self.numbers[self.next..].first_chunk() {
                self.by_start.entry(pair).or_default().push(self.entries.len());
            }
            self.entries.push(Entry {
                first: self.next,
                offset: self.bytes.len(),
                depth: repeat.map_or(0, |repeat| repeat.depth),
            });
            self.bytes.extend(code);
            repeat.into_iter().for_each(|repeat| self.room.add_repeat(self.source(repeat), self.next));
            self.next += length;
        }
    }

    /// Takes the best repeat here that there is time for, unless one that starts an item later gains more.
    fn choose(&self, mut end: usize) -> Option<Repeat> {
        let later = self.best(self.next + 1, end).map_or(0, |(saving, _)| saving);
        loop {
            let (_, repeat) = self.best(self.next, end).filter(|(saving, _)| later <= saving + 1)?;
            match self.room.first_too_slow(self.source(repeat), self.next) {
                Some(item) => end = self.next + item.min(repeat.length - 1),
                None => return Some(repeat),
            }
        }
    }

    fn source(&self, repeat: Repeat) -> Range<usize> {
        self.entries[repeat.entry].first..self.entries[repeat.entry].first + repeat.length
    }

    /// The repeat that saves most bytes at an item, and how many.
    fn best(&self, at: usize, end: usize) -> Option<(usize, Repeat)> {
        let candidates = self.by_start.get(self.numbers[..end].get(at..)?.first_chunk::<2>()?)?;
        let mut best: Option<(usize, Repeat)> = None;
        for &entry in candidates.iter().rev().take(MOST_CANDIDATES) {
            let first = self.entries[entry].first;
            let same =
                self.numbers[first..self.next].iter().zip(&self.numbers[at..end]).take_while(|(a, b)| a == b).count();
            let mut repeat = Repeat { entry, count: 0, depth: 0, length: 0 };
            for (index, covered) in self.entries.iter().enumerate().skip(entry).take(op::MOST_REPEATED) {
                let length = self.entries.get(index + 1).map_or(self.next, |after| after.first) - first;
                if length > same || covered.depth == op::DEEPEST_REPEAT {
                    break;
                }
                repeat = Repeat { entry, count: repeat.count + 1, depth: repeat.depth.max(covered.depth + 1), length };
            }
            let saving = (self.sizes[at + repeat.length] - self.sizes[at]).saturating_sub(self.size(repeat));
            if saving >= self.least_saving
                && best.is_none_or(|(most, other)| (saving, other.depth) > (most, repeat.depth))
            {
                best = Some((saving, repeat));
            }
        }
        best
    }

    fn size(&self, repeat: Repeat) -> usize {
        let distance = self.bytes.len() + 2 - self.entries[repeat.entry].offset;
        match repeat.count {
            ..=op::NEAR_COUNTS if distance <= op::NEAR_DISTANCES => 2,
            ..=op::FAR_COUNTS => 3,
            _ => 4,
        }
    }

    fn code(&self, repeat: Repeat) -> Vec<u8> {
        let (size, count) = (self.size(repeat), repeat.count as u8);
        let [low, high] = backwards(self.bytes.len() + size - self.entries[repeat.entry].offset);
        match size {
            2 => vec![op::NEAR_REPEAT | (count - 1) << 2 | high & 3, low],
            3 => vec![op::FAR_REPEAT + count - 1, low, high],
            _ => vec![op::LONG_REPEAT, count, low, high],
        }
    }
}
