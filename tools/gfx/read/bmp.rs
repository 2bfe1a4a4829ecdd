//! BMP files, with their indices.

use std::io::Cursor;

use byteorder::{LittleEndian, ReadBytesExt};
use image::codecs::bmp::BmpDecoder;
use image::{DynamicImage, ImageDecoder, RgbaImage};

use crate::diagnostic::{Diagnostic, Result};
use crate::gfx::{Picture, Pixel, Rgb};

const FILE_HEADER: usize = 14;
/// The size of OS/2's header, whose palette entries have three bytes.
const CORE_HEADER: usize = 12;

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
