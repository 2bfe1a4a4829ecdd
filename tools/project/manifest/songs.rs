//! The `[music]` table, and each song's.

use std::collections::BTreeMap;
use std::fmt;
use std::num::NonZeroU8;
use std::path::{Path, PathBuf};

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::music::{self, Chip};

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MusicEntry {
    /// Whether each song has a second version, for machines without MSX-Music.
    #[serde(default)]
    pub psg: bool,
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SongEntry {
    file: PathBuf,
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
    /// What the PSG plays in its place.
    #[serde(default, deserialize_with = "file_or_song")]
    pub psg: Option<Box<SongEntry>>,
}

impl SongEntry {
    /// The file that a chip's version is made from, and how.
    pub fn version(&self, chip: Chip) -> (&Path, music::Options) {
        let own = self.psg.as_deref().filter(|_| chip == Chip::Psg).unwrap_or(self);
        let options = music::Options {
            song: own.song,
            once: self.once || own.once,
            drums: own.drums,
            voices: own.voices.map(NonZeroU8::get),
            volume: own.volume,
            detail: own.detail,
            user_patch: own.user_patch,
            instruments: own.instruments.clone(),
            cues: own.cues.clone(),
        };
        (&own.file, options)
    }

    /// Whether a game that waits for a cue would wait in vain on the PSG.
    pub fn loses_cues(&self) -> bool {
        !self.cues.is_empty() && self.psg.as_ref().is_some_and(|own| own.cues.is_empty())
    }
}

fn file_or_song<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Box<SongEntry>>, D::Error> {
    struct Either;

    impl<'de> Visitor<'de> for Either {
        type Value = SongEntry;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a file's name, or a table with a song's keys")
        }

        fn visit_str<E: Error>(self, file: &str) -> Result<SongEntry, E> {
            Ok(SongEntry { file: file.into(), ..SongEntry::default() })
        }

        fn visit_map<M: MapAccess<'de>>(self, keys: M) -> Result<SongEntry, M::Error> {
            let song = SongEntry::deserialize(MapAccessDeserializer::new(keys))?;
            if song.psg.is_some() { Err(M::Error::custom("a song has only one version for the PSG")) } else { Ok(song) }
        }
    }
    from.deserialize_any(Either).map(|song| Some(Box::new(song)))
}
