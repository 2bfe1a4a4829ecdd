//! Works out the kind of every cell.

use std::collections::{BTreeMap, BTreeSet};

use super::kind::{Chosen, is_same_name};
use super::source::{Layer, Tile};
use super::{Kind, Kinds, Source, TileChoice};
use crate::diagnostic::{Converted, Diagnostic, Result, likely_meant};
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
        let by_tile = tile_kinds(source, rules, kinds, &mut found)?;
        let is_chosen =
            |layer: &Layer| rules.collision_layer.as_ref().is_some_and(|name| is_same_name(name, &layer.name));
        if let Some(name) = rules.collision_layer.as_ref().filter(|_| !source.layers.iter().any(is_chosen)) {
            let names: Vec<&str> = source.layers.iter().map(|layer| layer.name.as_str()).collect();
            found.push(
                Diagnostic::error(format!("there is no layer `{name}`"))
                    .help(format!("the layers are: {}", names.join(", "))),
            );
        }
        let kind_of_layer = |layer: &Layer| {
            kinds.find(&layer.class).or(kinds.find(&layer.name)).or(is_chosen(layer).then_some(Kind::SOLID))
        };
        let mut layers: Vec<(Option<Kind>, &Layer)> =
            source.layers.iter().map(|layer| (kind_of_layer(layer), layer)).collect();
        layers.retain(|(kind, layer)| kind.is_some() || layer.is_visible);
        layers.sort_by_key(|(kind, _)| kind.is_some());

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
                let kind = by_tile.get(&(tile.tileset, tile.id)).copied().or(layer_kind);
                set(column + cell_from(layer.offset.0), row + cell_from(layer.offset.1), kind);
            }
            for shape in layer.shapes.iter().filter(|_| layer_kind.is_some()) {
                let span = |start: i32, length: i32, most: usize| {
                    cell_from(start.into()).max(0)..cell_from(i64::from(start) + i64::from(length)).min(most as i64)
                };
                for row in span(shape.y, shape.height, source.rows) {
                    span(shape.x, shape.width, source.columns)
                        .for_each(|column| set(column, row, kinds.find(&shape.class).or(layer_kind)));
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

/// The kinds of the tiles that the map uses, by tileset and id.
fn tile_kinds(
    source: &Source,
    rules: &Rules,
    kinds: &mut Kinds,
    found: &mut Vec<Diagnostic>,
) -> Result<BTreeMap<(usize, u32), Kind>> {
    let mut chosen: Vec<(Kind, &Chosen)> = Vec::new();
    for (name, choice) in &rules.tiles {
        let kind = kinds.add(name)?;
        found.extend(
            choice
                .0
                .iter()
                .filter_map(|item| check_ids(source, name, item).or_else(|| check_choice(source, name, item))),
        );
        chosen.extend(choice.0.iter().map(|item| (kind, item)));
    }
    let used: BTreeSet<(usize, u32)> =
        source.layers.iter().flat_map(|layer| &layer.tiles).map(|(_, _, tile)| (tile.tileset, tile.id)).collect();
    let plain = Tile::default();
    let mut by_tile = BTreeMap::new();
    for (set, id) in used {
        let tileset = &source.tilesets[set];
        let tile = tileset.tiles.get(&id).unwrap_or(&plain);
        let is_meant = |item: &Chosen| match item {
            Chosen::Ids(name, ids) => ids.contains(&id) && is_meant_tileset(source, name, set),
            Chosen::Class(class) => tile.class.as_ref().is_some_and(|own| is_same_name(own, class)),
        };
        let told = chosen.iter().rfind(|(_, item)| is_meant(item)).map(|&(kind, _)| kind);
        let flagged = tile.flags.iter().filter_map(|flag| kinds.find(flag)).max();
        let kind = match (told.or(flagged), &tile.class) {
            (Some(kind), _) => kind,
            (None, Some(class)) => {
                if let Some(meant) =
                    likely_meant(&class.to_lowercase(), Kinds::BUILT_IN).filter(|_| kinds.find(class).is_none())
                {
                    let warning = Diagnostic::warning(format!(
                        "tile {id} of `{}` has the class `{class}`, which becomes a kind of its own",
                        tileset.name
                    ));
                    found.push(warning.help(format!("did you mean `{meant}`?")));
                }
                kinds.add(class)?
            }
            (None, None) => continue,
        };
        by_tile.insert((set, id), kind);
    }
    Ok(by_tile)
}

fn is_meant_tileset(source: &Source, name: &Option<String>, set: usize) -> bool {
    name.as_ref().map_or(set == 0, |name| is_same_name(name, &source.tilesets[set].name))
}

/// Refuses ids beyond the last tile. Without pictures, there is no telling which that is.
fn check_ids(source: &Source, kind: &str, item: &Chosen) -> Option<Diagnostic> {
    let Chosen::Ids(name, ids) = item else { return None };
    let meant = source.tilesets.iter().enumerate().filter(|&(set, _)| is_meant_tileset(source, name, set));
    let drawn = meant.flat_map(|(_, tileset)| {
        tileset.tiles.iter().filter(|(_, tile)| tile.picture.is_some()).map(|(&id, _)| (id, &tileset.origin))
    });
    let (last, origin) = drawn.max().filter(|(last, _)| ids.end() > last)?;
    let message = format!("`{kind}` names tile {}, and the tiles of {} are 0-{last}", ids.end(), origin.display());
    Some(Diagnostic::error(message).help("use the ids that Tiled shows, which count from 0 in each tileset"))
}

fn check_choice(source: &Source, kind: &str, item: &Chosen) -> Option<Diagnostic> {
    let names = || source.tilesets.iter().map(|tileset| tileset.name.as_str()).collect::<Vec<&str>>().join(", ");
    let mut classes =
        source.tilesets.iter().flat_map(|tileset| tileset.tiles.values()).filter_map(|tile| tile.class.as_ref());
    let in_use: BTreeSet<usize> =
        source.layers.iter().flat_map(|layer| &layer.tiles).map(|(_, _, tile)| tile.tileset).collect();
    match item {
        Chosen::Class(class) if !classes.any(|own| is_same_name(own, class)) => Some(
            Diagnostic::error(format!("`{kind}` names the class `{class}`, which no tile has"))
                .help("use a class that is set in the tileset, or tile ids"),
        ),
        Chosen::Ids(Some(name), _) if !source.tilesets.iter().any(|tileset| is_same_name(name, &tileset.name)) => Some(
            Diagnostic::error(format!("`{kind}` names the tileset `{name}`, which this map does not have"))
                .help(format!("its tilesets are: {}", names())),
        ),
        Chosen::Ids(None, ids) if in_use.iter().any(|&set| set > 0) => {
            let warning = Diagnostic::warning(format!(
                "id {} of `{kind}` is taken from the first of the tilesets {}",
                ids.start(),
                names()
            ));
            Some(warning.help(format!("name the tileset, as in `{}:{}`", source.tilesets[0].name, ids.start())))
        }
        _ => None,
    }
}
