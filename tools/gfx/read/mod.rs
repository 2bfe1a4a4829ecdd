//! Reads a picture file of any supported kind, known by its content.

mod aseprite;
mod bmp;
mod gif;
mod png;

use super::sprite::Transparent;
use super::{Picture, Pins, Screen, is_sc5};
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
    let Converted { value, mut warnings } = read(bytes)?;
    let mut picture = value.into_first_frame();
    if transparent.is_some_and(|key| !key.apply(&mut picture)) {
        warnings.push(Transparent::unused_warning(&picture));
    }
    Ok(Converted { value: picture, warnings })
}

/// Reads a BMP, PNG, GIF, Aseprite or SC5 file.
pub fn read(bytes: &[u8]) -> Result<Converted<Document>> {
    let document = match bytes {
        [b'B', b'M', ..] => contain("BMP file", || bmp::read(bytes))?.into(),
        [0x89, b'P', b'N', b'G', ..] => contain("PNG file", || png::read(bytes))?.into(),
        [b'G', b'I', b'F', b'8', ..] => contain("GIF file", || gif::read(bytes))?,
        [_, _, _, _, 0xE0, 0xA5, ..] => contain("Aseprite file", || aseprite::read(bytes))?,
        _ if is_sc5(bytes) => {
            let Converted { value: screen, warnings } = Screen::from_sc5(bytes, Pins::default())?;
            return Ok(Converted { value: screen.image.to_picture(&screen.palette).into(), warnings });
        }
        other => {
            let what = match other {
                [] => "empty",
                [0xFF, 0xD8, ..] => "a JPEG",
                [b'g', b'i', b'm', b'p', ..] => "GIMP's own XCF",
                [b'8', b'B', b'P', b'S', ..] => "a Photoshop document",
                _ => "not a picture that can be read",
            };
            let error = Diagnostic::error(format!("this file is {what}"));
            return Err(error.help("export it as PNG, BMP, GIF or .aseprite").into());
        }
    };
    Ok(Converted::clean(document))
}
