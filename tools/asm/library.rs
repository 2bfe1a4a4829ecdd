//! Source that a build puts around a game: the runtime, and what is generated from the assets.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// Its paths count from the assembler's folder, and the files need not be there yet.
#[derive(Clone, Debug)]
pub struct Library {
    pub folder: PathBuf,
    pub files: BTreeMap<PathBuf, String>,
}

impl Library {
    /// Adds or replaces a file, and gives its path.
    pub fn set(&mut self, name: impl AsRef<Path>, text: String) -> PathBuf {
        let path = self.folder.join(name);
        self.files.insert(path.clone(), text);
        path
    }

    pub fn has(&self, path: &Path) -> bool {
        path.starts_with(&self.folder)
    }
}
