//! The sprites' frames and animations, as z80src/runtime/sprite/queue.asm reads them.

use std::collections::BTreeSet;

use super::Packed;
use crate::diagnostic::Diagnostic;
use crate::game::Asset;
use crate::gfx::sprite::{Part, Sprite};
use crate::project::art::Graphics;
use crate::project::manifest::{Manifest, Name, ScreenEntry};
use crate::tables::{Tables, symbol_name};

/// A part has 7 bits for its colours' number, and all set mean none.
const MOST_COLOURINGS: usize = 127;
const MOST_LAYERS: usize = 4;
/// A part's offset is a byte, and the highest ends a frame.
const FURTHEST: usize = 254;

/// A sprite, with the box whose corner its position names.
struct Boxed<'a> {
    name: &'a Name,
    sprite: &'a Sprite,
    corner: (usize, usize),
    size: (usize, usize),
}

impl Packed {
    pub(super) fn sprites(&mut self, manifest: &Manifest, graphics: &Graphics, found: &mut Vec<Diagnostic>) {
        let all: Vec<Boxed> = graphics
            .sprites
            .iter()
            .map(|(name, sprite)| Boxed::new(name, sprite, manifest.sprites[name].body, found))
            .collect();
        let corners = || all.iter().flat_map(|boxed| [boxed.corner(0), boxed.corner(boxed.sprite.frames.len() - 1)]);
        let reach = corners().fold((0, 0), |most, (x, y)| (x.max(most.0), y.max(most.1)));
        let offsets = all.iter().flat_map(|boxed| {
            let frames = boxed.sprite.frames.iter().enumerate();
            frames.flat_map(move |(number, parts)| parts.iter().map(move |part| boxed.offset(number, part, reach)))
        });
        let span = offsets.fold((0, 0), |most, (x, y)| (x.max(most.0), y.max(most.1)));
        let (colourings, numbers) = shared_colourings(&graphics.bank.colours);
        found.extend(beyond_the_runtime(graphics, colourings.len(), span));
        let patterns = graphics.bank.patterns.concat();
        let most_parts = all.iter().flat_map(|boxed| &boxed.sprite.frames).map(Vec::len).fold(1, usize::max);
        self.constants([
            ("sprite.PATTERN_BYTES", patterns.len()),
            ("sprite.MOST_PARTS", most_parts),
            ("sprite.REACH_LEFT", reach.0),
            ("sprite.REACH_UP", reach.1),
            ("sprite.REACH_X", span.0),
            ("sprite.REACH_Y", span.1),
        ]);

        let mut colours = Tables::default();
        colours.bytes("sprite.line_colours", &colourings.concat(), 16);
        self.assets += &colours.to_asm(".");
        if !patterns.is_empty() {
            let entry = self.file(&"sprites", "PAT", &patterns);
            self.assets += &format!("sprite.pattern_file:\n{entry}");
            self.unpacked.insert("vram.SPRITE_PATTERNS".into(), Asset::Resident(patterns));
        }
        for boxed in &all {
            let (name, sprite) = (boxed.name, boxed.sprite);
            let sizes = [
                ("WIDTH", sprite.size.width),
                ("HEIGHT", sprite.size.height),
                ("BOX_WIDTH", boxed.size.0),
                ("BOX_HEIGHT", boxed.size.1),
                ("FRAME_COUNT", boxed.own_frames()),
            ];
            self.constants(sizes.map(|(what, value)| (format!("sprites.{name}.{what}"), value)));
            let labels = animation_labels(name, sprite, found);
            for first in (0..sprite.frames.len()).step_by(boxed.own_frames()) {
                self.assets += &boxed.source(first, &labels, reach, &numbers, manifest.screen);
            }
        }
    }
}

/// An empty line, which has colour 0, may as well have another. So frames that differ only in their outline can
/// share their colours, and the runtime need not send new ones. Also gives each old colouring's new number.
fn shared_colourings(all: &[[u8; 16]]) -> (Vec<[u8; 16]>, Vec<usize>) {
    let mut shared: Vec<[u8; 16]> = Vec::new();
    let mut share = |lines: &[u8; 16]| {
        let suits = |other: &[u8; 16]| other.iter().zip(lines).all(|(&a, &b)| a == b || a.min(b) == 0);
        let number = shared.iter().rposition(suits).unwrap_or(shared.len());
        shared.resize(shared.len().max(number + 1), [0; 16]);
        shared[number].iter_mut().zip(lines).for_each(|(kept, line)| *kept |= line);
        number
    };
    let numbers = all.iter().map(&mut share).collect();
    (shared, numbers)
}

