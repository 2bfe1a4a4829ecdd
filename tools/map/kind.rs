//! What a cell is to something that moves through it, and how a user names tiles.

use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use crate::diagnostic::{Diagnostic, Result};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Kind(pub u8);

impl Kind {
    pub const FREE: Self = Self(0);
    pub const SOLID: Self = Self(1);
    pub const ONE_WAY: Self = Self(2);
    pub const LADDER: Self = Self(3);
    pub const HAZARD: Self = Self(4);
}

/// The names of a game's kinds, in the order of their numbers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Kinds(Vec<String>);

impl Default for Kinds {
    fn default() -> Self {
        Self(Self::BUILT_IN.map(String::from).to_vec())
    }
}

/// Case, spaces, hyphens and underscores make no difference. Other signs do: `slope/` is not `slope\`.
fn plain(name: &str) -> String {
    let counts = |letter: &char| !letter.is_whitespace() && !matches!(letter, '-' | '_');
    name.nfc().filter(counts).flat_map(char::to_lowercase).collect()
}

/// A layer's name may be decorated, as `[Collision]` is.
pub(super) fn undecorated(name: &str) -> &str {
    name.trim_matches(|letter: char| !letter.is_alphanumeric())
}

pub(super) fn is_same_name(a: &str, b: &str) -> bool {
    plain(a) == plain(b)
}

impl Kinds {
    pub(crate) const BUILT_IN: [&str; 5] = ["free", "solid", "one_way", "ladder", "hazard"];

    pub fn find(&self, name: &str) -> Option<Kind> {
        match plain(name).as_str() {
            "collision" | "collisions" | "collides" => Some(Kind::SOLID),
            name => self.0.iter().position(|known| plain(known) == name).map(|number| Kind(number as u8)),
        }
    }

    /// The kind that a layer is named for, in the singular or the plural.
    pub(super) fn find_for_layer(&self, name: &str) -> Option<Kind> {
        let bare = plain(undecorated(name));
        self.find(name).or_else(|| ["", "s", "es"].iter().find_map(|ending| self.find(bare.strip_suffix(ending)?)))
    }

    /// Finds a kind, or gives it the next number.
    pub fn add(&mut self, name: &str) -> Result<Kind> {
        if let Some(known) = self.find(name) {
            return Ok(known);
        }
        let error = |_| {
            Diagnostic::error(format!("`{name}` would be the 257th kind of cell"))
                .help("give fewer tiles a class of their own")
        };
        let kind = u8::try_from(self.0.len()).map(Kind).map_err(error)?;
        self.0.push(name.to_owned());
        Ok(kind)
    }

    /// The names of those that are not built in.
    pub(super) fn own_names(&mut self) -> &mut [String] {
        &mut self.0[Self::BUILT_IN.len()..]
    }

    pub fn iter(&self) -> impl Iterator<Item = (Kind, &str)> {
        (0..=u8::MAX).map(Kind).zip(self.0.iter().map(String::as_str))
    }
}

/// Some tiles, written `1,4-7,Wall,cave:12`: ids as Tiled shows them, classes, and ids in a named tileset.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Spelt")]
pub struct TileChoice(pub(super) Vec<Chosen>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Chosen {
    /// Without a tileset's name, the map's first.
    Ids(Option<String>, RangeInclusive<u32>),
    Class(String),
}

impl TileChoice {
    pub fn extend(&mut self, more: &Self) {
        self.0.extend(more.0.iter().cloned());
    }
}

impl FromStr for TileChoice {
    type Err = String;

    fn from_str(text: &str) -> std::result::Result<Self, String> {
        let chosen = |item: &str| {
            let (tileset, ids) =
                item.rsplit_once(':').map_or((None, item), |(tileset, ids)| (Some(tileset.trim().to_owned()), ids));
            if tileset.is_none() && item.starts_with(char::is_alphabetic) {
                return Ok(Chosen::Class(item.to_owned()));
            }
            let (first, last) = ids.split_once('-').unwrap_or((ids, ids));
            match (first.trim().parse(), last.trim().parse()) {
                (Ok(first), Ok(last)) if first <= last => Ok(Chosen::Ids(tileset, first..=last)),
                _ => Err(format!("`{item}` is not a tile id, a range or a class; write a list as 1,4-7")),
            }
        };
        text.split(',')
            .map(str::trim)
            .filter(|item| !item.is_empty())
            .map(chosen)
            .collect::<std::result::Result<_, _>>()
            .map(Self)
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected tile ids, such as 1 or [1, 2] or \"1,4-7\"")]
enum Spelt {
    Id(u32),
    Text(String),
    List(Vec<Spelt>),
}

impl Spelt {
    fn text(&self) -> String {
        match self {
            Self::Id(id) => id.to_string(),
            Self::Text(text) => text.clone(),
            Self::List(items) => items.iter().map(Self::text).collect::<Vec<String>>().join(","),
        }
    }
}

impl TryFrom<Spelt> for TileChoice {
    type Error = String;

    fn try_from(spelt: Spelt) -> std::result::Result<Self, String> {
        spelt.text().parse()
    }
}
