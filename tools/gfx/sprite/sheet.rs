//! Cuts a picture file into frames and animations.

use std::collections::BTreeMap;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::SIZE;
use crate::diagnostic::{Converted, Diagnostic, Result, counted};
use crate::gfx::{Art, Document, Flip, Frame, FrameList, Picture, Rgb, Role, Tag};

/// A part's offset in its frame is one byte.
const LARGEST_FRAME: usize = 256;

/// Written `16x16`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Size {
    pub width: usize,
    pub height: usize,
}

/// Which pixels are see-through besides those that the alpha channel names. Written `#ff00ff`, or as an index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(untagged, expecting = "expected a colour such as \"#ff00ff\", or a palette index")]
pub enum Transparent {
    Colour(Rgb),
    Index(u8),
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AnimationOptions {
    /// Counted from 0.
    pub frames: Vec<usize>,
    /// Each frame's time. Without it, the file's own.
    pub ms: Option<u32>,
    #[serde(default)]
    pub once: bool,
}

#[derive(Clone, Debug)]
pub struct Options {
    /// Without it, the frames of an Aseprite file or an animated GIF are whole, and a sheet's are 16x16.
    pub size: Option<Size>,
    pub transparent: Option<Transparent>,
    /// The most hardware sprites that may lie on one another.
    pub layers: usize,
    /// Adds a copy of each frame that faces the other way.
    pub mirror: bool,
    pub animations: BTreeMap<String, AnimationOptions>,
}

impl Default for Options {
    fn default() -> Self {
        Self { size: None, transparent: None, layers: 2, mirror: false, animations: BTreeMap::new() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Animation {
    pub name: String,
    /// A frame's index, and its time in sixtieths of a second.
    pub steps: Vec<(usize, u8)>,
    pub loops: bool,
}

/// A sprite's frames, before they have a palette.
#[derive(Clone, Debug)]
pub struct Sheet {
    pub size: Size,
    /// The file's frames, and then their mirror images if there are any.
    pub frames: Vec<Picture>,
    pub is_mirrored: bool,
    pub animations: Vec<Animation>,
    pub(super) most_layers: usize,
}

impl Sheet {
    pub fn cut(document: Document, options: &Options) -> Result<Converted<Self>> {
        Self::cut_some(document, options, None)
    }

    /// As `cut`, with only the `chosen` frames of the sheet.
    pub(crate) fn cut_some(
        mut document: Document,
        options: &Options,
        chosen: Option<&FrameList>,
    ) -> Result<Converted<Self>> {
        let mut found: Vec<Diagnostic> = key_out(&mut document, options.transparent).into_iter().collect();
        let Picture { width, height, .. } = document.frames[0].picture;
        let size = options.size.unwrap_or_else(|| usual_size(&document));
        if width % size.width != 0 || height % size.height != 0 || size.width.max(size.height) > LARGEST_FRAME {
            let error = Diagnostic::error(format!("a sheet of {width}x{height} cannot be cut into frames of {size}"));
            return Err(error.help("give the frames' `size`, as in \"16x24\"; the largest is 256x256").into());
        }
        let (columns, per_picture) = (width / size.width, width / size.width * (height / size.height));
        let cut = |whole: &Frame, at: usize| Frame {
            picture: whole.picture.crop(at % columns * size.width, at / columns * size.height, size.width, size.height),
            milliseconds: whole.milliseconds,
        };
        let places = chosen.map_or(Ok((0..per_picture).collect()), |chosen| chosen.among(per_picture))?;
        let frames: Vec<Frame> =
            document.frames.iter().flat_map(|whole| places.iter().map(move |&at| cut(whole, at))).collect();

        let mut tags = document.tags;
        if tags.is_empty() && document.frames.len() > 1 {
            tags.push(Tag { name: "all".into(), frames: (0..document.frames.len()).collect(), loops: true });
        }
        let tagged = tags.into_iter().filter(|tag| !options.animations.contains_key(&tag.name)).map(|tag| {
            let frames = tag.frames.iter().map(|frame| frame * per_picture).collect();
            (tag.name, AnimationOptions { frames, ms: None, once: !tag.loops })
        });
        let listed = tagged.chain(options.animations.clone());
        let animations = listed
            .filter_map(|(name, wanted)| animation(name, &wanted, &frames).map_err(|why| found.push(why)).ok())
            .collect();

        let mut frames: Vec<Picture> = frames.into_iter().map(|frame| frame.picture).collect();
        if options.mirror {
            let mirrored: Vec<Picture> =
                frames.iter().map(|frame| frame.flipped(Flip { across: true, ..Flip::default() })).collect();
            frames.extend(mirrored);
        }
        Converted::unless_errors(
            Self { size, frames, is_mirrored: options.mirror, animations, most_layers: options.layers },
            found,
        )
    }

    /// How many frames the file has, without their mirror images.
    pub(crate) fn own_frames(&self) -> usize {
        self.frames.len() / (1 + usize::from(self.is_mirrored))
    }

    pub fn art(&self, name: &str) -> Art<'_> {
        Art {
            name: name.to_owned(),
            role: Role::Sprite,
            pictures: self.frames.iter().map(|frame| (frame, 1)).collect(),
        }
    }
}

fn usual_size(document: &Document) -> Size {
    let Picture { width, height, .. } = document.frames[0].picture;
    let is_strip_of = |side: usize| width % side == 0 && height % side == 0;
    match document.is_sheet {
        true if width.min(height) == 8 && is_strip_of(8) => Size { width: 8, height: 8 },
        true if is_strip_of(SIZE) || width.max(height) > 4 * SIZE => Size { width: SIZE, height: SIZE },
        _ => Size { width, height },
    }
}

/// Without a choice, a file that has no transparent pixel loses index 0. Warns if nothing is transparent.
fn key_out(document: &mut Document, transparent: Option<Transparent>) -> Option<Diagnostic> {
    let has_alpha = document.frames.iter().any(|frame| frame.picture.has_transparency());
    let key = transparent.or((!has_alpha).then_some(Transparent::Index(0)))?;
    if document.frames.iter_mut().filter_map(|frame| key.apply(&mut frame.picture).then_some(())).count() > 0 {
        return None;
    }
    let picture = &document.frames[0].picture;
    let solid = Diagnostic::warning("no pixel is transparent, so the sprite is a solid block");
    let corner = picture.at(0, 0).colour;
    let solid =
        solid.help(format!("use an alpha channel or index 0, or set `transparent`; the top left pixel is {corner}"));
    Some(if transparent.is_some() { Transparent::unused_warning(picture) } else { solid })
}

fn animation(name: String, wanted: &AnimationOptions, frames: &[Frame]) -> std::result::Result<Animation, Diagnostic> {
    let mut steps = Vec::new();
    let (mut milliseconds, mut ticks) = (0u64, 0u64);
    for &index in &wanted.frames {
        let frame = frames.get(index).ok_or_else(|| {
            let message = format!(
                "the animation `{name}` shows frame {index}, and the sheet has {}",
                counted(frames.len(), "frame")
            );
            Diagnostic::error(message).help("frames count from 0, row by row")
        })?;
        // Rounding the running total keeps the whole animation's length.
        milliseconds += u64::from(wanted.ms.unwrap_or(frame.milliseconds).min(u16::MAX.into()));
        let end = ((milliseconds * 60 + 500) / 1000).max(ticks + 1);
        while ticks < end {
            // In the runtime's animations, 255 marks a box.
            let step = (end - ticks).min(254);
            steps.push((index, step as u8));
            ticks += step;
        }
    }
    if !(1..=255).contains(&steps.len()) {
        return Err(Diagnostic::error(format!("the animation `{name}` has {} steps", steps.len()))
            .help("give it from 1 to 255"));
    }
    Ok(Animation { name, steps, loops: !wanted.once })
}

impl Transparent {
    pub(crate) fn unused_warning(picture: &Picture) -> Diagnostic {
        let warning = Diagnostic::warning("no pixel has the colour that `transparent` names");
        warning.help(format!("the top left pixel is {}", picture.at(0, 0).colour))
    }

    /// Says whether it made any pixel transparent.
    pub fn apply(self, picture: &mut Picture) -> bool {
        picture.key_out(|pixel| match self {
            Self::Colour(colour) => pixel.colour == colour,
            Self::Index(index) => pixel.index == Some(index),
        })
    }
}

impl FromStr for Transparent {
    type Err = String;

    fn from_str(text: &str) -> std::result::Result<Self, String> {
        text.parse().map(Self::Colour).or_else(|why| text.parse().map(Self::Index).map_err(|_| why))
    }
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> std::result::Result<Self, String> {
        let side = |digits: &str| digits.trim().parse().ok().filter(|&side| side > 0);
        let size = text
            .split_once(['x', 'X'])
            .and_then(|(width, height)| Some(Self { width: side(width)?, height: side(height)? }));
        size.ok_or_else(|| format!("`{text}` is not a size; write one as 16x16"))
    }
}

impl TryFrom<String> for Size {
    type Error = String;

    fn try_from(text: String) -> std::result::Result<Self, String> {
        text.parse()
    }
}

impl From<Size> for String {
    fn from(size: Size) -> Self {
        size.to_string()
    }
}

impl std::fmt::Display for Size {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}
