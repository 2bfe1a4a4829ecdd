//! Aseprite files: the visible layers of each frame, flattened, with the tags and slices.

mod chunks;
mod flatten;

use std::collections::BTreeSet;

use chunks::File;
use flatten::Painter;

use super::{Document, Frame, Tag, Take, Taken};
use crate::contain::Budget;
use crate::diagnostic::{Converted, Diagnostic, Result, meant_or_all};
use crate::gfx::Picture;

const MOST_CELS: usize = 1 << 20;
const MOST_TAG_STEPS: usize = 1 << 16;

fn damaged(why: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::damaged("Aseprite file", why)
}

pub fn read(bytes: &[u8], take: &Take) -> Result<Converted<Taken>> {
    let file = File::parse(bytes).map_err(damaged)?;
    if ![8, 16, 32].contains(&file.bits) {
        return Err(damaged("its colour mode is unknown").into());
    }
    let (layers, count) = (file.layers.len(), file.frames.len());
    let cels = Budget::new(MOST_CELS, "the cels", "merge layers, or split the file");
    cels.spend(layers * count, format_args!("having {layers} layers in {count} frames"))?;
    let steps = Budget::new(MOST_TAG_STEPS, "the steps of all tags", "use fewer tags, or fewer repeats");
    let tags = file.tags.iter().filter_map(|own| tag(own, count));
    let tags = tags.map(|tag| steps.spend(tag.frames.len(), format!("the tag `{}`", tag.name)).map(|()| tag));
    let (chosen, tags) = take.choose(count, tags.collect::<Result<_>>()?)?;
    Picture::check_size(file.width, file.height, chosen.len())?;

    let (mut painter, mut frames) = (Painter::new(&file, &take.layers)?, Vec::new());
    for (number, frame) in file.frames.iter().enumerate() {
        frame.colours.iter().for_each(|&(index, colour)| painter.palette[usize::from(index)] = colour);
        if chosen.contains(&number) {
            frames.push(Frame { picture: painter.frame(number)?, milliseconds: frame.milliseconds });
        }
    }
    let mut warnings = Vec::new();
    let slice = take.slice.as_ref().map(|name| slice(&file, name, &chosen, &mut warnings)).transpose()?;
    if let [across @ 1..=255, down @ 1..=255] = file.pixel_shape
        && across != down
    {
        let warning = Diagnostic::warning(format!("this file's pixels are {across}:{down}, and are shown square"));
        warnings.push(warning.help("set Pixel Aspect Ratio to 1:1 in Sprite > Properties to see what the MSX shows"));
    }
    let document = Document { frames, tags, is_sheet: false };
    Ok(Converted { value: Taken { document, slice, is_one_picture: count == 1 }, warnings })
}

/// The slice's place in the first of `frames` that has it.
fn slice(file: &File, name: &str, frames: &BTreeSet<usize>, warnings: &mut Vec<Diagnostic>) -> Result<[i64; 4]> {
    let Some(keys) = file.slices.get(name) else {
        let known: Vec<&str> = file.slices.keys().map(String::as_str).collect();
        let help =
            if known.is_empty() { "draw one with the Slice tool".into() } else { meant_or_all(name, "slices", &known) };
        return Err(Diagnostic::error(format!("this file has no slice `{name}`")).help(help).into());
    };
    let in_frame = |frame: &usize| keys.iter().filter(|key| key.0 <= *frame).max_by_key(|key| key.0).map(|key| key.1);
    let mut places = frames.iter().filter_map(in_frame).filter(|place| place[2] > 0);
    let first = places.next().ok_or_else(|| {
        Diagnostic::error(format!("the slice `{name}` is in none of the sprite's frames")).help("draw it in the first")
    })?;
    if places.any(|place| place != first) {
        let warning = Diagnostic::warning(format!("the slice `{name}` moves, and only its first place is the box"));
        warnings.push(warning.help("a sprite has one box; `ANIM_BOX` changes its hitbox against other actors"));
    }
    Ok(first)
}

/// As in Aseprite, a tag ends at the last of the file's `count` frames.
fn tag(tag: &chunks::Tag, count: usize) -> Option<Tag> {
    let mut pass: Vec<usize> = tag.frames.clone().take_while(|&frame| frame < count).collect();
    if tag.is_reversed {
        pass.reverse();
    }
    let (bounces, loops) = (tag.bounces && pass.len() > 1, tag.repeats == 0);
    // In a ping-pong, each direction counts as a repeat and the frame at the turn plays once.
    let passes = if loops { 1 + usize::from(bounces) } else { tag.repeats.min(256) };
    let mut frames = pass.clone();
    for _ in 1..passes {
        if bounces {
            pass.reverse();
        }
        frames.extend(&pass[usize::from(bounces)..]);
    }
    frames.truncate(frames.len() - usize::from(loops && bounces));
    (!frames.is_empty()).then(|| Tag { name: tag.name.clone(), frames, loops })
}
