//! A SCREEN 5 picture, and its .SC5 file: VRAM as BASIC's BSAVE writes it.

use super::vram_files::Layout;
use super::{Art, IndexedImage, Palette, Picture, Pins, Role, choose_palette};
use crate::diagnostic::{Converted, Diagnostic, Result};

pub(super) const MAGIC: u8 = 0xFE;
pub(super) const HEADER_SIZE: usize = 7;
pub(super) const ROW_BYTES: usize = Screen::WIDTH / 2;
pub(super) const PAGE_ROWS: usize = 256;
pub(super) const SPRITE_TABLE: usize = 0x7600;
pub(super) const PALETTE_TABLE: usize = 0x7680;
pub(super) const HIDES_ALL_SPRITES: u8 = 216;

pub fn is_sc5(bytes: &[u8]) -> bool {
    bytes.starts_with(&[MAGIC])
}

/// A picture with its palette.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Screen {
    pub image: IndexedImage,
    pub palette: Palette,
}

impl Screen {
    pub const WIDTH: usize = 256;
    pub const HEIGHT: usize = 212;

    /// What a picture that stands alone asks of a palette.
    pub fn art<'a>(name: &str, picture: &'a Picture) -> Art<'a> {
        let role = if picture.has_transparency() { Role::Overlay } else { Role::Backdrop };
        Art { name: name.to_owned(), role, pictures: vec![(picture, 1)] }
    }

    /// Converts a picture with a palette of its own.
    pub fn convert(picture: &Picture, pins: Pins, dither: bool) -> Converted<Self> {
        let Converted { value: palette, warnings } = choose_palette(&[Self::art("the picture", picture)], pins);
        let mut screen = Self::with_palette(picture, palette, dither);
        screen.warnings.extend(warnings);
        screen
    }

    pub fn with_palette(picture: &Picture, palette: Palette, dither: bool) -> Converted<Self> {
        let remap = if dither { IndexedImage::dithered } else { IndexedImage::new };
        let image = remap(picture, &palette, Self::art("", picture).role);
        Converted {
            warnings: misplaced_transparency(picture, &image).into_iter().collect(),
            value: Self { image, palette },
        }
    }

    /// The screen's 212 rows. A smaller picture is at the top left, on colour 0.
    pub fn to_vram(&self) -> Result<Vec<u8>> {
        self.check_fits(Self::HEIGHT)?;
        Ok(self.image.crop(0, 0, Self::WIDTH, Self::HEIGHT).to_vram())
    }

    /// For `BLOAD "NAME.SC5",S : COLOR=RESTORE`. Rows 237 to 256 lie where the sprite table and the palette
    /// would, so a picture that has them is written without either.
    pub fn to_sc5(&self) -> Result<Converted<Vec<u8>>> {
        self.check_fits(PAGE_ROWS)?;
        let mut warnings = Vec::new();
        let mut vram = self.image.crop(0, 0, Self::WIDTH, self.image.height.max(Self::HEIGHT)).to_vram();
        if vram.len() > SPRITE_TABLE {
            let message =
                format!("the .sc5 has no palette, because the picture's {} rows cover its place", self.image.height);
            warnings.push(Diagnostic::warning(message).help("write the palette to a .pl5 as well"));
        } else {
            vram.resize(PALETTE_TABLE, 0);
            vram[SPRITE_TABLE] = HIDES_ALL_SPRITES;
            vram[SPRITE_TABLE + 1] = self.image.height.saturating_sub(Self::HEIGHT) as u8;
            vram.extend(self.palette.to_vdp());
        }
        let end = (vram.len() - 1) as u16;
        Ok(Converted { value: [&[MAGIC, 0, 0][..], &end.to_le_bytes(), &[0, 0], &vram].concat(), warnings })
    }

    fn check_fits(&self, rows: usize) -> Result<()> {
        let IndexedImage { width, height, .. } = self.image;
        let over = [(width.saturating_sub(Self::WIDTH), "wide"), (height.saturating_sub(rows), "tall")];
        let over: Vec<String> =
            over.iter().filter(|(by, _)| *by > 0).map(|(by, how)| format!("{by} too {how}")).collect();
        if over.is_empty() {
            return Ok(());
        }
        let mut marked = self.image.to_picture(&self.palette);
        marked.mark_offender((Self::WIDTH, 0), (width, rows));
        marked.mark_offender((0, rows), (width, height));
        let error =
            Diagnostic::error(format!("the picture is {width}x{height} pixels, {} for SCREEN 5", over.join(" and ")));
        Err(error.help("crop or scale it to 256x212").marked_in(marked.to_png()).into())
    }

    /// Reads an .SC5. `pins` replace colours of its palette, or of the MSX's standard one if it has none.
    pub fn from_sc5(bytes: &[u8], pins: Pins) -> Result<Converted<Self>> {
        Layout::Saved.read(bytes, pins)
    }
}

/// Warns if keeping a file's indices shows its transparent pixels, or hides opaque ones.
fn misplaced_transparency(picture: &Picture, image: &IndexedImage) -> Option<Diagnostic> {
    let mut clear = picture.pixels.iter().filter(|pixel| !pixel.is_opaque());
    let key = clear.find_map(|pixel| pixel.index.filter(|&index| index > 0))?;
    let at = picture.pixels.iter().zip(&image.pixels).position(|(pixel, &index)| pixel.is_opaque() == (index == 0))?;
    let (x, y, how) =
        (at % image.width, at / image.width, if image.pixels[at] == 0 { "see-through" } else { "opaque" });
    let message =
        format!("the transparent index is {key}, and on the MSX only 0 can be: pixel ({x}, {y}) will be {how}");
    Some(Diagnostic::warning(message).help(format!("set `transparent` to {key}, which moves those pixels to index 0")))
}
