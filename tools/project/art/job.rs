//! One conversion of a project's art. Its result is cached until the manifest or one of its inputs changes.

use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Graphics;
use crate::diagnostic::{Converted, Diagnostic, Diagnostics};
use crate::files;
use crate::project::cache::Shelf;
use crate::project::manifest::{Manifest, Name};
use crate::project::stamp::Stamp;
use crate::project::{Progress, Project};

/// The art's only way to the project, so that every file that it reads is known to the cache and to `watch`.
pub struct Job<'a> {
    pub manifest: &'a Manifest,
    project: &'a Project,
    progress: &'a Progress<'a>,
    stamp: Mutex<Stamp>,
}

/// Errors go to `found`; the assets that have them are left out.
pub fn convert(project: &Project, progress: &Progress, found: &mut Vec<Diagnostic>) -> Graphics {
    let entry = project.cache("art", (&project.root, project.manifest_hash));
    if let Some((stamp, art)) = entry.get::<(Stamp, Converted<Graphics>)>().filter(|(stamp, _)| stamp.holds()) {
        stamp.into_paths().for_each(|path| project.note_input(&path));
        found.extend(art.warnings);
        return art.value;
    }
    let (began, mut warnings) = (SystemTime::now(), Vec::new());
    let job = Job { manifest: &project.manifest, project, progress, stamp: Mutex::default() };
    let value = progress.step("converting the art", || Graphics::convert(&job, &mut warnings));
    let art = Converted { value, warnings };
    if let (Ok(stamp), Ok(_)) = (job.stamp.into_inner(), Diagnostics::check(art.warnings.clone()))
        && stamp.has_held_since(began)
    {
        // An entry that cannot be written costs only time.
        let _ = entry.put(&(stamp, &art));
    }
    found.extend(art.warnings);
    art.value
}

impl Job<'_> {
    pub fn root(&self) -> &Path {
        &self.project.root
    }

    /// Where a file is that the manifest names. Call it before reading the file.
    pub fn input(&self, named: &Path) -> PathBuf {
        let path = self.project.input(named);
        self.note(&path);
        path
    }

    /// Reads a file that a map names.
    pub fn read(&self, path: &Path) -> crate::diagnostic::Result<Vec<u8>> {
        self.project.note_input(path);
        self.note(path);
        files::read(path)
    }

    fn note(&self, path: &Path) {
        if let Ok(mut stamp) = self.stamp.lock() {
            stamp.add(path);
        }
    }

    /// Keeps one slow part of the art, for when another part has changed.
    pub fn cached<T: Serialize + DeserializeOwned, E>(
        &self,
        asset: (Shelf, &Name),
        made_from: impl Hash,
        convert: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        self.project.cached(asset, made_from, self.progress, convert)
    }
}
