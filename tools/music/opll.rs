//! Facts about the YM2413.

pub const CLOCK: u32 = 3_579_545;
pub const SAMPLE_RATE: f32 = CLOCK as f32 / 72.0;
pub const VOICES: usize = 9;

pub const PITCH_LOW: u8 = 0x10;
pub const KEY: u8 = 0x20;
pub const VOLUME: u8 = 0x30;
pub const KEY_ON: u8 = 0x10;

/// The block and the nine-bit F-number of a pitch, as registers $20 and $10 hold them.
pub fn pitch(hertz: f32) -> u16 {
    let in_block_0 = hertz * (1 << 19) as f32 / SAMPLE_RATE;
    let block = (0..7).find(|block| in_block_0 / f32::from(1u8 << block) < 511.5).unwrap_or(7);
    (block as u16) << 9 | ((in_block_0 / f32::from(1u8 << block)).round() as u16).min(511)
}
