//! One sprite's frames and animations, as z80src/runtime/sprite/ reads them.

use std::collections::{BTreeMap, BTreeSet};

use super::colourings::{self, Colourings};
use super::section::{Mark, Section};
use crate::diagnostic::Diagnostic;
use crate::gfx::Palette;
use crate::gfx::sprite::{Bank, Part, Sprite};
use crate::project::manifest::{Name, ScreenEntry, SpriteEntry};
use crate::tables::symbol_name;

const NO_MORE: u8 = 255;
/// A pattern's flags.
const HAS_LAYER: usize = 1;
const STEADY: usize = 2;

/// A sprite, with the box whose corner its position names.
pub struct Boxed<'a> {
    pub name: &'a Name,
    pub entry: &'a SpriteEntry,
    pub sprite: &'a Sprite,
    corner: (usize, usize),
    pub size: (usize, usize),
    animations: Vec<String>,
}

/// What all of a game's sprites have in common.
pub struct Format<'a> {
    pub bank: &'a Bank,
    pub colourings: &'a Colourings,
    pub screen: ScreenEntry,
    pub reach: (usize, usize),
    pub is_cached: bool,
    pub has_masks: bool,
}

/// A pattern, the place of its colouring, and its flags.
type Look = (usize, usize, usize);

/// The layers that lie on one another.
pub fn stacks(parts: &[Part]) -> impl Iterator<Item = &[Part]> {
    parts.chunk_by(|a, b| (a.x, a.y) == (b.x, b.y))
}

impl<'a> Boxed<'a> {
    pub fn new(
        name: &'a Name,
        sprite: &'a Sprite,
        entry: &'a SpriteEntry,
        body: Option<[u8; 4]>,
        found: &mut Vec<Diagnostic>,
    ) -> Self {
        let whole = [0, 0, sprite.size.width.min(255), sprite.size.height.min(255)];
        let [mut x, mut y, mut width, mut height] = body.map_or(whole, |body| body.map(usize::from));
        if width.min(height) == 0 || x + width > sprite.size.width || y + height > sprite.size.height {
            let error = Diagnostic::error(format!(
                "the box of the sprite `{name}` is not within its frames of {}",
                sprite.size
            ));
            found.push(error.help("write it as [x, y, width, height], from a frame's top left corner"));
            [x, y, width, height] = whole;
        }
        Self {
            name,
            entry,
            sprite,
            corner: (x, y),
            size: (width, height),
            animations: animation_labels(name, sprite, found),
        }
    }

    pub fn own_frames(&self) -> usize {
        self.sprite.frames.len() / (1 + usize::from(self.sprite.is_mirrored))
    }

    /// The box is mirrored with the frame, so that it stays where it is when a sprite turns.
    pub fn corner(&self, frame: usize) -> (usize, usize) {
        let (x, y) = self.corner;
        (if frame < self.own_frames() { x } else { self.sprite.size.width - x - self.size.0 }, y)
    }

    pub fn offset(&self, frame: usize, part: &Part, reach: (usize, usize)) -> (usize, usize) {
        let (x, y) = self.corner(frame);
        (usize::from(part.x) + reach.0 - x, usize::from(part.y) + reach.1 - y)
    }

    fn group(&self, first: usize) -> String {
        format!("sprites.{}{}", self.name, if first == 0 { "" } else { ".mirrored" })
    }

    fn frame(&self, number: usize) -> Mark {
        let count = self.own_frames();
        Mark::Named(format!("{}.frame{}", self.group(number / count * count), number % count))
    }

    /// No frame or animation gets a place that is `taken`, so that its address tells its sprite from those of other levels.
    pub fn write(&self, format: &Format, section: &mut Section, taken: &mut BTreeSet<usize>) {
        let mut looks: BTreeMap<Look, usize> = BTreeMap::new();
        for first in (0..self.sprite.frames.len()).step_by(self.own_frames()) {
            for number in first..first + self.own_frames() {
                section.take_a_place(4 + 2 * usize::from(format.has_masks), taken);
                self.write_frame(number, format, section, &mut looks);
            }
            self.write_animations(first, format, section, taken);
        }
        write_looks(&looks, format, section);
        for number in (0..self.sprite.frames.len()).filter(|_| self.entry.mask) {
            section.mark(Mark::Numbered("mask", number));
            section.bytes(self.mask(number, format.bank));
        }
    }

