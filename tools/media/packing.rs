//! Compresses files for the runtime's `file.read`.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{memory, zx0};

const BLOCK_SIZE: usize = (memory::RESIDENT - memory::UNPACKED) as usize;

/// Remembers the blocks that it packs.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Packer {
    known: BTreeMap<Vec<u8>, Vec<u8>>,
    #[serde(skip)]
    wanted: BTreeMap<Vec<u8>, Vec<u8>>,
}

impl Packer {
    /// One ZX0 stream for each block, so that a file of any size unpacks through a small buffer, to RAM or to VRAM.
    pub fn pack(&mut self, bytes: &[u8]) -> Vec<u8> {
        let pack = |block: &[u8]| match self.known.get(block).or(self.wanted.get(block)) {
            Some(packed) => packed.clone(),
            None => zx0::compress(block),
        };
        let packed: Vec<Vec<u8>> = bytes.par_chunks(BLOCK_SIZE).map(pack).collect();
        self.wanted.extend(bytes.chunks(BLOCK_SIZE).map(Vec::from).zip(packed.iter().cloned()));
        packed.concat()
    }

    /// A packer that knows only the blocks that this one was asked for.
    pub(crate) fn pruned(self) -> Self {
        Self { known: self.wanted, wanted: BTreeMap::new() }
    }
}
