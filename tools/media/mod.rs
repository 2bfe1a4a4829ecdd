//! What a game is delivered on, and where it lies in the MSX's memory.

mod disk;
pub mod memory;
mod packing;
pub mod saves;

pub use disk::{Disk, Extent};
pub use packing::pack;