    fn write_frame(&self, number: usize, format: &Format, section: &mut Section, looks: &mut BTreeMap<Look, usize>) {
        if format.has_masks {
            section.address(self.entry.mask.then_some(Mark::Numbered("mask", number)));
        }
        section.bytes([self.size.0 as u8, self.size.1 as u8]);
        section.address(self.frame((number + self.own_frames()) % self.sprite.frames.len()));
        section.mark(self.frame(number));
        if number.is_multiple_of(self.own_frames()) {
            section.mark(Mark::Named(self.group(number)));
        }
        for stack in stacks(&self.sprite.frames[number]) {
            for (part, layers_after) in stack.iter().zip((0..stack.len()).rev()) {
                let (x, y) = self.offset(number, part, format.reach);
                let flags = HAS_LAYER * usize::from(layers_after > 0) + STEADY * usize::from(!self.entry.flicker);
                let (colouring, count) = (format.colourings.place(part), looks.len());
                section.bytes([y as u8, x as u8]);
                if format.is_cached {
                    section.address(Mark::Numbered(
                        "look",
                        *looks.entry((part.pattern, colouring, flags)).or_insert(count),
                    ));
                } else {
                    // A 16x16 pattern is four of the VDP's.
                    section.bytes([(part.pattern * 4 + flags) as u8, colouring as u8]);
                }
            }
        }
        section.bytes([NO_MORE]);
    }

    /// For the frames that face one way, from `first` on.
    fn write_animations(&self, first: usize, format: &Format, section: &mut Section, taken: &mut BTreeSet<usize>) {
        let label = |name: &str| Mark::Named(format!("{}.{name}", self.group(first)));
        section.mark(label("frames"));
        (first..first + self.own_frames()).for_each(|number| section.address(self.frame(number)));
        let own = self.sprite.animations.iter().zip(&self.animations);
        let own = own.map(|(animation, name)| (name.as_str(), &animation.steps[..], animation.loops));
        let still = (!self.animations.iter().any(|name| name == "still")).then_some(("still", &[(0, 1)][..], false));
        for (name, steps, loops) in still.into_iter().chain(own) {
            section.take_a_place(0, taken);
            section.mark(label(name));
            for ((frame, _), ticks) in
                steps.iter().zip(format.screen.frames(steps.iter().map(|&(_, ticks)| ticks.into())))
            {
                section.bytes([ticks as u8]);
                section.address(self.frame(first + frame));
            }
            section.bytes([0]);
            section.address(loops.then(|| label(name)));
        }
    }

    /// A bit for each pixel of the box, row by row, each row in whole bytes.
    fn mask(&self, number: usize, bank: &Bank) -> Vec<u8> {
        let picture = bank.render(self.sprite.size, &self.sprite.frames[number], &Palette::standard());
        let ((left, top), (width, height)) = (self.corner(number), self.size);
        let bit = |x: usize, y: usize| u8::from(x < width && picture.at(left + x, top + y).is_opaque()) << (7 - x % 8);
        let byte = |x: usize, y: usize| (x..x + 8).map(|x| bit(x, y)).sum();
        (0..height).flat_map(|y| (0..width).step_by(8).map(move |x| byte(x, y))).collect()
    }
}

/// With the patterns, and the colourings that have no number.
fn write_looks(looks: &BTreeMap<Look, usize>, format: &Format, section: &mut Section) {
    let mut data: BTreeMap<Mark, &[u8]> = BTreeMap::new();
    for (&(pattern, colouring, flags), &number) in looks {
        let has_number = colouring < format.colourings.numbered;
        section.mark(Mark::Numbered("look", number));
        section.bytes([0, flags as u8, if has_number { colouring } else { colourings::OWN } as u8]);
        let own = (!has_number).then(|| (Mark::Numbered("colours", colouring), &format.colourings.all[colouring][..]));
        for (mark, bytes) in
            [(Mark::Numbered("pattern", pattern), &format.bank.patterns[pattern][..])].into_iter().chain(own)
        {
            section.address(mark.clone());
            data.insert(mark, bytes);
        }
    }
    for (mark, bytes) in data {
        section.mark(mark);
        section.bytes(bytes.iter().copied());
    }
}

/// Each animation's label. Tags are free text, so two may want the same one.
fn animation_labels(name: &Name, sprite: &Sprite, found: &mut Vec<Diagnostic>) -> Vec<String> {
    let mut taken: BTreeSet<String> =
        ["frames", "mirrored", "WIDTH", "HEIGHT", "BOX_WIDTH", "BOX_HEIGHT", "FRAME_COUNT"].map(String::from).into();
    taken.extend((0..sprite.frames.len()).map(|number| format!("frame{number}")));
    let label = |wanted: &String| {
        let label = format!("{:.22}", symbol_name(wanted));
        if !taken.insert(label.clone()) {
            let error = Diagnostic::error(format!(
                "the animation `{wanted}` needs the label `sprites.{name}.{label}`, which is taken"
            ));
            found.push(error.help("rename the animation or its tag"));
        }
        label
    };
    sprite.animations.iter().map(|animation| &animation.name).map(label).collect()
}
