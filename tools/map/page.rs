//! A VRAM page of tiles, which levels can share.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};

use super::Map;
use super::bake::{Look, Origin};
use crate::diagnostic::{Diagnostic, Result};
use crate::gfx::{IndexedImage, Palette, Role};
use crate::tables::Tables;

/// A page is this many pixels each way.
const SIDE: usize = 256;

/// A tile that the game redraws from others as time passes. It starts as its first frame.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TileAnimation {
    pub tile: u16,
    /// Tiles with their time in sixtieths of a second.
    pub frames: Vec<(u16, u16)>,
}

/// The tile in each cell of a level.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TileGrid {
    pub columns: usize,
    pub rows: usize,
    /// Row by row.
    pub tiles: Vec<u16>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TilePage {
    pub cell: usize,
    /// In the page's order, row by row.
    pub tiles: Vec<IndexedImage>,
    pub animations: Vec<TileAnimation>,
    still: HashMap<IndexedImage, usize>,
    animated: HashMap<Vec<(usize, u16)>, usize>,
}

impl TilePage {
    pub fn new(cell: usize) -> Self {
        Self { cell, tiles: Vec::new(), animations: Vec::new(), still: HashMap::new(), animated: HashMap::new() }
    }

    pub fn capacity(&self) -> usize {
        (SIDE / self.cell).pow(2)
    }

    /// A tile's x and y on the page.
    pub fn corner(&self, tile: u16) -> [u8; 2] {
        let (tile, columns) = (usize::from(tile), SIDE / self.cell);
        [(tile % columns * self.cell) as u8, (tile / columns * self.cell) as u8]
    }

    /// Adds the tiles of a map with this page's size of cell. If they do not fit, the page stays as it was.
    pub fn add(&mut self, map: &Map, palette: &Palette) -> Result<TileGrid> {
        let mut page = self.clone();
        let mut origins: BTreeMap<usize, Origin> = BTreeMap::new();
        let mut by_look = Vec::new();
        for look in &map.looks {
            let (tile, frames) = page.place(look, palette);
            for used in frames.iter().map(|frame| frame.0).chain([tile]) {
                origins.entry(used).and_modify(|origin| *origin = look.origin.min(*origin)).or_insert(look.origin);
            }
            by_look.push(tile);
        }
        let tiles: Vec<usize> = map.cells.iter().map(|&look| by_look[look]).collect();
        if page.tiles.len() > page.capacity() {
            return Err(page.overflow(map.columns, &tiles, &origins, palette).into());
        }
        *self = page;
        Ok(TileGrid {
            columns: map.columns,
            rows: map.rows,
            tiles: tiles.into_iter().map(|tile| tile as u16).collect(),
        })
    }

    /// Gives a look's tile, and those of its frames with their times. The page grows past its capacity if it must.
    pub(super) fn place(&mut self, look: &Look, palette: &Palette) -> (usize, Vec<(usize, u16)>) {
        let in_ticks =
            |milliseconds: u32| ((u64::from(milliseconds) * 60 + 500) / 1000).clamp(1, u16::MAX.into()) as u16;
        let frames = look
            .frames
            .iter()
            .map(|(picture, time)| (self.still(IndexedImage::new(picture, palette, Role::Backdrop)), in_ticks(*time)));
        let frames: Vec<(usize, u16)> = frames.collect();
        let is_still = frames.iter().all(|frame| frame.0 == frames[0].0);
        (if is_still { frames[0].0 } else { self.animated(&frames) }, frames)
    }

    fn still(&mut self, image: IndexedImage) -> usize {
        *self.still.entry(image).or_insert_with_key(|image| {
            self.tiles.push(image.clone());
            self.tiles.len() - 1
        })
    }

