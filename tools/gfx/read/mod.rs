//! Reads a picture file of any supported kind, known by its content.

mod aseprite;
mod bmp;
mod gif;
mod png;
mod take;

pub use take::{FrameList, Take, Taken};

use super::sprite::Transparent;
use super::vram_files::Layout;
use super::{Picture, Pins};
use crate::contain::contain;
use crate::diagnostic::{Converted, Diagnostic, Result};

/// Everything in a picture file. It has at least one frame.
#[derive(Clone, Debug)]
pub struct Document {
    pub frames: Vec<Frame>,
    pub tags: Vec<Tag>,
    /// Whether its one picture may hold many frames side by side.
    pub is_sheet: bool,
}

#[derive(Clone, Debug)]
pub struct Frame {
    pub picture: Picture,
    pub milliseconds: u32,
}

/// A named animation: indices of frames in the order they play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tag {
    pub name: String,
    pub frames: Vec<usize>,
    pub loops: bool,
}

impl Frame {
    /// For files that give no time.
    pub(crate) const USUAL_MILLISECONDS: u32 = 100;
}

impl From<Picture> for Document {
    fn from(picture: Picture) -> Self {
        Self {
            frames: vec![Frame { picture, milliseconds: Frame::USUAL_MILLISECONDS }],
            tags: Vec::new(),
            is_sheet: true,
        }
    }
}

impl Document {
    pub fn into_first_frame(mut self) -> Picture {
        self.frames.swap_remove(0).picture
    }
}

/// A file's first frame, without the pixels that `transparent` names.
pub fn read_picture(bytes: &[u8], transparent: Option<Transparent>) -> Result<Converted<Picture>> {
    let first = Take { frames: "0".parse().ok(), ..Take::default() };
    let Converted { value, mut warnings } = read_some(bytes, &first)?;
    let mut picture = value.document.into_first_frame();
    if transparent.is_some_and(|key| !key.apply(&mut picture)) {
        warnings.push(Transparent::unused_warning(&picture));
    }
    Ok(Converted { value: picture, warnings })
}

enum Format {
    Bmp,
    Png,
    Gif,
    Aseprite,
    Vram(Layout),
    /// What a message calls it.
    Other(&'static str),
}

impl Format {
    fn of(bytes: &[u8]) -> Self {
        match bytes {
            [b'B', b'M', ..] => Self::Bmp,
            [0x89, b'P', b'N', b'G', ..] => Self::Png,
            [b'G', b'I', b'F', b'8', ..] => Self::Gif,
            [_, _, _, _, 0xE0, 0xA5, ..] => Self::Aseprite,
            [] => Self::Other("empty"),
            [0xFF, 0xD8, 0xFF, ..] => Self::Other("a JPEG"),
            [b'g', b'i', b'm', b'p', ..] => Self::Other("GIMP's own XCF"),
            [b'8', b'B', b'P', b'S', ..] => Self::Other("a Photoshop document"),
            _ => Layout::of(bytes).map_or(Self::Other("not a picture that can be read"), Self::Vram),
        }
    }
}

/// How a file holds the pixels of SCREEN 5, if it is an MSX's and no editor's.
pub fn vram_layout(bytes: &[u8]) -> Option<Layout> {
    if let Format::Vram(layout) = Format::of(bytes) { Some(layout) } else { None }
}

/// Reads a BMP, PNG, GIF, Aseprite or SC5 file, or a dump of VRAM.
pub fn read(bytes: &[u8]) -> Result<Converted<Document>> {
    read_some(bytes, &Take::default()).map(|read| Converted { value: read.value.document, warnings: read.warnings })
}

/// As `read`, for a part of the file.
pub fn read_some(bytes: &[u8], take: &Take) -> Result<Converted<Taken>> {
    let mut warnings = Vec::new();
    let document = match Format::of(bytes) {
        Format::Bmp => contain("BMP file", || bmp::read(bytes))?.into(),
        Format::Png => contain("PNG file", || png::read(bytes))?,
        Format::Gif => contain("GIF file", || gif::read(bytes))?,
        Format::Aseprite => return aseprite::read(bytes, take),
        Format::Vram(layout) => {
            let screen;
            Converted { value: screen, warnings } = layout.read(bytes, Pins::default())?;
            screen.image.to_picture(&screen.palette).into()
        }
        Format::Other(what) => {
            let error = Diagnostic::error(format!("this file is {what}"));
            return Err(error.help("export it as PNG, BMP, GIF or .aseprite").into());
        }
    };
    Ok(Converted { value: take.of(document)?, warnings })
}
