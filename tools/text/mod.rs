//! A game's words: reads a writer's table of them, and breaks them into a box's lines and pages.

mod letters;
mod table;
mod wrap;

pub use letters::{clusters, key};
pub use table::{Row, Table};
pub use wrap::{Frame, Laid, lay_out};