    fn animated(&mut self, frames: &[(usize, u16)]) -> usize {
        *self.animated.entry(frames.to_vec()).or_insert_with(|| {
            let tile = self.tiles.len();
            self.tiles.push(self.tiles[frames[0].0].clone());
            let frames = frames.iter().map(|&(tile, ticks)| (tile as u16, ticks)).collect();
            self.animations.push(TileAnimation { tile: tile as u16, frames });
            tile
        })
    }

    fn overflow(
        &self,
        columns: usize,
        cells: &[usize],
        origins: &BTreeMap<usize, Origin>,
        palette: &Palette,
    ) -> Diagnostic {
        let (count, capacity, cell) = (self.tiles.len(), self.capacity(), self.cell);
        let mut uses: BTreeMap<usize, usize> = BTreeMap::new();
        cells.iter().for_each(|&tile| *uses.entry(tile).or_default() += 1);
        let mut rarest: Vec<usize> = uses.keys().copied().collect();
        rarest.sort_by_key(|tile| (uses[tile], std::cmp::Reverse(origins[tile])));
        rarest.truncate(count - capacity);
        rarest.sort_unstable();
        let marked = self.marked(columns, cells, palette, |index| rarest.binary_search(&cells[index]).is_ok());
        let causes = [
            (Origin::Plain, "as the tileset has them"),
            (Origin::Flipped, "flipped"),
            (Origin::Stacked, "made by stacking layers"),
            (Origin::Animated, "for animations"),
        ];
        let shares = causes.map(|(cause, words)| (origins.values().filter(|&&origin| origin == cause).count(), words));
        let shares: Vec<String> =
            shares.iter().filter(|(count, _)| *count > 0).map(|(count, words)| format!("{count} {words}")).collect();
        Diagnostic::error(format!("the map needs {count} different tiles of {cell}x{cell}, {} more than the {capacity} that a VRAM page holds", count - capacity))
            .note(shares.join(", "))
            .help("replace the rarest tiles, or split the level in two")
            .marked_in(marked)
    }

    /// A PNG of a level with these tiles, in which some cells are red.
    pub(super) fn marked(
        &self,
        columns: usize,
        cells: &[usize],
        palette: &Palette,
        is_marked: impl Fn(usize) -> bool,
    ) -> Vec<u8> {
        let (mut picture, cell) = (self.mosaic(columns, cells).to_picture(palette), self.cell);
        for index in (0..cells.len()).filter(|&index| is_marked(index)) {
            picture.mark_offender((index % columns * cell, index / columns * cell), (cell, cell));
        }
        picture.to_png()
    }

    fn mosaic(&self, columns: usize, tiles: &[usize]) -> IndexedImage {
        let cell = self.cell;
        IndexedImage::from_fn(columns * cell, tiles.len().div_ceil(columns) * cell, |x, y| {
            tiles.get(y / cell * columns + x / cell).map_or(0, |&tile| self.tiles[tile].at(x % cell, y % cell))
        })
    }

    /// For each animation: its tile, its number of frames, and each frame's tile and time.
    pub fn write_animations(&self, tables: &mut Tables) {
        let record = |animation: &TileAnimation| {
            let frames = animation.frames.iter().flat_map(|&(tile, ticks)| [tile, ticks]);
            [animation.tile, animation.frames.len() as u16].into_iter().chain(frames).collect::<Vec<u16>>()
        };
        tables.constant("ANIMATION_COUNT", self.animations.len() as i64);
        tables.words("animations", &self.animations.iter().flat_map(record).collect::<Vec<u16>>(), 16);
    }

    /// The rows of the page that hold tiles.
    pub fn image(&self) -> IndexedImage {
        self.mosaic(SIDE / self.cell, &(0..self.tiles.len()).collect::<Vec<usize>>())
    }

    /// A whole level, as the MSX draws it.
    pub fn draw(&self, grid: &TileGrid) -> IndexedImage {
        self.mosaic(grid.columns, &grid.tiles.iter().map(|&tile| tile.into()).collect::<Vec<usize>>())
    }
}
