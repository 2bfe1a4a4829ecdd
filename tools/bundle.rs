//! The Z80 source and the openMSX scripts that travel inside the binary.

use std::path::Path;

use include_dir::{Dir, include_dir};

use crate::diagnostic::Result;
use crate::files;

static RUNTIME: Dir = include_dir!("$CARGO_MANIFEST_DIR/z80src/runtime");
static BOOT: Dir = include_dir!("$CARGO_MANIFEST_DIR/z80src/boot");
static DISK_ROM: Dir = include_dir!("$CARGO_MANIFEST_DIR/z80src/diskrom");
static SCRIPTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/openmsx-scripts");

/// Writes `runtime/`, `boot/` and `diskrom/` into `folder`.
pub fn write_z80_source(folder: &Path) -> Result<()> {
    [("runtime", &RUNTIME), ("boot", &BOOT), ("diskrom", &DISK_ROM)]
        .into_iter()
        .try_for_each(|(name, dir)| write(dir, &folder.join(name)))
}

pub fn write_scripts(folder: &Path) -> Result<()> {
    write(&SCRIPTS, folder)
}

fn write(dir: &Dir, folder: &Path) -> Result<()> {
    dir.files().try_for_each(|file| files::write(&folder.join(file.path()), file.contents()))?;
    dir.dirs().try_for_each(|inner| write(inner, folder))
}
