//! The chunks of an Aseprite file that bear on its pixels, tags and slices. Every other one is skipped by its size.

use std::collections::BTreeMap;
use std::io::{Error, ErrorKind, Result};
use std::ops::RangeInclusive;

use byteorder::{LittleEndian, ReadBytesExt};

const FRAME_MAGIC: u16 = 0xF1FA;

pub struct File<'a> {
    pub width: usize,
    pub height: usize,
    /// 32 for RGBA, 16 for grey with alpha, and 8 for indices.
    pub bits: u16,
    pub layers_have_opacity: bool,
    /// Whether a group is flattened first, and then blended as one layer.
    pub composes_groups: bool,
    pub transparent_index: u8,
    pub pixel_shape: [u8; 2],
    pub layers: Vec<Layer>,
    pub frames: Vec<Frame<'a>>,
    pub tags: Vec<Tag>,
    pub tilesets: BTreeMap<u32, Tileset<'a>>,
    /// Each one's keys: the frame from which it holds, and its x, y, width and height.
    pub slices: BTreeMap<String, Vec<(usize, [i64; 4])>>,
    has_new_palette: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    Pictures,
    Group,
    Tilemap(u32),
    Unknown(u16),
}

pub struct Layer {
    pub name: String,
    pub sort: Sort,
    pub is_visible: bool,
    pub is_background: bool,
    pub is_reference: bool,
    pub depth: usize,
    pub blend: u16,
    pub opacity: u8,
}

#[derive(Default)]
pub struct Frame<'a> {
    pub milliseconds: u32,
    /// By layer.
    pub cels: BTreeMap<usize, Cel<'a>>,
    /// The entries of the palette that change with this frame, as RGBA. A pixel cannot name one past 255.
    pub colours: Vec<(u8, [u8; 4])>,
}

pub struct Cel<'a> {
    pub corner: (i64, i64),
    pub opacity: u8,
    pub z_index: i16,
    pub content: Content<'a>,
}

pub enum Content<'a> {
    Pixels(Grid<'a>),
    /// The same as in that frame.
    Link(usize),
    /// The masks are for a tile's number, and for its flips across, down and diagonally.
    Tiles {
        grid: Grid<'a>,
        bytes_each: usize,
        masks: [u32; 4],
    },
}

pub struct Grid<'a> {
    pub width: usize,
    pub height: usize,
    pub is_packed: bool,
    pub data: &'a [u8],
}

pub struct Tileset<'a> {
    pub name: String,
    pub tile_height: usize,
    /// All tiles, one below the other. None if they are in another file.
    pub tiles: Option<Grid<'a>>,
}

pub struct Tag {
    pub name: String,
    pub frames: RangeInclusive<usize>,
    pub is_reversed: bool,
    pub bounces: bool,
    /// 0 is for ever.
    pub repeats: usize,
}

struct Bytes<'a>(&'a [u8]);

impl<'a> Bytes<'a> {
    fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        self.0.split_off(..count).ok_or(ErrorKind::UnexpectedEof.into())
    }

    fn skip(&mut self, count: usize) -> Result<&mut Self> {
        self.take(count).map(|_| self)
    }

    fn byte(&mut self) -> Result<u8> {
        self.0.read_u8()
    }

    fn word(&mut self) -> Result<u16> {
        self.0.read_u16::<LittleEndian>()
    }

    fn long(&mut self) -> Result<u32> {
        self.0.read_u32::<LittleEndian>()
    }

    fn string(&mut self) -> Result<String> {
        let length = self.word()?;
        Ok(String::from_utf8_lossy(self.take(length.into())?).into_owned())
    }

    /// A frame or a chunk, whose size counts its own four bytes.
    fn block(&mut self) -> Result<Self> {
        let size = self.long()?.checked_sub(4).ok_or(ErrorKind::UnexpectedEof)?;
        self.take(size as usize).map(Self)
    }
}

impl<'a> File<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let mut rest = Bytes(bytes);
        let mut header = Bytes(rest.take(128)?);
        let (count, width, height, bits) = (header.skip(6)?.word()?, header.word()?, header.word()?, header.word()?);
        let (flags, usual_milliseconds) = (header.long()?, header.word()?);
        let mut file = Self {
            width: width.into(),
            height: height.into(),
            bits,
            layers_have_opacity: flags & 1 != 0,
            composes_groups: flags & 2 != 0,
            transparent_index: header.skip(8)?.byte()?,
            pixel_shape: [header.skip(5)?.byte()?, header.byte()?],
            layers: Vec::new(),
            frames: Vec::new(),
            tags: Vec::new(),
            tilesets: BTreeMap::new(),
            slices: BTreeMap::new(),
            has_new_palette: false,
        };
        for number in 0..count {
            let why = |why: Error| match why.kind() {
                ErrorKind::UnexpectedEof => Error::other(format!("frame {number} ends too soon")),
                _ => Error::other(format!("frame {number} {why}")),
            };
            let frame = rest.block().and_then(|block| file.frame(block, usual_milliseconds)).map_err(why)?;
            file.frames.push(frame);
        }
        Ok(file)
    }

    fn frame(&mut self, mut bytes: Bytes<'a>, usual_milliseconds: u16) -> Result<Frame<'a>> {
        if bytes.word()? != FRAME_MAGIC {
            return Err(Error::other("does not start as a frame does"));
        }
        let (old_count, milliseconds, count) = (bytes.word()?, bytes.word()?, bytes.skip(2)?.long()?);
        let milliseconds = if milliseconds == 0 { usual_milliseconds } else { milliseconds };
        let mut frame = Frame { milliseconds: milliseconds.into(), ..Frame::default() };
        for _ in 0..if count == 0 { old_count.into() } else { count } {
            let mut chunk = bytes.block()?;
            match chunk.word()? {
                0x0004 if !self.has_new_palette => old_palette(chunk, 255, &mut frame)?,
                0x0011 if !self.has_new_palette => old_palette(chunk, 63, &mut frame)?,
                0x2004 => self.layers.push(layer(chunk)?),
                0x2005 => drop(frame.cels.insert(chunk.word()?.into(), cel(chunk)?)),
                0x2018 => self.tags.extend(tags(chunk)?),
                0x2019 => palette(chunk, &mut frame).map(|()| self.has_new_palette = true)?,
                0x2022 => self.slices.extend([slice(chunk)?]),
                0x2023 => drop(self.tilesets.insert(chunk.long()?, tileset(chunk)?)),
                _ => {}
            }
        }
        Ok(frame)
    }
}

