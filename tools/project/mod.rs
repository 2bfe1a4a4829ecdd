//! A game's folder: its manifest, and the build that turns it into a disk.

mod art;
mod build;
mod layout;
pub(crate) mod load;
mod manifest;
mod pack;
mod sound;

use std::path::{Path, PathBuf};

pub use build::Built;
pub use layout::Usage;
pub(crate) use manifest::LevelEntry;
use manifest::Manifest;

use crate::diagnostic::{Diagnostic, Result};
use crate::files;

const MANIFEST: &str = "msxkit.toml";
const BUILD_FOLDER: &str = "build";

#[derive(Debug)]
pub struct Project {
    root: PathBuf,
    manifest: Manifest,
}

impl Project {
    /// Reads the manifest in the folder `root`.
    pub fn open(root: &Path) -> Result<Self> {
        let path = files::tidy(&root.join(MANIFEST));
        if !path.is_file() {
            let error = Diagnostic::error(format!("there is no {MANIFEST} in {}", root.display()));
            return Err(error.help("run this in a game's folder, or name that folder").into());
        }
        let manifest = Manifest::parse(&files::text(&files::read(&path)?)).map_err(|errors| errors.in_file(&path))?;
        Ok(Self { root: root.to_owned(), manifest })
    }

    pub fn build_folder(&self) -> PathBuf {
        self.path(Path::new(BUILD_FOLDER))
    }

    /// The Tcl files in `tests/`, in the order of their names.
    pub fn test_scripts(&self) -> Vec<PathBuf> {
        let entries = std::fs::read_dir(self.path(Path::new("tests"))).into_iter().flatten().flatten();
        let mut scripts: Vec<PathBuf> =
            entries.map(|entry| entry.path()).filter(|path| files::extension(path) == "tcl").collect();
        scripts.sort();
        scripts
    }

    /// Where a file that the manifest names is.
    fn path(&self, named: &Path) -> PathBuf {
        files::tidy(&self.root.join(named))
    }
}
