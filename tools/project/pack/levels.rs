//! The levels' files, as z80src/runtime/level/load.asm reads them.

use super::{Packed, paths, waves};
use crate::diagnostic::{Diagnostic, counted};
use crate::game::Asset;
use crate::map::{Kind, Object, ObjectLayout, Passability, TileAnimation, TileGrid, TilePage};
use crate::project::art::{Graphics, Level};
use crate::project::manifest::ScreenEntry;
use crate::tables::{Tables, constant_name};

/// A kind's byte is its number and these flags.
const STOPS_FALLS: u8 = 0x40;
const STOPS_ALL: u8 = 0xC0;
const NUMBER: u8 = 0x3F;
const EDGE: u8 = 0xFF;
const LADDER_TOP: u8 = Kind::LADDER.0 | STOPS_FALLS;
const OWN_NAMES: [(&str, u8); 3] = [("EDGE", EDGE), ("LADDER_TOP", LADDER_TOP), ("NUMBER", NUMBER)];

/// The parts of every level's file, and with those for waves and paths.
const PARTS: [usize; 2] = [6, 9];
const SIZE_WORDS: usize = 4;
const ANIMATION_HEADER_SIZE: usize = 10;
/// The runtime compares times by their signed difference.
const LONGEST_FRAME: u16 = 0x7FFF;
const END_OF_LIST: [u8; 2] = [0xFF; 2];

impl Packed {
    pub(super) fn levels(&mut self, screen: ScreenEntry, graphics: &Graphics, found: &mut Vec<Diagnostic>) {
        for (kind, name) in graphics.kinds.iter() {
            let label = constant_name(name);
            if kind.0 == NUMBER {
                let error =
                    Diagnostic::error(format!("`{name}` would be a game's 64th kind of cell, and it may have 63"));
                found.push(error.help("give fewer tiles a class of their own"));
            } else if OWN_NAMES.iter().any(|(own, _)| *own == label) {
                let error = Diagnostic::error(format!(
                    "the kind `{name}` needs the label `kind.{label}`, which is the runtime's"
                ));
                found.push(error.help("rename the tiles' class"));
            }
            self.constants([(format!("kind.{label}"), kind_byte(graphics, kind).into())]);
        }
        self.constants(OWN_NAMES.map(|(name, byte)| (format!("kind.{name}"), byte.into())));
        let layout = ObjectLayout::new(graphics.levels.iter().flat_map(|level| &level.source.objects));
        layout.write_constants(&mut self.constants);

        let (has_waves, has_paths) = (self.uses("wave.start"), self.uses("path.start"));
        self.constants([("level.ADDRESSES", PARTS[usize::from(has_waves || has_paths)])]);

        let mut page_entries: Vec<String> = Vec::new();
        for level in &graphics.levels {
            let (name, page) = (&level.name, &graphics.pages[level.page]);
            let ((bytes, shape), tiles) = (
                LevelFile { screen, graphics, level, page, has_waves, has_paths }.bytes(&layout),
                page.image().to_vram(),
            );
            found.extend(waves::out_of_reach(level).filter(|_| has_waves));
            found.extend(about_paths(level, has_paths).filter(|_| !self.is_draft()));
            self.largest_level.consider(name, bytes.len());
            let entry = self.file(name, "LVL", &bytes);
            if level.page == page_entries.len() {
                page_entries.push(self.file(name, "TIL", &tiles));
            }
            self.unpacked.insert(format!("levels.{name}"), Asset::Level { file: bytes, shape, tiles });
            let mut tables = Tables::default();
            tables.group(&format!("levels.{name}"));
            level.source.write_tables(&layout, &mut tables);
            self.assets +=
                &format!("levels.{name}:\n{entry}        DW palettes.{}\n{}", level.palette, page_entries[level.page]);
            self.level_sprites(name);
            self.assets += &tables.without_arrays().to_asm(".");
        }
        let cell = graphics.pages.first().map_or(8, |page| page.cell);
        let removals = |level: &Level| level.uncovered.iter().map(|(stage, _)| stage.cells.len()).sum::<usize>();
        let most_removals = graphics.levels.iter().map(removals).max().unwrap_or(0);
        self.constants([
            ("level.CELL_SIZE", cell),
            ("level.CELL_SHIFT", cell.ilog2() as usize),
            ("level.REMOVAL_BITS", (most_removals + 1).next_power_of_two().ilog2() as usize),
            ("level.BUFFER_SIZE", self.largest_level.bytes),
        ]);
    }
}

