//! Reads and writes whole files, with errors that name them.

use std::io::{self, Write};
use std::path::Path;

use tempfile::TempDir;

use crate::diagnostic::{Diagnostic, Diagnostics, Result};

fn failure(verb: &str, path: &Path, why: &io::Error) -> Diagnostics {
    Diagnostic::error(format!("cannot be {verb}: {why}")).in_file(path).into()
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    std::fs::read(path).map_err(|why| failure("read", path, &why))
}

/// Replaces the file in one step, so that an interrupted run leaves the old one whole. Makes its folder.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    let replace = || -> io::Result<()> {
        std::fs::create_dir_all(path.parent().unwrap_or(path))?;
        let mut file = atomic_write_file::AtomicWriteFile::open(path)?;
        file.write_all(bytes.as_ref())?;
        file.commit()
    };
    replace().map_err(|why| failure("written", path, &why))
}

pub fn scratch_folder() -> Result<TempDir> {
    tempfile::tempdir().map_err(|why| failure("written", &std::env::temp_dir(), &why))
}
