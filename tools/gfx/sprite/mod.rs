//! Sprite sheets to mode 2 sprites.

mod bank;
mod layers;
mod limits;
mod reduce;
mod sheet;

pub use bank::{Bank, Part, Sprite};
pub(super) use layers::arrange_for_layers;
pub use sheet::{Animation, AnimationOptions, Options, Sheet, Size, Transparent};

/// The width and height of a hardware sprite.
pub const SIZE: usize = 16;
