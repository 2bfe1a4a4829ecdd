//! Notices when a project's files are saved.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use notify::{RecommendedWatcher, RecursiveMode, Watcher as _};

use super::{BUILD_FOLDER, MANIFEST, Project};
use crate::diagnostic::{Diagnostic, Result};
use crate::files;

/// An editor saves in several steps, so a change counts when it has been quiet for this long.
const QUIET: Duration = Duration::from_millis(40);
const LONGEST_FLURRY: usize = 1000;
const EDITORS_FORMATS: [&str; 11] = ["tmx", "tmj", "csv", "png", "bmp", "aseprite", "ase", "mod", "xm", "s3m", "it"];

/// It watches folders and not files, because editors save by replacing the file.
pub struct Watcher {
    watcher: RecommendedWatcher,
    changes: Receiver<Vec<PathBuf>>,
    root: PathBuf,
}

impl Watcher {
    /// `root` must have a manifest, which need not be a good one.
    pub fn new(root: &Path) -> Result<Self> {
        Project::manifest_in(root)?;
        let (sender, changes) = mpsc::channel();
        let tell = move |event: notify::Result<notify::Event>| {
            // The build reads the files itself.
            let _ = match event {
                Ok(event) if event.kind.is_access() => Ok(()),
                event => sender.send(event.map(|event| event.paths).unwrap_or_default()),
            };
        };
        let failure = |why: notify::Error| Diagnostic::error(format!("cannot be watched: {why}")).in_file(root);
        let mut watcher = notify::recommended_watcher(tell).map_err(failure)?;
        watcher.watch(root, RecursiveMode::NonRecursive).map_err(failure)?;
        let mut watcher = Self { watcher, changes, root: root.to_owned() };
        watcher.follow([]);
        Ok(watcher)
    }

    /// Watches the project's folders as they are now, and those of `inputs`, which may be elsewhere.
    pub fn follow(&mut self, inputs: impl IntoIterator<Item = PathBuf>) {
        let is_source = |entry: &walkdir::DirEntry| {
            let name = entry.file_name().to_string_lossy();
            let is_made = [BUILD_FOLDER, "target"].contains(&&*name) || name.starts_with('.');
            entry.depth() == 0 || entry.file_type().is_dir() && !is_made
        };
        let own = walkdir::WalkDir::new(&self.root).into_iter().filter_entry(is_source).flatten();
        let build = self.root.join(BUILD_FOLDER).canonicalize().ok();
        let holders = inputs.into_iter().filter_map(|input| {
            let real = input.canonicalize().unwrap_or(input);
            real.ancestors().skip(1).find_map(|folder| folder.canonicalize().ok())
        });
        let own = own.filter_map(|entry| entry.path().canonicalize().ok());
        let folders: BTreeSet<PathBuf> = own.chain(holders).collect();
        for folder in folders.iter().filter(|folder| build.as_ref().is_none_or(|build| !folder.starts_with(build))) {
            // A folder that has just gone is followed again when its parent changes.
            let _ = self.watcher.watch(folder, RecursiveMode::NonRecursive);
        }
    }

    /// The files that were touched since the last call, if any were. Waits for `limit` if not.
    pub fn wait(&self, limit: Duration) -> Option<BTreeSet<PathBuf>> {
        let first = self.changes.recv_timeout(limit).ok()?;
        let more = std::iter::from_fn(|| self.changes.recv_timeout(QUIET).ok()).take(LONGEST_FLURRY);
        Some(more.flatten().chain(first).collect())
    }
}

impl Project {
    /// Points out a saved file that the game does not use, where it uses one of that name in another format.
    pub(crate) fn warn_of_unused(&self, saved: &BTreeSet<PathBuf>) -> Vec<Diagnostic> {
        let inputs: BTreeMap<PathBuf, PathBuf> =
            self.inputs().into_iter().filter_map(|input| Some((input.canonicalize().ok()?, input))).collect();
        let warning = |file: &PathBuf| {
            let (real, used) = inputs.iter().find(|(real, _)| real.with_extension("") == file.with_extension(""))?;
            let message = format!("the game does not use this file, but {}", used.display());
            let help = format!("export it to that, or name it in {MANIFEST}");
            let warning = Diagnostic::warning(message).help(help).in_file(&used.with_file_name(file.file_name()?));
            (!saved.contains(real)).then_some(warning)
        };
        let is_source = |file: &&PathBuf| file.is_file() && EDITORS_FORMATS.contains(&files::extension(file).as_str());
        saved.iter().filter(is_source).filter(|file| !inputs.contains_key(*file)).filter_map(warning).collect()
    }
}
