//! Flattens a map's layers, flips and offsets into one picture for each different cell.

use std::collections::HashMap;

use super::Source;
use super::source::{Layer, TileUse};
use crate::contain::Budget;
use crate::diagnostic::{Converted, Diagnostic, Result};
use crate::gfx::{Art, Blend, Flip, Picture, Pixel, Rgb, Role};

/// The most frames that several animations in one cell may make together.
const MOST_FRAMES: usize = 64;
const MOST_PAINTINGS: usize = 1 << 17;

/// Why a cell's picture is not simply a tile of the sheet. Later ones cost more room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Origin {
    Plain,
    Flipped,
    Stacked,
    Animated,
}

/// How some cells look.
#[derive(Clone, Debug)]
pub(super) struct Look {
    /// Pictures with their milliseconds. There is one unless it is animated.
    pub frames: Vec<(Picture, u32)>,
    pub origin: Origin,
    pub uses: usize,
}

/// A map's picture, cell by cell, before it has a palette.
#[derive(Clone, Debug)]
pub struct Map {
    pub columns: usize,
    pub rows: usize,
    pub cell: usize,
    pub(super) looks: Vec<Look>,
    /// Indices into `looks`, row by row.
    pub(super) cells: Vec<usize>,
}

/// One tile's share of a cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Stroke {
    tile: TileUse,
    corner: (i64, i64),
    opacity: u8,
    tint: Rgb,
    blend: Blend,
}

impl Map {
    pub fn bake(source: &Source) -> Result<Converted<Self>> {
        let mut stacks: Vec<Vec<Stroke>> = vec![Vec::new(); source.columns * source.rows];
        for layer in source.layers.iter().filter(|layer| layer.is_visible) {
            layer.tiles.iter().for_each(|&placed| add_strokes(source, layer, placed, &mut stacks));
        }
        let mut map = Self {
            columns: source.columns,
            rows: source.rows,
            cell: source.cell,
            looks: Vec::new(),
            cells: Vec::new(),
        };
        let mut known: HashMap<&[Stroke], usize> = HashMap::new();
        let mut warnings = Vec::new();
        let paintings =
            Budget::new(MOST_PAINTINGS, "the tiles that are painted for different cells", "a level has room for 1024");
        for (index, stack) in stacks.iter().enumerate() {
            let look = *known.entry(stack).or_insert(map.looks.len());
            if look == map.looks.len() {
                let place = format!("cell ({}, {})", index % map.columns, index / map.columns);
                let (look, is_whole) = self::look(source, stack, |count| paintings.spend(count, &place))?;
                if !is_whole {
                    let message =
                        format!("the animations in {place} do not repeat together within {MOST_FRAMES} frames");
                    warnings.push(Diagnostic::warning(message).help("they will jump there; give them the same length"));
                }
                map.looks.push(look);
            }
            map.looks[look].uses += 1;
            map.cells.push(look);
        }
        Ok(Converted { value: map, warnings })
    }

    pub fn art(&self, name: &str) -> Art<'_> {
        let pictures =
            self.looks.iter().flat_map(|look| look.frames.iter().map(|(picture, _)| (picture, look.uses))).collect();
        Art { name: name.to_owned(), role: Role::Backdrop, pictures }
    }
}

/// A tile stands on its cell's bottom left corner, and a large one reaches into other cells.
fn add_strokes(source: &Source, layer: &Layer, (column, row, tile): (i64, i64, TileUse), stacks: &mut [Vec<Stroke>]) {
    let tileset = &source.tilesets[tile.tileset];
    let Some(picture) = tileset.picture(tile.id).filter(|_| tile.part == (0, 0)) else { return };
    let (width, height) =
        if tile.flip.diagonal { (picture.height, picture.width) } else { (picture.width, picture.height) };
    let cell = source.cell as i64;
    let left = column * cell + layer.offset.0 + tileset.offset.0;
    let top = (row + 1) * cell - height as i64 + layer.offset.1 + tileset.offset.1;
    let covered = |start: i64, length: usize| start.div_euclid(cell)..=(start + length as i64 - 1).div_euclid(cell);
    for row in covered(top, height) {
        for (column, index) in covered(left, width).filter_map(|column| Some((column, source.index(column, row)?))) {
            stacks[index].push(Stroke {
                tile,
                corner: (left - column * cell, top - row * cell),
                opacity: layer.opacity,
                tint: layer.tint,
                blend: layer.blend,
            });
        }
    }
}

