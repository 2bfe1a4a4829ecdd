//! The patterns and line colours of all the sprites in a game, with equal ones merged.

use std::collections::HashMap;
use std::hash::Hash;

use serde::{Deserialize, Serialize};

use super::layers::{self, COMBINES};
use super::{Animation, SIZE, Sheet, Size, limits};
use crate::diagnostic::{Diagnostic, Diagnostics, Result, counted};
use crate::gfx::{IndexedImage, Palette, Picture, Pixel, Role};

const MOST_FAULTS: usize = 20;

/// One hardware sprite of a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Part {
    pub x: u8,
    pub y: u8,
    /// Indices into the bank.
    pub pattern: usize,
    pub colours: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sprite {
    pub size: Size,
    /// The file's frames, and then their mirror images if there are any.
    pub frames: Vec<Vec<Part>>,
    pub is_mirrored: bool,
    pub animations: Vec<Animation>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Bank {
    pub patterns: Vec<[u8; 2 * SIZE]>,
    pub colours: Vec<[u8; SIZE]>,
    /// Each sprite's name, with the patterns that it added.
    users: Vec<(String, usize)>,
    is_unlimited: bool,
    pattern_places: HashMap<[u8; 2 * SIZE], usize>,
    colour_places: HashMap<[u8; SIZE], usize>,
}

fn intern<T: Copy + Eq + Hash>(all: &mut Vec<T>, places: &mut HashMap<T, usize>, one: T) -> usize {
    *places.entry(one).or_insert_with(|| {
        all.push(one);
        all.len() - 1
    })
}

/// Where frame `index` is in a picture of all frames.
fn corner(size: Size, index: usize) -> (usize, usize) {
    let columns = (256 / size.width).max(1);
    (index % columns * size.width, index / columns * size.height)
}

fn contact_sheet(size: Size, frames: &[Picture]) -> Picture {
    let corners = || (0..frames.len()).map(|index| corner(size, index));
    let (right, bottom) = corners().fold((0, 0), |(right, bottom), (x, y)| (x.max(right), y.max(bottom)));
    let mut sheet = Picture::transparent(right + size.width, bottom + size.height);
    for (frame, (x, y)) in frames.iter().zip(corners()) {
        sheet.draw(frame, x, y);
    }
    sheet
}

impl Bank {
    /// What the VDP's pattern table holds.
    pub(crate) const MOST_PATTERNS: usize = 64;

    /// A bank that may outgrow the pattern table, for an engine that loads patterns as it needs them.
    pub fn unlimited() -> Self {
        Self { is_unlimited: true, ..Self::default() }
    }

    /// How many patterns the VDP's table has no room for.
    pub fn excess(&self) -> usize {
        self.patterns.len().saturating_sub(Self::MOST_PATTERNS)
    }

    /// Converts a sheet. Fails if a line needs too many layers or a frame too many hardware sprites, or if the
    /// pattern table overflows.
    pub fn add(&mut self, name: &str, sheet: &Sheet, palette: &Palette) -> Result<Sprite> {
        let mut marked = contact_sheet(sheet.size, &sheet.frames);
        let (mut faults, mut frames, mut most_needed) = (Vec::new(), Vec::new(), 0);
        let mut too_large = Vec::new();
        let known_patterns = self.patterns.len();
        for (number, frame) in sheet.frames.iter().enumerate() {
            let image = IndexedImage::new(frame, palette, Role::Sprite);
            let (frame_x, frame_y) = corner(sheet.size, number);
            let mut parts = Vec::new();
            for (left, top) in layers::blocks_that_fit(&image, sheet.most_layers) {
                let block = image.crop(left, top, SIZE, SIZE);
                for y in (0..SIZE).filter(|&y| layers::layers_in_line(&block, y) > sheet.most_layers) {
                    most_needed = layers::layers_in_line(&block, y).max(most_needed);
                    marked.mark_offender((frame_x + left, frame_y + top + y), (SIZE.min(frame.width), 1));
                    if number < sheet.own_frames() {
                        faults.push(crowded_line(sheet, number, &image, (left, top + y)));
                    }
                }
                parts.extend(layers::split(&block).into_iter().map(|layer| Part {
                    x: left as u8,
                    y: top as u8,
                    pattern: intern(&mut self.patterns, &mut self.pattern_places, layer.pattern),
                    colours: intern(&mut self.colours, &mut self.colour_places, layer.colours),
                }));
            }
            // A mirror image is reported only if the file's own frames pass.
            if number < sheet.own_frames() || too_large.is_empty() {
                for (fault, top, lines) in limits::check_frame(sheet, number, &parts) {
                    marked.mark_offender((frame_x, frame_y + top), (frame.width, lines));
                    too_large.push(fault);
                }
            }
            frames.push(parts);
        }
        self.users.push((name.to_owned(), self.patterns.len() - known_patterns));

        if most_needed > 0 {
            let count = faults.len();
            let is_indexed = !sheet.frames[0].palette.is_empty();
            let reorder = if is_indexed { "; in an RGB file, the indices are chosen to need the fewest" } else { "" };
            faults.truncate(MOST_FAULTS);
            let summary = Diagnostic::error(format!(
                "too many colours for {} in {}",
                counted(sheet.most_layers, "sprite layer"),
                counted(count, "line")
            ));
            faults.push(summary.help(format!(
                "merge colours in those lines, let `reduce` do that, or set `layers` to {most_needed}{reorder}"
            )));
        }
        faults.extend(too_large.into_iter().take(MOST_FAULTS));
        if let Some(last) = faults.pop() {
            faults.push(last.marked_in(marked.to_png()));
        }
        // Nothing is marked for this: the frames that came last are no more at fault than the others.
        if most_needed == 0 && !self.is_unlimited && self.patterns.len() > Self::MOST_PATTERNS.max(known_patterns) {
            faults.extend(self.overflow());
        }
        Diagnostics::check(faults)?;
        Ok(Sprite { size: sheet.size, frames, is_mirrored: sheet.is_mirrored, animations: sheet.animations.clone() })
    }

    fn overflow(&self) -> Option<Diagnostic> {
        let count = self.patterns.len();
        let mut users = self.users.clone();
        users.sort_by_key(|&(_, patterns)| std::cmp::Reverse(patterns));
        let users: Vec<String> = users.iter().map(|(name, patterns)| format!("{name} has {patterns}")).collect();
        let error = Diagnostic::error(format!(
            "all sprites together need {count} patterns of 16x16; they share the VDP's table of {}",
            Self::MOST_PATTERNS
        ))
        .note(users.join(", "))
        .help(format!(
            "save {} in any of them: each layer of each different frame or mirror image takes one",
            self.excess()
        ));
        (self.excess() > 0).then_some(error)
    }

    /// A frame as the VDP shows it.
    pub(crate) fn render(&self, size: Size, parts: &[Part], palette: &Palette) -> Picture {
        Picture::from_fn(size.width, size.height, |x, y| {
            let mut shown = 0;
            for part in parts {
                let (x, y) = (x.wrapping_sub(part.x.into()), y.wrapping_sub(part.y.into()));
                if x < SIZE && y < SIZE && self.patterns[part.pattern][x / 8 * SIZE + y] << (x % 8) >= 0x80 {
                    let colour = self.colours[part.colours][y];
                    shown |= if shown == 0 || colour & COMBINES != 0 { colour & 15 } else { 0 };
                }
            }
            if shown == 0 { Pixel::default() } else { Pixel::opaque(palette[shown].rgb()) }
        })
    }

    /// All of a sprite's frames as the VDP shows them, in rows of up to 256 pixels.
    pub fn preview(&self, sprite: &Sprite, palette: &Palette) -> Picture {
        let frames: Vec<Picture> = sprite.frames.iter().map(|parts| self.render(sprite.size, parts, palette)).collect();
        contact_sheet(sprite.size, &frames)
    }
}

fn crowded_line(sheet: &Sheet, number: usize, image: &IndexedImage, (left, y): (usize, usize)) -> Diagnostic {
    // Each index in the line, with its runs of pixels.
    let mut colours: Vec<(u8, Vec<(usize, usize)>)> = Vec::new();
    for x in (left..left + SIZE).filter(|&x| image.at(x, y) != 0) {
        match colours.iter_mut().find(|(index, _)| *index == image.at(x, y)) {
            Some((_, runs)) => match runs.last_mut() {
                Some((_, last)) if *last + 1 == x => *last = x,
                _ => runs.push((x, x)),
            },
            None => colours.push((image.at(x, y), vec![(x, x)])),
        }
    }
    let describe = |(index, runs): &(u8, Vec<(usize, usize)>)| {
        let places: Vec<String> = runs
            .iter()
            .map(|&(first, last)| if first == last { first.to_string() } else { format!("{first}-{last}") })
            .collect();
        format!("{} (index {index}) at x {}", sheet.frames[number].at(runs[0].0, y).colour, places.join(" and "))
    };
    let (layers, most) = (counted(sheet.most_layers, "sprite layer"), (1 << sheet.most_layers.min(4)) - 1);
    let limit = if colours.len() > most {
        format!("{layers} can show {most}")
    } else {
        format!("{layers} can show that many only if the further indices are ORs of the others, as 3 is of 1 and 2")
    };
    Diagnostic::error(format!("frame {number}, line {y} has {} colours; {limit}", colours.len()))
        .note(colours.iter().map(describe).collect::<Vec<String>>().join(", "))
}
