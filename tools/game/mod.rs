//! A built game, with all that is needed to watch it run.

mod checks;
mod places;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

pub use checks::Check;
pub(crate) use checks::read as read_checks;
pub(crate) use places::Places;
use serde::{Deserialize, Serialize};

use crate::asm::{Line, LineKind, Listing, Survey, Symbols, Taken};
use crate::c::Variables;
use crate::media::{Target, memory};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Game {
    /// The disk or the cartridge.
    pub file: PathBuf,
    pub target: Target,
    /// Whether it is a cartridge with battery RAM.
    pub(crate) has_battery: bool,
    pub symbols: Symbols,
    /// Its paths count from the project's folder.
    pub listing: Listing,
    pub checks: Vec<Check>,
    /// What is loaded at `memory::PROGRAM`.
    pub(crate) program: Vec<u8>,
    /// What the loader copies to `memory::RESIDENT`.
    pub(crate) resident: Vec<u8>,
    pub(crate) scenes: Vec<Scene>,
    /// A hash of the game's own source files.
    pub(crate) source_hash: u64,
    pub(crate) taken: Taken,
    /// Those of its C.
    pub(crate) variables: Variables,
    /// Each under the label that names it, or its place in VRAM.
    pub(crate) assets: BTreeMap<String, Asset>,
}

/// The assembler prints this before each scene, and after the last.
pub(crate) const SCENE_MARK: &str = "msxkit: a scene's edge";

/// Code and data that are loaded at `scene.start`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Scene {
    pub name: String,
    pub bytes: Vec<u8>,
    pub labels: BTreeSet<String>,
    /// Its part of the listing.
    lines: std::ops::Range<usize>,
}

impl Scene {
    /// `all` has each scene's name and bytes, in the order in which they were assembled.
    pub fn list<'a>(all: impl Iterator<Item = (String, &'a [u8])>, listing: &Listing, survey: &Survey) -> Vec<Self> {
        let is_mark =
            |line: &Line| line.kind == LineKind::Message && listing.files[line.file].ends_with("generated/game.inc");
        let marks: Vec<usize> = (0..listing.lines.len()).filter(|&index| is_mark(&listing.lines[index])).collect();
        let scene = |(number, (name, bytes)): (usize, (String, &[u8]))| {
            let own = survey.scenes_labels.iter().filter(|(_, scene)| **scene == name).map(|(label, _)| label.clone());
            let labels = own.chain([format!("scenes.{name}.start")]).collect();
            Self {
                name,
                bytes: bytes.to_vec(),
                labels,
                lines: marks.get(number..number + 2).map_or(0..0, |ends| ends[0]..ends[1]),
            }
        };
        all.enumerate().map(scene).collect()
    }
}

impl Game {
    /// Those of the main program and the runtime, or of a scene.
    pub(crate) fn places<'a>(&'a self, scene: Option<&Scene>) -> Places<'a> {
        Places::new(&self.symbols, &self.listing, &self.scenes, scene)
    }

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
    /// All of them, in every language.
    Texts(Vec<u8>),
}
