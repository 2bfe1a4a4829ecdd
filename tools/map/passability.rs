//! Works out the kind of every cell.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::kind::is_same_name;
use super::limits::Limits;
use super::slope::{Shape, Slope};
use super::source::{Layer, Tile, TileUse};
use super::tile_kinds::TileKinds;
use super::{Kind, Kinds, Source, TileChoice};
use crate::diagnostic::{Converted, Diagnostic, Result};
use crate::gfx::{Picture, Rgb};

/// What the user says about kinds, outside the map.
#[derive(Clone, Debug, Default)]
pub struct Rules {
    /// A kind's name and its tiles. These win over what the tileset says.
    pub tiles: Vec<(String, TileChoice)>,
    /// A layer or group that makes cells solid, besides those that are named for a kind.
    pub collision_layer: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Passability {
    pub columns: usize,
    /// Row by row.
    pub kinds: Vec<Kind>,
    /// For each cell, the layer that gave it its kind.
    pub(super) deciders: Vec<usize>,
    /// The solid cells that are solid only in part.
    pub(crate) slopes: BTreeMap<usize, Slope>,
}

impl Passability {
    /// In each cell, the top tile that has a kind decides. Layers that are named for a kind count as above all
    /// others, and count even when they are hidden. New kinds are added to `kinds`.
    pub fn new(source: &Source, rules: &Rules, kinds: &mut Kinds) -> Result<Converted<Self>> {
        let mut found = Vec::new();
        let TileKinds { by_tile, declared } = TileKinds::new(source, rules, kinds, &mut found)?;
        let layers = deciding_layers(source, rules, kinds, &declared, &mut found);
        let mut cells = vec![Kind::FREE; source.columns * source.rows];
        let cell = source.cell as i64;
        let (mut deciders, budget) = (vec![0; cells.len()], Limits::new().covered_cells);
        let mut deciding_tiles: Vec<Option<TileUse>> = vec![None; cells.len()];
        for (layer_kind, number) in layers {
            let layer = &source.layers[number];
            let (right, down) = layer.offset_in_cells(source.cell);
            for &(column, row, tile) in &layer.tiles {
                let Some(index) = source.index(column + right, row + down) else { continue };
                let own = &by_tile[&(tile.tileset, tile.id)];
                let under = if own.denied.contains(&cells[index]) { Kind::FREE } else { cells[index] };
                let given = own.stated.or(layer_kind).or(own.implied);
                (cells[index], deciders[index]) = given.map_or((under, deciders[index]), |kind| (kind, number));
                deciding_tiles[index] = given.map(|_| tile).or(deciding_tiles[index]);
            }
            let Some(layer_kind) = layer_kind else { continue };
            for shape in &layer.shapes {
                let kind = kinds.find(&shape.class).filter(|kind| declared.contains(kind)).unwrap_or(layer_kind);
                let columns = covered(shape.x, shape.width, cell, source.columns);
                let rows = covered(shape.y, shape.height, cell, source.rows);
                budget.spend(columns.len() * rows.len(), format_args!("a shape in the layer `{}`", layer.name))?;
                for row in rows {
                    for index in columns.clone().map(|column| row * source.columns + column) {
                        (cells[index], deciders[index], deciding_tiles[index]) = (kind, number, None);
                    }
                }
            }
        }
        let slopes = slopes(source, &mut cells, &deciding_tiles, &mut found);
        Converted::unless_errors(Self { columns: source.columns, kinds: cells, deciders, slopes }, found)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.kinds.iter().map(|kind| kind.0).collect()
    }

