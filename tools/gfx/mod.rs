//! Pictures to SCREEN 5: reading them, choosing one palette for several, and cutting sprites.

mod animation;
mod bdf;
mod blend;
mod choose;
mod colour;
mod font;
mod indexed;
mod palette;
mod palette_files;
mod picture;
mod read;
mod reduce;
mod sc5;
pub mod sprite;
mod vram_files;

pub(crate) use animation::animation;
pub(crate) use bdf::is_bdf;
pub(crate) use blend::Blend;
pub use choose::{Art, Role, choose_palette};
pub(crate) use choose::{Complaint, choose_with_complaints};
pub use colour::{Rgb, Rgb333};
pub(crate) use font::{ASCII, Font, Letters};
pub use indexed::IndexedImage;
pub use palette::{Palette, PaletteIndex, Pins};
pub use picture::{Flip, Picture, Pixel};
pub use read::{Document, Frame, Tag, read};
pub(crate) use read::{FrameList, Take, Taken, read_picture, read_some, vram_layout};
pub use sc5::{Screen, is_sc5};
