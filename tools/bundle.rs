//! The Z80 source, the openMSX scripts and the templates that travel inside the binary.

use std::path::{Path, PathBuf};

use include_dir::{Dir, File, include_dir};

use crate::asm::{Library, Taken};
use crate::diagnostic::Result;
use crate::files;

static RUNTIME: Dir = include_dir!("$CARGO_MANIFEST_DIR/z80src/runtime");
static BOOT: Dir = include_dir!("$CARGO_MANIFEST_DIR/z80src/boot");
static DISK_ROM: Dir = include_dir!("$CARGO_MANIFEST_DIR/z80src/diskrom");
static SCRIPTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/openmsx-scripts");
static TEMPLATES: Dir = include_dir!("$OUT_DIR/templates");

/// Writes `runtime/`, `boot/` and `diskrom/` into `folder`.
pub fn write_z80_source(folder: &Path) -> Result<()> {
    let mut all = [("runtime", &RUNTIME), ("boot", &BOOT), ("diskrom", &DISK_ROM)].into_iter();
    all.try_for_each(|(name, dir)| {
        texts(dir, &folder.join(name)).try_for_each(|(path, text)| files::write(&path, text))
    })
}

/// `runtime/` and `boot/`, as they would be in `folder`.
pub fn game_library(folder: &Path) -> Library {
    let files = texts(&RUNTIME, &folder.join("runtime")).chain(texts(&BOOT, &folder.join("boot"))).collect();
    Library { folder: folder.to_owned(), files }
}

/// The scripts mean the runtime's labels, also where a game has `taken` their names.
pub fn write_scripts(folder: &Path, taken: &Taken) -> Result<()> {
    texts(&SCRIPTS, folder).try_for_each(|(path, text)| files::write(&path, taken.in_script(&text)))
}

/// A template's files, with their paths in a project.
pub fn template(name: &str) -> Vec<(PathBuf, Vec<u8>)> {
    let own = |file: &File| Some((file.path().strip_prefix(name).ok()?.to_owned(), file.contents().to_vec()));
    all_files(&TEMPLATES).into_iter().filter_map(own).collect()
}

fn all_files(dir: &'static Dir) -> Vec<&'static File<'static>> {
    dir.dirs().flat_map(all_files).chain(dir.files()).collect()
}

fn texts(dir: &'static Dir, folder: &Path) -> impl Iterator<Item = (PathBuf, String)> + use<> {
    let folder = folder.to_owned();
    all_files(dir).into_iter().map(move |file| (folder.join(file.path()), files::text(file.contents())))
}
