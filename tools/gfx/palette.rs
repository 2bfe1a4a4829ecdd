//! The 16 colours of a screen, and the files that hold them.

use std::ops::Index;

use serde::{Deserialize, Serialize};

use super::{Rgb, Rgb333};
use crate::diagnostic::{Diagnostic, Result};
use crate::files;

/// 0 to 15. Colour 0 is transparent in a sprite, and the border's colour on the screen.
pub type PaletteIndex = u8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Palette(pub [Rgb333; 16]);

/// The entries of a palette that the user has fixed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pins(pub [Option<Rgb333>; 16]);

impl Palette {
    pub(crate) const BYTES: usize = 32;

    /// What an MSX2 has after a reset.
    pub fn standard() -> Self {
        let digits: [u16; 16] = [
            0o000, 0o000, 0o161, 0o373, 0o117, 0o237, 0o511, 0o267, 0o711, 0o733, 0o661, 0o664, 0o141, 0o625, 0o555,
            0o777,
        ];
        Self(digits.map(|rgb| Rgb333::new((rgb >> 6) as u8, (rgb >> 3) as u8, rgb as u8)))
    }

    /// Reads the first 32 bytes, if they can be a palette.
    pub fn from_vdp(bytes: &[u8]) -> Option<Self> {
        let pairs = bytes.get(..Self::BYTES)?.as_chunks().0;
        let colours: Vec<Rgb333> = pairs.iter().map(|&pair| Rgb333::from_vdp(pair)).collect::<Option<_>>()?;
        colours.try_into().ok().map(Self)
    }

    pub fn to_vdp(&self) -> Vec<u8> {
        self.0.iter().flat_map(|colour| colour.to_vdp()).collect()
    }

    /// The lightest entry that is not see-through.
    pub(crate) fn lightest(&self) -> PaletteIndex {
        let light = |index: &PaletteIndex| {
            self[*index].rgb().0.into_iter().zip([3, 6, 1]).map(|(level, share)| u32::from(level) * share).sum::<u32>()
        };
        (1..16).max_by_key(light).unwrap_or(15)
    }

    /// A .PL5 file holds eight palettes; these are all the same.
    pub fn to_pl5(&self) -> Vec<u8> {
        self.to_vdp().repeat(8)
    }
}

impl Index<PaletteIndex> for Palette {
    type Output = Rgb333;

    fn index(&self, index: PaletteIndex) -> &Rgb333 {
        &self.0[usize::from(index)]
    }
}

impl Pins {
    /// Reads a .pl5, a GIMP .gpl, a JASC .pal, a .hex list, or a picture's palette. The `extension` is in lower case.
    pub fn read(bytes: &[u8], extension: &str) -> Result<Self> {
        let colours: Vec<Rgb> = match extension {
            "pl5" => {
                let palette = Palette::from_vdp(bytes);
                let palette =
                    palette.ok_or_else(|| Diagnostic::damaged("palette", "it does not start with 16 colours"))?;
                palette.0.map(Rgb333::rgb).to_vec()
            }
            "gpl" => text_colours(bytes, 0, gimp_colour)?,
            "hex" => text_colours(bytes, 0, |line| Some(line.parse()))?,
            "pal" if files::text(bytes).starts_with("JASC-PAL") => jasc_colours(bytes)?,
            _ => super::read(bytes)?.value.frames[0].picture.swatches(),
        };
        if !(1..=16).contains(&colours.len()) {
            let error = Diagnostic::error(format!("this palette has {} colours; SCREEN 5 has 16", colours.len()));
            return Err(error.help("keep from 1 to 16, in the order that they are to have").into());
        }
        Ok(Self(std::array::from_fn(|index| colours.get(index).copied().map(Rgb333::nearest))))
    }

    /// Reads the number of an entry.
    pub fn index(text: &str) -> std::result::Result<PaletteIndex, String> {
        let index = text.trim().parse().ok().filter(|&index| index < 16);
        index.ok_or_else(|| format!("`{text}` is not a palette entry; they go from 0 to 15"))
    }

    pub fn set(&mut self, index: PaletteIndex, colour: Rgb) {
        self.0[usize::from(index)] = Some(Rgb333::nearest(colour));
    }
}

/// A line's colour, or `None` for a line that is not meant to have one.
type LineReader = fn(&str) -> Option<std::result::Result<Rgb, String>>;

fn text_colours(bytes: &[u8], header_lines: usize, read_line: LineReader) -> Result<Vec<Rgb>> {
    let text = files::text(bytes);
    let lines = text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
    let colour = |line: &str| {
        let start = line.as_ptr() as usize - text.as_ptr() as usize;
        Some(
            read_line(line)?
                .map_err(|why| Diagnostic::error(why).at(text.as_bytes(), start..start + line.len()).into()),
        )
    };
    lines.skip(header_lines).filter_map(colour).collect()
}

fn gimp_colour(line: &str) -> Option<std::result::Result<Rgb, String>> {
    // Editors add fields of their own, such as Aseprite's `Channels: RGBA`.
    let is_field =
        line.split_once(':').is_some_and(|(key, _)| key.chars().all(|letter| letter.is_alphabetic() || letter == ' '));
    (!is_field && !line.starts_with('#') && !line.starts_with("GIMP Palette")).then(|| decimal_colour(line))
}

/// The header is a signature, a version and the number of colours.
fn jasc_colours(bytes: &[u8]) -> Result<Vec<Rgb>> {
    let (text, colours) = (files::text(bytes), text_colours(bytes, 3, |line| Some(decimal_colour(line)))?);
    let count = text.split_whitespace().nth(2).unwrap_or_default();
    if count.parse() != Ok(colours.len()) {
        let why = format!("its header says `{count:.40}` colours, and it has {}", colours.len());
        return Err(Diagnostic::damaged("palette", why).into());
    }
    Ok(colours)
}

fn decimal_colour(line: &str) -> std::result::Result<Rgb, String> {
    let channels: Vec<u8> = line.split_whitespace().take(3).map_while(|word| word.parse().ok()).collect();
    channels.try_into().map(Rgb).map_err(|_| "expected red, green and blue, each from 0 to 255".to_owned())
}
