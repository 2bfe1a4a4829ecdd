//! What earlier builds have made, in `build/cache/`.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::manifest::Name;
use super::{Progress, Project};
use crate::diagnostic::{Diagnostic, Result};
use crate::files;

/// A hash of the toolkit's source, so that a new version does not take an old one's results.
const TOOLKIT: &str = env!("MSXKIT_SOURCE_HASH");

pub fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// A file with a seal over the value and what it was made from, so that a stale or damaged one counts as none.
pub struct Entry {
    path: PathBuf,
    key: u64,
}

impl Entry {
    fn new(path: PathBuf, made_from: impl Hash) -> Self {
        Self { path, key: hash((TOOLKIT, made_from)) }
    }

    fn seal(&self, contents: &[u8]) -> [u8; 8] {
        hash((self.key, contents)).to_le_bytes()
    }

    pub fn get<T: DeserializeOwned>(&self) -> Option<T> {
        let bytes = files::read(&self.path).ok()?;
        let (_, contents) = bytes.split_first_chunk().filter(|(seal, contents)| **seal == self.seal(contents))?;
        postcard::from_bytes(contents).ok()
    }

    pub fn put(&self, value: &impl Serialize) -> Result<()> {
        let contents = postcard::to_stdvec(value)
            .map_err(|why| Diagnostic::error(format!("cannot be written: {why}")).in_file(&self.path))?;
        files::write(&self.path, [&self.seal(&contents), contents.as_slice()].concat())
    }
}

/// The kinds of asset of which each has an entry of its own.
#[derive(Clone, Copy)]
pub enum Shelf {
    Palette,
    Picture,
    Song,
    PsgSong,
    SmallSong,
    Effect,
}

impl Shelf {
    /// What messages call one, and the extension of its entry.
    fn noun(self) -> &'static str {
        match self {
            Self::Palette => "palette",
            Self::Picture => "picture",
            Self::Song => "song",
            Self::PsgSong => "psg-song",
            Self::SmallSong => "small-song",
            Self::Effect => "effect",
        }
    }

    fn file_name(self, name: &Name) -> String {
        format!("{name}.{}", self.noun())
    }
}

impl Project {
    fn cache_folder(&self) -> PathBuf {
        self.build_folder().join("cache")
    }

    pub(super) fn cache(&self, name: &str, made_from: impl Hash) -> Entry {
        Entry::new(self.cache_folder().join(name), made_from)
    }

    /// What `convert` gave when the asset was last `made_from` the same. Errors are not kept.
    pub(super) fn cached<T: Serialize + DeserializeOwned, E>(
        &self,
        (shelf, name): (Shelf, &Name),
        made_from: impl Hash,
        progress: &Progress,
        convert: impl FnOnce() -> std::result::Result<T, E>,
    ) -> std::result::Result<T, E> {
        let step = format!("converting the {} `{name}`", shelf.noun());
        self.cached_as(&shelf.file_name(name), made_from, (progress, &step), convert)
    }

    /// As `cached`, for an entry that is on no shelf.
    pub(super) fn cached_as<T: Serialize + DeserializeOwned, E>(
        &self,
        file_name: &str,
        made_from: impl Hash,
        (progress, step): (&Progress, &str),
        convert: impl FnOnce() -> std::result::Result<T, E>,
    ) -> std::result::Result<T, E> {
        let entry = self.cache(file_name, made_from);
        if let Some(known) = entry.get() {
            return Ok(known);
        }
        let value = progress.step(step, convert)?;
        // An entry that cannot be written costs only time.
        let _ = entry.put(&value);
        Ok(value)
    }

    /// Deletes a shelf's entries for all assets but these.
    pub(super) fn prune_cache<'a>(&self, shelf: Shelf, names: impl Iterator<Item = &'a Name>) {
        self.prune_entries(shelf.noun(), names.map(|name| shelf.file_name(name)));
    }

    /// Deletes the entries with an extension, all but these.
    pub(super) fn prune_entries(&self, extension: &str, file_names: impl Iterator<Item = String>) {
        let wanted: BTreeSet<PathBuf> = file_names.map(|name| self.cache_folder().join(name)).collect();
        let present = std::fs::read_dir(self.cache_folder()).into_iter().flatten().flatten().map(|entry| entry.path());
        for stale in present.filter(|path| files::extension(path) == extension && !wanted.contains(path)) {
            let _ = std::fs::remove_file(stale);
        }
    }
}
