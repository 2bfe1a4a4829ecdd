//! Tiled maps to tiles, passability and objects.
//!
//! A reader makes a [`Source`]. From that come the [`Passability`] and a [`Map`] of baked cells, which a
//! [`TilePage`] turns into tile numbers once there is a palette.

mod bake;
mod csv;
mod grid;
mod kind;
mod labels;
mod limits;
mod merge;
mod names;
mod objects;
mod outline;
mod page;
mod passability;
mod removal;
mod route;
mod sheets;
mod slope;
mod source;
mod tile_kinds;
mod tiled;
mod words;

pub use bake::Map;
pub(crate) use csv::read_csv_on;
pub use csv::{CsvOptions, read_csv};
pub use kind::{Kind, Kinds, TileChoice};
pub use labels::Labels;
pub(crate) use merge::merge_tiles;
pub(crate) use names::{Ambiguous, tell_apart};
pub use objects::{Object, ObjectLayout};
pub(crate) use outline::Outline;
pub use page::{TileAnimation, TileGrid, TilePage};
pub use passability::{Passability, Rules};
pub(crate) use removal::{Uncovered, uncover};
pub(crate) use route::Route;
pub(crate) use sheets::Sheets;
pub(crate) use slope::Slope;
pub use source::{Loader, Source};
pub use tiled::read_tiled;
pub(crate) use tiled::{Options as TiledOptions, read_tiled_from};
pub(crate) use words::Words;
