//! A picture in full colour that remembers the palette indices it was saved with.

use std::collections::HashSet;

use image::ImageEncoder;
use image::codecs::png::PngEncoder;

use super::Rgb;
use crate::diagnostic::{Diagnostic, Result};

pub(super) const MOST_PIXELS: usize = 4096 * 4096;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pixel {
    pub colour: Rgb,
    pub alpha: u8,
    /// Its index in the file's palette, if the file has one.
    pub index: Option<u8>,
}

impl Pixel {
    pub fn opaque(colour: Rgb) -> Self {
        Self { colour, alpha: 255, index: None }
    }

    pub fn from_rgba([red, green, blue, alpha]: [u8; 4]) -> Self {
        Self { colour: Rgb([red, green, blue]), alpha, index: None }
    }

    /// The MSX has no half-transparency.
    pub fn is_opaque(self) -> bool {
        self.alpha >= 128
    }

    pub(crate) fn faded(self, opacity: u8) -> Self {
        Self { alpha: ((u16::from(self.alpha) * u16::from(opacity) + 127) / 255) as u8, ..self }
    }

    /// This pixel laid on `under`.
    pub(crate) fn over(self, under: Self) -> Self {
        if self.alpha == 0 {
            return under;
        }
        if self.alpha == 255 || under.alpha == 0 {
            return self;
        }
        let (top, bottom) = (u32::from(self.alpha) * 255, u32::from(under.alpha) * u32::from(255 - self.alpha));
        let sum = top + bottom;
        let mixed = |channel: usize| {
            (u32::from(self.colour.0[channel]) * top + u32::from(under.colour.0[channel]) * bottom + sum / 2) / sum
        };
        Self {
            colour: Rgb([0, 1, 2].map(|channel| mixed(channel) as u8)),
            alpha: ((sum + 127) / 255) as u8,
            index: None,
        }
    }
}

/// As in Tiled: the diagonal flip comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flip {
    pub across: bool,
    pub down: bool,
    pub diagonal: bool,
}

