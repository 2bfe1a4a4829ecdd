//! Writes screens as an animated GIF.

use std::borrow::Cow;

use super::{IndexedImage, Screen};
use crate::diagnostic::{Diagnostic, Result};

/// The index after a screen's 16, for pixels that stay as they are.
const UNCHANGED: u8 = 16;

/// A GIF that loops. Each frame has only the pixels that differ from the one before.
pub fn animation(screens: impl Iterator<Item = Screen>, scale: usize, per_second: usize) -> Result<Vec<u8>> {
    encode(screens, scale, per_second.max(1))
        .map_err(|why| Diagnostic::error(format!("the GIF cannot be made: {why}")).into())
}

fn encode(
    screens: impl Iterator<Item = Screen>,
    scale: usize,
    per_second: usize,
) -> std::result::Result<Vec<u8>, gif::EncodingError> {
    let [width, height] = [Screen::WIDTH, Screen::HEIGHT].map(|length| (length * scale) as u16);
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let mut last: Option<Screen> = None;
    for (number, screen) in screens.enumerate() {
        let colour = |screen: &Screen, x: usize, y: usize| screen.palette[screen.image.at(x, y)];
        let changed = IndexedImage::from_fn(Screen::WIDTH, Screen::HEIGHT, |x, y| match &last {
            Some(last) if colour(last, x, y) == colour(&screen, x, y) => UNCHANGED,
            _ => screen.image.at(x, y),
        });
        let hundredths = |number: usize| number * 100 / per_second;
        encoder.write_frame(&gif::Frame {
            width,
            height,
            delay: (hundredths(number + 1) - hundredths(number)) as u16,
            transparent: Some(UNCHANGED),
            palette: Some(screen.palette.0.iter().flat_map(|colour| colour.rgb().0).chain([0; 3]).collect()),
            buffer: Cow::Owned(changed.scaled(scale).pixels),
            ..gif::Frame::default()
        })?;
        last = Some(screen);
    }
    encoder.into_inner()
}
