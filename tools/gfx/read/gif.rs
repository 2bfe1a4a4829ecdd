//! GIF files, with their indices and frames.

use gif::DisposalMethod;

use super::{Document, Frame};
use crate::contain::Budget;
use crate::diagnostic::{Diagnostic, Result};
use crate::gfx::picture::MOST_PIXELS;
use crate::gfx::{Picture, Pixel, Rgb};

/// What a frame counts as at least, because even an empty one takes memory.
const LEAST_PIXELS: usize = 16 * 16;

fn damaged(why: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::damaged("GIF file", why)
}

pub fn read(bytes: &[u8]) -> Result<Document> {
    let mut decoder = gif::DecodeOptions::new().read_info(bytes).map_err(damaged)?;
    let (width, height) = (usize::from(decoder.width()), usize::from(decoder.height()));
    Picture::check_size(width, height, 1)?;
    let shared = decoder.global_palette().unwrap_or_default().to_vec();
    let mut canvas = Picture::transparent(width, height);
    let mut frames = Vec::new();
    let pixels = Budget::new(MOST_PIXELS, "the pixels of all frames", "use fewer or smaller frames");
    while let Some(frame) = decoder.read_next_frame().map_err(damaged)? {
        Picture::check_size(width, height, frames.len() + 1)?;
        pixels.spend(frame.buffer.len().max(LEAST_PIXELS), format_args!("frame {}", frames.len()))?;
        let palette: Vec<Rgb> =
            frame.palette.as_ref().unwrap_or(&shared).as_chunks().0.iter().copied().map(Rgb).collect();
        let patch = Picture::from_fn(frame.width.into(), frame.height.into(), |x, y| {
            let index = frame.buffer[y * usize::from(frame.width) + x];
            let colour = palette.get(usize::from(index)).copied().unwrap_or_default();
            Pixel { colour, alpha: if frame.transparent == Some(index) { 0 } else { 255 }, index: Some(index) }
        });
        let corner = (i64::from(frame.left), i64::from(frame.top));
        let mut picture = Picture { palette: palette.into_iter().take(16).collect(), ..canvas.clone() };
        picture.combine(&patch, corner, |top, under| if under.alpha == 0 { top } else { top.over(under) });
        if frame.dispose != DisposalMethod::Previous {
            canvas = picture.clone();
        }
        if frame.dispose == DisposalMethod::Background {
            canvas.combine(&patch, corner, |_, _| Pixel::default());
        }
        let milliseconds = if frame.delay == 0 { Frame::USUAL_MILLISECONDS } else { u32::from(frame.delay) * 10 };
        frames.push(Frame { picture, milliseconds });
    }
    if frames.is_empty() {
        return Err(damaged("it has no frame").into());
    }
    Ok(Document { is_sheet: frames.len() == 1, frames, tags: Vec::new() })
}
