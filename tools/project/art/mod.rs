//! Converts a project's levels, sprites and pictures, which must agree on palettes.

mod job;
mod levels;
mod mismatch;
mod overlays;
mod palettes;
mod pictures;
mod sprites;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use job::Job;
pub use job::convert;
pub use levels::{Level, MOST_SHORT_TILES};
use overlays::Overlays;
pub use overlays::PlacedFont;
use serde::{Deserialize, Serialize};

use super::manifest::{Name, Scrolling};
use crate::diagnostic::{Diagnostic, Result};
use crate::gfx::sprite::{Bank, Sprite};
use crate::gfx::{IndexedImage, Palette, Screen};
use crate::map::{Ambiguous, Kind, Kinds, TilePage};

/// All of a game's art, as the cache keeps it.
#[derive(Default, Serialize, Deserialize)]
pub struct Graphics {
    pub palettes: BTreeMap<Name, Palette>,
    pub kinds: Kinds,
    /// Those that the manifest makes solid.
    pub solid_kinds: BTreeSet<Kind>,
    pub pages: Vec<TilePage>,
    pub levels: Vec<Level>,
    /// Whether an MSX2 scrolls sideways: the manifest asks for it, and some level is wide enough.
    pub is_smooth: bool,
    pub bank: Bank,
    pub sprites: Vec<(Name, Sprite)>,
    /// The x, y, width and height of what collides, for the sprites that do not use their whole frames.
    pub boxes: BTreeMap<Name, [u8; 4]>,
    /// The labels that several names of the maps would have had.
    pub ambiguous: Vec<Ambiguous>,
    /// Pictures for the artist to look at, by their names in `build/`.
    pub previews: Vec<(String, Vec<u8>)>,
    pub fonts: Vec<PlacedFont>,
    pub bar: Option<IndexedImage>,
    /// Each with its palette and its bytes in VRAM.
    pub pictures: Vec<(Name, Palette, Vec<u8>)>,
}

/// An asset that has been read and has no palette yet.
pub struct Read<'a, T> {
    name: &'a Name,
    file: PathBuf,
    palette: Option<Name>,
    value: T,
}

/// Keeps the errors of `outcome`, so that one run reports all files.
pub fn kept<T>(outcome: Result<T>, file: &Path, found: &mut Vec<Diagnostic>) -> Option<T> {
    outcome.map_err(|errors| found.extend(errors.in_file(file))).ok()
}

impl Graphics {
    fn convert(job: &Job, found: &mut Vec<Diagnostic>) -> Self {
        let mut graphics = Self::default();
        let levels = levels::read_all(job, &mut graphics, found);
        let overlays = Overlays::read(job, found);
        let mut sheets = sprites::read_all(job, &mut graphics, found);
        let pictures = pictures::read_sharers(job);

        let main = Some(Name::main());
        let everywhere = || {
            let sprites = sheets.iter().map(|sheet| (format!("`{}`", sheet.name), sheet.art()));
            sprites.chain(overlays.arts())
        };
        let arts = levels.iter().flat_map(|level| {
            let name = format!("{} (in {})", level.value.sheets(), level.file.display());
            level.value.maps().map(move |map| (&level.palette, map.art(&name)))
        });
        let arts = arts.chain(everywhere().map(|(_, art)| (&main, art)));
        let arts = arts.chain(
            pictures
                .iter()
                .map(|picture| (&picture.palette, Screen::art(&picture.file.display().to_string(), &picture.value))),
        );
        let (palettes, mismatch) = palettes::choose_palettes(job, arts, everywhere().collect(), found);
        graphics.palettes = palettes;

        levels::add_all(job, &mut graphics, levels, found);
        graphics.is_smooth =
            job.manifest.screen.scrolling == Scrolling::Smooth && graphics.levels.iter().any(Level::is_wide);
        overlays.add_to(&mut graphics, found);
        sprites::add_all(job, &mut graphics, &mut sheets, mismatch, found);
        pictures::add_all(job, &mut graphics, found);
        graphics
    }
}
