//! A built game, with all that is needed to watch it run.

mod checks;
mod places;

use std::collections::BTreeMap;
use std::path::PathBuf;

pub use checks::Check;
pub(crate) use checks::read as read_checks;
pub(crate) use places::Places;
use serde::{Deserialize, Serialize};

use crate::asm::{Listing, Symbols, Taken};
use crate::media::{Target, memory};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Game {
    /// The disk or the cartridge.
    pub file: PathBuf,
    pub target: Target,
    pub symbols: Symbols,
    /// Its paths count from the project's folder.
    pub listing: Listing,
    pub checks: Vec<Check>,
    /// What is loaded at `memory::PROGRAM`.
    pub(crate) program: Vec<u8>,
    /// What the loader copies to `memory::RESIDENT`.
    pub(crate) resident: Vec<u8>,
    /// A hash of the game's own source files.
    pub(crate) source_hash: u64,
    pub(crate) taken: Taken,
    /// Each under the label that names it, or its place in VRAM.
    pub(crate) assets: BTreeMap<String, Asset>,
}

impl Game {
    /// The assembled bytes from an address on.
    pub(crate) fn bytes_at(&self, address: u16) -> &[u8] {
        let (start, bytes) = if address < memory::RESIDENT {
            (memory::PROGRAM, &self.program)
        } else {
            (memory::RESIDENT, &self.resident)
        };
        bytes.get(usize::from(address.wrapping_sub(start))..).unwrap_or_default()
    }
}

/// Something that a game loads, unpacked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Asset {
    /// `shape` is the part of `file` that a running game has made its actors from: the size and the objects.
    Level {
        file: Vec<u8>,
        shape: Vec<u8>,
        tiles: Vec<u8>,
    },
    Picture {
        palette: Vec<u8>,
        pixels: Vec<u8>,
    },
    Palette(Vec<u8>),
    Song(Vec<u8>),
    /// It stays in VRAM for the whole game.
    Resident(Vec<u8>),
    /// All the patterns of a game that caches them. They are in its program and in its levels' sprites.
    Patterns(Vec<u8>),
    LevelSprites(Vec<u8>),
}
