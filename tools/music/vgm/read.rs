//! Reads a VGM or VGZ file's writes and their times.

use std::collections::BTreeSet;
use std::io::Read;

use byteorder::{ByteOrder, LittleEndian};

use super::tidy::{Log, tidy};
use super::{
    DATA_OFFSET, END, LOOP_OFFSET, MAGIC, OPLL_CLOCK, OPLL_WRITE, PSG_CLOCK, PSG_WRITE, SAMPLE_RATE, VERSION, WAIT,
};
use crate::diagnostic::{Converted, Diagnostic, Result};
use crate::music::score::{LONGEST_SECONDS, Score};
use crate::music::{Chip, psg};

const GZIP_MAGIC: &[u8] = &[0x1F, 0x8B];
/// The longest song, with as many writes in every frame as the player has time for, takes 9 MB.
const LARGEST: u64 = 16 << 20;
/// The bits of a clock above these are flags.
const CLOCK_BITS: u32 = 0x3FFF_FFFF;
const IS_VRC7: u32 = 1 << 31;

const PSG_TYPE: usize = 0x78;
const AY8930: u8 = 0x03;
const AY8914: u8 = 0x04;
/// The first of Yamaha's.
const YM2149: u8 = 0x10;
const PSG_FLAGS: usize = 0x79;
const HALF_CLOCK: u8 = 0x10;

pub fn is_vgm(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC) || bytes.starts_with(GZIP_MAGIC)
}

fn damaged(why: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::damaged("VGM file", why)
}

pub fn read(bytes: &[u8], once: bool, chip: Chip) -> Result<Converted<Score>> {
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
    let version = field(VERSION)?;
    let start = offset(DATA_OFFSET)?.filter(|_| version >= 0x150).unwrap_or(0x40);
    // The commands may start in the middle of the header, and what they cover counts as zero.
    let byte = |at: usize| bytes.get(at).copied().filter(|_| at < start).unwrap_or(0);
    let psg_clock = u32::from_le_bytes([0, 1, 2, 3].map(|index| byte(PSG_CLOCK + index))) & CLOCK_BITS;
    let (psg_type, psg_flags) = (byte(PSG_TYPE), byte(PSG_FLAGS));
    let is_halved = psg_flags & HALF_CLOCK != 0 && (psg_type >= YM2149 || psg_type == AY8930);
    let opll_clock = field(OPLL_CLOCK)?;
    let mut log =
        Log { opll_clock: opll_clock & CLOCK_BITS, psg_clock: psg_clock >> u8::from(is_halved), ..Log::default() };
    let mut warnings = Vec::new();
    if opll_clock & IS_VRC7 != 0 {
        let warning = Diagnostic::warning("this VGM is for the VRC7, whose patches differ from the OPLL's");
        warnings.push(warning.help("choose the YM2413 in its tracker, to hear what an MSX plays"));
    }
    if psg_type == AY8914 {
        let error = Diagnostic::error("this VGM is for the AY-3-8914, which has other registers than an MSX's PSG");
        return Err(error.help("choose the AY-3-8910 in its tracker").into());
    }
    let loop_at = offset(LOOP_OFFSET)?.filter(|_| !once);

    let (mut at, mut other_chips) = (start, BTreeSet::new());
    loop {
        if log.loop_start.is_none() && loop_at.is_some_and(|loop_at| at >= loop_at) {
            log.loop_start = Some((log.writes.len(), log.samples));
        }
        let rest = bytes.get(at..).unwrap_or_default();
        let command = length(rest, version)
            .and_then(|length| rest.get(..length))
            .ok_or_else(|| damaged(format!("its commands break off at byte {at}")))?;
        match *command {
            [END] => break,
            [OPLL_WRITE, register, value] => {
                log.writes.extend((register < psg::TONE).then_some((log.samples, register, value)))
            }
            [PSG_WRITE, 13, 0xA0..0xC0] if psg_type == AY8930 => {
                let error = Diagnostic::error("this VGM uses the AY8930's expanded mode, which an MSX's PSG lacks");
                return Err(error.help("choose the AY-3-8910 in its tracker").into());
            }
            [PSG_WRITE, register @ ..14, value] => log.writes.push((log.samples, psg::TONE + register, value)),
            [0] | [PSG_WRITE, 14..0x80, _] => {}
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
    warnings.extend(left_out);
    let is_for_psg = |write: &(u64, u8, u8)| write.1 >= psg::TONE;
    if chip == Chip::Psg && !log.writes.iter().all(is_for_psg) {
        log.loop_start = log
            .loop_start
            .map(|(first, time)| (log.writes[..first].iter().filter(|write| is_for_psg(write)).count(), time));
        log.writes.retain(is_for_psg);
        let what = if log.writes.is_empty() { "is silent" } else { "loses its part for the OPLL" };
        let warning = Diagnostic::warning(format!("without MSX-Music, this VGM {what}"));
        warnings
            .push(warning.help("a VGM is not arranged again; in msxkit.toml, the song's `psg` can name another file"));
    }
    Ok(Converted { value: tidy(&log), warnings })
}

/// The bytes in the command that `rest` starts with.
fn length(rest: &[u8], version: u32) -> Option<usize> {
    Some(match *rest.first()? {
        0 | 0x62 | 0x63 | END | 0x70..=0x8F => 1,
        0x40..=0x4E if version < 0x160 => 2,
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
