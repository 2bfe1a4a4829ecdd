//! A MegaROM with an ASCII 8 KB mapper. z80src/boot/cartridge/banks.asm reads it as if it had sectors.

use super::{CLUSTER, CLUSTER_SECTORS};

/// Emulators take a ROM of 64 KB or less for one without a mapper.
const SMALLEST: usize = 128 << 10;
const LARGEST: usize = 2 << 20;
const ERASED: u8 = 0xFF;
pub const FIRST_DATA_SECTOR: usize = CLUSTER_SECTORS;
pub const CAPACITY: usize = LARGEST - CLUSTER;
/// Battery RAM takes the top bit of a bank's number.
pub const CAPACITY_BESIDE_RAM: usize = LARGEST / 2 - CLUSTER;

/// The size of the ROM for `used` bytes of files.
pub fn size(used: usize) -> usize {
    (CLUSTER + used).next_power_of_two().max(SMALLEST)
}

pub fn image(files: &[(String, Vec<u8>)], header: &[u8]) -> Vec<u8> {
    let mut image = Vec::new();
    for part in std::iter::once(header).chain(files.iter().map(|(_, bytes)| bytes.as_slice())) {
        image.extend_from_slice(part);
        image.resize(image.len().next_multiple_of(CLUSTER), ERASED);
    }
    image.resize(size(image.len() - CLUSTER), ERASED);
    image
}
