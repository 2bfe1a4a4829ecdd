//! Compresses a file for the runtime's `file.read`.

use rayon::prelude::*;

use super::memory;

const BLOCK_SIZE: usize = (memory::RESIDENT - memory::UNPACKED) as usize;

/// One ZX0 stream for each block, so that a file of any size unpacks through a small buffer, to RAM or to VRAM.
pub fn pack(bytes: &[u8]) -> Vec<u8> {
    bytes
        .par_chunks(BLOCK_SIZE)
        .flat_map(|block| zx0::Compressor::new().classic_mode(true).compress(block).output)
        .collect()
}
