//! Turns art, Tiled maps, tracker music and Z80 source into a bootable MSX2 game.
//!
//! [`gfx`], [`map`] and [`music`] convert bytes to values. [`project`] builds a whole [`game`] from them, with
//! [`asm`] and [`media`], and [`emu`] plays and tests it in openMSX.

pub mod asm;
mod bundle;
#[doc(hidden)]
pub mod c;
pub mod cli;
mod contain;
pub mod diagnostic;
pub mod emu;
mod files;
pub mod game;
pub mod gfx;
pub mod map;
pub mod media;
pub mod music;
pub mod project;
pub mod tables;
mod text;

/// Compiles and runs the manual's example.
#[cfg(doctest)]
#[doc = include_str!("../docs/rust-api.md")]
struct Manual;
