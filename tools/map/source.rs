//! A map as its designer drew it, whichever kind of file it came from.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::kind::{Chosen, is_same_name};
use super::limits::{Limits, MOST_CELLS};
use super::sheets::Cutout;
use super::{Object, ObjectLayout, Outline};
use crate::diagnostic::{Diagnostic, Result};
use crate::gfx::{Blend, Flip, Picture, Rgb};
use crate::tables::Tables;

/// Fetches a file that a map names.
pub type Loader<'a> = &'a dyn Fn(&Path) -> Result<Vec<u8>>;

#[derive(Clone, Debug, Default)]
pub struct Source {
    pub columns: usize,
    pub rows: usize,
    /// 8 or 16 pixels.
    pub cell: usize,
    pub objects: Vec<Object>,
    /// The map's own integer properties.
    pub properties: BTreeMap<String, i32>,
    /// The size of the cells in the editor. Larger ones than `cell` have been cut up.
    pub(super) grid: (usize, usize),
    pub(super) enums: super::outline::Enums,
    pub(super) aliases: BTreeSet<(String, String)>,
    pub(super) routes: Vec<super::Route>,
    pub(super) words: Vec<super::Words>,
    pub(super) background: Option<Rgb>,
    pub(super) tilesets: Vec<Tileset>,
    /// From the bottom up.
    pub(super) layers: Vec<Layer>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Tileset {
    pub name: String,
    /// The picture or file that it comes from, by which levels know that they share it.
    pub origin: PathBuf,
    pub offset: (i64, i64),
    pub tiles: BTreeMap<u32, Tile>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Tile {
    pub picture: Option<Cutout>,
    pub class: Option<String>,
    /// Its string property `kind`.
    pub kind: Option<String>,
    /// The names of its true boolean properties.
    pub flags: Vec<String>,
    /// The names of its false ones.
    pub denials: Vec<String>,
    /// The classes of its shapes from the collision editor.
    pub shapes: Vec<String>,
    /// Those of them that have an area.
    pub polygons: Vec<super::slope::Polygon>,
    /// Tile ids with their milliseconds.
    pub animation: Vec<(u32, u32)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct TileUse {
    pub tileset: usize,
    pub id: u32,
    pub flip: Flip,
    /// Where the editor's cell is cut up: how many cells this is right of and above the bottom left one, which draws the tile.
    pub part: (usize, usize),
}

#[derive(Clone, Debug)]
pub(super) struct Layer {
    pub name: String,
    pub class: String,
    /// The names of the groups around it.
    pub groups: Vec<String>,
    /// What may name its kind, best first: its properties, class and name, and then those of its groups.
    pub marks: Vec<String>,
    pub is_visible: bool,
    /// An image layer is drawn as one large tile.
    pub is_image: bool,
    pub offset: (i64, i64),
    pub opacity: u8,
    pub tint: Rgb,
    pub blend: Blend,
    /// Column, row and tile, in drawing order.
    pub tiles: Vec<(i64, i64, TileUse)>,
    /// An object layer's shapes.
    pub shapes: Vec<Object>,
}

impl Layer {
    pub const UNTINTED: Rgb = Rgb([255; 3]);

    pub fn named(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            class: String::new(),
            groups: Vec::new(),
            marks: vec![name.to_owned()],
            is_visible: true,
            is_image: false,
            offset: (0, 0),
            opacity: 255,
            tint: Self::UNTINTED,
            blend: Blend::Normal,
            tiles: Vec::new(),
            shapes: Vec::new(),
        }
    }
}

impl Tile {
    pub fn has_class(&self, name: &str) -> bool {
        self.class.iter().chain(&self.kind).any(|own| is_same_name(own, name))
    }
}

impl Tileset {
    /// Cuts a sheet as Tiled does: by the picture's real size, leaving out partial tiles.
    pub fn cut(
        &mut self,
        sheet: &Arc<Picture>,
        (width, height): (usize, usize),
        margin: usize,
        spacing: usize,
        limits: &Limits,
    ) -> Result<()> {
        let starts = |room: usize, length: usize| {
            (margin..(room + 1).saturating_sub(length)).step_by(length.saturating_add(spacing))
        };
        let count = starts(sheet.width, width).len() * starts(sheet.height, height).len();
        limits.tiles.spend(count, format_args!("{}, cut into {width}x{height},", self.origin.display()))?;
        let corners =
            starts(sheet.height, height).flat_map(|top| starts(sheet.width, width).map(move |left| (left, top)));
        for (id, corner) in (0..).zip(corners) {
            self.tiles.entry(id).or_default().picture = Some(Cutout { sheet: sheet.clone(), corner, width, height });
        }
        Ok(())
    }

    pub fn picture(&self, id: u32) -> Option<&Cutout> {
        self.tiles.get(&id)?.picture.as_ref()
    }
}

impl Source {
    /// Refuses large tiles that are placed so often that baking them would never end.
    pub(super) fn check_cover(&self, limits: &Limits) -> Result<()> {
        let covered = |(_, _, tile): &(i64, i64, TileUse)| {
            let picture = self.tilesets[tile.tileset].picture(tile.id).filter(|_| tile.part == (0, 0))?;
            Some(picture.width.div_ceil(self.cell) * picture.height.div_ceil(self.cell))
        };
        self.layers.iter().filter(|layer| layer.is_visible).try_for_each(|layer| {
            limits
                .covered_cells
                .spend(layer.tiles.iter().filter_map(covered).sum(), format_args!("the layer `{}`", layer.name))
        })
    }

    pub(super) fn check_size(columns: usize, rows: usize) -> Result<()> {
        if (1..=MOST_CELLS).contains(&columns.saturating_mul(rows)) {
            return Ok(());
        }
        let error = Diagnostic::error(format!("this map is {columns}x{rows} cells"));
        Err(error.help(format!("a map has from 1 to {MOST_CELLS} cells, as many as 512x512")).into())
    }

    /// Whether a tile is one that the user has named.
    pub(super) fn is_meant(&self, item: &Chosen, tileset: usize, id: u32, tile: &Tile) -> bool {
        match item {
            Chosen::Ids(name, ids) => ids.contains(&id) && self.is_meant_tileset(name, tileset),
            Chosen::Class(class) => tile.has_class(class),
        }
    }

    pub(super) fn is_meant_tileset(&self, name: &Option<String>, tileset: usize) -> bool {
        name.as_ref().map_or(tileset == 0, |name| is_same_name(name, &self.tilesets[tileset].name))
    }

    pub(super) fn index(&self, column: i64, row: i64) -> Option<usize> {
        let (column, row) = (usize::try_from(column).ok()?, usize::try_from(row).ok()?);
        (column < self.columns && row < self.rows).then_some(row * self.columns + column)
    }

    /// False for a CSV that was read without its tile sheet.
    pub fn has_pictures(&self) -> bool {
        self.tilesets.iter().flat_map(|tileset| tileset.tiles.values()).any(|tile| tile.picture.is_some())
    }

    /// The map's size, its own properties and its objects.
    pub fn write_tables(&self, layout: &ObjectLayout, tables: &mut Tables) {
        Outline::of(self).write_tables(layout, tables);
    }

    /// The files of the tilesets.
    pub fn tileset_origins(&self) -> impl Iterator<Item = &Path> {
        self.tilesets.iter().map(|tileset| tileset.origin.as_path())
    }

    /// The id of the top tile in each cell, without its flips.
    pub fn ids(&self) -> Vec<Option<u32>> {
        let mut ids = vec![None; self.columns * self.rows];
        for &(column, row, tile) in self.layers.iter().filter(|layer| layer.is_visible).flat_map(|layer| &layer.tiles) {
            if let Some(index) = self.index(column, row) {
                ids[index] = Some(tile.id);
            }
        }
        ids
    }
}

/// Gathers faults that may come by the thousand, and keeps a few.
#[derive(Default)]
pub(super) struct Faults {
    kept: Vec<Diagnostic>,
    dropped: usize,
}

impl Faults {
    const MOST: usize = 20;

    pub fn add(&mut self, fault: impl FnOnce() -> Diagnostic) {
        if self.kept.len() < Self::MOST { self.kept.push(fault()) } else { self.dropped += 1 }
    }

    pub fn into_vec(mut self) -> Vec<Diagnostic> {
        self.kept
            .extend((self.dropped > 0).then(|| Diagnostic::error(format!("and {} more like these", self.dropped))));
        self.kept
    }
}
