//! Reads a bitmap font in the BDF format.

use std::collections::BTreeMap;

use bdf2::{Glyph, Property};

use super::IndexedImage;
use super::font::LARGEST_LETTER;
use crate::contain::contain;
use crate::diagnostic::{Diagnostic, Result};
use crate::files;

/// The crate sets memory aside for whatever size a file claims.
const LARGEST_BITMAP: u32 = 64;

pub fn is_bdf(bytes: &[u8]) -> bool {
    let start = files::text(&bytes[..bytes.len().min(64)]);
    start.starts_with("STARTFONT") || start.starts_with("COMMENT")
}

/// Gives the height of a line, and each letter as high as that and as wide as its advance, with 1 for its pixels.
pub fn read(bytes: &[u8]) -> Result<(usize, BTreeMap<char, IndexedImage>)> {
    let text = files::text(bytes);
    let lines: Vec<&str> = text.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty()).collect();
    let boxes = lines.iter().filter_map(|line| line.strip_prefix("BBX ").or(line.strip_prefix("FONTBOUNDINGBOX ")));
    let sides = boxes.flat_map(|numbers| numbers.split(' ').take(2)).filter_map(|side| side.parse::<u32>().ok());
    if let Some(side) = sides.max().filter(|&side| side > LARGEST_BITMAP) {
        return Err(too_large(side.into()).into());
    }
    let parse = || bdf2::read(lines.join("\n").as_bytes()).map_err(|why| Diagnostic::damaged("font", why).into());
    let font = contain("font", parse)?;
    let property = |name: &str| match font.properties().get(name) {
        Some(Property::Integer(number)) => number.to_string(),
        Some(Property::String(text)) => text.trim_matches('"').to_uppercase(),
        None => String::new(),
    };
    let charset = format!("{}-{}", property("CHARSET_REGISTRY"), property("CHARSET_ENCODING"));
    let is_unicode =
        charset.contains("10646") || charset.contains("UNICODE") || ["-", "ISO8859-1"].contains(&&*charset);
    if !is_unicode && font.glyphs().keys().any(|letter| !letter.is_ascii()) {
        let error = Diagnostic::error(format!("this font has the encoding {charset}"));
        return Err(error.help("use its Unicode version, whose CHARSET_REGISTRY is ISO10646").into());
    }
    let bounds = font.bounds();
    let ascent = property("FONT_ASCENT").parse::<i32>().unwrap_or(bounds.y.saturating_add_unsigned(bounds.height));
    let descent = property("FONT_DESCENT").parse::<i32>().map_or(-i64::from(bounds.y), i64::from);
    let height = i64::from(ascent) + descent;
    let height =
        usize::try_from(height).ok().filter(|height| (1..=LARGEST_LETTER).contains(height)).ok_or(too_large(height))?;
    let draw = |glyph: &Glyph| {
        let own = glyph.bounds();
        let advance = glyph.device_width().or(font.device_width()).map_or(own.width, |&(across, _)| across);
        let top = i64::from(ascent) - i64::from(own.y) - i64::from(own.height);
        let pixel = |x: usize, y: usize| {
            let x = u32::try_from(x as i64 - i64::from(own.x)).ok().filter(|&x| x < glyph.width());
            let y = u32::try_from(y as i64 - top).ok().filter(|&y| y < glyph.height());
            u8::from(x.zip(y).is_some_and(|(x, y)| glyph.get(x, y)))
        };
        (1..=LARGEST_BITMAP).contains(&advance).then(|| IndexedImage::from_fn(advance as usize, height, pixel))
    };
    Ok((height, font.glyphs().iter().filter_map(|(&letter, glyph)| Some((letter, draw(glyph)?))).collect()))
}

fn too_large(pixels: i64) -> Diagnostic {
    Diagnostic::error(format!("this font has letters of {pixels} pixels")).help("a line of text is from 1 to 16 high")
}
