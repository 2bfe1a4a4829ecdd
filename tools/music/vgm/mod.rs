//! VGM files for the YM2413 and the AY-3-8910.

mod read;
mod tidy;
mod write;

pub use read::{is_vgm, read};
pub use write::write;

const MAGIC: &[u8] = b"Vgm ";
const SAMPLE_RATE: f64 = 44_100.0;

// Places in the header. An offset counts from its own place.
const END_OFFSET: usize = 0x04;
const VERSION: usize = 0x08;
const OPLL_CLOCK: usize = 0x10;
const TOTAL_SAMPLES: usize = 0x18;
const LOOP_OFFSET: usize = 0x1C;
const LOOP_SAMPLES: usize = 0x20;
const DATA_OFFSET: usize = 0x34;
const PSG_CLOCK: usize = 0x74;

const OPLL_WRITE: u8 = 0x51;
const PSG_WRITE: u8 = 0xA0;
const WAIT: u8 = 0x61;
const END: u8 = 0x66;
