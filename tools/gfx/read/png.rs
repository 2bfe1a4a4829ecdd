//! PNG files, with their indices, or with their frames if they are animated.

use std::io::Cursor;

use image::AnimationDecoder;
use image::codecs::png::PngDecoder;

use super::{Document, Frame};
use crate::diagnostic::{Diagnostic, Result};
use crate::gfx::{Picture, Pixel, Rgb};

fn damaged(why: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::damaged("PNG file", why)
}

/// A pixel is the numbers that the artist chose, so chunks about gamma, profiles, orientation and text do not count. They
/// are left out, because the decoder refuses a picture for a fault in one of them.
fn without_remarks(bytes: &[u8]) -> Vec<u8> {
    let (signature, mut rest) = bytes.split_at(bytes.len().min(8));
    let mut kept = signature.to_vec();
    while let Some(&[a, b, c, d, ref name @ ..]) = rest.first_chunk::<8>()
        && let Some(chunk) = rest.split_off(..(u32::from_be_bytes([a, b, c, d]) as usize).saturating_add(12))
    {
        let counts = name[0].is_ascii_uppercase() || matches!(name, b"tRNS" | b"acTL" | b"fcTL" | b"fdAT");
        kept.extend(if counts { chunk } else { &[] });
    }
    [&kept, rest].concat()
}

pub fn read(bytes: &[u8]) -> Result<Document> {
    let bytes = &without_remarks(bytes);
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().map_err(damaged)?;
    let (width, height) = (reader.info().width as usize, reader.info().height as usize);
    Picture::check_size(width, height, 1)?;
    if let Some(count @ 2..) = reader.info().animation_control.map(|control| control.num_frames as usize) {
        Picture::check_size(width.max(16), height.max(16), count)?;
        let frames = PngDecoder::new(Cursor::new(bytes)).and_then(PngDecoder::apng).map_err(damaged)?.into_frames();
        let frame = |frame: image::Frame| {
            let milliseconds = std::time::Duration::from(frame.delay()).as_millis() as u32;
            Frame { picture: from_rgba(frame.buffer()), milliseconds }
        };
        let frames: Vec<Frame> =
            frames.take(count).map(|own| own.map(frame)).collect::<std::result::Result<_, _>>().map_err(damaged)?;
        if frames.is_empty() {
            return Err(damaged("it has no frame").into());
        }
        return Ok(Document { frames, tags: Vec::new(), is_sheet: false });
    }
    if reader.info().color_type != png::ColorType::Indexed {
        let colours =
            image::load_from_memory_with_format(bytes, image::ImageFormat::Png).map_err(damaged)?.into_rgba8();
        return Ok(from_rgba(&colours).into());
    }

    let mut packed = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let layout = reader.next_frame(&mut packed).map_err(damaged)?;
    let (info, bits) = (reader.info(), layout.bit_depth as usize);
    let palette: Vec<Rgb> =
        info.palette.as_deref().unwrap_or_default().as_chunks().0.iter().copied().map(Rgb).collect();
    let alphas = info.trns.as_deref().unwrap_or_default();
    let pixel = |x: usize, y: usize| {
        let index = packed[y * layout.line_size + x * bits / 8] << (x * bits % 8) >> (8 - bits);
        Pixel {
            colour: palette.get(usize::from(index)).copied().unwrap_or_default(),
            alpha: alphas.get(usize::from(index)).copied().unwrap_or(255),
            index: Some(index),
        }
    };
    Ok(Picture { palette: palette.iter().copied().take(16).collect(), ..Picture::from_fn(width, height, pixel) }.into())
}

fn from_rgba(colours: &image::RgbaImage) -> Picture {
    let (width, height) = (colours.width() as usize, colours.height() as usize);
    Picture::from_fn(width, height, |x, y| Pixel::from_rgba(colours.get_pixel(x as u32, y as u32).0))
}