fn old_palette(mut bytes: Bytes, lightest: u16, frame: &mut Frame) -> Result<()> {
    let mut next: usize = 0;
    for _ in 0..bytes.word()? {
        next += usize::from(bytes.byte()?);
        for _ in 0..=bytes.byte()?.wrapping_sub(1) {
            let mut level = || bytes.byte().map(|level| (u16::from(level).min(lightest) * 255 / lightest) as u8);
            let colour = [level()?, level()?, level()?, 255];
            frame.colours.extend(u8::try_from(next).map(|index| (index, colour)));
            next += 1;
        }
    }
    Ok(())
}

fn palette(mut bytes: Bytes, frame: &mut Frame) -> Result<()> {
    let (first, last) = (bytes.skip(4)?.long()?, bytes.long()?);
    bytes.skip(8)?;
    for index in first..=last.min(255) {
        let has_name = bytes.word()? & 1 != 0;
        frame.colours.push((index as u8, bytes.long()?.to_le_bytes()));
        has_name.then(|| bytes.string()).transpose()?;
    }
    Ok(())
}

fn layer(mut bytes: Bytes) -> Result<Layer> {
    let (flags, sort, depth) = (bytes.word()?, bytes.word()?, bytes.word()?);
    Ok(Layer {
        is_visible: flags & 1 != 0,
        is_background: flags & 8 != 0,
        is_reference: flags & 64 != 0,
        depth: depth.into(),
        blend: bytes.skip(4)?.word()?,
        opacity: bytes.byte()?,
        name: bytes.skip(3)?.string()?,
        sort: match sort {
            0 => Sort::Pictures,
            1 => Sort::Group,
            2 => Sort::Tilemap(bytes.long()?),
            other => Sort::Unknown(other),
        },
    })
}

fn cel(mut bytes: Bytes) -> Result<Cel> {
    let corner = (i64::from(bytes.word()? as i16), i64::from(bytes.word()? as i16));
    let (opacity, sort, z_index) = (bytes.byte()?, bytes.word()?, bytes.word()? as i16);
    let first: usize = bytes.skip(5)?.word()?.into();
    let content = match sort {
        1 => Content::Link(first),
        0 | 2 => {
            Content::Pixels(Grid { width: first, height: bytes.word()?.into(), is_packed: sort == 2, data: bytes.0 })
        }
        3 => {
            let (height, bits) = (bytes.word()?.into(), bytes.word()?);
            let masks = [bytes.long()?, bytes.long()?, bytes.long()?, bytes.long()?];
            if ![8, 16, 32].contains(&bits) {
                return Err(Error::other(format!("has tiles of {bits} bits")));
            }
            let grid = Grid { width: first, height, is_packed: true, data: bytes.skip(10)?.0 };
            Content::Tiles { grid, bytes_each: usize::from(bits / 8), masks }
        }
        other => return Err(Error::other(format!("has a cel of the unknown type {other}"))),
    };
    Ok(Cel { corner, opacity, z_index, content })
}

fn tags(mut bytes: Bytes) -> Result<Vec<Tag>> {
    let count = bytes.word()?;
    bytes.skip(8)?;
    let tag = |_| {
        let (first, last, direction) = (bytes.word()?, bytes.word()?, bytes.byte()?);
        Ok(Tag {
            frames: first.into()..=last.into(),
            is_reversed: matches!(direction, 1 | 3),
            bounces: matches!(direction, 2 | 3),
            repeats: bytes.word()?.into(),
            name: bytes.skip(10)?.string()?,
        })
    };
    (0..count).map(tag).collect()
}

type Slice = (String, Vec<(usize, [i64; 4])>);

fn slice(mut bytes: Bytes) -> Result<Slice> {
    let (count, flags, name) = (bytes.long()?, bytes.long()? as usize, bytes.skip(4)?.string()?);
    let key = |_| {
        let mut number = || bytes.long().map(|long| i64::from(long as i32));
        let key = (number()? as usize, [number()?, number()?, number()?, number()?]);
        // The middle of a nine-patch, and a pivot.
        bytes.skip(16 * (flags & 1) + 4 * (flags & 2)).map(|_| key)
    };
    Ok((name, (0..count).map(key).collect::<Result<_>>()?))
}

fn tileset(mut bytes: Bytes) -> Result<Tileset> {
    let (flags, count) = (bytes.long()? as usize, bytes.long()? as usize);
    let (width, tile_height, name) = (bytes.word()?.into(), usize::from(bytes.word()?), bytes.skip(16)?.string()?);
    let data = (flags & 2 != 0).then(|| bytes.skip(8 * (flags & 1) + 4).map(|rest| rest.0)).transpose()?;
    let tiles = data.map(|data| Grid { width, height: tile_height.saturating_mul(count), is_packed: true, data });
    Ok(Tileset { name, tile_height, tiles })
}
