//! A level's file, as z80src/runtime/level/load.asm reads it.

use std::collections::BTreeSet;

use super::{differences, paths, waves};
use crate::map::{Kind, Object, ObjectLayout, Passability, Slope, TileAnimation, TileGrid, TilePage};
use crate::project::art::{Graphics, Level};
use crate::project::manifest::ScreenEntry;

/// A kind's byte is its number and these flags.
const STOPS_FALLS: u8 = 0x40;
const STOPS_ALL: u8 = 0xC0;
pub const NUMBER: u8 = 0x3F;
pub const EDGE: u8 = 0xFF;
pub const LADDER_TOP: u8 = Kind::LADDER.0 | STOPS_FALLS;

/// The slopes have the last numbers, so that a game's own kinds keep theirs.
pub const FIRST_SLOPE: u8 = NUMBER - Slope::COUNT;
/// The pixels across that share an entry in the table of slopes, and the most that a box moves at once.
const SLOPE_BLOCK: usize = 32;
const LONGEST_MOVE: usize = 8;
const SIZE_WORDS: usize = 4;
const ANIMATION_HEADER_SIZE: usize = 10;
/// The runtime compares times by their signed difference.
const LONGEST_FRAME: u16 = 0x7FFF;
const END_OF_LIST: [u8; 2] = [0xFF; 2];

pub fn kind_byte(graphics: &Graphics, kind: Kind) -> u8 {
    match kind {
        _ if kind == Kind::SOLID || graphics.solid_kinds.contains(&kind) => kind.0 | STOPS_ALL,
        Kind::ONE_WAY => kind.0 | STOPS_FALLS,
        _ => kind.0,
    }
}

fn word(value: usize) -> [u8; 2] {
    (value as u16).to_le_bytes()
}

/// What all levels' files of a game have in common.
#[derive(Clone, Copy)]
pub struct Format {
    pub screen: ScreenEntry,
    pub has_waves: bool,
    pub has_paths: bool,
    pub is_smooth: bool,
    pub is_long: bool,
    pub has_slopes: bool,
}

impl Format {
    /// A file ends after the last part that the game needs.
    pub fn parts(self) -> usize {
        let needs = [(true, 6), (self.has_waves || self.has_paths, 9), (self.is_smooth, 10), (self.has_slopes, 11)];
        needs.into_iter().filter_map(|(is_needed, parts)| is_needed.then_some(parts)).fold(0, usize::max)
    }
}

pub struct LevelFile<'a> {
    pub format: Format,
    pub graphics: &'a Graphics,
    pub level: &'a Level,
    pub page: &'a TilePage,
    /// Whether a cell's tile is one byte.
    pub has_short_tiles: bool,
}