fn beyond_the_runtime(graphics: &Graphics, colourings: usize, span: (usize, usize)) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    if colourings > MOST_COLOURINGS {
        let message =
            format!("the sprites colour their lines in {colourings} ways, and a game has room for {MOST_COLOURINGS}");
        errors.push(Diagnostic::error(message).help("leave out some recoloured copies"));
    }
    if span.0.max(span.1) > FURTHEST {
        let message = format!("the sprites' parts lie more than {FURTHEST} pixels apart, counted from their boxes");
        errors.push(Diagnostic::error(message).help("split the largest sprite"));
    }
    for (name, sprite) in &graphics.sprites {
        if sprite.frames.iter().flat_map(|parts| stacks(parts)).any(|stack| stack.len() > MOST_LAYERS) {
            errors.push(
                Diagnostic::error(format!("the sprite `{name}` has more than {MOST_LAYERS} layers"))
                    .help("merge colours"),
            );
        }
    }
    errors
}

/// The layers that lie on one another.
fn stacks(parts: &[Part]) -> impl Iterator<Item = &[Part]> {
    parts.chunk_by(|a, b| (a.x, a.y) == (b.x, b.y))
}

impl<'a> Boxed<'a> {
    fn new(name: &'a Name, sprite: &'a Sprite, body: Option<[u8; 4]>, found: &mut Vec<Diagnostic>) -> Self {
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
        Self { name, sprite, corner: (x, y), size: (width, height) }
    }

    fn own_frames(&self) -> usize {
        self.sprite.frames.len() / (1 + usize::from(self.sprite.is_mirrored))
    }

    /// The box is mirrored with the frame, so that it stays where it is when a sprite turns.
    fn corner(&self, frame: usize) -> (usize, usize) {
        let (x, y) = self.corner;
        (if frame < self.own_frames() { x } else { self.sprite.size.width - x - self.size.0 }, y)
    }

    fn offset(&self, frame: usize, part: &Part, reach: (usize, usize)) -> (usize, usize) {
        let (x, y) = self.corner(frame);
        (usize::from(part.x) + reach.0 - x, usize::from(part.y) + reach.1 - y)
    }

    fn group(&self, first: usize) -> String {
        format!("sprites.{}{}", self.name, if first == 0 { "" } else { ".mirrored" })
    }

    /// The frames that face one way, from `first` on, and their animations.
    fn source(
        &self,
        first: usize,
        labels: &[String],
        reach: (usize, usize),
        colourings: &[usize],
        screen: ScreenEntry,
    ) -> String {
        let (count, group) = (self.own_frames(), self.group(first));
        let other = self.group((first + count) % self.sprite.frames.len());
        let mut text = String::new();
        for (number, parts) in self.sprite.frames[first..][..count].iter().enumerate() {
            text += &format!("        DB {}, {}\n        DW {other}.frame{number}\n", self.size.0, self.size.1);
            text += &if number == 0 { format!("{group}:\n.frame0:\n") } else { format!(".frame{number}:\n") };
            for stack in stacks(parts) {
                for (part, layers_after) in stack.iter().zip((0..stack.len()).rev()) {
                    let (x, y) = self.offset(first + number, part, reach);
                    // A 16x16 pattern is four of the VDP's.
                    text += &format!(
                        "        DB {y}, {x}, {}, {}\n",
                        part.pattern * 4 + usize::from(layers_after > 0),
                        colourings[part.colours]
                    );
                }
            }
            text += "        DB sprite.NO_MORE\n";
        }
        text += ".frames:\n";
        (0..count).for_each(|number| text += &format!("        DW .frame{number}\n"));
        if !labels.iter().any(|label| label == "still") {
            text += ".still: DB 1\n        DW .frame0\n        DB 0, 0, 0\n";
        }
        for (animation, label) in self.sprite.animations.iter().zip(labels) {
            text += &format!(".{label}:\n");
            let times = screen.frames(animation.steps.iter().map(|&(_, ticks)| ticks.into()));
            for ((frame, _), ticks) in animation.steps.iter().zip(times) {
                text += &format!("        DB {ticks}\n        DW .frame{frame}\n");
            }
            text += &format!(
                "        DB 0\n        DW {}\n",
                if animation.loops { format!(".{label}") } else { "0".into() }
            );
        }
        text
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
