//! Works out what each tile says about the cell that it is in.

use std::collections::{BTreeMap, BTreeSet};

use super::kind::{Chosen, is_same_name};
use super::source::Tile;
use super::{Kind, Kinds, Rules, Source};
use crate::diagnostic::{Diagnostic, Result, likely_meant};

#[derive(Clone, Debug, Default)]
pub struct TileKind {
    /// A kind that the user gave it on purpose. It wins over its layer's.
    pub stated: Option<Kind>,
    /// A kind for layers that have none.
    pub implied: Option<Kind>,
    /// The kinds that its false properties take from the tiles under it.
    pub denied: Vec<Kind>,
}

pub struct TileKinds {
    /// The tiles that the map uses, by tileset and id.
    pub by_tile: BTreeMap<(usize, u32), TileKind>,
    /// The kinds that are built in, or that the rules or a `kind` property name. Any other is only a tile's class.
    pub declared: BTreeSet<Kind>,
}

impl TileKinds {
    /// New kinds are added to `kinds`.
    pub fn new(source: &Source, rules: &Rules, kinds: &mut Kinds, found: &mut Vec<Diagnostic>) -> Result<Self> {
        let mut declared: BTreeSet<Kind> = Kinds::default().iter().map(|(kind, _)| kind).collect();
        let mut chosen: Vec<(Kind, &Chosen)> = Vec::new();
        for (name, choice) in &rules.tiles {
            let kind = kinds.add(name)?;
            let check = |item| check_ids(source, name, item).or_else(|| check_choice(source, name, item));
            found.extend(choice.0.iter().filter_map(check));
            chosen.extend(choice.0.iter().map(|item| (kind, item)));
            declared.insert(kind);
        }
        let used: BTreeSet<(usize, u32)> =
            source.layers.iter().flat_map(|layer| &layer.tiles).map(|(_, _, tile)| (tile.tileset, tile.id)).collect();
        let plain = Tile::default();
        let mut by_tile = BTreeMap::new();
        for (set, id) in used {
            let tileset = &source.tilesets[set];
            let tile = tileset.tiles.get(&id).unwrap_or(&plain);
            let place = format!("tile {id} of `{}`", tileset.name);
            let told = chosen.iter().rfind(|(_, item)| source.is_meant(item, set, id, tile)).map(|&(kind, _)| kind);
            let flagged = tile.flags.iter().filter_map(|flag| kinds.find(flag)).max();
            let mut own = TileKind { stated: told.or(flagged), ..TileKind::default() };
            if let Some(name) = tile.kind.as_ref().or(tile.class.as_ref()).filter(|_| own.stated.is_none()) {
                found.extend(check_spelling(&place, name, kinds));
                let kind = kinds.add(name)?;
                declared.extend(tile.kind.is_some().then_some(kind));
                own.implied = Some(kind);
            }
            by_tile.insert((set, id), (tile, place, own));
        }
        // Only now are all kinds known.
        let find_declared = |name: &String| kinds.find(name).filter(|kind| declared.contains(kind));
        let finish = |(key, (tile, place, own)): (_, (&Tile, String, TileKind))| {
            let denied: Vec<Kind> = tile.denials.iter().filter_map(|name| kinds.find(name)).collect();
            let stated = own.stated.or(own.implied.filter(|kind| declared.contains(kind)));
            let shapes = tile.shapes.iter().map(|class| find_declared(class).unwrap_or(Kind::SOLID));
            let shaped = shapes.filter(|kind| !denied.contains(kind)).max();
            found.extend(stated.or(shaped).and_then(|_| check_size(&place, tile, source.grid)));
            (key, TileKind { stated, implied: shaped.or(own.implied), denied })
        };
        let by_tile = by_tile.into_iter().map(finish).collect();
        Ok(Self { by_tile, declared })
    }
}

fn check_size(place: &str, tile: &Tile, grid: (usize, usize)) -> Option<Diagnostic> {
    let picture = tile.picture.as_ref().filter(|picture| picture.width > grid.0 || picture.height > grid.1)?;
    let message =
        format!("{place} is {}x{}, and only its bottom left cell gets its kind", picture.width, picture.height);
    Some(Diagnostic::warning(message).help("mark its other cells in a collision layer"))
}

fn check_spelling(place: &str, class: &str, kinds: &Kinds) -> Option<Diagnostic> {
    let meant = likely_meant(&class.to_lowercase(), Kinds::BUILT_IN).filter(|_| kinds.find(class).is_none())?;
    let warning = Diagnostic::warning(format!("{place} has the class `{class}`, which becomes a kind of its own"));
    Some(warning.help(format!("did you mean `{meant}`?")))
}

/// Refuses ids beyond the last tile. Without pictures, there is no telling which that is.
fn check_ids(source: &Source, kind: &str, item: &Chosen) -> Option<Diagnostic> {
    let Chosen::Ids(name, ids) = item else { return None };
    let meant = source.tilesets.iter().enumerate().filter(|&(set, _)| source.is_meant_tileset(name, set));
    let drawn = meant.flat_map(|(_, tileset)| {
        tileset.tiles.iter().filter(|(_, tile)| tile.picture.is_some()).map(|(&id, _)| (id, &tileset.origin))
    });
    let (last, origin) = drawn.max().filter(|(last, _)| ids.end() > last)?;
    let message = format!("`{kind}` names tile {}, and the tiles of {} are 0-{last}", ids.end(), origin.display());
    Some(Diagnostic::error(message).help("use the ids that Tiled shows, which count from 0 in each tileset"))
}

fn check_choice(source: &Source, kind: &str, item: &Chosen) -> Option<Diagnostic> {
    let names = || source.tilesets.iter().map(|tileset| tileset.name.as_str()).collect::<Vec<&str>>().join(", ");
    let mut tiles = source.tilesets.iter().flat_map(|tileset| tileset.tiles.values());
    let mut placed = source.layers.iter().flat_map(|layer| &layer.tiles);
    match item {
        Chosen::Class(class) if !tiles.any(|tile| tile.has_class(class)) => Some(
            Diagnostic::error(format!("`{kind}` names the class `{class}`, which no tile has"))
                .help("use a class that is set in the tileset, or tile ids"),
        ),
        Chosen::Ids(Some(name), _) if !source.tilesets.iter().any(|tileset| is_same_name(name, &tileset.name)) => Some(
            Diagnostic::error(format!("`{kind}` names the tileset `{name}`, which this map does not have"))
                .help(format!("its tilesets are: {}", names())),
        ),
        Chosen::Ids(None, ids) if placed.any(|(_, _, tile)| tile.tileset > 0) => {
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
