//! Flattens a map's groups into a list of layers, and finds the map's extent.

use std::sync::Arc;

use tiled::{ChunkData, LayerTileData, LayerType, RenderOrder, TileLayer};

use super::objects::{self, Found};
use super::{Context, properties, rgb};
use crate::diagnostic::{Diagnostic, Result};
use crate::gfx::{Blend, Flip, Picture, Rgb};
use crate::map::sheets::Cutout;
use crate::map::source::{Layer, Source, Tile, TileUse, Tileset};

/// A gid's flag for hexagonal maps, which the crate takes for part of the id.
const HEXAGONAL_TURN: u32 = 0x1000_0000;

struct Reader<'a> {
    first_gids: &'a [u32],
    context: &'a Context<'a>,
    layers: Vec<Layer>,
    /// The layer of each image layer's picture, and whether it repeats across and down.
    images: Vec<(usize, Arc<Picture>, (bool, bool))>,
    objects: Vec<Found>,
    found: &'a mut Vec<Diagnostic>,
}

pub fn read(
    map: &tiled::Map,
    first_gids: &[u32],
    context: &Context,
    source: &mut Source,
    found: &mut Vec<Diagnostic>,
) -> Result<()> {
    let mut reader = Reader { first_gids, context, layers: Vec::new(), images: Vec::new(), objects: Vec::new(), found };
    map.layers().try_for_each(|layer| reader.layer(layer, &Layer::named("")))?;
    let Reader { mut layers, images, objects, .. } = reader;

    // An infinite map is as large as what is drawn in it.
    let (mut left, mut top, mut right, mut bottom) = (0, 0, i64::from(map.width), i64::from(map.height));
    if map.infinite() {
        let cells = || layers.iter().filter(|layer| layer.is_visible).flat_map(|layer| &layer.tiles);
        (left, right) =
            (cells().map(|cell| cell.0).min().unwrap_or(0), cells().map(|cell| cell.0 + 1).max().unwrap_or(0));
        (top, bottom) =
            (cells().map(|cell| cell.1).min().unwrap_or(0), cells().map(|cell| cell.1 + 1).max().unwrap_or(0));
    }
    source.set_size((right - left) as usize, (bottom - top) as usize)?;
    let origin = (left * source.grid.0 as i64, top * source.grid.1 as i64);

    let (across, down) = match map.render_order {
        RenderOrder::RightDown => (1, 1),
        RenderOrder::RightUp => (1, -1),
        RenderOrder::LeftDown => (-1, 1),
        RenderOrder::LeftUp => (-1, -1),
    };
    for layer in &mut layers {
        layer.tiles.iter_mut().for_each(|(column, row, _)| (*column, *row) = (*column - left, *row - top));
        layer.tiles.sort_by_key(|&(column, row, _)| (row * down, column * across));
        source.cut_up(layer, context.limits)?;
    }
    for (index, ..) in &images {
        let pixels = source.columns * source.rows * source.cell * source.cell;
        context.limits.pixels.spend(pixels, format_args!("the layer `{}`", layers[*index].name))?;
    }
    for (index, picture, repeats) in images {
        let layer = &mut layers[index];
        let tile = TileUse { tileset: source.tilesets.len(), id: 0, flip: Flip::default(), part: (0, 0) };
        let picture = spread(&picture, (layer.offset.0 - origin.0, layer.offset.1 - origin.1), repeats, source);
        (layer.offset, layer.tiles) = ((0, 0), vec![(0, source.rows as i64 - 1, tile)]);
        let tiles = [(0, Tile { picture: Some(Cutout::whole(picture.into())), ..Tile::default() })].into();
        source.tilesets.push(Tileset { name: layer.name.clone(), tiles, ..Tileset::default() });
    }
    source.layers = layers;
    let own = context.resolve(&map.user_type, "map", &[&map.properties])?;
    let (properties, _, words) = objects::sort_out(&own, "the map", found);
    source.properties = properties;
    source.words.push(words);
    objects::finish(objects, origin, source, found);
    Ok(())
}

/// An image layer as one picture of the map's size.
fn spread(picture: &Picture, corner: (i64, i64), repeats: (bool, bool), source: &Source) -> Picture {
    let within = |at: usize, start: i64, length: usize, repeats: bool| {
        let at = at as i64 - start;
        (if repeats { at.rem_euclid(length as i64) } else { at }) as usize
    };
    Picture::from_fn(source.columns * source.cell, source.rows * source.cell, |x, y| {
        picture.at(within(x, corner.0, picture.width, repeats.0), within(y, corner.1, picture.height, repeats.1))
    })
}

