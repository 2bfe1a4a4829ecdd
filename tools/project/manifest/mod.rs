//! The keys of msxkit.toml.

mod names;
mod parse;
mod screen;
mod songs;

use std::collections::BTreeMap;
use std::num::NonZeroU8;
use std::path::PathBuf;

use names::EntryNumber;
pub use names::{GameName, Name};
pub use screen::{ScreenEntry, Scrolling};
use serde::Deserialize;
pub use songs::{MusicEntry, SongEntry};

use crate::gfx::sprite::{self, AnimationOptions, Size, Transparent};
use crate::gfx::{FrameList, Rgb, Take};
use crate::map::TileChoice;
use crate::music;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    pub name: GameName,
    #[serde(default = "usual_main", deserialize_with = "includable")]
    pub main: PathBuf,
    pub sources: Option<Vec<PathBuf>>,
    #[serde(default)]
    pub c: CEntry,
    #[serde(default)]
    pub screen: ScreenEntry,
    #[serde(default)]
    pub palettes: BTreeMap<Name, PaletteEntry>,
    #[serde(default)]
    pub levels: BTreeMap<Name, LevelEntry>,
    #[serde(default)]
    pub kinds: BTreeMap<String, KindEntry>,
    #[serde(default)]
    pub sprites: BTreeMap<Name, SpriteEntry>,
    #[serde(default)]
    pub pictures: BTreeMap<Name, PictureEntry>,
    #[serde(default)]
    pub fonts: BTreeMap<Name, FontEntry>,
    pub bar: Option<BarEntry>,
    #[serde(default)]
    pub actors: ActorsEntry,
    #[serde(default)]
    pub music: MusicEntry,
    #[serde(default)]
    pub songs: BTreeMap<Name, SongEntry>,
    #[serde(default)]
    pub effects: BTreeMap<Name, EffectEntry>,
    pub texts: Option<TextsEntry>,
    #[serde(default)]
    pub dialog: DialogEntry,
    #[serde(default)]
    pub scenes: BTreeMap<Name, SceneEntry>,
    #[serde(default)]
    pub cartridge: CartridgeEntry,
}

fn yes() -> bool {
    true
}

fn usual_main() -> PathBuf {
    "main.asm".into()
}

