//! Reads and writes whole files, with errors that name them.

use std::io::{self, Read, Write};
use std::path::{Component, Path, PathBuf};

use tempfile::TempDir;

use crate::diagnostic::{Diagnostic, Diagnostics, Result};

pub const LARGEST: usize = 64 << 20;

fn failure(verb: &str, path: &Path, why: &io::Error) -> Diagnostics {
    Diagnostic::error(format!("cannot be {verb}: {why}")).in_file(path).into()
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    contents(path).map_err(|why| failure("read", path, &why))
}

/// Reads only a regular file of a size that memory holds: a pipe or a device may never end.
pub fn contents(path: &Path) -> io::Result<Vec<u8>> {
    let metadata = std::fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is a folder, a pipe or a device; name a regular file"));
    }
    if metadata.len() > LARGEST as u64 {
        let (size, most) = (metadata.len().div_ceil(1 << 20), LARGEST >> 20);
        return Err(io::Error::other(format!("it has {size} MB, and the limit is {most}; is it the right file?")));
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    std::fs::File::open(path)?.take(LARGEST as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// UTF-8, or UTF-16 with a byte order mark, as Windows editors save it.
pub fn text(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

/// A path as a map or a manifest spells it, perhaps with Windows's backslashes.
pub fn portable(path: &Path) -> PathBuf {
    path.to_string_lossy().replace('\\', "/").into()
}

/// A portable path without the `..` that it can do without, so that one file has one name.
pub fn tidy(path: &Path) -> PathBuf {
    tidy_in(Path::new(""), path)
}

/// As `tidy`, for a path that counts from `folder`. After a link, `..` stays: it leads to the folder above the
/// link's target, except on Windows.
pub fn tidy_in(folder: &Path, path: &Path) -> PathBuf {
    let path = portable(path);
    let mut walked = PathBuf::new();
    let mut leaves_a_link = false;
    for part in path.components() {
        if part != Component::ParentDir || walked.file_name().is_none() {
            walked.push(part);
        } else if cfg!(unix) && folder.join(&walked).is_symlink() {
            walked.push(part);
            leaves_a_link = true;
        } else {
            walked.pop();
        }
    }
    match leaves_a_link {
        false => path_clean::clean(path),
        // Only the file system knows such a folder's name.
        true if walked.ends_with("..") => folder.join(&walked).canonicalize().unwrap_or(walked),
        true => walked.strip_prefix(".").unwrap_or(&walked).to_owned(),
    }
}

/// As `tidy`, for a file that is to be read. Tiled takes `link/..` for the folder that holds the link, so that
/// reading is used too, unless the file system finds another file.
pub fn locate(path: &Path) -> PathBuf {
    let (walked, spelt) = (tidy(path), path_clean::clean(portable(path)));
    let is_meant = |real: PathBuf| walked.canonicalize().ok().is_none_or(|found| found == real);
    if walked == spelt || spelt.canonicalize().is_ok_and(is_meant) { spelt } else { walked }
}

/// A path that holds in any working folder.
pub fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}

/// The extension in lower case.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Replaces the file in one step, so that an interrupted run leaves the old one whole. Makes its folder.
/// A file that has these bytes already is not touched.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    if contents(path).is_ok_and(|present| present == bytes.as_ref()) {
        return Ok(());
    }
    let replace = || -> io::Result<()> {
        let folder = path.parent().unwrap_or(path);
        std::fs::create_dir_all(folder)?;
        // Made as any file is, and not only for its owner as a temporary one would be.
        let mut file = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
        file.write_all(bytes.as_ref())?;
        path.metadata().iter().try_for_each(|old| file.as_file().set_permissions(old.permissions()))?;
        file.as_file().sync_all()?;
        file.persist(path)?;
        Ok(())
    };
    replace().map_err(|why| failure("written", path, &why))
}

pub fn scratch_folder() -> Result<TempDir> {
    tempfile::tempdir().map_err(|why| failure("written", &std::env::temp_dir(), &why))
}

/// Writes the pictures that come with `errors` where `place` puts their names, and says so in them.
pub fn write_marked_pictures(errors: Diagnostics, place: impl Fn(&str) -> PathBuf) -> Diagnostics {
    let with_note = |mut error: Diagnostic| {
        let Some(png) = error.take_picture() else { return error };
        let stem = error.file().and_then(Path::file_stem).unwrap_or_default().to_string_lossy();
        let path = place(&format!("{stem}.marked.png"));
        match write(&path, png) {
            Ok(()) => error.note(format!("{} marks them in red", path.display())),
            Err(why) => error.note(why.to_string()),
        }
    };
    errors.into_iter().map(with_note).collect()
}
