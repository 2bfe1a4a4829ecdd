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
    /// A MegaROM cartridge with an ASCII 8 KB mapper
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
    has_battery: bool,
    files: Vec<(String, Vec<u8>)>,
}

impl Medium {
    pub fn new(target: Target) -> Self {
        Self { target, ..Self::default() }
    }

    /// A cartridge gets battery RAM if it `is_wanted`.
    pub(crate) fn with_battery(self, is_wanted: bool) -> Self {
        Self { has_battery: is_wanted && self.target == Target::Rom, ..self }
    }

    pub(crate) fn has_battery(&self) -> bool {
        self.has_battery
    }

    pub(crate) fn capacity(&self) -> usize {
        if self.has_battery { cartridge::CAPACITY_BESIDE_RAM } else { self.target.capacity() }
    }

    pub(crate) fn is_full(&self) -> bool {
        self.used() > self.capacity()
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
        self.check_fits("")?;
        match self.target {
            Target::Disk => disk::image(&self.files, boot_code)
                .map_err(|why| Diagnostic::error(format!("the disk image cannot be made: {why}")).into()),
            Target::Rom => Ok(cartridge::image(&self.files, boot_code)),
        }
    }

    /// `how_sure` stands before the excess, as "at least " does while some files are still to come.
    pub(crate) fn check_fits(&self, how_sure: &str) -> Result<()> {
        if !self.is_full() {
            return Ok(());
        }
        let (excess, holder) = (self.used() - self.capacity(), self.target.holder(self.capacity()));
        let battery = if self.has_battery { " with battery RAM" } else { "" };
        let error =
            Diagnostic::error(format!("the game has {how_sure}{excess} bytes more than {holder}{battery} holds"));
        let mut files: Vec<&(String, Vec<u8>)> = self.files.iter().collect();
        files.sort_by_key(|(_, bytes)| std::cmp::Reverse(bytes.len()));
        let largest: Vec<String> =
            files.iter().take(5).map(|(name, bytes)| format!("{name} ({} bytes)", bytes.len())).collect();
        let note = match files.len() * CLUSTER > self.capacity() / 2 {
            true => format!("it has {} files, and each takes at least 1 KB", files.len()),
            false => format!("the largest are {}", largest.join(", ")),
        };
        Err(error.note(note).help("leave out some pictures, levels or songs").into())
    }
}