fn includable<'de, D: serde::Deserializer<'de>>(from: D) -> Result<PathBuf, D::Error> {
    let path = String::deserialize(from)?;
    match path.chars().find(|letter| "<>;\"".contains(*letter)) {
        Some(sign) => {
            Err(serde::de::Error::custom(format!("the assembler cannot include a path with `{sign}`; rename it")))
        }
        None => Ok(path.into()),
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PaletteEntry {
    pub file: Option<PathBuf>,
    #[serde(default)]
    pub pins: BTreeMap<EntryNumber, Rgb>,
}

/// A map's files, and what they cannot say for themselves.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LevelEntry {
    /// One map, or the CSV files of its layers from the bottom up.
    #[serde(deserialize_with = "one_or_more")]
    pub file: Vec<PathBuf>,
    pub tiles: Option<PathBuf>,
    pub cell: Option<usize>,
    pub margin: Option<usize>,
    pub spacing: Option<usize>,
    pub transparent: Option<Transparent>,
    pub solid: Option<TileChoice>,
    #[serde(default)]
    pub kinds: BTreeMap<String, TileChoice>,
    pub collision_layer: Option<String>,
    /// Stacks of tiles that the map need not use, for `level.set_cell`.
    #[serde(default)]
    pub spare_tiles: BTreeMap<String, TileChoice>,
    #[serde(default)]
    pub exact_tiles: bool,
    pub(crate) palette: Option<Name>,
    pub scene: Option<Name>,
    pub texts: Option<PathBuf>,
}

/// What the runtime does with a kind of cell.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KindEntry {
    #[serde(default)]
    pub solid: bool,
    #[serde(default)]
    pub removable: bool,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FontEntry {
    pub file: Option<PathBuf>,
    pub size: Option<Size>,
    pub transparent: Option<Transparent>,
    pub colour: Option<Rgb>,
    /// The characters of a sheet, in its order.
    #[serde(default, deserialize_with = "one_or_more")]
    pub letters: Vec<String>,
    #[serde(default)]
    pub proportional: bool,
    #[serde(default)]
    pub fallback: bool,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TextsEntry {
    pub file: PathBuf,
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DialogEntry {
    pub width: Option<usize>,
    pub lines: Option<NonZeroU8>,
    pub font: Option<Name>,
    pub paper: Option<Rgb>,
    pub rim: Option<Rgb>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SceneEntry {
    #[serde(deserialize_with = "includable")]
    pub main: PathBuf,
    #[serde(default)]
    pub sources: Vec<PathBuf>,
    pub texts: Option<PathBuf>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct ActorsEntry {
    #[serde(deserialize_with = "slots")]
    pub fast_slots: u8,
    /// Without a value, it is on in a game with C.
    pub fast_states: Option<bool>,
}

const ACTORS: u8 = 32;

impl Default for ActorsEntry {
    fn default() -> Self {
        Self { fast_slots: ACTORS, fast_states: None }
    }
}

fn slots<'de, D: serde::Deserializer<'de>>(from: D) -> Result<u8, D::Error> {
    let too_many = || serde::de::Error::custom(format!("there are {ACTORS} slots for actors"));
    Some(u8::deserialize(from)?).filter(|&count| count <= ACTORS).ok_or_else(too_many)
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CEntry {
    /// For SDCC.
    #[serde(default)]
    pub flags: Vec<String>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CartridgeEntry {
    #[serde(default)]
    pub saves: bool,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BarEntry {
    pub file: PathBuf,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SpriteEntry {
    pub file: PathBuf,
    /// The x, y, width and height of what collides, in a frame.
    #[serde(rename = "box")]
    pub body: Option<[u8; 4]>,
    slice: Option<String>,
    #[serde(default, deserialize_with = "one_or_more")]
    tags: Vec<String>,
    frames: Option<FrameList>,
    #[serde(default, deserialize_with = "one_or_more")]
    only_layers: Vec<String>,
    size: Option<Size>,
    transparent: Option<Transparent>,
    layers: Option<usize>,
    #[serde(default)]
    mirror: bool,
    /// Those that it is loaded with. Without any, it is always in memory.
    #[serde(default, deserialize_with = "one_or_more")]
    pub levels: Vec<Name>,
    #[serde(default = "yes")]
    pub flicker: bool,
    #[serde(default)]
    pub mask: bool,
    #[serde(default)]
    pub reduce: bool,
    #[serde(default)]
    animations: BTreeMap<String, AnimationOptions>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PictureEntry {
    pub file: PathBuf,
    pub palette: Option<Name>,
    pub transparent: Option<Transparent>,
    #[serde(default)]
    pub dither: bool,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EffectEntry {
    pub file: Option<PathBuf>,
    /// In a bank, or of a module's songs.
    pub number: Option<usize>,
    pub priority: Option<u8>,
    pub channel: Option<music::PsgChannel>,
    pub ms: Option<u16>,
    #[serde(default, deserialize_with = "one_or_more")]
    pub tone: Vec<f32>,
    #[serde(default, deserialize_with = "one_or_more")]
    pub noise: Vec<f32>,
    #[serde(default, deserialize_with = "one_or_more")]
    pub volume: Vec<f32>,
    #[serde(default)]
    pub steps: bool,
}

impl SpriteEntry {
    pub fn take(&self) -> Take {
        let (tags, layers) = (self.tags.clone(), self.only_layers.clone());
        Take { tags, layers, frames: self.frames.clone(), slice: self.slice.clone() }
    }

    pub fn options(&self) -> sprite::Options {
        sprite::Options {
            size: self.size,
            transparent: self.transparent,
            layers: self.layers.unwrap_or(sprite::Options::default().layers),
            mirror: self.mirror,
            animations: self.animations.clone(),
        }
    }
}

fn one_or_more<'de, D: serde::Deserializer<'de>, T: Deserialize<'de>>(from: D) -> Result<Vec<T>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected one value of this key's kind, or a list of them")]
    enum Given<T> {
        One(T),
        More(Vec<T>),
    }
    match Given::deserialize(from)? {
        Given::One(value) => Ok(vec![value]),
        Given::More(values) if values.is_empty() => Err(serde::de::Error::custom("expected at least one value")),
        Given::More(values) => Ok(values),
    }
}