fn about_paths(level: &Level, are_followed: bool) -> Option<Diagnostic> {
    let (name, count) = (&level.name, level.source.routes.len());
    match count {
        0 => None,
        _ if !are_followed => {
            let message = format!("the level `{name}` has {} that the game never follows", counted(count, "path"));
            Some(
                Diagnostic::warning(message)
                    .help("of a polyline or a polygon, only the box around it counts until the code uses `path.start`"),
            )
        }
        _ if count > paths::MOST_PATHS => {
            let message = format!("the level `{name}` has {count} paths, and may have {}", paths::MOST_PATHS);
            Some(Diagnostic::error(message).help("let several objects point at one polyline"))
        }
        _ => None,
    }
}

fn kind_byte(graphics: &Graphics, kind: Kind) -> u8 {
    match kind {
        _ if kind == Kind::SOLID || graphics.solid_kinds.contains(&kind) => kind.0 | STOPS_ALL,
        Kind::ONE_WAY => kind.0 | STOPS_FALLS,
        _ => kind.0,
    }
}

fn word(value: usize) -> [u8; 2] {
    (value as u16).to_le_bytes()
}

struct LevelFile<'a> {
    screen: ScreenEntry,
    graphics: &'a Graphics,
    level: &'a Level,
    page: &'a TilePage,
    has_waves: bool,
    has_paths: bool,
}

impl LevelFile<'_> {
    /// The file, and its part that is the level's size and objects.
    fn bytes(&self, layout: &ObjectLayout) -> (Vec<u8>, Vec<u8>) {
        let Level { grid, passability, source, .. } = self.level;
        let mut objects = source.objects.clone();
        for (route, number) in source.routes.iter().zip(1..).filter(|_| self.has_paths) {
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
            self.with_edges([0; 2], |cell| self.page.corner(grid.tiles[cell])).concat(),
            records(false),
            records(true),
            self.removals(),
            animations.chain(word(0)).collect(),
        ];
        if self.has_waves || self.has_paths {
            let record_size = 2 * layout.record(&Object::default()).len();
            parts.extend(
                waves::lists(self.level, record_size).map(|list| if self.has_waves { list } else { Vec::new() }),
            );
            parts.push(if self.has_paths { paths::table(&source.routes) } else { Vec::new() });
        }
        let starts = parts
            .iter()
            .scan(2 * (SIZE_WORDS + parts.len()), |next, part| Some(std::mem::replace(next, *next + part.len())));
        let header = [grid.columns, grid.rows, grid.columns * self.page.cell, grid.rows * self.page.cell];
        // Waves and paths leave marks and addresses in the file, so a game that has them cannot load it again in place.
        let shape = header.into_iter().flat_map(word);
        let shape = shape.chain(if parts.len() > PARTS[0] { parts.concat() } else { parts[2..4].concat() }).collect();
        (header.into_iter().chain(starts).flat_map(word).chain(parts.concat()).collect(), shape)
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
        let times = self.screen.frames(animation.frames.iter().map(|&(_, ticks)| ticks.min(LONGEST_FRAME).into()));
        let frames =
            animation.frames.iter().zip(times).flat_map(|(&(tile, _), time)| [self.page.corner(tile), word(time)]);
        let frames: Vec<u8> = frames.flatten().collect();
        let cells_start = ANIMATION_HEADER_SIZE + frames.len();
        let (size, first_due) = (cells_start + cells.len() + 1, 1);
        let header = [word(size), word(first_due), word(ANIMATION_HEADER_SIZE)].concat();
        [&header[..], &self.page.corner(animation.tile), &word(cells_start), &frames, &cells, &[0xFF]].concat()
    }
}
