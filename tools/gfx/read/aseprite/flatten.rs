//! Draws a frame of an Aseprite file from its layers.

use std::collections::BTreeMap;
use std::io::Read;

use byteorder::{ByteOrder, LittleEndian};

use super::chunks::{Cel, Content, File, Grid, Layer, Sort};
use super::damaged;
use crate::contain::Budget;
use crate::diagnostic::{Diagnostic, Result, meant_or_all};
use crate::gfx::picture::MOST_PIXELS;
use crate::gfx::{Blend, Flip, Picture, Pixel};

const DEEPEST: usize = 64;

pub struct Painter<'a> {
    file: &'a File<'a>,
    /// For each layer: whether it shows, and the group that it is in.
    layers: Vec<(bool, Option<usize>)>,
    /// As RGBA, for the frame that is being drawn.
    pub palette: [[u8; 4]; 256],
    /// The unpacked pixels of the tilesets that have been needed.
    tilesets: BTreeMap<u32, Vec<u8>>,
    pixels: Budget,
}

impl<'a> Painter<'a> {
    /// With `chosen`, only those layers and groups show, even if they are hidden.
    pub fn new(file: &'a File<'a>, chosen: &[String]) -> Result<Self> {
        let (mut groups, mut layers): (Vec<usize>, Vec<(bool, Option<usize>)>) = Default::default();
        for (number, layer) in file.layers.iter().enumerate() {
            if layer.depth > DEEPEST {
                let error = Diagnostic::error(format!("the layer `{}` is in more than {DEEPEST} groups", layer.name));
                return Err(error.help("move it out of some").into());
            }
            groups.truncate(layer.depth);
            let group = groups.last().copied();
            let is_inherited = layer.is_visible && group.map_or(chosen.is_empty(), |group| layers[group].0);
            layers.push((!layer.is_reference && (is_inherited || chosen.contains(&layer.name)), group));
            groups.push(number);
        }
        let names: Vec<&str> = file.layers.iter().map(|layer| layer.name.as_str()).collect();
        if let Some(name) = chosen.iter().find(|name| !names.contains(&name.as_str())) {
            let error = Diagnostic::error(format!("this file has no layer `{name}`"));
            return Err(error.help(meant_or_all(name, "layers", &names)).into());
        }
        // A chosen layer shows through the groups around it.
        for number in (0..layers.len()).rev() {
            if let (true, Some(group)) = layers[number] {
                layers[group].0 = true;
            }
        }
        let pixels = Budget::new(8 * MOST_PIXELS, "the pixels of all visible cels", "crop the sprite, or merge layers");
        Ok(Self { file, layers, palette: [[0; 4]; 256], tilesets: BTreeMap::new(), pixels })
    }

    pub fn frame(&mut self, frame: usize) -> Result<Picture> {
        let mut picture = self.group(None, frame)?;
        if self.file.bits == 8 {
            picture.palette = (0..16).map(|index| self.indexed(index).colour).collect();
        }
        Ok(picture)
    }

    fn group(&mut self, group: Option<usize>, frame: usize) -> Result<Picture> {
        let file = self.file;
        let clear = Pixel { alpha: 0, ..self.indexed(file.transparent_index) };
        let mut picture =
            Picture::from_fn(file.width, file.height, |_, _| if file.bits == 8 { clear } else { Pixel::default() });
        let cel = |number: usize| file.frames[frame].cels.get(&number);
        let is_drawn_here = |&number: &usize| match self.layers[number] {
            (false, _) => false,
            (true, own_group) if file.composes_groups => own_group == group,
            (true, _) => file.layers[number].sort != Sort::Group,
        };
        let mut order: Vec<usize> = (0..file.layers.len()).filter(is_drawn_here).collect();
        order.sort_by_key(|&number| {
            let z_index = cel(number).map_or(0, |cel| i64::from(cel.z_index));
            (number as i64 + z_index, z_index)
        });
        for number in order {
            let layer = &file.layers[number];
            let (top, corner, opacity) = match cel(number) {
                _ if layer.sort == Sort::Group => {
                    self.spend(file.width, file.height, frame)?;
                    (self.group(Some(number), frame)?, (0, 0), 255)
                }
                Some(cel) => (self.cel(number, cel, frame)?, cel.corner, cel.opacity),
                None => continue,
            };
            let unknown = || too_new(layer, format!("has the blend mode {}", layer.blend));
            let blend = Blend::numbered(layer.blend).ok_or_else(unknown)?;
            let layer_opacity = if file.layers_have_opacity { layer.opacity } else { 255 };
            picture.combine(&top, corner, |top, under| blend.lay(top.faded(opacity).faded(layer_opacity), under));
        }
        Ok(picture)
    }

    fn spend(&self, width: usize, height: usize, frame: usize) -> Result<()> {
        self.pixels.spend(width.saturating_mul(height), format_args!("frame {frame}"))?;
        Picture::check_size(width.max(1), height.max(1), 1)
    }

