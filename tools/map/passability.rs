//! Works out the kind of every cell.

use super::kind::is_same_name;
use super::source::Layer;
use super::tile_kinds::TileKinds;
use super::{Kind, Kinds, Source, TileChoice};
use crate::diagnostic::{Converted, Diagnostic, Result};
use crate::gfx::{Picture, Rgb};

/// What the user says about kinds, outside the map.
#[derive(Clone, Debug, Default)]
pub struct Rules {
    /// A kind's name and its tiles. These win over what the tileset says.
    pub tiles: Vec<(String, TileChoice)>,
    /// A layer that makes cells solid, besides those that are named for a kind.
    pub collision_layer: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Passability {
    pub columns: usize,
    /// Row by row.
    pub kinds: Vec<Kind>,
}

impl Passability {
    /// In each cell, the top tile that has a kind decides. Layers that are named for a kind count as above all
    /// others, and count even when they are hidden. New kinds are added to `kinds`.
    pub fn new(source: &Source, rules: &Rules, kinds: &mut Kinds) -> Result<Converted<Self>> {
        let mut found = Vec::new();
        let TileKinds { by_tile, declared } = TileKinds::new(source, rules, kinds, &mut found)?;
        let is_chosen =
            |layer: &Layer| rules.collision_layer.as_ref().is_some_and(|name| is_same_name(name, &layer.name));
        if let Some(name) = rules.collision_layer.as_ref().filter(|_| !source.layers.iter().any(is_chosen)) {
            let names: Vec<&str> = source.layers.iter().map(|layer| layer.name.as_str()).collect();
            found.push(
                Diagnostic::error(format!("there is no layer `{name}`"))
                    .help(format!("the layers are: {}", names.join(", "))),
            );
        }
        let find_declared = |name: &str| kinds.find(name).filter(|kind| declared.contains(kind));
        let kind_of_layer = |layer: &Layer| {
            let stated = find_declared(&layer.class).or(find_declared(&layer.name));
            stated.or(is_chosen(layer).then_some(Kind::SOLID)).or(kinds.find(&layer.class)).or(kinds.find(&layer.name))
        };
        let mut layers: Vec<(Option<Kind>, &Layer)> =
            source.layers.iter().map(|layer| (kind_of_layer(layer), layer)).collect();
        layers.retain(|(kind, layer)| kind.is_some() || layer.is_visible);
        layers.sort_by_key(|(kind, _)| kind.map(|kind| declared.contains(&kind)));

        let mut cells = vec![Kind::FREE; source.columns * source.rows];
        let mut set = |column: i64, row: i64, kind: Option<Kind>| {
            if let Some((index, kind)) = source.index(column, row).zip(kind) {
                cells[index] = kind;
            }
        };
        let cell = source.cell as i64;
        // The first cell whose middle is at or after a pixel.
        let cell_from = |pixel: i64| (pixel + cell / 2 - 1).div_euclid(cell);
        for (layer_kind, layer) in layers {
            for &(column, row, tile) in &layer.tiles {
                let own = &by_tile[&(tile.tileset, tile.id)];
                let kind = own.stated.or(layer_kind).or(own.implied);
                set(column + cell_from(layer.offset.0), row + cell_from(layer.offset.1), kind);
            }
            for shape in layer.shapes.iter().filter(|_| layer_kind.is_some()) {
                let span = |start: i32, length: i32, most: usize| {
                    cell_from(start.into()).max(0)..cell_from(i64::from(start) + i64::from(length)).min(most as i64)
                };
                for row in span(shape.y, shape.height, source.rows) {
                    span(shape.x, shape.width, source.columns)
                        .for_each(|column| set(column, row, find_declared(&shape.class).or(layer_kind)));
                }
            }
        }
        Converted::unless_errors(Self { columns: source.columns, kinds: cells }, found)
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
            picture.tint((index % self.columns * cell, index / self.columns * cell), (cell, cell), Rgb(colour));
        }
    }
}
