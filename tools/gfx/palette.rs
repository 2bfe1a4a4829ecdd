//! The 16 colours of a screen, and the files that hold them.

use std::ops::Index;

use serde::{Deserialize, Serialize};

use super::{Rgb, Rgb333};
use crate::diagnostic::{Diagnostic, Result};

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
    /// Reads a .pl5, .gpl, .pal, .act, .hex or paint.net's .txt, or a picture's palette. The `extension` is in lower case.
    pub fn read(bytes: &[u8], extension: &str) -> Result<Self> {
        let colours = super::palette_files::colours(bytes, extension)?;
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
