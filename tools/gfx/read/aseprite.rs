//! Aseprite files: the visible layers of each frame, flattened, and the tags.

use std::io::Read;

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunk::Chunk;
use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};
use aseprite_loader::binary::chunks::layer::{LayerChunk, LayerFlags, LayerType};
use aseprite_loader::binary::chunks::tags::{self, AnimationDirection};
use aseprite_loader::binary::color_depth::ColorDepth;
use aseprite_loader::binary::file::{File, parse_file};
use aseprite_loader::binary::image::Image;
use aseprite_loader::binary::raw_file::parse_raw_file;

use super::{Document, Frame, Tag};
use crate::contain::Budget;
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::gfx::picture::MOST_PIXELS;
use crate::gfx::{Picture, Pixel, Rgb};

const REFERENCE_LAYER: u16 = 0x40;
/// In the header's flags.
const LAYERS_HAVE_OPACITY: u32 = 1;
const MOST_CELS: usize = 1 << 20;
const MOST_TAG_STEPS: usize = 1 << 16;

/// Mixes one channel, from 0 to 1, of the layer under with that of the layer on top.
type Blend = fn(f32, f32) -> f32;

fn damaged(why: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::damaged("Aseprite file", why)
}

pub fn read(bytes: &[u8]) -> Result<Document> {
    check_cel_count(bytes)?;
    let file = parse_file(bytes).map_err(|_| damaged("its chunks cannot be read"))?;
    let (width, height) = (usize::from(file.header.width), usize::from(file.header.height));
    Picture::check_size(width, height, file.frames.len())?;
    let shown = shown_layers(&file.layers);
    Diagnostics::check(
        file.layers.iter().zip(&shown).filter(|&(_, &shown)| shown).filter_map(|(layer, _)| refusal(layer)).collect(),
    )?;

    let pixels = Budget::new(8 * MOST_PIXELS, "the pixels of all visible cels", "crop the sprite, or merge layers");
    for (number, frame) in file.frames.iter().enumerate() {
        let cels = frame.cels.iter().flatten().filter(|cel| shown[usize::from(cel.layer_index)]);
        let sizes =
            cels.filter_map(|cel| image(&file, cel)).map(|image| usize::from(image.width) * usize::from(image.height));
        pixels.spend(sizes.sum(), format_args!("frame {number}"))?;
    }

    let mut frames = Vec::new();
    for frame in &file.frames {
        let mut picture = Picture::from_fn(width, height, |_, _| match file.palette {
            Some(_) => Pixel { alpha: 0, ..indexed(&file, file.header.transparent_index) },
            None => Pixel::default(),
        });
        picture.palette = file.palette.iter().flat_map(|_| (0..16).map(|index| indexed(&file, index).colour)).collect();
        let mut cels: Vec<&CelChunk> =
            frame.cels.iter().flatten().filter(|cel| shown[usize::from(cel.layer_index)]).collect();
        cels.sort_by_key(|cel| (i32::from(cel.layer_index) + i32::from(cel.z_index), cel.z_index));
        for cel in cels {
            draw_cel(&mut picture, &file, cel)?;
        }
        frames.push(Frame { picture, milliseconds: frame.duration.into() });
    }
    let steps = Budget::new(MOST_TAG_STEPS, "the steps of all tags", "use fewer tags, or fewer repeats");
    let tags = file.tags.iter().filter(|tag| usize::from(*tag.frames.end()) < frames.len()).map(tag);
    let tags = tags
        .map(|tag| steps.spend(tag.frames.len(), format!("the tag `{}`", tag.name)).map(|()| tag))
        .collect::<Result<_>>()?;
    Ok(Document { frames, tags, is_sheet: false })
}

/// The crate makes room for a cel of every layer in every frame.
fn check_cel_count(bytes: &[u8]) -> Result<()> {
    let frames = parse_raw_file(bytes).map_err(|_| damaged("its chunks cannot be read"))?.frames;
    let layers = frames.iter().flat_map(|frame| &frame.chunks).filter(|chunk| matches!(chunk, Chunk::Layer(_))).count();
    let cels = Budget::new(MOST_CELS, "the cels", "merge layers, or split the file");
    cels.spend(layers * frames.len(), format_args!("having {layers} layers in {} frames", frames.len()))
}

/// A layer shows if it and all the groups around it are visible.
fn shown_layers(layers: &[LayerChunk]) -> Vec<bool> {
    let mut by_depth: Vec<bool> = Vec::new();
    let is_shown = |layer: &LayerChunk| {
        by_depth.truncate(layer.child_level.into());
        let is_visible = layer.flags.contains(LayerFlags::VISIBLE) && layer.flags.bits() & REFERENCE_LAYER == 0;
        let is_shown = is_visible && by_depth.last() != Some(&false);
        by_depth.push(is_shown);
        is_shown
    };
    layers.iter().map(is_shown).collect()
}

fn refusal(layer: &LayerChunk) -> Option<Diagnostic> {
    let what = match layer.layer_type {
        LayerType::Tilemap => "is a tilemap".to_owned(),
        LayerType::Normal if blend(layer.blend_mode).is_none() => format!("has the blend mode {:?}", layer.blend_mode),
        _ => return None,
    };
    let error = Diagnostic::error(format!("the layer `{}` {what}, which cannot be flattened here", layer.name));
    Some(error.help("hide it, use Layer > Flatten Visible, or export a PNG"))
}

