//! PNG files, with their indices.

use std::io::Cursor;

use crate::diagnostic::{Diagnostic, Result};
use crate::gfx::{Picture, Pixel, Rgb};

fn damaged(why: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::damaged("PNG file", why)
}

pub fn read(bytes: &[u8]) -> Result<Picture> {
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().map_err(damaged)?;
    let (width, height) = (reader.info().width as usize, reader.info().height as usize);
    Picture::check_size(width, height, 1)?;
    if reader.info().color_type != png::ColorType::Indexed {
        let colours =
            image::load_from_memory_with_format(bytes, image::ImageFormat::Png).map_err(damaged)?.into_rgba8();
        return Ok(Picture::from_fn(width, height, |x, y| Pixel::from_rgba(colours.get_pixel(x as u32, y as u32).0)));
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
    Ok(Picture { palette: palette.iter().copied().take(16).collect(), ..Picture::from_fn(width, height, pixel) })
}
