//! A game's files, each in one piece so that the game can read them by sector.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{CLUSTER, SECTOR, cartridge, disk};
use crate::diagnostic::{Diagnostic, Result};

/// What a game is delivered on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, clap::ValueEnum)]
pub enum Target {
    /// A 720 KB disk that boots by itself
    #[default]
    Disk,
    /// A MegaROM cartridge with an ASCII 8 KB mapper, which cannot save games
    Rom,
}

impl Target {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Disk => "dsk",
            Self::Rom => "rom",
        }
    }

    /// The bytes that files can take.
    pub fn capacity(self) -> usize {
        match self {
            Self::Disk => disk::CAPACITY,
            Self::Rom => cartridge::CAPACITY,
        }
    }

    /// "a 720 KB disk", or the smallest cartridge for `used` bytes of files.
    pub(crate) fn holder(self, used: usize) -> String {
        match self {
            Self::Disk => "a 720 KB disk".into(),
            Self::Rom => format!("a {} KB cartridge", cartridge::size(used.min(self.capacity())) >> 10),
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Disk { "disk" } else { "rom" })
    }
}

/// Where a file lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    pub first_sector: usize,
    pub sectors: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Medium {
    target: Target,
    files: Vec<(String, Vec<u8>)>,
}

impl Medium {
    pub fn new(target: Target) -> Self {
        Self { target, files: Vec::new() }
    }

    pub fn target(&self) -> Target {
        self.target
    }

    /// Where the next file will start.
    pub(crate) fn next_sector(&self) -> usize {
        let first = if self.target == Target::Disk { disk::FIRST_DATA_SECTOR } else { cartridge::FIRST_DATA_SECTOR };
        first + self.used() / SECTOR
    }

    pub fn used(&self) -> usize {
        self.files.iter().map(|(_, bytes)| bytes.len().next_multiple_of(CLUSTER)).sum()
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

    /// The whole image. `boot_code` is what the machine starts.
    pub fn image(&self, boot_code: &[u8]) -> Result<Vec<u8>> {
        self.check_fits()?;
        match self.target {
            Target::Disk => disk::image(&self.files, boot_code)
                .map_err(|why| Diagnostic::error(format!("the disk image cannot be made: {why}")).into()),
            Target::Rom => Ok(cartridge::image(&self.files, boot_code)),
        }
    }

    fn check_fits(&self) -> Result<()> {
        let (used, capacity, most) = (self.used(), self.target.capacity(), disk::ROOT_ENTRIES);
        let excess = if used > capacity {
            format!("{} bytes more than {} holds", used - capacity, self.target.holder(used))
        } else if self.target == Target::Disk && self.files.len() > most {
            format!("{} more files than the {most} that a disk holds", self.files.len() - most)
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
}
