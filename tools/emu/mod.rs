//! Plays, tests and profiles a game in openMSX.

mod cleanup;
mod folders;
mod headless;
mod install;
mod launch;
mod machine;
mod pictures;
mod play;
mod profile;
mod swap;
mod tcl;
mod test;
mod trace;
mod view;

pub(crate) use cleanup::Scratch;
pub use install::{Emulator, install};
pub use launch::Computer;
pub use machine::{DiskRom, Machine, Music, Ram};
pub use play::{Player, Start};
pub use profile::{Cost, LateFrame, Profile};
pub use test::{Outcome, Rig};
