//! The pictures, classes and animations of a map's tilesets.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use tiled::{FillMode, ObjectShape, TileRenderSize};

use super::{Context, properties};
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::files;
use crate::gfx::{Flip, Picture};
use crate::map::sheets::Cutout;
use crate::map::slope::Polygon;
use crate::map::source::{Faults, Source, Tile, Tileset};

/// Gives the reasons why pictures could not be read, by tileset. They matter only if the map uses it.
pub fn read(
    map: &tiled::Map,
    context: &Context,
    source: &mut Source,
    found: &mut Vec<Diagnostic>,
) -> Result<BTreeMap<usize, Diagnostics>> {
    let limits = context.limits;
    let mut unreadable = BTreeMap::new();
    for (index, given) in map.tilesets().iter().enumerate() {
        let name = format!("the tileset `{}`", given.name);
        let mut load_picture = |image: Option<&tiled::Image>| -> Result<Option<Arc<Picture>>> {
            let picture =
                image.and_then(|image| context.picture(image).map_err(|why| unreadable.insert(index, why)).ok());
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
            found.extend(has_other_columns(given, &sheet));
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
                let part = data.image_rect.filter(|part| part.x >= 0 && part.y >= 0);
                let side = |wanted: i32, most: usize| if wanted > 0 { (wanted as usize).min(most) } else { most };
                let part = part.map(|part| Cutout {
                    sheet: whole.clone(),
                    corner: (part.x as usize, part.y as usize),
                    width: side(part.width, whole.width),
                    height: side(part.height, whole.height),
                });
                tile.picture = Some(part.unwrap_or_else(|| Cutout::whole(whole)));
            }
            tile.class = Some(data.user_type.clone()).filter(|class| !class.is_empty());
            let own = context.resolve(&data.user_type, "tile", &[&data.properties])?;
            tile.kind = properties::kind(&own);
            tile.flags = properties::flags(&own, true);
            tile.denials = properties::flags(&own, false);
            let shapes = data.collision.iter().flat_map(|layer| layer.object_data());
            tile.polygons = shapes.clone().filter_map(polygon).collect();
            tile.shapes = shapes.map(|shape| shape.user_type.clone()).collect();
            tile.animation = data.animation.iter().flatten().map(|frame| (frame.tile_id, frame.duration)).collect();
        }
        if given.tile_render_size == TileRenderSize::Grid {
            let (grid, keeps_shape) = (source.grid, given.fill_mode == FillMode::PreserveAspectFit);
            limits.pixels.spend((grid.0 * grid.1).saturating_mul(tileset.tiles.len()), &name)?;
            tileset.tiles.values_mut().for_each(|tile| scale_tile(tile, grid, keeps_shape));
            let [across, down] = scale((given.tile_width as usize, given.tile_height as usize), grid, keeps_shape);
            tileset.offset = ((given.offset_x as f32 * across) as i64, (given.offset_y as f32 * down) as i64);
        }
        source.tilesets.push(tileset);
    }
    Ok(unreadable)
}

/// Tiles are numbered row by row, so a picture that has become wider or narrower moves them.
fn has_other_columns(tileset: &tiled::Tileset, sheet: &Picture) -> Option<Diagnostic> {
    let [tile, margin, spacing] = [tileset.tile_width, tileset.margin, tileset.spacing].map(|pixels| pixels as usize);
    let columns = |width: usize| (width.saturating_sub(margin) + spacing) / (tile + spacing).max(1);
    let image = tileset
        .image
        .as_ref()
        .filter(|image| image.width > 0 && i64::from(image.height) >= 2 * i64::from(tileset.tile_height))?;
    let (then, now) = (columns(image.width as usize), columns(sheet.width));
    (then != now).then(|| {
        let message = format!(
            "the tileset `{}` had {then} tiles in a row when it was saved, and its picture now has {now}",
            tileset.name
        );
        Diagnostic::warning(message).help("open the map in Tiled, let it adjust the tiles, and save it")
    })
}

fn scale(size: (usize, usize), grid: (usize, usize), keeps_shape: bool) -> [f32; 2] {
    let [across, down] = [(grid.0, size.0), (grid.1, size.1)].map(|(room, side)| room as f32 / side.max(1) as f32);
    if keeps_shape { [across.min(down); 2] } else { [across, down] }
}

/// Makes a tile as large as the map's cells, around its middle.
fn scale_tile(tile: &mut Tile, grid: (usize, usize), keeps_shape: bool) {
    let Some(picture) = &tile.picture else { return };
    let [across, down] = scale((picture.width, picture.height), grid, keeps_shape);
    let left = (grid.0 as f32 - picture.width as f32 * across) / 2.0;
    let top = (grid.1 as f32 - picture.height as f32 * down) / 2.0;
    let within = |at: usize, start: f32, times: f32| ((at as f32 + 0.5 - start) / times).floor() as isize as usize;
    let pixel = |x: usize, y: usize| picture.at_flipped(Flip::default(), within(x, left, across), within(y, top, down));
    tile.picture = Some(Cutout::whole(Picture::from_fn(grid.0, grid.1, pixel).into()));
    tile.polygons.iter_mut().flatten().for_each(|(x, y)| (*x, *y) = (left + *x * across, top + *y * down));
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
                    .map(|error| error.note(format!("the map uses this picture, in the tileset `{}`", tileset.name))),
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