impl LevelFile<'_> {
    /// The file, and its part that is the level's size and objects.
    pub fn bytes(&self, layout: &ObjectLayout) -> (Vec<u8>, Vec<u8>) {
        let Level { grid, passability, source, .. } = self.level;
        let Format { has_waves, has_paths, .. } = self.format;
        let mut objects = source.objects.clone();
        for (route, number) in source.routes.iter().zip(1..).filter(|_| has_paths) {
            for (object, property) in &route.links {
                objects[*object].properties.insert(property.clone(), number);
            }
        }
        let records = |are_triggers: bool| {
            let objects = objects.iter().filter(|object| object.is_trigger == are_triggers);
            objects.flat_map(|object| layout.record(object)).flat_map(u16::to_le_bytes).chain(END_OF_LIST).collect()
        };
        let animations = self.page.animations.iter().flat_map(|animation| self.animation(animation));
        let mut parts: Vec<Vec<u8>> = vec![
            self.with_edges(EDGE, |cell| self.kind(passability, cell)),
            self.tiles(),
            records(false),
            records(true),
            self.removals(),
            animations.chain(word(0)).collect(),
        ];
        let record_size = 2 * layout.record(&Object::default()).len();
        parts.extend(if has_waves { waves::lists(self.level, record_size) } else { Default::default() });
        parts.push(if has_paths { paths::table(&source.routes) } else { Vec::new() });
        parts.push(if self.format.is_smooth && self.level.is_wide() {
            differences::table(grid, self.page)
        } else {
            Vec::new()
        });
        parts.push(self.slope_distances());
        parts.truncate(self.format.parts());
        let starts = parts
            .iter()
            .scan(2 * (SIZE_WORDS + parts.len()), |next, part| Some(std::mem::replace(next, *next + part.len())));
        let header = [grid.columns, grid.rows, grid.columns * self.page.cell, grid.rows * self.page.cell];
        // Waves and paths leave marks and addresses in the file, so a game that has them cannot load it again in place.
        let shape = header.into_iter().flat_map(word);
        let shape = shape.chain(if has_waves || has_paths { parts.concat() } else { parts[2..4].concat() }).collect();
        (header.into_iter().chain(starts).flat_map(word).chain(parts.concat()).collect(), shape)
    }

    /// A short tile is its x on the page, with its row in the bits that count within a cell.
    fn tiles(&self) -> Vec<u8> {
        let corners = self.with_edges([0; 2], |cell| self.page.corner(self.level.grid.tiles[cell]));
        let short = |&[x, y]: &[u8; 2]| x | (y / self.page.cell as u8);
        if self.has_short_tiles { corners.iter().map(short).collect() } else { corners.concat() }
    }

    /// For each block of pixels across: how far from its start the first slope is that a box there could meet.
    fn slope_distances(&self) -> Vec<u8> {
        let (columns, cell) = (self.level.grid.columns, self.page.cell);
        let edges: BTreeSet<usize> = self.level.slopes().map(|at| at % columns * cell).collect();
        let distance = |start: usize| {
            let first = edges.range((start + 1).saturating_sub(LONGEST_MOVE + cell)..).next();
            first.and_then(|edge| u8::try_from(edge.saturating_sub(start)).ok()).unwrap_or(u8::MAX)
        };
        (0..columns * cell).step_by(SLOPE_BLOCK).map(distance).collect()
    }

    /// Where a cell is among those of `with_edges`.
    fn place(&self, cell: usize) -> usize {
        let columns = self.level.grid.columns;
        (cell / columns + 1) * (columns + 1) + cell % columns
    }

    /// The cells, between two rows of edges and with one more at the end of each row.
    fn with_edges<T: Copy>(&self, edge: T, value: impl Fn(usize) -> T) -> Vec<T> {
        let TileGrid { columns, rows, .. } = self.level.grid;
        let mut all = vec![edge; (columns + 1) * (rows + 2)];
        (0..columns * rows).for_each(|cell| all[self.place(cell)] = value(cell));
        all
    }

    fn kind(&self, passability: &Passability, cell: usize) -> u8 {
        let above = cell.checked_sub(passability.columns).map(|above| passability.kinds[above]);
        match passability.kinds[cell] {
            _ if passability.slopes.contains_key(&cell) => FIRST_SLOPE + passability.slopes[&cell].number(),
            Kind::LADDER if above != Some(Kind::LADDER) => LADDER_TOP | kind_byte(self.graphics, Kind::LADDER),
            kind => kind_byte(self.graphics, kind),
        }
    }

    fn removals(&self) -> Vec<u8> {
        let (mut records, mut before) = (vec![(0, [0; 4])], &self.level.passability);
        for (stage, grid) in &self.level.uncovered {
            for &cell in &stage.cells {
                let [x, y] = self.page.corner(grid.tiles[cell]);
                records.push((self.place(cell), [self.kind(before, cell), self.kind(&stage.passability, cell), x, y]));
            }
            before = &stage.passability;
        }
        records.sort_by_key(|&(place, _)| place);
        records.into_iter().flat_map(|(place, rest)| word(place).into_iter().chain(rest)).chain(END_OF_LIST).collect()
    }

    /// Nothing, if no cell of this level can show it.
    fn animation(&self, animation: &TileAnimation) -> Vec<u8> {
        let Level { grid, uncovered, .. } = self.level;
        let grids = || [grid].into_iter().chain(uncovered.iter().map(|(_, grid)| grid));
        let cells = (0..grid.tiles.len()).filter(|&cell| grids().any(|grid| grid.tiles[cell] == animation.tile));
        let cells: Vec<u8> =
            cells.flat_map(|cell| [(cell % grid.columns) as u8, (cell / grid.columns) as u8]).collect();
        if cells.is_empty() {
            return cells;
        }
        let times =
            self.format.screen.frames(animation.frames.iter().map(|&(_, ticks)| ticks.min(LONGEST_FRAME).into()));
        let frames =
            animation.frames.iter().zip(times).flat_map(|(&(tile, _), time)| [self.page.corner(tile), word(time)]);
        let frames: Vec<u8> = frames.flatten().collect();
        let cells_start = ANIMATION_HEADER_SIZE + frames.len();
        let end = &END_OF_LIST[..1 + usize::from(self.format.is_long)];
        let (size, first_due) = (cells_start + cells.len() + end.len(), 1);
        let header = [word(size), word(first_due), word(ANIMATION_HEADER_SIZE)].concat();
        [&header[..], &self.page.corner(animation.tile), &word(cells_start), &frames, &cells, end].concat()
    }
}
