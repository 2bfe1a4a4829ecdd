//! What a musician can say about a conversion, in the manifest or in a sample's name.

use std::collections::BTreeMap;
use std::str::FromStr;

use serde::Deserialize;

use super::opll::{Drum, Patch};
use crate::diagnostic::{Diagnostic, likely_meant};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    /// Which of the module's songs, counted from 0.
    pub song: usize,
    /// Stops at the end instead of looping.
    pub once: bool,
    /// Whether to use the rhythm section. Without it there are nine voices and no drums.
    pub drums: Option<bool>,
    /// The most melodic voices to use, from voice 0 up.
    pub voices: Option<u8>,
    /// Decibels, added to the level that the converter chooses.
    pub volume: i8,
    pub detail: Detail,
    /// Registers 0 to 7, instead of a fitted patch.
    pub user_patch: Option<[u8; 8]>,
    /// By an instrument's number or name.
    pub instruments: BTreeMap<String, Choice>,
    pub cues: Vec<Cue>,
}

impl Options {
    /// A VGM is played as it is.
    pub(super) fn check_for_vgm(&self) -> crate::diagnostic::Result<()> {
        if *self == (Self { once: self.once, ..Self::default() }) {
            return Ok(());
        }
        Err(Diagnostic::error("a VGM takes no option but `once`")
            .help("it is played as it is: change it in its tracker")
            .into())
    }
}

/// How closely the song is followed, at the cost of size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Detail {
    /// No voices for overtones, and coarser steps of volume and pitch
    Low,
    #[default]
    Normal,
}

/// A mark that the game gets on the frame in which a row starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cue {
    pub order: usize,
    #[serde(default)]
    pub row: usize,
    /// From 1.
    pub cue: std::num::NonZeroU8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Silent,
    AnyTone,
    /// The user patch is the song's, so an effect cannot have one.
    AnyInRom,
    Patch(Patch),
    UserPatch,
    AnyDrum,
    Drum(Drum),
    Cue(std::num::NonZeroU8),
}

/// The overrides for one instrument, written as words: `flute +12 -3db 1v`.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Choice {
    pub(super) role: Option<Role>,
    pub(super) semitones: f32,
    pub(super) decibels: f32,
    /// The most pitches to take from the sample.
    pub(super) voices: Option<usize>,
    /// The patch's own envelope is kept, instead of following the sample's.
    pub(super) is_raw: bool,
}

impl Choice {
    /// Reads what follows an `@` that starts a word of a name. The one in an e-mail address does not.
    pub(super) fn in_name(name: &str) -> Option<Result<Self, String>> {
        let words = name
            .split(" / ")
            .find_map(|part| Some(part.strip_prefix('@').or_else(|| Some(part.split_once(" @")?.1))?.trim()))?;
        (!words.is_empty()).then(|| words.parse())
    }

    /// An effect has one voice, and neither the drums nor the user patch.
    pub(super) fn for_effect(self) -> Self {
        let role = self
            .role
            .filter(|role| matches!(role, Role::Silent | Role::Cue(_) | Role::Patch(_)))
            .or(Some(Role::AnyInRom));
        Self { role, voices: Some(1), ..self }
    }

    /// The patches to choose from.
    pub(super) fn patches(&self, user_patch: Option<[u8; 8]>) -> Vec<Patch> {
        match (self.role, user_patch.map(Patch::User)) {
            (Some(Role::Patch(patch)), _) | (Some(Role::UserPatch), Some(patch)) => vec![patch],
            (_, user) => Patch::all_in_rom().chain(user).collect(),
        }
    }

    pub(super) fn gain(&self) -> f32 {
        10f32.powf(self.decibels / 20.0)
    }
}

fn roles() -> Vec<(String, Role)> {
    let general = [("off", Role::Silent), ("tone", Role::AnyTone), ("user", Role::UserPatch), ("drum", Role::AnyDrum)];
    let patches = Patch::all_in_rom().map(|patch| (patch.to_string(), Role::Patch(patch)));
    let drums = Drum::ALL.map(|drum| (drum.to_string(), Role::Drum(drum)));
    patches.chain(drums).chain(general.map(|(word, role)| (word.to_owned(), role))).collect()
}

impl FromStr for Choice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (mut choice, roles) = (Self::default(), roles());
        for word in text.to_lowercase().split([' ', ',']).filter(|word| !word.is_empty()) {
            let signed = |digits: &str| {
                digits.parse::<f32>().ok().filter(|number| number.abs() <= 96.0 && digits.starts_with(['+', '-']))
            };
            if let Some(&(_, role)) = roles.iter().find(|(name, _)| *name == word.replace('-', "_")) {
                choice.role = Some(role);
            } else if let Some(number) = word.strip_prefix("cue").and_then(|digits| digits.parse().ok()) {
                choice.role = Some(Role::Cue(number));
            } else if let Some(decibels) = word.strip_suffix("db").and_then(signed) {
                choice.decibels = decibels;
            } else if let Some(voices @ 1..=9) = word.strip_suffix('v').and_then(|digits| digits.parse().ok()) {
                choice.voices = Some(voices);
            } else if let Some(semitones) = signed(word) {
                choice.semitones = semitones;
            } else if word == "raw" {
                choice.is_raw = true;
            } else {
                let names = || roles.iter().map(|(name, _)| name.as_str());
                let known = format!(
                    "the words are {}, raw, and as in +12, -3db, 2v and cue1",
                    names().collect::<Vec<&str>>().join(", ")
                );
                return Err(format!(
                    "`{word}` means nothing here; {}",
                    likely_meant(word, names()).map_or(known, |meant| format!("did you mean `{meant}`?"))
                ));
            }
        }
        Ok(choice)
    }
}

impl TryFrom<String> for Choice {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}
