//! The file that a game's saves go in. z80src/runtime/save.asm reads and writes its slots.

use std::io::{self, Cursor, Read, Write};

use fatfs::{FileSystem, FsOptions};

use super::SECTOR;
use crate::diagnostic::{Diagnostic, Diagnostics, Result};

pub(crate) const STEM: &str = "SAVES";
pub(crate) const EXTENSION: &str = "DAT";
pub(crate) const SLOTS: usize = 4;

/// Two copies of two sectors.
const SLOT_SECTORS: usize = 4;
const SIZE: usize = (1 + SLOTS * SLOT_SECTORS) * SECTOR;
const MARK_SIZE: usize = 32;

pub(crate) fn file_name() -> String {
    format!("{STEM}.{EXTENSION}")
}

/// What the file starts with, by which a game knows its own disk.
pub fn mark(game: &str) -> Vec<u8> {
    format!("msxkit saves {game}").bytes().chain(std::iter::repeat(0)).take(MARK_SIZE).collect()
}

/// The file, with nothing saved.
pub fn empty(game: &str) -> Vec<u8> {
    let mut file = mark(game);
    file.resize(SIZE, 0);
    file
}

/// The file on a disk, if it has one.
pub fn take(mut image: Vec<u8>) -> Result<Option<Vec<u8>>> {
    with_file(&mut image, |file| {
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).map(|_| bytes)
    })
}

/// Overwrites the file on a disk, if it has one.
pub fn put(image: &mut [u8], saves: &[u8]) -> Result<()> {
    if saves.len() != SIZE {
        let error = Diagnostic::error(format!("this is not a file of saves: it has {} bytes, not {SIZE}", saves.len()));
        return Err(error.help("move it away to play without it").into());
    }
    with_file(image, |file| file.write_all(saves)).map(drop)
}

type File<'a, 'b> = fatfs::File<'a, Cursor<&'b mut [u8]>>;

fn with_file<T>(image: &mut [u8], action: impl FnOnce(&mut File) -> io::Result<T>) -> Result<Option<T>> {
    // The boot code lies where a PC has its extended parameters, so it is set aside meanwhile.
    let mut boot_code = [0; 32];
    let mut swap =
        |image: &mut [u8]| image.iter_mut().skip(30).zip(&mut boot_code).for_each(|(a, b)| std::mem::swap(a, b));
    swap(image);
    let outcome = FileSystem::new(Cursor::new(&mut *image), FsOptions::new()).and_then(|volume| {
        match volume.root_dir().open_file(&file_name()) {
            Err(why) if why.kind() == io::ErrorKind::NotFound => Ok(None),
            file => action(&mut file?).map(Some),
        }
    });
    swap(image);
    outcome.map_err(|why| {
        let error = Diagnostic::error(format!("the saves on this disk cannot be reached: {why}"));
        Diagnostics::from(error.help("move it away to play without them"))
    })
}
