//! Fonts: their letters by character, from a sheet or from a BDF file.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::sprite::{self, Sheet, Size};
use super::{IndexedImage, Palette, Picture, Pixel, Rgb, Role, bdf};
use crate::diagnostic::{Diagnostic, Result};

/// Every font has a place for each of these.
pub const ASCII: std::ops::RangeInclusive<char> = ' '..='\x7F';
pub const LARGEST_LETTER: usize = 16;

#[derive(Clone, Debug)]
pub struct Font {
    size: Size,
    drawn: BTreeMap<char, Picture>,
    /// Letters whose pixels are 1 where they have `ink`.
    stencils: BTreeMap<char, IndexedImage>,
    /// One pixel.
    ink: Picture,
    /// The letters of ASCII that its sheet does not reach, which are blank.
    blanks: BTreeSet<char>,
}

/// A font in the colours of a palette.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Letters {
    /// Of the widest letter of ASCII.
    pub size: Size,
    letters: BTreeMap<char, IndexedImage>,
    blanks: BTreeSet<char>,
}

fn dot(colour: Rgb) -> Picture {
    Picture::from_fn(1, 1, |_, _| Pixel::opaque(colour))
}

impl Font {
    /// The toolkit's own, of 6x8. Its kana are wider.
    pub fn plain(colour: Rgb) -> Result<Self> {
        let options = sprite::Options { size: Some(Size { width: 6, height: 8 }), ..sprite::Options::default() };
        let document = super::read(include_bytes!("plain_font.png"))?.value;
        let mut font = Self::new(Sheet::cut(document, &options)?.value, None)?;
        for letter in font.drawn.values_mut() {
            let ink = |x, y| if letter.at(x, y).is_opaque() { Pixel::opaque(colour) } else { Pixel::default() };
            *letter = Picture::from_fn(letter.width, letter.height, ink);
        }
        Ok(Self { stencils: bdf::read(include_bytes!("plain_font.bdf"))?.1, ink: dot(colour), ..font })
    }

    pub fn from_bdf(bytes: &[u8], colour: Rgb) -> Result<Self> {
        let (height, stencils) = bdf::read(bytes)?;
        let widest = |all: bool| stencils.iter().filter(|(c, _)| all || c.is_ascii()).map(|(_, one)| one.width).max();
        let size = Size { width: widest(false).or(widest(true)).unwrap_or(1), height };
        Ok(Self { size, drawn: BTreeMap::new(), stencils, ink: dot(colour), blanks: BTreeSet::new() })
    }

    /// Without an `order`, a sheet has ASCII from the space on, or from code 0 if it has 128 letters or more.
    pub fn new(sheet: Sheet, order: Option<&str>) -> Result<Self> {
        let Sheet { size, frames, .. } = sheet;
        if size.width.max(size.height) > LARGEST_LETTER {
            let error = Diagnostic::error(format!("this font's letters are {size}"));
            return Err(error.help("give the letters' `size`, as in \"8x8\"; the largest is 16x16").into());
        }
        let first = if frames.len() >= 128 { '\0' } else { ' ' };
        let named: Vec<char> = order.map_or_else(|| (first..='\x7F').collect(), |order| order.nfc().collect());
        if order.is_some() && named.len() > frames.len() {
            let message = format!("`letters` names {} letters, and this sheet has {}", named.len(), frames.len());
            return Err(Diagnostic::error(message).help(format!("it is cut into letters of {size}")).into());
        }
        // A space may stand for each gap in a sheet, so the first place of a letter counts.
        let mut drawn: BTreeMap<char, Picture> =
            named.into_iter().zip(frames).rev().filter(|(letter, _)| *letter >= ' ').collect();
        let mut blanks = BTreeSet::new();
        for letter in ASCII {
            let own = drawn.get(&letter).or(drawn.get(&letter.to_ascii_uppercase())).cloned();
            blanks.extend((own.is_none() && letter != ' ').then_some(letter));
            drawn.insert(letter, own.unwrap_or_else(|| Picture::transparent(size.width, size.height)));
        }
        let mut counts: BTreeMap<[u8; 3], usize> = BTreeMap::new();
        for pixel in drawn.values().flat_map(|letter| &letter.pixels).filter(|pixel| pixel.is_opaque()) {
            *counts.entry(pixel.colour.0).or_default() += 1;
        }
        let ink = dot(Rgb(counts.into_iter().max_by_key(|&(_, count)| count).map_or([255; 3], |(colour, _)| colour)));
        Ok(Self { size, drawn, stencils: BTreeMap::new(), ink, blanks })
    }

