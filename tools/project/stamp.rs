//! The files that a build read and wrote. While they stay the same, so does its result.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::cache::hash;

/// How far a file's time can lag behind the clock.
const CLOCK_TICK: Duration = Duration::from_millis(16);

/// Each file with a hash of its contents, or of its absence.
#[derive(Default, Serialize, Deserialize)]
pub struct Stamp(BTreeMap<PathBuf, u64>);

fn hash_file(path: &Path) -> u64 {
    hash(crate::files::read(path).ok())
}

fn any_saved_since<'a>(paths: impl Iterator<Item = &'a PathBuf>, start: SystemTime) -> bool {
    let meanwhile = start..=SystemTime::now();
    paths.filter_map(|path| path.metadata().ok()?.modified().ok()).any(|time| meanwhile.contains(&time))
}

impl Stamp {
    /// None, if one of `inputs` was saved after the build `began`: then the build may have read it too early.
    pub fn take(inputs: &BTreeSet<PathBuf>, outputs: &BTreeSet<PathBuf>, began: SystemTime) -> Option<Self> {
        let stamp = Self(inputs.union(outputs).map(|path| (path.clone(), hash_file(path))).collect());
        (!any_saved_since(inputs.iter(), began - CLOCK_TICK)).then_some(stamp)
    }

    /// Adds a file that is about to be read. Unlike `take`, this can vouch for one that was saved a moment ago.
    pub fn add(&mut self, path: &Path) {
        self.0.entry(path.to_owned()).or_insert_with(|| hash_file(path));
    }

    /// Whether the files stayed as they were added, during work that `began` before that.
    pub fn has_held_since(&self, began: SystemTime) -> bool {
        self.holds() && !any_saved_since(self.0.keys(), began)
    }

    pub fn holds(&self) -> bool {
        self.0.iter().all(|(path, hash)| hash_file(path) == *hash)
    }

    pub fn into_paths(self) -> impl Iterator<Item = PathBuf> {
        self.0.into_keys()
    }
}
