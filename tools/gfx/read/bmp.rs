//! BMP files, with their indices.

use std::io::Cursor;

use byteorder::{ByteOrder, LittleEndian, ReadBytesExt};
use image::codecs::bmp::BmpDecoder;
use image::{DynamicImage, ImageDecoder, RgbaImage};

use crate::diagnostic::{Diagnostic, Result};
use crate::gfx::{Picture, Pixel, Rgb};

const FILE_HEADER: usize = 14;
/// The size of OS/2's header, whose palette entries have three bytes.
const CORE_HEADER: usize = 12;
/// The header's fields for 32 bits a pixel and BI_RGB.
const PLAIN_32_BITS: [u8; 6] = [32, 0, 0, 0, 0, 0];

fn damaged(why: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::damaged("BMP file", why)
}

pub fn read(bytes: &[u8]) -> Result<Picture> {
    let decoder = BmpDecoder::new(Cursor::new(bytes)).map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    Picture::check_size(width as usize, height as usize, 1)?;
    let palette: Vec<Rgb> = decoder.get_palette().unwrap_or_default().iter().copied().map(Rgb).collect();
    let colours = decode(bytes)?;
    let indices = if palette.is_empty() { None } else { Some(decode(&with_index_palette(bytes).map_err(damaged)?)?) };
    let pixel = |x: usize, y: usize| Pixel {
        index: indices.as_ref().map(|indices| indices.get_pixel(x as u32, y as u32)[0]),
        ..Pixel::from_rgba(colours.get_pixel(x as u32, y as u32).0)
    };
    let mut picture = Picture::from_fn(width as usize, height as usize, pixel);
    for (pixel, alpha) in picture.pixels.iter_mut().zip(undeclared_alpha(bytes, picture.width).unwrap_or_default()) {
        pixel.alpha = alpha;
    }
    // Some programs declare an alpha channel and leave it empty.
    if picture.pixels.iter().all(|pixel| pixel.alpha == 0)
        && picture.pixels.iter().any(|pixel| pixel.colour != Rgb::default())
    {
        picture.pixels.iter_mut().for_each(|pixel| pixel.alpha = 255);
    }
    picture.palette = palette.into_iter().take(16).collect();
    Ok(picture)
}

fn decode(bytes: &[u8]) -> Result<RgbaImage> {
    Ok(BmpDecoder::new(Cursor::new(bytes)).and_then(DynamicImage::from_decoder).map_err(damaged)?.into_rgba8())
}

/// The fourth bytes of a 32-bit BI_RGB file from the top down, unless all are 0. The decoder takes them for padding.
fn undeclared_alpha(bytes: &[u8], width: usize) -> Option<Vec<u8>> {
    let field = |at: usize| bytes.get(at..at + 4).map(LittleEndian::read_i32);
    let (pixels_at, header, height) = (field(FILE_HEADER - 4)?, field(FILE_HEADER)?, field(FILE_HEADER + 8)?);
    if header as usize == CORE_HEADER || !bytes.get(FILE_HEADER + 14..)?.starts_with(&PLAIN_32_BITS) {
        return None;
    }
    let rows = bytes.get(pixels_at as usize..)?.chunks_exact(4 * width);
    let mut rows: Vec<&[u8]> = rows.take(height.unsigned_abs() as usize).collect();
    if height > 0 {
        rows.reverse();
    }
    let alpha: Vec<u8> = rows.concat().into_iter().skip(3).step_by(4).collect();
    alpha.iter().any(|&alpha| alpha > 0).then_some(alpha)
}

/// A copy in which entry `i` is the grey `i`. The decoder drops indices, and this brings them through it.
fn with_index_palette(bytes: &[u8]) -> std::io::Result<Vec<u8>> {
    let mut fields = bytes.get(FILE_HEADER - 4..).unwrap_or_default();
    let (pixels_at, header) =
        (fields.read_u32::<LittleEndian>()? as usize, fields.read_u32::<LittleEndian>()? as usize);
    let mut copy = bytes.to_vec();
    let entries = copy.get_mut(FILE_HEADER + header..pixels_at).unwrap_or_default();
    for (entry, index) in entries.chunks_exact_mut(if header == CORE_HEADER { 3 } else { 4 }).zip(0..=u8::MAX) {
        entry[..3].fill(index);
    }
    Ok(copy)
}
