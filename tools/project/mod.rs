//! A game's folder: its manifest, and the build that turns it into a disk or a cartridge.

mod art;
mod build;
mod cache;
mod classes;
mod code;
mod layout;
mod link;
pub(crate) mod load;
mod manifest;
mod mapper;
mod pack;
mod played;
mod progress;
mod scenes;
mod script;
mod sound;
mod stamp;
mod template;
mod usage;
mod watcher;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

pub use build::Built;
pub(crate) use manifest::LevelEntry;
use manifest::Manifest;
pub use progress::Progress;
pub use template::{Language, Starter, Template};
pub use usage::{Ram, Usage};
pub(crate) use watcher::Watcher;

use crate::diagnostic::{Diagnostic, Result};
use crate::files;

const MANIFEST: &str = "msxkit.toml";
const BUILD_FOLDER: &str = "build";

#[derive(Debug)]
pub struct Project {
    root: PathBuf,
    manifest: Manifest,
    manifest_hash: u64,
    inputs: Mutex<BTreeSet<PathBuf>>,
}

impl Project {
    fn manifest_in(root: &Path) -> Result<PathBuf> {
        let path = files::tidy(&root.join(MANIFEST));
        if !path.is_file() {
            let error = Diagnostic::error(format!("there is no {MANIFEST} in {}", root.display()));
            return Err(error
                .help("run this in a game's folder, name that folder, or make one with `msxkit new`")
                .into());
        }
        Ok(path)
    }

    /// Reads the manifest in the folder `root`.
    pub fn open(root: &Path) -> Result<Self> {
        let path = Self::manifest_in(root)?;
        let text = files::text(&files::read(&path)?);
        let manifest = Manifest::parse(&text).map_err(|errors| errors.in_file(&path))?;
        // The manifest does not name them, and a new one changes the maps.
        let maps = manifest.levels.values().map(|level| files::locate(&root.join(&level.file[0])));
        let tiled_projects: BTreeSet<PathBuf> = maps.flat_map(|map| load::tiled_projects(&map)).collect();
        Ok(Self {
            root: root.to_owned(),
            manifest,
            manifest_hash: cache::hash((text, tiled_projects)),
            inputs: Mutex::default(),
        })
    }

    pub fn name(&self) -> &str {
        &self.manifest.name.0
    }

    pub fn build_folder(&self) -> PathBuf {
        self.path(Path::new(BUILD_FOLDER))
    }

    /// The Tcl files in `tests/`, in the order of their names.
    pub fn test_scripts(&self) -> Vec<PathBuf> {
        self.scripts_in("tests")
    }

    /// The Tcl files in `tests/lib/`, which every script can use.
    pub fn shared_scripts(&self) -> Vec<PathBuf> {
        self.scripts_in("tests/lib")
    }

    fn scripts_in(&self, folder: &str) -> Vec<PathBuf> {
        let entries = std::fs::read_dir(self.path(Path::new(folder))).into_iter().flatten().flatten();
        let mut scripts: Vec<PathBuf> =
            entries.map(|entry| entry.path()).filter(|path| files::extension(path) == "tcl").collect();
        scripts.sort();
        scripts
    }

    /// The files that builds have read or looked for, failed builds too.
    pub fn inputs(&self) -> BTreeSet<PathBuf> {
        self.inputs.lock().map(|inputs| inputs.clone()).unwrap_or_default()
    }

    /// Where a file of the project is.
    pub fn path(&self, named: &Path) -> PathBuf {
        files::tidy(&self.root.join(named))
    }

    /// As `path`, for a file that the build depends on.
    fn input(&self, named: &Path) -> PathBuf {
        let path = files::locate(&self.root.join(named));
        self.note_input(&path);
        path
    }

    fn note_input(&self, path: &Path) {
        if let Ok(mut inputs) = self.inputs.lock() {
            inputs.insert(path.to_owned());
        }
    }
}