    /// Tints the cells: solid red, one-way yellow, ladders green, hazards magenta, and the user's own in blues.
    pub fn overlay(&self, picture: &mut Picture) {
        let cell = picture.width / self.columns;
        for (index, &kind) in self.kinds.iter().enumerate() {
            let colour = match kind {
                Kind::FREE => continue,
                Kind::SOLID => [255, 0, 0],
                Kind::ONE_WAY => [255, 255, 0],
                Kind::LADDER => [0, 255, 0],
                Kind::HAZARD => [255, 0, 255],
                Kind(own) => [0, own.wrapping_mul(97), 255],
            };
            for x in 0..cell {
                let height = self.slopes.get(&index).map_or(cell, |slope| slope.height(x, cell));
                let top = (index / self.columns + 1) * cell - height;
                picture.tint((index % self.columns * cell + x, top), (1, height), Rgb(colour));
            }
        }
    }
}

/// Finds the slopes among the solid cells, and warns once of each tile whose shape a body cannot follow. Frees the parts
/// of a tile that is cut up which its shape does not reach.
fn slopes(
    source: &Source,
    kinds: &mut [Kind],
    tiles: &[Option<TileUse>],
    found: &mut Vec<Diagnostic>,
) -> BTreeMap<usize, Slope> {
    let (mut known, mut told, mut slopes) = (HashMap::new(), BTreeSet::new(), BTreeMap::new());
    for (index, (kind, used)) in kinds.iter_mut().zip(tiles).enumerate() {
        let Some(used) = used.filter(|_| matches!(*kind, Kind::SOLID | Kind::ONE_WAY)) else { continue };
        let tileset = &source.tilesets[used.tileset];
        let is_cell =
            |tile: &&Tile| tile.picture.as_ref().is_some_and(|picture| (picture.width, picture.height) == source.grid);
        let Some(tile) = tileset.tiles.get(&used.id).filter(is_cell).filter(|tile| !tile.shapes.is_empty()) else {
            continue;
        };
        let corner = (used.part.0 * source.cell, source.grid.1 - (used.part.1 + 1) * source.cell);
        let shape = || Shape::of(&tile.polygons, used.flip, source.grid, corner, source.cell);
        let why = match (known.entry(used).or_insert_with(shape), *kind) {
            (Shape::Empty, _) if !tile.polygons.is_empty() => {
                *kind = Kind::FREE;
                continue;
            }
            (Shape::Slope(slope), Kind::SOLID) => {
                slopes.insert(index, *slope);
                continue;
            }
            (Shape::Slope(_), _) => "a one-way tile cannot be a slope",
            (Shape::Other, Kind::SOLID) => "its collision shape is not a slope that a body can follow",
            _ => continue,
        };
        if told.insert((used.tileset, used.id)) {
            let (column, row) = (index % source.columns, index / source.columns);
            let message =
                format!("tile {} of `{}` fills the whole of cell ({column}, {row}): {why}", used.id, tileset.name);
            found.push(Diagnostic::warning(message).help(
                "a slope is a solid floor that rises by a whole cell or by half of one, from one side to the other",
            ));
        }
    }
    slopes
}

/// The numbers of the layers that have a say, each with its kind, from the weakest to the strongest.
fn deciding_layers<'a>(
    source: &'a Source,
    rules: &Rules,
    kinds: &Kinds,
    declared: &BTreeSet<Kind>,
    found: &mut Vec<Diagnostic>,
) -> Vec<(Option<Kind>, usize)> {
    let names = |layer: &'a Layer| layer.groups.iter().chain([&layer.name]).map(String::as_str);
    let is_chosen = |layer: &'a Layer| {
        rules.collision_layer.as_ref().is_some_and(|chosen| names(layer).any(|name| is_same_name(chosen, name)))
    };
    if let Some(name) = rules.collision_layer.as_ref().filter(|_| !source.layers.iter().any(is_chosen)) {
        let mut seen = BTreeSet::new();
        let all: Vec<&str> = source.layers.iter().flat_map(names).filter(|&name| seen.insert(name)).collect();
        let error = Diagnostic::error(format!("there is no layer `{name}`"));
        found.push(error.help(format!("the layers are: {}", all.join(", "))));
    }
    let mut layers = Vec::new();
    for (number, layer) in source.layers.iter().enumerate() {
        let mut marked = layer.marks.iter().filter_map(|mark| kinds.find_for_layer(mark));
        let stated = marked.find(|kind| declared.contains(kind)).or(is_chosen(layer).then_some(Kind::SOLID));
        let kind = stated.or(kinds.find(&layer.class)).or(kinds.find(&layer.name));
        if layer.is_image && stated.is_some() {
            let warning = Diagnostic::warning(format!("the image layer `{}` cannot give cells a kind", layer.name));
            found.push(warning.help("mark them in a tile layer or an object layer"));
        } else if !layer.is_image && (kind.is_some() || layer.is_visible) {
            layers.push((kind, number));
        }
    }
    layers.sort_by_key(|(kind, _)| kind.map(|kind| declared.contains(&kind)));
    layers
}

impl Layer {
    /// How many cells to the right and down its tiles count.
    pub(super) fn offset_in_cells(&self, cell: usize) -> (i64, i64) {
        (cell_from(self.offset.0, cell as i64), cell_from(self.offset.1, cell as i64))
    }
}

/// The first cell whose middle is at or after a pixel.
fn cell_from(pixel: i64, cell: i64) -> i64 {
    (pixel + cell / 2 - 1).div_euclid(cell)
}

/// Of `count` cells, those whose middles lie in a span of pixels. If it is too short for that, the one that it is in.
fn covered(start: i32, length: i32, cell: i64, count: usize) -> Range<usize> {
    let (start, length) = (i64::from(start), i64::from(length));
    let (first, end) = (cell_from(start, cell), cell_from(start + length, cell));
    let middle = (start + length / 2).div_euclid(cell);
    let (first, end) = if first < end { (first, end) } else { (middle, middle + 1) };
    first.max(0) as usize..end.clamp(0, count as i64) as usize
}