/// Also says whether the look holds a whole cycle of its animations. `spend` gets the tiles of each frame.
fn look(source: &Source, stack: &[Stroke], spend: impl Fn(usize) -> Result<()>) -> Result<(Look, bool)> {
    let animation = |stroke: &Stroke| source.tilesets[stroke.tile.tileset].tiles[&stroke.tile.id].animation.as_slice();
    // For each stroke, the step that it is at and the time that is left of it.
    let duration = |stroke: &Stroke, step: usize| {
        animation(stroke).get(step).map_or(u32::MAX, |&(_, milliseconds)| milliseconds.max(1))
    };
    let start: Vec<(usize, u32)> = stack.iter().map(|stroke| (0, duration(stroke, 0))).collect();
    let most = stack.iter().map(|stroke| animation(stroke).len()).fold(MOST_FRAMES, usize::max);
    let (mut clocks, mut frames) = (start.clone(), Vec::<(Picture, u32)>::new());
    for _ in 0..most {
        spend(stack.len())?;
        let ids = stack
            .iter()
            .zip(&clocks)
            .map(|(stroke, &(step, _))| animation(stroke).get(step).map_or(stroke.tile.id, |&(id, _)| id));
        let picture = paint(source, stack.iter().zip(ids));
        let lasts = clocks.iter().map(|&(_, left)| left).min().unwrap_or(u32::MAX);
        match frames.last_mut() {
            Some((last, milliseconds)) if *last == picture => *milliseconds = milliseconds.saturating_add(lasts),
            _ => frames.push((picture, lasts)),
        }
        for (stroke, (step, left)) in stack.iter().zip(&mut clocks).filter(|(stroke, _)| !animation(stroke).is_empty())
        {
            *left -= lasts;
            if *left == 0 {
                *step = (*step + 1) % animation(stroke).len();
                *left = duration(stroke, *step);
            }
        }
        if clocks == start {
            break;
        }
    }
    let origin = match stack {
        _ if frames.len() > 1 => Origin::Animated,
        [_, _, ..] => Origin::Stacked,
        [only] if only.tile.flip != Flip::default() => Origin::Flipped,
        _ => Origin::Plain,
    };
    Ok((Look { origin, uses: 0, frames }, clocks == start || origin != Origin::Animated))
}

fn paint<'a>(source: &Source, strokes: impl Iterator<Item = (&'a Stroke, u32)>) -> Picture {
    let paper = source.background.map(Pixel::opaque).unwrap_or_default();
    let mut picture = Picture::from_fn(source.cell, source.cell, |_, _| paper);
    for (stroke, id) in strokes {
        let Some(tile) = source.tilesets[stroke.tile.tileset].picture(id) else { continue };
        // Only the cell's share is flipped, because a tile may be as large as the map.
        let share = Picture::from_fn(source.cell, source.cell, |x, y| {
            tile.at_flipped(
                stroke.tile.flip,
                (x as i64 - stroke.corner.0) as usize,
                (y as i64 - stroke.corner.1) as usize,
            )
        });
        picture.combine(&share, (0, 0), |mut top, under| {
            if stroke.tint != Layer::UNTINTED {
                let tinted =
                    |at: usize| ((u16::from(top.colour.0[at]) * u16::from(stroke.tint.0[at]) + 127) / 255) as u8;
                (top.colour, top.index) = (Rgb([0, 1, 2].map(tinted)), None);
            }
            stroke.blend.lay(top.faded(stroke.opacity), under)
        });
    }
    picture
}
