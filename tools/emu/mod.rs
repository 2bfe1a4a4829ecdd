//! Plays and tests a disk in openMSX.

mod install;
mod machine;
mod play;
mod tcl;
mod test;

pub use install::{Emulator, install};
pub use machine::{DiskRom, Machine, Music, Ram};
pub use test::{Outcome, Rig};
