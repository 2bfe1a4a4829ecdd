//! Makes picture files as editors save them.

use std::io::Write;

use image::{Rgba, RgbaImage};

pub const LEVELS: [u8; 8] = [0, 36, 73, 109, 146, 182, 219, 255];
pub const CLEAR: Rgba<u8> = Rgba([0; 4]);

/// One of 512 different colours that the MSX has, in no useful order. Number 0 is black.
pub fn colour(number: usize) -> [u8; 3] {
    [6, 3, 0].map(|shift| LEVELS[((number * 75) >> shift) & 7])
}

pub fn opaque([red, green, blue]: [u8; 3]) -> Rgba<u8> {
    Rgba([red, green, blue, 255])
}

pub fn on_grid(pixel: &Rgba<u8>) -> [u8; 3] {
    [0, 1, 2].map(|channel| LEVELS[(f32::from(pixel[channel]) * 7.0 / 255.0).round() as usize])
}

pub fn png(picture: &RgbaImage) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    picture.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

pub fn decode(bytes: &[u8]) -> RgbaImage {
    image::load_from_memory(bytes).unwrap().into_rgba8()
}

pub fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// Little-endian numbers, each with its width in bytes.
pub fn fields(values: &[(i64, usize)]) -> Vec<u8> {
    values
        .iter()
        .flat_map(|&(value, width)| value.to_le_bytes().into_iter().chain(std::iter::repeat(0)).take(width))
        .collect()
}

/// A 32-bit BI_RGB file with alpha in each fourth byte.
pub fn bmp_32(picture: &RgbaImage, is_top_down: bool) -> Vec<u8> {
    let stored = if is_top_down { picture.clone() } else { image::imageops::flip_vertical(picture) };
    let pixels: Vec<u8> =
        stored.pixels().flat_map(|&Rgba([red, green, blue, alpha])| [blue, green, red, alpha]).collect();
    let (width, height) = (i64::from(picture.width()), i64::from(picture.height()));
    let info = fields(&[(40, 4), (width, 4), (if is_top_down { -height } else { height }, 4), (1, 2), (32, 26)]);
    [b"BM".to_vec(), fields(&[(54 + pixels.len() as i64, 8), (54, 4)]), info, pixels].concat()
}

/// Rows of indices, with their palette.
pub struct Indexed {
    pub rows: Vec<Vec<u8>>,
    pub palette: Vec<[u8; 3]>,
}

impl Indexed {
    pub fn new(width: usize, height: usize, palette: Vec<[u8; 3]>, index: impl Fn(usize, usize) -> usize) -> Self {
        Self { rows: (0..height).map(|y| (0..width).map(|x| index(x, y) as u8).collect()).collect(), palette }
    }

    fn size(&self) -> (i64, i64) {
        (self.rows[0].len() as i64, self.rows.len() as i64)
    }

    fn packed(row: &[u8], bits: usize) -> Vec<u8> {
        let byte = |pixels: &[u8]| {
            pixels.iter().enumerate().fold(0, |byte, (at, &index)| byte | index << (8 - bits * (at + 1)))
        };
        row.chunks(8 / bits).map(byte).collect()
    }

    pub fn png(&self, bits: usize, transparent: Option<usize>) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.size().0 as u32, self.size().1 as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_depth(png::BitDepth::from_u8(bits as u8).unwrap());
        encoder.set_palette(self.palette.concat());
        if let Some(index) = transparent {
            encoder.set_trns([vec![255; index], vec![0]].concat());
        }
        encoder
            .write_header()
            .unwrap()
            .write_image_data(&self.rows.iter().flat_map(|row| Self::packed(row, bits)).collect::<Vec<u8>>())
            .unwrap();
        bytes
    }

    pub fn gif(frames: &[(&Self, u16)]) -> Vec<u8> {
        let (width, height) = frames[0].0.size();
        let mut encoder =
            gif::Encoder::new(Vec::new(), width as u16, height as u16, &frames[0].0.palette.concat()).unwrap();
        for &(frame, delay) in frames {
            let frame = gif::Frame::from_indexed_pixels(width as u16, height as u16, frame.rows.concat(), None);
            encoder.write_frame(&gif::Frame { delay, ..frame }).unwrap();
        }
        encoder.into_inner().unwrap()
    }

    /// `header` is 12 for OS/2, or 40, 108 or 124.
    pub fn bmp(&self, bits: usize, header: usize, is_top_down: bool, is_run_coded: bool) -> Vec<u8> {
        let mut rows: Vec<&Vec<u8>> = self.rows.iter().collect();
        if !is_top_down {
            rows.reverse();
        }
        let line = |row: &&Vec<u8>| match is_run_coded {
            true => row.iter().flat_map(|&index| [1, index << (8 - bits)]).chain([0, 0]).collect(),
            false => {
                let mut line = Self::packed(row, bits);
                line.resize(line.len().next_multiple_of(4), 0);
                line
            }
        };
        let pixels: Vec<u8> =
            rows.iter().flat_map(line).chain(if is_run_coded { vec![0, 1] } else { vec![] }).collect();
        let entry =
            |index| self.palette.get(index).map_or([0; 4], |&[red, green, blue]: &[u8; 3]| [blue, green, red, 0]);
        let palette: Vec<u8> =
            (0..1 << bits).flat_map(|index| entry(index).into_iter().take(if header == 12 { 3 } else { 4 })).collect();
        let ((width, height), bits) = (self.size(), bits as i64);
        let compression = if is_run_coded { 3 - bits / 4 } else { 0 };
        let info = match header {
            12 => fields(&[(12, 4), (width, 2), (height, 2), (1, 2), (bits, 2)]),
            _ => fields(&[
                (header as i64, 4),
                (width, 4),
                (if is_top_down { -height } else { height }, 4),
                (1, 2),
                (bits, 2),
                (compression, header - 16),
            ]),
        };
        let start = (14 + header + palette.len()) as i64;
        [b"BM".to_vec(), fields(&[(start + pixels.len() as i64, 8), (start, 4)]), info, palette, pixels].concat()
    }
}

