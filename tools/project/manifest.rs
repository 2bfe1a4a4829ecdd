//! msxkit.toml.

use std::collections::BTreeMap;
use std::fmt;
use std::num::NonZeroU8;
use std::ops::Range;
use std::path::PathBuf;

use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::diagnostic::{Diagnostic, Result, likely_meant};
use crate::gfx::sprite::{self, AnimationOptions, Size, Transparent};
use crate::gfx::{PaletteIndex, Pins, Rgb};
use crate::map::TileChoice;
use crate::music;

/// An asset's name, which becomes part of its labels.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub struct Name(String);

/// The game's name, which its files in `build/` get.
#[derive(Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct GameName(pub String);

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    pub name: GameName,
    #[serde(default = "usual_main", deserialize_with = "includable")]
    pub main: PathBuf,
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
    pub songs: BTreeMap<Name, SongEntry>,
    #[serde(default)]
    pub effects: BTreeMap<Name, EffectEntry>,
}

fn usual_main() -> PathBuf {
    "main.asm".into()
}

fn includable<'de, D: serde::Deserializer<'de>>(from: D) -> std::result::Result<PathBuf, D::Error> {
    let path = String::deserialize(from)?;
    match path.chars().find(|letter| "<>;\"".contains(*letter)) {
        Some(sign) => {
            Err(serde::de::Error::custom(format!("the assembler cannot include a path with `{sign}`; rename it")))
        }
        None => Ok(path.into()),
    }
}

/// Where a string has a tab or a line end, which is what `\t` or `\n` in a Windows path become.
fn control_character(value: &Spanned<DeValue>) -> Option<Range<usize>> {
    match value.get_ref() {
        DeValue::String(text) => text.contains(char::is_control).then(|| value.span()),
        DeValue::Array(items) => items.iter().find_map(control_character),
        DeValue::Table(table) => table.values().find_map(control_character),
        _ => None,
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PaletteEntry {
    pub file: Option<PathBuf>,
    #[serde(default)]
    pub pins: BTreeMap<EntryNumber, Rgb>,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub struct EntryNumber(pub PaletteIndex);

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
    pub(crate) palette: Option<Name>,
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
    size: Option<Size>,
    transparent: Option<Transparent>,
    layers: Option<usize>,
    #[serde(default)]
    mirror: bool,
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
pub struct SongEntry {
    pub file: PathBuf,
    #[serde(default)]
    song: usize,
    #[serde(default)]
    once: bool,
    drums: Option<bool>,
    voices: Option<NonZeroU8>,
    #[serde(default)]
    volume: i8,
    #[serde(default)]
    detail: music::Detail,
    user_patch: Option<[u8; 8]>,
    #[serde(default)]
    instruments: BTreeMap<String, music::Choice>,
    #[serde(default)]
    cues: Vec<music::Cue>,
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

impl Manifest {
    pub fn parse(text: &str) -> Result<Self> {
        const BACKSLASHES: &str = "write paths with `/`, or in single quotes";
        if let Some(span) = DeTable::parse(text).ok().and_then(|top| top.get_ref().values().find_map(control_character))
        {
            let error = Diagnostic::error("a backslash in double quotes has made a control character here");
            return Err(error.help(BACKSLASHES).at(text.as_bytes(), span).into());
        }
        toml::from_str(text).map_err(|why: toml::de::Error| {
            // Serde's message quotes the unknown key, and then the known ones.
            let quoted: Vec<&str> = why.message().split('`').skip(1).step_by(2).collect();
            let error = match quoted.split_first().filter(|_| why.message().starts_with("unknown field")) {
                Some((spelt, known)) => Diagnostic::error(format!("there is no key `{spelt}` here")).help(
                    match likely_meant(spelt, known.iter().copied()) {
                        Some(meant) => format!("did you mean `{meant}`?"),
                        None => format!("the keys are: {}", known.join(", ")),
                    },
                ),
                None if why.message().contains("escape") || why.message().contains("unicode value") => {
                    Diagnostic::error(why.message()).help(BACKSLASHES)
                }
                None => Diagnostic::error(why.message()),
            };
            error.at(text.as_bytes(), why.span().unwrap_or_default()).into()
        })
    }
}

impl SpriteEntry {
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

impl SongEntry {
    pub fn options(&self) -> music::Options {
        music::Options {
            song: self.song,
            once: self.once,
            drums: self.drums,
            voices: self.voices.map(NonZeroU8::get),
            volume: self.volume,
            detail: self.detail,
            user_patch: self.user_patch,
            instruments: self.instruments.clone(),
            cues: self.cues.clone(),
        }
    }
}

fn one_or_more<'de, D: serde::Deserializer<'de>, T: Deserialize<'de>>(
    from: D,
) -> std::result::Result<Vec<T>, D::Error> {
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

impl Name {
    /// The palette of the sprites, and of the levels that name no other.
    pub fn main() -> Self {
        Self("main".into())
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl TryFrom<String> for Name {
    type Error = String;

    fn try_from(name: String) -> std::result::Result<Self, String> {
        let usable = crate::tables::symbol_name(&name);
        if usable == name && name.len() <= 24 {
            return Ok(Self(name));
        }
        Err(format!("`{name}` cannot be part of a label; use up to 24 letters, digits and `_`, as in `{usable:.24}`"))
    }
}

impl TryFrom<String> for GameName {
    type Error = String;

    fn try_from(name: String) -> std::result::Result<Self, String> {
        if name.is_empty()
            || name.starts_with('.')
            || name.contains(|letter: char| letter.is_control() || r#"/\:*?"<>|"#.contains(letter))
        {
            return Err(format!("`{name}` cannot be a file's name, which the disk gets from it"));
        }
        Ok(Self(name))
    }
}

impl TryFrom<String> for EntryNumber {
    type Error = String;

    fn try_from(text: String) -> std::result::Result<Self, String> {
        Pins::index(&text).map(Self)
    }
}
