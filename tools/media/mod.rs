//! What a game is delivered on, and where it lies in the MSX's memory.

mod cartridge;
mod disk;
mod medium;
pub mod memory;
mod packing;
pub mod saves;
mod zx0;

pub use medium::{Extent, Medium, Target};
pub use packing::Packer;

pub(crate) const SECTOR: usize = 512;
const CLUSTER_SECTORS: usize = 2;
/// Every file starts at a multiple of this.
const CLUSTER: usize = CLUSTER_SECTORS * SECTOR;