    fn cel(&mut self, number: usize, cel: &Cel, frame: usize) -> Result<Picture> {
        let (file, size) = (self.file, usize::from(self.file.bits / 8));
        let layer = &file.layers[number];
        let linked = |frame: usize| Some(&file.frames.get(frame)?.cels.get(&number)?.content);
        let content = if let Content::Link(frame) = cel.content { linked(frame) } else { Some(&cel.content) };
        let owner = format!("a cel of the layer `{}`", layer.name);
        match (content, layer.sort) {
            (_, Sort::Unknown(sort)) => Err(too_new(layer, format!("is of the type {sort}")).into()),
            (Some(Content::Pixels(grid)), _) => {
                self.spend(grid.width, grid.height, frame)?;
                let bytes = unpack(grid, size, &owner)?;
                Ok(Picture::from_fn(grid.width, grid.height, |x, y| {
                    self.pixel(&bytes[(y * grid.width + x) * size..], layer)
                }))
            }
            (Some(Content::Tiles { grid, bytes_each, masks }), Sort::Tilemap(id)) => {
                let (width, height) = self.load_tileset(id, layer, frame)?;
                self.spend(grid.width * width, grid.height * height, frame)?;
                let (tiles, sheet) = (unpack(grid, *bytes_each, &owner)?, &self.tilesets[&id]);
                let pixel = |x: usize, y: usize| {
                    let tile = LittleEndian::read_uint(
                        &tiles[(y / height * grid.width + x / width) * bytes_each..],
                        *bytes_each,
                    );
                    let [number, across, down, diagonal] = masks.map(|mask| tile as u32 & mask);
                    let flip = Flip { across: across != 0, down: down != 0, diagonal: diagonal != 0 };
                    let (x, y) = flip.undo((width, height), x % width, y % height)?;
                    let at = ((number as usize * height + y) * width + x) * size;
                    sheet.get(at..at + size).map(|bytes| self.pixel(bytes, layer))
                };
                Ok(Picture::from_fn(grid.width * width, grid.height * height, |x, y| pixel(x, y).unwrap_or_default()))
            }
            _ => Err(damaged(format!("{owner} has no picture")).into()),
        }
    }

    /// Gives the size of a tile.
    fn load_tileset(&mut self, id: u32, layer: &Layer, frame: usize) -> Result<(usize, usize)> {
        let missing = || damaged(format!("the layer `{}` has no tileset", layer.name));
        let tileset = self.file.tilesets.get(&id).ok_or_else(missing)?;
        let name = format!("the tileset `{}`", tileset.name);
        let Some(grid) = &tileset.tiles else {
            let error = Diagnostic::error(format!("{name} of the layer `{}` is in another file", layer.name));
            return Err(error.help("convert the layer to a normal one, or export a PNG").into());
        };
        if grid.width * tileset.tile_height == 0 {
            return Err(damaged(format!("{name} has tiles of no size")).into());
        }
        if !self.tilesets.contains_key(&id) {
            self.spend(grid.width, grid.height, frame)?;
            self.tilesets.insert(id, unpack(grid, usize::from(self.file.bits / 8), &name)?);
        }
        Ok((grid.width, tileset.tile_height))
    }

    fn pixel(&self, bytes: &[u8], layer: &Layer) -> Pixel {
        match (self.file.bits, bytes) {
            (32, &[red, green, blue, alpha, ..]) => Pixel::from_rgba([red, green, blue, alpha]),
            (16, &[grey, alpha, ..]) => Pixel::from_rgba([grey, grey, grey, alpha]),
            (_, &[index, ..]) if layer.is_background => Pixel { alpha: 255, ..self.indexed(index) },
            (_, &[index, ..]) if index != self.file.transparent_index => self.indexed(index),
            _ => Pixel::default(),
        }
    }

    fn indexed(&self, index: u8) -> Pixel {
        Pixel { index: Some(index), ..Pixel::from_rgba(self.palette[usize::from(index)]) }
    }
}

fn too_new(layer: &Layer, what: String) -> Diagnostic {
    Diagnostic::error(format!("the layer `{}` {what}, which is newer than Aseprite 1.3", layer.name))
        .help("hide it, use Layer > Flatten Visible, or export a PNG")
}

/// `size` is the bytes of each pixel or tile.
fn unpack(grid: &Grid, size: usize, owner: &str) -> Result<Vec<u8>> {
    let (mut bytes, wanted) = (Vec::new(), grid.width * grid.height * size);
    if grid.is_packed {
        flate2::bufread::ZlibDecoder::new(grid.data)
            .take(wanted as u64 + 1)
            .read_to_end(&mut bytes)
            .map_err(damaged)?;
    } else {
        bytes.extend(grid.data.iter().take(wanted));
    }
    if bytes.len() != wanted {
        let has = if bytes.len() < wanted { format!("only {} of", bytes.len() / size) } else { "more than".to_owned() };
        return Err(damaged(format!("{owner} has {has} its {}x{} pixels", grid.width, grid.height)).into());
    }
    Ok(bytes)
}
