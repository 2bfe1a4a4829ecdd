//! A 720 KB FAT12 disk whose files each lie in one piece, so that the game can read them by sector.

use std::io::{self, Cursor, Write};

use byteorder::{LittleEndian, WriteBytesExt};
use fatfs::{Date, DateTime, FileSystem, FsOptions, Time, TimeProvider};

use crate::diagnostic::{Diagnostic, Result};

const SECTOR: usize = 512;
const SECTORS: usize = 1440;
const CLUSTER_SECTORS: usize = 2;
const FAT_SECTORS: usize = 3;
const ROOT_ENTRIES: usize = 112;
const MEDIA: u8 = 0xF9;
const FIRST_DATA_SECTOR: usize = 1 + 2 * FAT_SECTORS + ROOT_ENTRIES * 32 / SECTOR;

/// Where a file lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    pub first_sector: usize,
    pub sectors: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Disk {
    files: Vec<(String, Vec<u8>)>,
}

fn sectors_taken(bytes: &[u8]) -> usize {
    bytes.len().div_ceil(SECTOR).next_multiple_of(CLUSTER_SECTORS)
}

impl Disk {
    /// The last two clusters stay free, because the runtime reads up to three sectors past a file's end.
    pub const CAPACITY: usize = (SECTORS - FIRST_DATA_SECTOR - 4) * SECTOR;

    /// Where the next file will start.
    pub fn next_sector(&self) -> usize {
        FIRST_DATA_SECTOR + self.used() / SECTOR
    }

    pub fn used(&self) -> usize {
        self.files.iter().map(|(_, bytes)| sectors_taken(bytes) * SECTOR).sum()
    }

    /// Adds a file. Its name, of letters, digits and `_`, is cut to eight characters and numbered if it is taken.
    pub fn add(&mut self, name: &str, extension: &str, bytes: Vec<u8>) -> Extent {
        const DEVICES: [&str; 5] = ["AUX", "CON", "LST", "NUL", "PRN"];
        let stem: String = name.to_uppercase().chars().take(8).collect();
        let numbered = (2..).map(|number: u32| format!("{stem:.*}{number}", 8 - number.to_string().len()));
        let candidates = std::iter::once(stem.clone()).chain(numbered).filter(|stem| !DEVICES.contains(&stem.as_str()));
        let name = candidates
            .map(|stem| format!("{stem}.{extension}"))
            .find(|name| self.files.iter().all(|file| file.0 != *name));
        let extent = Extent { first_sector: self.next_sector(), sectors: bytes.len().div_ceil(SECTOR) };
        self.files.push((name.unwrap_or_default(), bytes));
        extent
    }

    /// Overwrites the start of a file that was added to keep its place.
    pub fn fill(&mut self, index: usize, bytes: &[u8]) {
        self.files[index].1[..bytes.len()].copy_from_slice(bytes);
    }

    /// The whole image. `boot_code` is what the disk ROM calls, at offset $1E of the first sector.
    pub fn image(&self, boot_code: &[u8]) -> Result<Vec<u8>> {
        self.check_fits()?;
        self.format(boot_code).map_err(|why| Diagnostic::error(format!("the disk image cannot be made: {why}")).into())
    }

    fn check_fits(&self) -> Result<()> {
        let excess = if self.used() > Self::CAPACITY {
            format!("{} bytes more than a 720 KB disk holds", self.used() - Self::CAPACITY)
        } else if self.files.len() > ROOT_ENTRIES {
            format!("{} more files than the {ROOT_ENTRIES} that a disk holds", self.files.len() - ROOT_ENTRIES)
        } else {
            return Ok(());
        };
        let mut files: Vec<&(String, Vec<u8>)> = self.files.iter().collect();
        files.sort_by_key(|(_, bytes)| std::cmp::Reverse(bytes.len()));
        let largest: Vec<String> =
            files.iter().take(5).map(|(name, bytes)| format!("{name} ({} bytes)", bytes.len())).collect();
        let error =
            Diagnostic::error(format!("the game has {excess}")).note(format!("the largest are {}", largest.join(", ")));
        Err(error.help("leave out some pictures, levels or songs").into())
    }

    fn format(&self, boot_code: &[u8]) -> io::Result<Vec<u8>> {
        let mut image = vec![0; SECTORS * SECTOR];
        let parameters = parameter_block()?;
        image[..parameters.len()].copy_from_slice(&parameters);
        image[SECTOR - 2..SECTOR].copy_from_slice(&[0x55, 0xAA]);
        for fat in [1, 1 + FAT_SECTORS] {
            image[fat * SECTOR..][..3].copy_from_slice(&[MEDIA, 0xFF, 0xFF]);
        }
        let volume = FileSystem::new(Cursor::new(&mut image), FsOptions::new().time_provider(&Epoch))?;
        for (name, bytes) in &self.files {
            volume.root_dir().create_file(name)?.write_all(bytes)?;
        }
        volume.unmount()?;
        // The code lies where a PC has its extended parameters, so it goes in last.
        image[parameters.len()..][..boot_code.len()].copy_from_slice(boot_code);
        Ok(image)
    }
}

/// The first 30 bytes of an MSX-DOS 1 boot sector.
fn parameter_block() -> io::Result<Vec<u8>> {
    let mut block = b"\xEB\xFE\x90MSXKIT  ".to_vec();
    let (reserved_sectors, fats, track_sectors, sides, hidden_sectors) = (1, 2, 9, 2, 0);
    let fields = [
        (SECTOR, 2),
        (CLUSTER_SECTORS, 1),
        (reserved_sectors, 2),
        (fats, 1),
        (ROOT_ENTRIES, 2),
        (SECTORS, 2),
        (MEDIA.into(), 1),
        (FAT_SECTORS, 2),
        (track_sectors, 2),
        (sides, 2),
        (hidden_sectors, 2),
    ];
    fields.into_iter().try_for_each(|(value, width)| block.write_uint::<LittleEndian>(value as u64, width))?;
    Ok(block)
}

/// Dates every file alike, so that every build gives the same bytes.
#[derive(Debug)]
struct Epoch;

impl TimeProvider for Epoch {
    fn get_current_date(&self) -> Date {
        Date { year: 1985, month: 1, day: 1 }
    }

    fn get_current_date_time(&self) -> DateTime {
        DateTime { date: self.get_current_date(), time: Time { hour: 0, min: 0, sec: 0, millis: 0 } }
    }
}