    /// Takes the letters that it lacks from the built-in font, in its own commonest colour.
    pub fn fill_gaps(&mut self) -> Result<()> {
        let plain = Self::plain(Rgb([255; 3]))?;
        let Some(spare) = self.size.height.checked_sub(plain.size.height) else {
            let error =
                Diagnostic::error(format!("this font is {} high, and the built-in font is 8", self.size.height));
            return Err(error.help("leave out `fallback`, and draw the letters that are missing").into());
        };
        let stencil = |letter: &Picture| {
            IndexedImage::from_fn(letter.width, letter.height, |x, y| letter.at(x, y).is_opaque().into())
        };
        for (letter, image) in plain.drawn.iter().map(|(&letter, one)| (letter, stencil(one))).chain(plain.stencils) {
            if self.blanks.remove(&letter) || !self.drawn.contains_key(&letter) {
                let lowered = |x: usize, y: usize| y.checked_sub(spare / 2).map_or(0, |y| image.at(x, y));
                self.drawn.remove(&letter);
                self.stencils.entry(letter).or_insert(IndexedImage::from_fn(image.width, self.size.height, lowered));
            }
        }
        Ok(())
    }

    /// What a palette has to serve.
    pub fn pictures(&self) -> impl Iterator<Item = &Picture> {
        self.drawn.values().chain(self.drawn.is_empty().then_some(&self.ink))
    }

    /// A letter that `is_proportional` is cut to its pixels and one clear column.
    pub fn in_palette(&self, palette: &Palette, is_proportional: bool) -> Letters {
        let ink = IndexedImage::new(&self.ink, palette, Role::Sprite).at(0, 0);
        let inked = |one: &IndexedImage| IndexedImage::from_fn(one.width, one.height, |x, y| one.at(x, y) * ink);
        let drawn = self.drawn.iter().map(|(&letter, one)| (letter, IndexedImage::new(one, palette, Role::Sprite)));
        let all = drawn.chain(self.stencils.iter().map(|(&letter, one)| (letter, inked(one))));
        let trim = |one: IndexedImage| {
            let columns: Vec<usize> = (0..one.width).filter(|&x| (0..one.height).any(|y| one.at(x, y) != 0)).collect();
            match (columns.first(), columns.last()) {
                (Some(&first), Some(&last)) => one.crop(first, 0, last - first + 2, one.height),
                _ => one.crop(0, 0, one.width.div_ceil(2), one.height),
            }
        };
        let letters = all.map(|(letter, one)| (letter, if is_proportional { trim(one) } else { one })).collect();
        let mut placed = Letters { size: self.size, letters, blanks: self.blanks.clone() };
        placed.size.width =
            ASCII.filter_map(|letter| Some(placed.find(letter)?.width)).max().unwrap_or(self.size.width);
        placed
    }
}

impl Letters {
    /// The letter, or else its capital or one that looks like it. Spreadsheets make such letters of plain ones.
    pub fn find(&self, letter: char) -> Option<&IndexedImage> {
        let plain = match letter {
            '‘' | '’' | '´' => Some('\''),
            '“' | '”' => Some('"'),
            '‐' | '‑' | '–' | '—' | '−' => Some('-'),
            '～' => Some('〜'),
            _ => None,
        };
        let only = |letters: Vec<char>| letters.first().copied().filter(|_| letters.len() == 1);
        let others = || {
            let others = [only(letter.to_uppercase().collect()), plain, only(std::iter::once(letter).nfkc().collect())];
            others.into_iter().flatten().find_map(|other| self.letters.get(&other))
        };
        self.letters.get(&letter).or_else(others)
    }

    pub fn has(&self, letter: char) -> bool {
        self.find(letter).is_some() && !self.blanks.contains(&letter)
    }

    /// What is printed for a letter: one that the font lacks shows as `?`.
    pub fn shown(&self, letter: char) -> IndexedImage {
        let found = self.find(letter).or(self.find('?').filter(|_| letter != ' '));
        found.cloned().unwrap_or_else(|| IndexedImage::from_fn(self.size.width, self.size.height, |_, _| 0))
    }

    pub fn has_one_width(&self) -> bool {
        ASCII.into_iter().all(|letter| self.shown(letter).width == self.size.width)
    }
}
