//! Reads SCREEN 5 pictures as MSX programs keep them: saved by BASIC's BSAVE or COPY, or as bare bytes of VRAM.

use super::sc5::{HEADER_SIZE, HIDES_ALL_SPRITES, MAGIC, PAGE_ROWS, PALETTE_TABLE, ROW_BYTES, SPRITE_TABLE};
use super::{IndexedImage, Palette, Pins, Screen};
use crate::diagnostic::{Converted, Diagnostic, Result};

const PAGE_BYTES: usize = PAGE_ROWS * ROW_BYTES;
/// BASIC keeps its sprites' colours from this row on, and their patterns from that one.
const FIRST_TABLE_ROW: usize = 232;
const FIRST_PATTERN_ROW: usize = 240;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// With BSAVE's header.
    Saved,
    /// A width and a height, as COPY writes them, and then the pixels.
    Copied(usize, usize),
    Bare,
}

impl Layout {
    /// A bare dump has only its size to go by, so ask this only of a file that is of no other kind.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        let word = |at: usize| bytes.get(at..at + 2).map_or(0, |pair| usize::from(pair[0]) | usize::from(pair[1]) << 8);
        let has_whole_rows = bytes.len().is_multiple_of(ROW_BYTES) && (1..=4 * PAGE_BYTES).contains(&bytes.len());
        let is_dump = has_whole_rows || bytes.len() == PALETTE_TABLE + Palette::BYTES;
        // Some programs pad what BSAVE has written to whole records of 128 bytes.
        let is_saved =
            word(1) < word(3) && (word(5) == 0 || (HEADER_SIZE + word(3) - word(1)).abs_diff(bytes.len()) <= 256);
        let is_copy =
            (1..=Screen::WIDTH).contains(&word(0)) && word(2) > 0 && bytes.len() == 4 + (word(0) * word(2)).div_ceil(2);
        match bytes.first() {
            _ if is_copy => Some(Self::Copied(word(0), word(2))),
            Some(&MAGIC) if is_saved || !is_dump => Some(Self::Saved),
            _ => is_dump.then_some(Self::Bare),
        }
    }

    /// `pins` replace colours of the file's palette, or of the MSX's standard one if it has none.
    pub fn read(self, bytes: &[u8], pins: Pins) -> Result<Converted<Screen>> {
        let mut warnings = Vec::new();
        let (image, palette) = match self {
            Self::Copied(width, height) => (pixels(&bytes[4..], width, height), None),
            Self::Saved => page(&saved_vram(bytes)?, Screen::HEIGHT, &mut warnings),
            Self::Bare if bytes.len() > PAGE_BYTES => (pixels(bytes, Screen::WIDTH, bytes.len() / ROW_BYTES), None),
            Self::Bare => page(bytes, 1, &mut warnings),
        };
        if palette.is_none() && pins == Pins::default() {
            let what =
                if self == Self::Saved { "this .sc5 has" } else { "this file is read as SCREEN 5 pixels. It has" };
            let missing = Diagnostic::warning(format!("{what} no palette, so the MSX's standard one is used"));
            warnings.push(missing.help("give its .pl5 as the palette"));
        }
        let own = palette.unwrap_or_else(Palette::standard);
        let palette = Palette(std::array::from_fn(|index| pins.0[index].unwrap_or(own.0[index])));
        Ok(Converted { value: Screen { image, palette }, warnings })
    }
}

/// The page that BLOAD would fill, up to the file's last byte.
fn saved_vram(bytes: &[u8]) -> Result<Vec<u8>> {
    let damaged = |why: &str| Diagnostic::damaged("SC5 file", why);
    let Some((&[MAGIC, start_low, start_high, end_low, end_high, _, _], data)) =
        bytes.split_first_chunk::<HEADER_SIZE>()
    else {
        return Err(damaged("it has no BSAVE header").into());
    };
    let [start, end] = [[start_low, start_high], [end_low, end_high]].map(|word| usize::from(u16::from_le_bytes(word)));
    let length =
        (end + 1).checked_sub(start).filter(|&length| length > 0).ok_or_else(|| damaged("it ends before it starts"))?;
    // Many programs give the address after the last byte as the end.
    if data.len() + 1 < length {
        return Err(damaged(&format!("it has {} of its {length} bytes", data.len())).into());
    }
    let mut vram = vec![0; start % PAGE_BYTES];
    vram.extend(data.iter().take(length));
    vram.truncate(PAGE_BYTES);
    Ok(vram)
}

fn pixels(bytes: &[u8], width: usize, height: usize) -> IndexedImage {
    IndexedImage::from_fn(width, height, |x, y| {
        let at = y * width + x;
        bytes.get(at / 2).map_or(0, |pair| if at.is_multiple_of(2) { pair >> 4 } else { pair & 15 })
    })
}

fn page(vram: &[u8], least_rows: usize, warnings: &mut Vec<Diagnostic>) -> (IndexedImage, Option<Palette>) {
    let is_varied = |palette: &Palette| palette.0.iter().any(|&colour| colour != palette[0]);
    let ends_at_palette = vram.len() == PALETTE_TABLE + Palette::BYTES;
    let palette = vram.get(PALETTE_TABLE..).and_then(Palette::from_vdp).filter(|own| ends_at_palette || is_varied(own));
    if palette.is_none() {
        return (pixels(vram, Screen::WIDTH, (vram.len() / ROW_BYTES).max(least_rows)), None);
    }
    let is_drawn = |row: &usize| {
        let bytes = vram.get(row * ROW_BYTES..(row + 1) * ROW_BYTES).unwrap_or_default();
        bytes.iter().any(|byte| *byte != bytes[0])
    };
    if (FIRST_PATTERN_ROW..PAGE_ROWS).any(|row| is_drawn(&row)) {
        let message = format!("rows {FIRST_PATTERN_ROW} to 255 are not blank, and are left out");
        warnings.push(Diagnostic::warning(message).help("in a file with a palette, BASIC's sprite tables lie there"));
    }
    let rows = match &vram[SPRITE_TABLE..PALETTE_TABLE] {
        // `Screen::to_sc5` counts the rows below the screen in the x of its hidden sprite.
        [HIDES_ALL_SPRITES, below @ 1..=255, rest @ ..] if rest.iter().all(|&byte| byte == 0) => {
            (Screen::HEIGHT + usize::from(*below)).min(SPRITE_TABLE / ROW_BYTES)
        }
        _ => (Screen::HEIGHT..FIRST_TABLE_ROW)
            .rfind(is_drawn)
            .map_or(Screen::HEIGHT, |row| (row + 1).next_multiple_of(8)),
    };
    (pixels(vram, Screen::WIDTH, rows), palette)
}