impl Flip {
    /// Where a pixel of the flipped picture is in the original, which has this size. None outside it.
    pub(crate) fn undo(self, (width, height): (usize, usize), x: usize, y: usize) -> Option<(usize, usize)> {
        let (width, height) = if self.diagonal { (height, width) } else { (width, height) };
        if x >= width || y >= height {
            return None;
        }
        let x = if self.across { width - 1 - x } else { x };
        let y = if self.down { height - 1 - y } else { y };
        Some(if self.diagonal { (y, x) } else { (x, y) })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Picture {
    pub width: usize,
    pub height: usize,
    /// Row by row.
    pub pixels: Vec<Pixel>,
    /// The first 16 entries of the file's palette, if it has one.
    pub palette: Vec<Rgb>,
}

impl Picture {
    pub fn from_fn(width: usize, height: usize, mut pixel: impl FnMut(usize, usize) -> Pixel) -> Self {
        let pixels = (0..width * height).map(|at| pixel(at % width, at / width)).collect();
        Self { width, height, pixels, palette: Vec::new() }
    }

    pub fn transparent(width: usize, height: usize) -> Self {
        Self::from_fn(width, height, |_, _| Pixel::default())
    }

    /// Refuses a size before memory is spent on it.
    pub(crate) fn check_size(width: usize, height: usize, frames: usize) -> Result<()> {
        if (1..=MOST_PIXELS).contains(&width.saturating_mul(height).saturating_mul(frames)) {
            return Ok(());
        }
        let frames = if frames == 1 { String::new() } else { format!(" in {frames} frames") };
        let error = Diagnostic::error(format!("this picture is {width}x{height}{frames}"));
        Err(error.help("a picture has from 1 to 4096x4096 pixels, in all its frames together").into())
    }

    /// Transparent outside the picture.
    pub fn at(&self, x: usize, y: usize) -> Pixel {
        if x < self.width && y < self.height { self.pixels[y * self.width + x] } else { Pixel::default() }
    }

    pub(crate) fn crop(&self, left: usize, top: usize, width: usize, height: usize) -> Self {
        Self { palette: self.palette.clone(), ..Self::from_fn(width, height, |x, y| self.at(left + x, top + y)) }
    }

    pub fn flipped(&self, flip: Flip) -> Self {
        let (width, height) = if flip.diagonal { (self.height, self.width) } else { (self.width, self.height) };
        Self { palette: self.palette.clone(), ..Self::from_fn(width, height, |x, y| self.at_flipped(flip, x, y)) }
    }

    /// A pixel of the flipped picture. Transparent outside it.
    fn at_flipped(&self, flip: Flip, x: usize, y: usize) -> Pixel {
        flip.undo((self.width, self.height), x, y).map_or_else(Pixel::default, |(x, y)| self.at(x, y))
    }

    /// Combines each pixel of `top`, placed with its corner at `at`, with the one under it.
    pub(crate) fn combine(&mut self, top: &Self, at: (i64, i64), mix: impl Fn(Pixel, Pixel) -> Pixel) {
        let overlap = |start: i64, length: usize, room: usize| start.max(0)..(start + length as i64).min(room as i64);
        for y in overlap(at.1, top.height, self.height) {
            for x in overlap(at.0, top.width, self.width) {
                let under = &mut self.pixels[y as usize * self.width + x as usize];
                *under = mix(top.at((x - at.0) as usize, (y - at.1) as usize), *under);
            }
        }
    }

    pub fn draw(&mut self, top: &Self, x: usize, y: usize) {
        self.combine(top, (x as i64, y as i64), Pixel::over);
    }

    /// Lays a see-through colour over a rectangle.
    pub(crate) fn tint(&mut self, (x, y): (usize, usize), (width, height): (usize, usize), colour: Rgb) {
        self.draw(&Self::from_fn(width, height, |_, _| Pixel::opaque(colour).faded(140)), x, y);
    }

    /// Marks a rectangle in the picture that goes with an error.
    pub(crate) fn mark_offender(&mut self, corner: (usize, usize), size: (usize, usize)) {
        self.tint(corner, size, Rgb([255, 0, 0]));
    }

    /// Makes the pixels transparent for which `is_key` holds, and says whether there were any.
    pub(crate) fn key_out(&mut self, is_key: impl Fn(Pixel) -> bool) -> bool {
        self.pixels.iter_mut().filter(|pixel| is_key(**pixel)).map(|pixel| pixel.alpha = 0).count() > 0
    }

    /// Leaves index 0 to the transparent pixels, without their colour. Opaque pixels that had it get a vacant one.
    pub(crate) fn move_transparency_to_zero(&mut self) {
        let Some(key) = self.pixels.iter().find(|pixel| !pixel.is_opaque()) else { return };
        let is_vacant = |&index: &u8| {
            (1..16).contains(&index) && !self.pixels.iter().any(|pixel| pixel.is_opaque() && pixel.index == Some(index))
        };
        let vacant = key.index.into_iter().chain(1..16).find(is_vacant);
        for pixel in &mut self.pixels {
            if !pixel.is_opaque() {
                *pixel = Pixel::default();
            } else if pixel.index == Some(0) {
                pixel.index = vacant;
            }
        }
        if let Some(first) = self.palette.first_mut() {
            *first = Rgb::default();
        }
    }

    pub(crate) fn has_transparency(&self) -> bool {
        self.pixels.iter().any(|pixel| !pixel.is_opaque())
    }

    /// The file's palette, or else the colours in the order of their first pixels.
    pub(crate) fn swatches(&self) -> Vec<Rgb> {
        if !self.palette.is_empty() {
            return self.palette.clone();
        }
        let mut seen = HashSet::new();
        let opaque = self.pixels.iter().filter(|pixel| pixel.is_opaque());
        opaque.map(|pixel| pixel.colour).filter(|&colour| seen.insert(colour)).collect()
    }

    pub fn to_png(&self) -> Vec<u8> {
        let rgba: Vec<u8> =
            self.pixels.iter().flat_map(|pixel| pixel.colour.0.into_iter().chain([pixel.alpha])).collect();
        let mut png = Vec::new();
        PngEncoder::new(&mut png)
            .write_image(&rgba, self.width as u32, self.height as u32, image::ExtendedColorType::Rgba8)
            .expect("a picture has pixels, and memory takes any write");
        png
    }
}