impl Reader<'_> {
    fn layer(&mut self, given: tiled::Layer, group: &Layer) -> Result<()> {
        let times = |a: u8, b: u8| ((u16::from(a) * u16::from(b) + 127) / 255) as u8;
        let tint = given.tint_color.map_or(Layer::UNTINTED, rgb);
        let opacity = times((given.opacity * 255.0) as u8, given.tint_color.map_or(255, |colour| colour.alpha));
        let own = self.context.resolve(&given.user_type, "layer", &[&given.properties])?;
        let mut marks = properties::flags(&own, true);
        marks.extend(properties::kind(&own));
        let blend = Blend::named(&given.blend_mode);
        marks.extend([&given.user_type, &given.name].into_iter().chain(&group.marks).cloned());
        let mut layer = Layer {
            class: given.user_type.clone(),
            groups: group.groups.clone(),
            marks,
            is_image: matches!(given.layer_type(), LayerType::Image(_)),
            is_visible: group.is_visible && given.visible,
            offset: (
                group.offset.0 + i64::from(given.offset_x.round() as i32),
                group.offset.1 + i64::from(given.offset_y.round() as i32),
            ),
            opacity: times(group.opacity, opacity),
            tint: Rgb([0, 1, 2].map(|channel| times(group.tint.0[channel], tint.0[channel]))),
            blend: blend.unwrap_or_default(),
            ..Layer::named(&given.name)
        };
        if layer.is_visible && blend.is_none() {
            let warning = Diagnostic::warning(format!(
                "the layer `{}` is drawn as normal, not as {}",
                layer.name, given.blend_mode
            ));
            self.found.push(warning.help("paint the effect into its tiles"));
        }
        if layer.is_visible && [given.parallax_x, given.parallax_y] != [1.0; 2] {
            let message = format!("the layer `{}` has a parallax factor, and scrolls with all the others", layer.name);
            self.found.push(Diagnostic::warning(message).help("the MSX has one background; set the factor to 1"));
        }
        match given.layer_type() {
            LayerType::Group(children) => {
                layer.groups.push(layer.name.clone());
                return children.layers().try_for_each(|child| self.layer(child, &layer));
            }
            LayerType::Tiles(tiles) => layer.tiles = self.tiles(tiles),
            LayerType::Objects(objects) => {
                self.objects.extend(objects::read(objects, &layer, self.layers.len(), self.context, self.found)?)
            }
            LayerType::Image(data) => {
                match data.image.as_ref().filter(|_| layer.is_visible).map(|image| self.context.picture(image)) {
                    Some(Ok(picture)) => {
                        self.context
                            .limits
                            .pixels
                            .spend(picture.pixels.len(), format_args!("the layer `{}`", layer.name))?;
                        self.images.push((self.layers.len(), picture, (data.repeat_x, data.repeat_y)));
                    }
                    Some(Err(errors)) => self.found.extend(errors),
                    None => {}
                }
            }
        }
        self.layers.push(layer);
        Ok(())
    }

    fn tiles(&self, layer: TileLayer) -> Vec<(i64, i64, TileUse)> {
        let grid =
            |width: u32, height: u32| (0..height as i32).flat_map(move |y| (0..width as i32).map(move |x| (x, y)));
        let mut tiles = Vec::new();
        let mut add = |x: i64, y: i64, data: Option<&LayerTileData>| {
            tiles.extend(data.and_then(|data| self.tile(data)).map(|tile| (x, y, tile)))
        };
        match layer {
            TileLayer::Finite(finite) => grid(finite.width(), finite.height())
                .for_each(|(x, y)| add(x.into(), y.into(), finite.get_tile_data(x, y))),
            TileLayer::Infinite(infinite) => {
                for ((chunk_x, chunk_y), chunk) in infinite.chunk_data() {
                    let (left, top) = (
                        i64::from(chunk_x) * i64::from(ChunkData::WIDTH),
                        i64::from(chunk_y) * i64::from(ChunkData::HEIGHT),
                    );
                    grid(ChunkData::WIDTH, ChunkData::HEIGHT)
                        .for_each(|(x, y)| add(left + i64::from(x), top + i64::from(y), chunk.get_tile_data(x, y)));
                }
            }
        }
        tiles
    }

    fn tile(&self, data: &LayerTileData) -> Option<TileUse> {
        let gid = self.first_gids.get(data.tileset_index())?.checked_add(data.id())? & !HEXAGONAL_TURN;
        let (tileset, first) =
            self.first_gids.iter().enumerate().filter(|&(_, &first)| first <= gid).max_by_key(|&(_, &first)| first)?;
        Some(TileUse {
            tileset,
            id: gid - first,
            flip: Flip { across: data.flip_h, down: data.flip_v, diagonal: data.flip_d },
            part: (0, 0),
        })
    }
}
