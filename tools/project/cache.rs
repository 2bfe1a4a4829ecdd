//! What earlier builds have made, in `build/cache/`.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

use serde::Serialize;
use serde::de::DeserializeOwned;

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
    pub fn new(path: PathBuf, made_from: impl Hash) -> Self {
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
