//! A 720 KB FAT12 disk.

use std::io::{self, Cursor, Write};

use byteorder::{LittleEndian, WriteBytesExt};
use fatfs::{Date, DateTime, FileSystem, FsOptions, Time, TimeProvider};

use super::{CLUSTER, CLUSTER_SECTORS, SECTOR, saves};

const SECTORS: usize = 1440;
const FAT_SECTORS: usize = 3;
const MEDIA: u8 = 0xF9;
const ROOT_ENTRIES: usize = 112;
pub const FIRST_DATA_SECTOR: usize = 1 + 2 * FAT_SECTORS + ROOT_ENTRIES * 32 / SECTOR;
/// The last two clusters stay free, because the runtime reads up to three sectors past a file's end.
pub const CAPACITY: usize = (SECTORS - FIRST_DATA_SECTOR - 4) * SECTOR;

/// `boot_code` is what the disk ROM calls, at offset $1E of the first sector.
pub fn image(files: &[(String, Vec<u8>)], boot_code: &[u8]) -> io::Result<Vec<u8>> {
    let mut image = vec![0; SECTORS * SECTOR];
    let parameters = parameter_block()?;
    image[..parameters.len()].copy_from_slice(&parameters);
    image[SECTOR - 2..SECTOR].copy_from_slice(&[0x55, 0xAA]);
    for fat in [1, 1 + FAT_SECTORS] {
        image[fat * SECTOR..][..3].copy_from_slice(&[MEDIA, 0xFF, 0xFF]);
    }
    let volume = FileSystem::new(Cursor::new(&mut image), FsOptions::new().time_provider(&Epoch))?;
    for (name, bytes) in within_the_folder(files) {
        volume.root_dir().create_file(&name)?.write_all(&bytes)?;
    }
    volume.unmount()?;
    // The code lies where a PC has its extended parameters, so it goes in last.
    image[parameters.len()..][..boot_code.len()].copy_from_slice(boot_code);
    Ok(image)
}

/// The game finds its files by sector. So where the root folder has too few entries, those after the loader become one.
fn within_the_folder(files: &[(String, Vec<u8>)]) -> Vec<(String, Vec<u8>)> {
    if files.len() <= ROOT_ENTRIES {
        return files.to_vec();
    }
    let end = files.iter().position(|(name, _)| *name == saves::file_name()).unwrap_or(files.len() - 1);
    let joined = |name: &str, run: &[(String, Vec<u8>)]| {
        let padded = run.iter().flat_map(|(_, bytes)| {
            bytes.iter().chain(std::iter::repeat(&0)).take(bytes.len().next_multiple_of(CLUSTER))
        });
        (name.to_owned(), padded.copied().collect::<Vec<u8>>())
    };
    let all = [
        files[0].clone(),
        joined("ASSETS.BIN", &files[1..end]),
        files[end].clone(),
        joined("CODE.BIN", &files[end + 1..]),
    ];
    all.into_iter().filter(|(_, bytes)| !bytes.is_empty()).collect()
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
