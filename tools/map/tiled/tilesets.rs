//! The pictures, classes and animations of a map's tilesets.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use tiled::ObjectShape;

use super::{properties, rgb};
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::files;
use crate::gfx::Picture;
use crate::gfx::sprite::Transparent;
use crate::map::limits::Limits;
use crate::map::sheets::{Cutout, Sheets};
use crate::map::slope::Polygon;
use crate::map::source::{Faults, Source, Tileset};

pub fn load_picture(image: &tiled::Image, sheets: &Sheets) -> Result<Arc<Picture>> {
    let transparent = image.transparent_colour.map(|key| Transparent::Colour(rgb(key)));
    Ok(sheets.picture(&files::locate(&image.source), transparent)?.value)
}

/// Gives the reasons why pictures could not be read, by tileset. They matter only if the map uses it.
pub fn read(
    map: &tiled::Map,
    sheets: &Sheets,
    limits: &Limits,
    source: &mut Source,
) -> Result<BTreeMap<usize, Diagnostics>> {
    let mut unreadable = BTreeMap::new();
    for (index, given) in map.tilesets().iter().enumerate() {
        let name = format!("the tileset `{}`", given.name);
        let mut load_picture = |image: Option<&tiled::Image>| -> Result<Option<Arc<Picture>>> {
            let picture =
                image.and_then(|image| load_picture(image, sheets).map_err(|why| unreadable.insert(index, why)).ok());
            limits.pixels.spend(picture.as_ref().map_or(0, |picture| picture.pixels.len()), &name)?;
            Ok(picture)
        };
        let mut tileset = Tileset {
            name: given.name.clone(),
            origin: files::locate(given.image.as_ref().map_or(&given.source, |image| &image.source)),
            offset: (given.offset_x.into(), given.offset_y.into()),
            ..Tileset::default()
        };
        if let Some(sheet) = load_picture(given.image.as_ref())? {
            tileset.cut(
                &sheet,
                (given.tile_width as usize, given.tile_height as usize),
                given.margin as usize,
                given.spacing as usize,
                limits,
            )?;
        }
        for (id, data) in given.tiles() {
            limits.tiles.spend(usize::from(!tileset.tiles.contains_key(&id)), &name)?;
            let tile = tileset.tiles.entry(id).or_default();
            if let Some(whole) = load_picture(data.image.as_ref())? {
                let part =
                    data.image_rect.filter(|part| part.x >= 0 && part.y >= 0 && part.width > 0 && part.height > 0);
                let side = |wanted: i32, most: usize| (wanted as usize).min(most);
                let part = part.map(|part| Cutout {
                    sheet: whole.clone(),
                    corner: (part.x as usize, part.y as usize),
                    width: side(part.width, whole.width),
                    height: side(part.height, whole.height),
                });
                tile.picture = Some(part.unwrap_or_else(|| Cutout::whole(whole)));
            }
            tile.class = Some(data.user_type.clone()).filter(|class| !class.is_empty());
            tile.kind = properties::kind(&data.properties);
            tile.flags = properties::flags(&data.properties, true);
            tile.denials = properties::flags(&data.properties, false);
            let shapes = data.collision.iter().flat_map(|layer| layer.object_data());
            tile.polygons = shapes.clone().filter_map(polygon).collect();
            tile.shapes = shapes.map(|shape| shape.user_type.clone()).collect();
            tile.animation = data.animation.iter().flatten().map(|frame| (frame.tile_id, frame.duration)).collect();
        }
        source.tilesets.push(tileset);
    }
    Ok(unreadable)
}

/// An ellipse counts as its box.
fn polygon(shape: &tiled::ObjectData) -> Option<Polygon> {
    let points = match shape.shape {
        ObjectShape::Polygon { ref points } => points.clone(),
        ObjectShape::Rect { width, height }
        | ObjectShape::Ellipse { width, height }
        | ObjectShape::Capsule { width, height } => {
            vec![(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)]
        }
        _ => return None,
    };
    Some(points.into_iter().map(|point| super::objects::placed(shape, point)).collect())
}

/// Reports the tiles that are drawn and have no picture.
pub fn check_uses(source: &Source, unreadable: BTreeMap<usize, Diagnostics>) -> Vec<Diagnostic> {
    let mut faults = Faults::default();
    let (mut seen, mut needed) = (BTreeSet::new(), BTreeSet::new());
    for layer in source.layers.iter().filter(|layer| layer.is_visible) {
        for &(column, row, tile) in layer.tiles.iter().filter(|(_, _, tile)| seen.insert((tile.tileset, tile.id))) {
            let tileset = &source.tilesets[tile.tileset];
            let frames = tileset.tiles.get(&tile.id).into_iter().flat_map(|tile| &tile.animation).map(|&(id, _)| id);
            let Some(id) = frames.chain([tile.id]).find(|&id| tileset.picture(id).is_none()) else { continue };
            if unreadable.contains_key(&tile.tileset) {
                needed.insert(tile.tileset);
                continue;
            }
            faults.add(|| {
                let count = tileset.tiles.values().filter(|tile| tile.picture.is_some()).count();
                let message = format!(
                    "layer `{}`, cell ({column}, {row}) shows tile {id} of `{}`, which has {count}",
                    layer.name, tileset.name
                );
                Diagnostic::error(message).help("redraw the cell, or restore the tileset's picture if it has shrunk")
            });
        }
    }
    let mut found = faults.into_vec();
    for (index, errors) in unreadable {
        let tileset = &source.tilesets[index];
        if needed.contains(&index) {
            found.extend(
                errors
                    .into_iter()
                    .map(|error| error.note(format!("the map draws with it, in the tileset `{}`", tileset.name))),
            );
        } else {
            let message = format!(
                "the tileset `{}` is not used, and its picture {} cannot be read",
                tileset.name,
                tileset.origin.display()
            );
            found.push(Diagnostic::warning(message).help("remove the tileset from the map"));
        }
    }
    found
}
