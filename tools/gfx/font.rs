//! Fonts: a sheet of letters in ASCII's order, and their place in VRAM.

use super::sprite::{self, Sheet, Size};
use super::{IndexedImage, Palette, Picture, Pixel, Rgb, Role, Screen};
use crate::diagnostic::{Diagnostic, Result};

/// From the space to code 127.
const LETTERS: usize = 96;
const LARGEST_LETTER: usize = 16;

#[derive(Clone, Debug)]
pub struct Font {
    pub size: Size,
    pub letters: Vec<Picture>,
}

impl Font {
    /// The toolkit's own, of 6x8.
    pub fn plain(colour: Rgb) -> Result<Self> {
        let options = sprite::Options { size: Some(Size { width: 6, height: 8 }), ..sprite::Options::default() };
        let document = super::read(include_bytes!("plain_font.png"))?.value;
        let mut font = Self::new(Sheet::cut(document, &options)?.value)?;
        for letter in &mut font.letters {
            let ink = |x, y| if letter.at(x, y).is_opaque() { Pixel::opaque(colour) } else { Pixel::default() };
            *letter = Picture::from_fn(letter.width, letter.height, ink);
        }
        Ok(font)
    }

    /// A sheet starts at the space, or at code 0 if it has 128 letters or more. One that ends before the small
    /// letters has capitals in their place.
    pub fn new(sheet: Sheet) -> Result<Self> {
        let Sheet { size, frames, .. } = sheet;
        if size.width.max(size.height) > LARGEST_LETTER {
            let error = Diagnostic::error(format!("this font's letters are {size}"));
            return Err(error.help("give the letters' `size`, as in \"8x8\"; the largest is 16x16").into());
        }
        let skipped = if frames.len() >= 128 { usize::from(b' ') } else { 0 };
        let drawn = |code: u8| frames.get(usize::from(code - b' ') + skipped);
        let letter = |code: u8| {
            let found = drawn(code).or(drawn(code.to_ascii_uppercase()));
            found.cloned().unwrap_or_else(|| Picture::transparent(size.width, size.height))
        };
        Ok(Self { size, letters: (b' '..).take(LETTERS).map(letter).collect() })
    }

    /// Rows as wide as the screen, with the letters 8 pixels apart, or 16 if they are wider.
    pub fn image(&self, palette: &Palette) -> IndexedImage {
        let (pitch, height) = (self.size.width.next_multiple_of(8), self.size.height);
        let in_row = Screen::WIDTH / pitch;
        let mut sheet = Picture::transparent(Screen::WIDTH, LETTERS / in_row * height);
        sheet.palette.clone_from(&self.letters[0].palette);
        for (number, letter) in self.letters.iter().enumerate() {
            sheet.draw(letter, number % in_row * pitch, number / in_row * height);
        }
        IndexedImage::new(&sheet, palette, Role::Sprite)
    }
}
