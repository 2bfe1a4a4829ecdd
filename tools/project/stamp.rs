//! The files that a build read and wrote. While they stay the same, so does its result.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::cache::hash;

/// How far a file's time can lag behind the clock.
const CLOCK_TICK: Duration = Duration::from_millis(16);

/// Each file with a hash of its contents, or of its absence.
#[derive(Serialize, Deserialize)]
pub struct Stamp(Vec<(PathBuf, u64)>);

fn hash_file(path: &Path) -> u64 {
    hash(crate::files::read(path).ok())
}

impl Stamp {
    /// None, if one of `inputs` was saved after the build `began`: then the build may have read it too early.
    pub fn take(inputs: &BTreeSet<PathBuf>, outputs: &BTreeSet<PathBuf>, began: SystemTime) -> Option<Self> {
        let stamp = Self(inputs.union(outputs).map(|path| (path.clone(), hash_file(path))).collect());
        let meanwhile = began - CLOCK_TICK..=SystemTime::now();
        let mut times = inputs.iter().filter_map(|path| path.metadata().ok()?.modified().ok());
        times.all(|time| !meanwhile.contains(&time)).then_some(stamp)
    }

    pub fn holds(&self) -> bool {
        self.0.iter().all(|(path, hash)| hash_file(path) == *hash)
    }

    pub fn into_paths(self) -> impl Iterator<Item = PathBuf> {
        self.0.into_iter().map(|(path, _)| path)
    }
}