fn blend(mode: BlendMode) -> Option<Blend> {
    fn hard_light(under: f32, top: f32) -> f32 {
        if top < 0.5 { 2.0 * under * top } else { 1.0 - 2.0 * (1.0 - under) * (1.0 - top) }
    }
    Some(match mode {
        BlendMode::Normal => |_, top| top,
        BlendMode::Multiply => |under, top| under * top,
        BlendMode::Screen => |under, top| under + top - under * top,
        BlendMode::Overlay => |under, top| hard_light(top, under),
        BlendMode::HardLight => hard_light,
        BlendMode::Darken => f32::min,
        BlendMode::Lighten => f32::max,
        BlendMode::Difference => |under, top| (under - top).abs(),
        BlendMode::Addition => |under, top| under + top,
        BlendMode::Subtract => |under, top| under - top,
        _ => return None,
    })
}

/// A cel's own picture, or that of the cel that it is linked to.
fn image<'a>(file: &'a File, cel: &'a CelChunk) -> Option<&'a Image<'a>> {
    let holder = match cel.content {
        CelContent::LinkedCel { frame_position } => {
            file.frames.get(usize::from(frame_position))?.cels[usize::from(cel.layer_index)].as_ref()?
        }
        _ => cel,
    };
    if let CelContent::Image(image) = &holder.content { Some(image) } else { None }
}

fn draw_cel(picture: &mut Picture, file: &File, cel: &CelChunk) -> Result<()> {
    let layer = &file.layers[usize::from(cel.layer_index)];
    let (Some(image), Some(blend)) = (image(file, cel), blend(layer.blend_mode)) else {
        return Err(damaged(format!("a cel of the layer `{}` has no picture", layer.name)).into());
    };
    let layer_opacity = if file.header.flags & LAYERS_HAVE_OPACITY != 0 { layer.opacity } else { 255 };
    picture.combine(&cel_picture(file, image, layer)?, (cel.x.into(), cel.y.into()), |mut top, under| {
        if layer.blend_mode != BlendMode::Normal && under.alpha > 0 {
            let channel = |at: usize| blend(f32::from(under.colour.0[at]) / 255.0, f32::from(top.colour.0[at]) / 255.0);
            (top.colour, top.index) = (Rgb([0, 1, 2].map(|at| (channel(at) * 255.0).round() as u8)), None);
        }
        top.faded(cel.opacity).faded(layer_opacity).over(under)
    });
    Ok(())
}

fn cel_picture(file: &File, image: &Image, layer: &LayerChunk) -> Result<Picture> {
    let (width, height) = (usize::from(image.width), usize::from(image.height));
    Picture::check_size(width, height, 1)?;
    let size = file.header.color_depth.pixel_size().ok_or_else(|| damaged("its colour mode is unknown"))?;
    let (mut bytes, wanted) = (Vec::new(), width * height * size);
    if image.compressed {
        flate2::bufread::ZlibDecoder::new(image.data)
            .take(wanted as u64 + 1)
            .read_to_end(&mut bytes)
            .map_err(damaged)?;
    } else {
        bytes.extend(image.data.iter().take(wanted));
    }
    if bytes.len() != wanted {
        let has = if bytes.len() < wanted { format!("only {} of", bytes.len() / size) } else { "more than".to_owned() };
        return Err(
            damaged(format!("a cel of the layer `{}` has {has} its {width}x{height} pixels", layer.name)).into()
        );
    }
    let is_background = layer.flags.contains(LayerFlags::BACKGROUND);
    Ok(Picture::from_fn(width, height, |x, y| match (file.header.color_depth, &bytes[(y * width + x) * size..]) {
        (ColorDepth::Rgba, &[red, green, blue, alpha, ..]) => Pixel::from_rgba([red, green, blue, alpha]),
        (ColorDepth::Grayscale, &[grey, alpha, ..]) => Pixel::from_rgba([grey, grey, grey, alpha]),
        (_, &[index, ..]) if is_background => Pixel { alpha: 255, ..indexed(file, index) },
        (_, &[index, ..]) if index != file.header.transparent_index => indexed(file, index),
        _ => Pixel::default(),
    }))
}

fn indexed(file: &File, index: u8) -> Pixel {
    let colour = file.palette.as_ref().map(|palette| palette.colors[usize::from(index)]).unwrap_or_default();
    Pixel { index: Some(index), ..Pixel::from_rgba([colour.red, colour.green, colour.blue, colour.alpha]) }
}

fn tag(tag: &tags::Tag) -> Tag {
    use AnimationDirection::{PingPong, PingPongReverse, Reverse};
    let mut pass: Vec<usize> = tag.frames.clone().map(usize::from).collect();
    if matches!(tag.animation_direction, Reverse | PingPongReverse) {
        pass.reverse();
    }
    let bounces = matches!(tag.animation_direction, PingPong | PingPongReverse) && pass.len() > 1;
    let loops = tag.animation_repeat == 0;
    // In a ping-pong, each direction counts as a repeat and the frame at the turn plays once.
    let passes = if loops { 1 + usize::from(bounces) } else { usize::from(tag.animation_repeat).min(256) };
    let mut frames = pass.clone();
    for _ in 1..passes {
        if bounces {
            pass.reverse();
        }
        frames.extend(&pass[usize::from(bounces)..]);
    }
    frames.truncate(frames.len() - usize::from(loops && bounces));
    Tag { name: tag.name.to_owned(), frames, loops }
}
