//! The Z80 source, the openMSX scripts and the templates that travel inside the binary.

use std::path::{Path, PathBuf};

use include_dir::{Dir, File, include_dir};

use crate::diagnostic::Result;
use crate::files;

static RUNTIME: Dir = include_dir!("$CARGO_MANIFEST_DIR/z80src/runtime");
static BOOT: Dir = include_dir!("$CARGO_MANIFEST_DIR/z80src/boot");
static DISK_ROM: Dir = include_dir!("$CARGO_MANIFEST_DIR/z80src/diskrom");
static SCRIPTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/openmsx-scripts");
static TEMPLATES: Dir = include_dir!("$OUT_DIR/templates");

/// Writes `runtime/`, `boot/` and `diskrom/` into `folder`.
pub fn write_z80_source(folder: &Path) -> Result<()> {
    [("runtime", &RUNTIME), ("boot", &BOOT), ("diskrom", &DISK_ROM)]
        .into_iter()
        .try_for_each(|(name, dir)| write(dir, &folder.join(name)))
}

pub fn write_scripts(folder: &Path) -> Result<()> {
    write(&SCRIPTS, folder)
}

/// A template's files, with their paths in a project.
pub fn template(name: &str) -> Vec<(PathBuf, Vec<u8>)> {
    let own = |file: &File| Some((file.path().strip_prefix(name).ok()?.to_owned(), file.contents().to_vec()));
    all_files(&TEMPLATES).into_iter().filter_map(own).collect()
}

fn all_files(dir: &'static Dir) -> Vec<&'static File<'static>> {
    dir.dirs().flat_map(all_files).chain(dir.files()).collect()
}

fn write(dir: &'static Dir, folder: &Path) -> Result<()> {
    all_files(dir).into_iter().try_for_each(|file| files::write(&folder.join(file.path()), file.contents()))
}