/// The chunks of an indexed Aseprite file, whose index 0 is transparent.
pub mod aseprite {
    use super::{Indexed, fields, zlib};

    pub fn chunk(kind: i64, body: Vec<u8>) -> Vec<u8> {
        [fields(&[(body.len() as i64 + 6, 4), (kind, 2)]), body].concat()
    }

    pub fn string(text: &str) -> Vec<u8> {
        [fields(&[(text.len() as i64, 2)]), text.into()].concat()
    }

    pub fn palette(colours: &[[u8; 3]]) -> Vec<u8> {
        let entries = colours.iter().flat_map(|&[red, green, blue]| [0, 0, red, green, blue, 255]);
        chunk(
            0x2019,
            fields(&[(colours.len() as i64, 4), (0, 4), (colours.len() as i64 - 1, 12)])
                .into_iter()
                .chain(entries)
                .collect(),
        )
    }

    /// `kind` is 0 for pictures, 1 for a group and 2 for a tilemap.
    pub fn layer(name: &str, is_visible: bool, kind: i64, depth: i64, blend: i64) -> Vec<u8> {
        let head = fields(&[(is_visible.into(), 2), (kind, 2), (depth, 6), (blend, 2), (255, 4)]);
        chunk(0x2004, [head, string(name), vec![0; if kind == 2 { 4 } else { 0 }]].concat())
    }

    pub fn cel(layer: i64, x: i64, y: i64, picture: &Indexed) -> Vec<u8> {
        let (width, height) = picture.size();
        chunk(
            0x2005,
            [
                fields(&[(layer, 2), (x, 2), (y, 2), (255, 1), (2, 9), (width, 2), (height, 2)]),
                zlib(&picture.rows.concat()),
            ]
            .concat(),
        )
    }

    pub fn linked_cel(layer: i64, frame: i64) -> Vec<u8> {
        chunk(0x2005, fields(&[(layer, 6), (255, 1), (1, 9), (frame, 2)]))
    }

    /// Each is a name, the first and last frames, a direction and a repeat count.
    pub fn tags(tags: &[(&str, i64, i64, i64, i64)]) -> Vec<u8> {
        let each = tags.iter().flat_map(|&(name, from, to, way, repeat)| {
            [fields(&[(from, 2), (to, 2), (way, 1), (repeat, 12)]), string(name)].concat()
        });
        chunk(0x2018, fields(&[(tags.len() as i64, 10)]).into_iter().chain(each).collect())
    }

    /// Each frame is its milliseconds and its chunks.
    pub fn file(side: i64, frames: &[(i64, Vec<Vec<u8>>)]) -> Vec<u8> {
        let frame = |(time, chunks): &(i64, Vec<Vec<u8>>)| {
            let count = chunks.len() as i64;
            [
                fields(&[(chunks.concat().len() as i64 + 16, 4), (0xF1FA, 2), (count, 2), (*time, 4), (count, 4)]),
                chunks.concat(),
            ]
            .concat()
        };
        let body: Vec<u8> = frames.iter().flat_map(frame).collect();
        [
            fields(&[
                (body.len() as i64 + 128, 4),
                (0xA5E0, 2),
                (frames.len() as i64, 2),
                (side, 2),
                (side, 2),
                (8, 2),
                (1, 114),
            ]),
            body,
        ]
        .concat()
    }
}
