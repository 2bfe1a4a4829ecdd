//! The stream's codes. The Z80 source gets them as `song.*`.

use crate::tables::Tables;

// Codes below these are a register, and its value follows. In these five, the low half is the voice.
pub const RELEASE: u8 = 0x50;
pub const RESTRIKE: u8 = 0x60;
pub const QUIETER: u8 = 0x70;
pub const BEND: u8 = 0x80;
pub const STRIKE: u8 = 0x90;
/// Plus the ticks less one.
pub const WAIT: u8 = 0xA0;
pub const NEAR_REPEAT: u8 = 0xC0;
pub const FAR_REPEAT: u8 = 0xE0;
pub const DRUMS: u8 = 0xF8;
pub const LONG_REPEAT: u8 = 0xF9;
pub const LONG_WAIT: u8 = 0xFA;
pub const CUE: u8 = 0xFB;
pub const TEMPO: u8 = 0xFC;
pub const JUMP: u8 = 0xFD;
pub const STOP: u8 = 0xFE;
/// Only before the first item, and not one itself. The song's codes below WAIT are then the PSG's.
pub const PSG_CODES: u8 = 0xFF;

// Below this, the PSG's codes are a channel in the low two bits and its volume above them. With PSG_OTHER as the
// channel, the rest is a register whose value follows, or from PSG_FAR_PITCH on a channel whose pitch's offset follows.
/// Plus NEAR_PITCHES times the channel, plus the number of a pitch.
pub const PSG_PITCH: u8 = 0x40;
pub const PSG_OTHER: u8 = 3;
pub const PSG_FAR_PITCH: u8 = 8;
pub const NEAR_PITCHES: u8 = 32;

pub const SHORT_WAITS: usize = (NEAR_REPEAT - WAIT) as usize;
pub const LONGEST_WAIT: usize = 240;
/// A near repeat has three bits for its count and ten for its distance.
pub const NEAR_COUNTS: usize = 8;
pub const NEAR_DISTANCES: usize = 1024;
pub const FAR_COUNTS: usize = (DRUMS - FAR_REPEAT) as usize;
pub const MOST_REPEATED: usize = 254;
pub const DEEPEST_REPEAT: usize = 6;
pub const MOST_PITCHES: usize = 128;

pub(crate) fn write_constants(tables: &mut Tables) {
    let codes = [
        ("RELEASE", RELEASE),
        ("RESTRIKE", RESTRIKE),
        ("QUIETER", QUIETER),
        ("BEND", BEND),
        ("STRIKE", STRIKE),
        ("WAIT", WAIT),
        ("NEAR_REPEAT", NEAR_REPEAT),
        ("FAR_REPEAT", FAR_REPEAT),
        ("DRUMS", DRUMS),
        ("LONG_REPEAT", LONG_REPEAT),
        ("LONG_WAIT", LONG_WAIT),
        ("CUE", CUE),
        ("TEMPO", TEMPO),
        ("JUMP", JUMP),
        ("PSG_CODES", PSG_CODES),
        ("PSG_PITCH", PSG_PITCH),
        ("PSG_OTHER", PSG_OTHER),
        ("PSG_FAR_PITCH", PSG_FAR_PITCH),
        ("NEAR_PITCHES", NEAR_PITCHES),
        ("DEEPEST_REPEAT", DEEPEST_REPEAT as u8),
        ("REGISTERS", crate::music::score::REGISTERS),
    ];
    codes.into_iter().for_each(|(name, code)| tables.constant(&format!("song.{name}"), code.into()));
}
