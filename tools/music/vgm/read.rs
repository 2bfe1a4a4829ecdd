//! Reads a VGM or VGZ file's writes and their times.

use std::collections::BTreeSet;
use std::io::Read;

use byteorder::{ByteOrder, LittleEndian};

use super::tidy::{Log, tidy};
use super::{DATA_OFFSET, END, LOOP_OFFSET, MAGIC, OPLL_CLOCK, OPLL_WRITE, PSG_CLOCK, PSG_WRITE, SAMPLE_RATE, WAIT};
use crate::diagnostic::{Converted, Diagnostic, Result};
use crate::music::psg;
use crate::music::score::{LONGEST_SECONDS, Score};

const GZIP_MAGIC: &[u8] = &[0x1F, 0x8B];
/// The longest song, with as many writes in every frame as the player has time for, takes 9 MB.
const LARGEST: u64 = 16 << 20;
/// The bits of a clock above these are flags.
const CLOCK_BITS: u32 = 0x3FFF_FFFF;

pub fn is_vgm(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC) || bytes.starts_with(GZIP_MAGIC)
}

fn damaged(why: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::damaged("VGM file", why)
}

pub fn read(bytes: &[u8], once: bool) -> Result<Converted<Score>> {
    let mut unpacked = Vec::new();
    if bytes.starts_with(GZIP_MAGIC) {
        flate2::read::GzDecoder::new(bytes).take(LARGEST + 1).read_to_end(&mut unpacked).map_err(damaged)?;
    }
    let bytes = if unpacked.is_empty() { bytes } else { &unpacked };
    if !bytes.starts_with(MAGIC) {
        return Err(Diagnostic::error("this gzip file does not hold a VGM")
            .help("unpack it, and give what is in it")
            .into());
    }
    if bytes.len() as u64 > LARGEST {
        let error = Diagnostic::error(format!("this VGM has more than {} MB of commands", LARGEST >> 20));
        return Err(error.help("trim it to one pass of the song, and strip the chips that an MSX lacks").into());
    }
    let field = |at: usize| {
        bytes.get(at..at + 4).map(LittleEndian::read_u32).ok_or_else(|| damaged("its header is incomplete"))
    };
    let offset = |at: usize| field(at).map(|offset| (offset > 0).then(|| at + offset as usize));
    let start = offset(DATA_OFFSET)?.unwrap_or(0x40);
    let psg_clock = if start > PSG_CLOCK { field(PSG_CLOCK)? } else { 0 };
    let mut log =
        Log { opll_clock: field(OPLL_CLOCK)? & CLOCK_BITS, psg_clock: psg_clock & CLOCK_BITS, ..Log::default() };
    let loop_at = offset(LOOP_OFFSET)?.filter(|_| !once);

    let (mut at, mut other_chips) = (start, BTreeSet::new());
    loop {
        if log.loop_start.is_none() && loop_at.is_some_and(|loop_at| at >= loop_at) {
            log.loop_start = Some((log.writes.len(), log.samples));
        }
        let rest = bytes.get(at..).unwrap_or_default();
        let command = length(rest)
            .and_then(|length| rest.get(..length))
            .ok_or_else(|| damaged(format!("its commands break off at byte {at}")))?;
        match *command {
            [END] => break,
            [OPLL_WRITE, register, value] => {
                log.writes.extend((register < psg::TONE).then_some((log.samples, register, value)))
            }
            [PSG_WRITE, register @ ..14, value] => log.writes.push((log.samples, psg::TONE + register, value)),
            [PSG_WRITE, 14..0x80, _] => {}
            [WAIT, low, high] => log.samples += u64::from(u16::from_le_bytes([low, high])),
            [0x62] => log.samples += 735,
            [0x63] => log.samples += 882,
            [code @ 0x70..=0x7F] => log.samples += u64::from(code & 15) + 1,
            [code, ..] => {
                log.samples += if code & 0xF0 == 0x80 { u64::from(code & 15) } else { 0 };
                other_chips.insert(chip_name(code));
            }
            [] => {}
        }
        at += command.len();
    }

    let others = other_chips.into_iter().collect::<Vec<&str>>().join(" and ");
    if log.writes.is_empty() || log.samples == 0 {
        let what = if others.is_empty() { "has no music".to_owned() } else { format!("is for {others}") };
        return Err(Diagnostic::error(format!("this VGM {what}"))
            .help("an MSX plays the YM2413 (OPLL) and the AY-3-8910 (PSG)")
            .into());
    }
    if log.samples as f64 > f64::from(LONGEST_SECONDS) * SAMPLE_RATE {
        return Err(Diagnostic::error(format!(
            "this VGM lasts {:.0} minutes",
            log.samples as f64 / SAMPLE_RATE / 60.0
        ))
        .help(format!("a song has up to {} minutes", LONGEST_SECONDS / 60.0))
        .into());
    }
    let left_out = (!others.is_empty()).then(|| {
        Diagnostic::warning(format!("the part for {others} is left out"))
            .help("an MSX plays one YM2413 and one AY-3-8910")
    });
    Ok(Converted { value: tidy(&log), warnings: left_out.into_iter().collect() })
}

/// The bytes in the command that `rest` starts with.
fn length(rest: &[u8]) -> Option<usize> {
    Some(match *rest.first()? {
        0x62 | 0x63 | END | 0x70..=0x8F => 1,
        0x30..=0x3F | 0x4F | 0x50 | 0x94 => 2,
        0x40..=0x5F | WAIT | 0xA0..=0xBF => 3,
        0xC0..=0xDF => 4,
        0x90 | 0x91 | 0x95 | 0xE0..=0xFF => 5,
        0x92 => 6,
        0x93 => 11,
        0x68 => 12,
        0x67 => 7 + (LittleEndian::read_u32(rest.get(3..7)?) & 0x7FFF_FFFF) as usize,
        _ => return None,
    })
}

fn chip_name(code: u8) -> &'static str {
    match code {
        0x4F | 0x50 => "the SN76489",
        0x52 | 0x53 | 0x80..=0x8F => "the YM2612",
        0x5C => "MSX-Audio",
        0xD0 => "the MoonSound",
        0xD2 => "the SCC",
        PSG_WRITE | 0xA1 => "a second chip",
        _ => "other chips",
    }
}
