//! A picture in the 16 colours of a palette.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::reduce::distance;
use super::{Palette, PaletteIndex, Picture, Pixel, Rgb, Rgb333, Role};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct IndexedImage {
    pub width: usize,
    pub height: usize,
    /// Row by row.
    pub pixels: Vec<PaletteIndex>,
}

impl IndexedImage {
    pub fn from_fn(width: usize, height: usize, mut pixel: impl FnMut(usize, usize) -> PaletteIndex) -> Self {
        Self { width, height, pixels: (0..width * height).map(|at| pixel(at % width, at / width)).collect() }
    }

    /// Gives each pixel its own index if the palette has its colour there, and otherwise the nearest colour.
    pub fn new(picture: &Picture, palette: &Palette, role: Role) -> Self {
        let mut known: HashMap<Rgb, PaletteIndex> = HashMap::new();
        Self::from_fn(picture.width, picture.height, |x, y| {
            let pixel = picture.at(x, y);
            exact(pixel, palette, role).unwrap_or_else(|| {
                *known.entry(pixel.colour).or_insert_with(|| nearest(channels(pixel.colour), palette, role))
            })
        })
    }

    /// As `new`, with Floyd-Steinberg dithering of the colours that the palette lacks.
    pub fn dithered(picture: &Picture, palette: &Palette, role: Role) -> Self {
        // Less than all of the error is passed on, which keeps flat areas free of stray dots.
        const STRENGTH: f32 = 0.8;
        let width = picture.width;
        let mut errors = vec![[0.0f32; 3]; (width + 2) * (picture.height + 1)];
        let plain = Self::new(picture, palette, role);
        let is_kept = |(pixel, &index): (&Pixel, &PaletteIndex)| {
            !pixel.is_opaque() || palette[index] == Rgb333::nearest(pixel.colour)
        };
        if picture.pixels.iter().zip(&plain.pixels).all(is_kept) {
            return plain;
        }
        Self::from_fn(width, picture.height, |x, y| {
            let (pixel, here) = (picture.at(x, y), y * (width + 2) + x + 1);
            if !pixel.is_opaque() {
                return 0;
            }
            let wanted =
                [0, 1, 2].map(|channel| (channels(pixel.colour)[channel] + errors[here][channel]).clamp(0.0, 255.0));
            let index = nearest(wanted, palette, role);
            let shown = channels(palette[index].rgb());
            for (step, sixteenths) in [(1, 7.0), (width + 1, 3.0), (width + 2, 5.0), (width + 3, 1.0)] {
                for channel in 0..3 {
                    errors[here + step][channel] += (wanted[channel] - shown[channel]) * STRENGTH * sixteenths / 16.0;
                }
            }
            index
        })
    }

    /// 0 outside the image.
    pub fn at(&self, x: usize, y: usize) -> PaletteIndex {
        if x < self.width && y < self.height { self.pixels[y * self.width + x] } else { 0 }
    }

    /// Each pixel as a square.
    pub(crate) fn scaled(&self, times: usize) -> Self {
        Self::from_fn(self.width * times, self.height * times, |x, y| self.at(x / times, y / times))
    }

    pub(crate) fn crop(&self, left: usize, top: usize, width: usize, height: usize) -> Self {
        Self::from_fn(width, height, |x, y| self.at(left + x, top + y))
    }

    /// SCREEN 5's rows: two pixels a byte, the left one in the high half.
    pub fn to_vram(&self) -> Vec<u8> {
        self.pixels.as_chunks().0.iter().map(|&[left, right]| left << 4 | right).collect()
    }

    pub fn to_picture(&self, palette: &Palette) -> Picture {
        let pixel =
            |x: usize, y: usize| Pixel { index: Some(self.at(x, y)), ..Pixel::opaque(palette[self.at(x, y)].rgb()) };
        Picture { palette: palette.0.map(Rgb333::rgb).to_vec(), ..Picture::from_fn(self.width, self.height, pixel) }
    }

    /// An indexed PNG, which converts back to the same indices.
    pub fn to_png(&self, palette: &Palette) -> Vec<u8> {
        let mut png = Vec::new();
        let mut encoder = png::Encoder::new(&mut png, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette.0.iter().flat_map(|colour| colour.rgb().0).collect::<Vec<u8>>());
        let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&self.pixels));
        written.expect("an image has pixels, and memory takes any write");
        png
    }
}

fn channels(colour: Rgb) -> [f32; 3] {
    colour.0.map(f32::from)
}

/// Entry 0 comes last: it is see-through in some of the VDP's copies, so another of the same colour is better.
fn entries(role: Role) -> impl Iterator<Item = PaletteIndex> {
    (1..16).chain(role.may_use_zero().then_some(0))
}

fn exact(pixel: Pixel, palette: &Palette, role: Role) -> Option<PaletteIndex> {
    let colour = Rgb333::nearest(pixel.colour);
    let own = role.own_index(pixel).filter(|&index| palette[index] == colour);
    own.or_else(|| if pixel.is_opaque() { entries(role).find(|&index| palette[index] == colour) } else { Some(0) })
}

fn nearest(wanted: [f32; 3], palette: &Palette, role: Role) -> PaletteIndex {
    let cost = |index: &PaletteIndex| distance(wanted, channels(palette[*index].rgb()));
    entries(role).min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or(0)
}
