//! The names in a manifest, which are checked as they are read.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::gfx::{PaletteIndex, Pins};

/// An asset's name, which becomes part of its labels.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Name(String);

/// The game's name, which its files in `build/` get.
#[derive(Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct GameName(pub String);

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub struct EntryNumber(pub PaletteIndex);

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

    fn try_from(name: String) -> Result<Self, String> {
        let usable = crate::tables::symbol_name(&name);
        if usable == name && name.len() <= 24 {
            return Ok(Self(name));
        }
        Err(format!("`{name}` cannot be part of a label; use up to 24 letters, digits and `_`, as in `{usable:.24}`"))
    }
}

impl TryFrom<String> for GameName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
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

    fn try_from(text: String) -> Result<Self, String> {
        Pins::index(&text).map(Self)
    }
}
