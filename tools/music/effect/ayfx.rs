//! The files of the AY Sound FX Editor: one effect in an .afx, and several in an .afb.

use byteorder::{LittleEndian, ReadBytesExt};

use super::PsgFrame;
use crate::diagnostic::{Diagnostic, Result, counted};

// A frame's first byte, above its volume.
const TONE_OFF: u8 = 0x10;
const NEW_TONE: u8 = 0x20;
const NEW_NOISE: u8 = 0x40;
const NOISE_OFF: u8 = 0x80;
/// A noise period that no chip has.
const END: u8 = 0x20;

pub fn read(bytes: &[u8], in_bank: Option<usize>) -> Result<Vec<PsgFrame>> {
    let count = bytes.first().map_or(0, |&count| if count == 0 { 256 } else { usize::from(count) });
    if let Some(index) = in_bank.filter(|&index| index >= count) {
        let error =
            Diagnostic::error(format!("there is no effect {index}: this bank has {}", counted(count, "effect")));
        return Err(error.help("effects count from 0").into());
    }
    // A bank's offsets count from their own second byte.
    let start =
        |index: usize| Some(2 + 2 * index + usize::from(bytes.get(1 + 2 * index..)?.read_u16::<LittleEndian>().ok()?));
    let frames = in_bank.map_or(Some(0), start).and_then(|start| frames(bytes.get(start..)?).ok());
    frames.ok_or_else(|| Diagnostic::damaged("ayFX file", "the effect has no end").into())
}

fn frames(mut rest: &[u8]) -> std::io::Result<Vec<PsgFrame>> {
    let (mut frames, mut tone, mut noise) = (Vec::new(), 0, 0);
    loop {
        let flags = rest.read_u8()?;
        if flags & NEW_TONE != 0 {
            tone = rest.read_u16::<LittleEndian>()? & 0xFFF;
        }
        if flags & NEW_NOISE != 0 {
            noise = rest.read_u8()?;
        }
        if noise >= END {
            return Ok(frames);
        }
        frames.push(PsgFrame {
            volume: flags & 15,
            tone: (flags & TONE_OFF == 0).then_some(tone),
            noise: (flags & NOISE_OFF == 0).then_some(noise),
        });
    }
}
