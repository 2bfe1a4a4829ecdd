//! A module's file: its format, whether it is whole, and the songs in its order list.
//!
//! xmrs plays only what the first order leads to. To reach another song, a copy of the file is loaded in which the
//! orders before it name an empty pattern, so that every jump keeps its meaning.

use byteorder::{ByteOrder, LittleEndian};
use xmrs::prelude::{Module, ModuleFormat};
use xmrs::tracker::import::amiga::amiga_module::AmigaModule;
use xmrs::tracker::import::it::it_module::ItModule;
use xmrs::tracker::import::raw::RawModule;
use xmrs::tracker::import::s3m::s3m_module::S3mModule;
use xmrs::tracker::import::xm::xmmodule::XmModule;

use super::{limits, route};
use crate::diagnostic::{Converted, Diagnostic, Result};

/// In an S3M or IT order list.
const SKIP: u8 = 254;
pub const END: u8 = 255;
/// xmrs passes over a pattern that does not exist.
const NO_PATTERN: u8 = 253;

pub struct File<'a> {
    bytes: &'a [u8],
    pub format: ModuleFormat,
    pub raw: Box<dyn RawModule>,
}

impl<'a> File<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Converted<Self>> {
        let has = |at: usize, text: &[u8]| bytes.get(at..).is_some_and(|rest| rest.starts_with(text));
        let format = match () {
            () if has(0, b"Extended Module:") => ModuleFormat::Xm,
            () if has(0, b"IMPM") => ModuleFormat::It,
            () if has(44, b"SCRM") => ModuleFormat::S3m,
            () => ModuleFormat::Mod,
        };
        limits::check_headers(bytes, format)?;
        let raw: Option<Box<dyn RawModule>> = match format {
            ModuleFormat::Xm => XmModule::load(bytes).ok().map(|raw| Box::new(raw) as _),
            ModuleFormat::It => ItModule::load(bytes).ok().map(|raw| Box::new(raw) as _),
            ModuleFormat::S3m => S3mModule::load(bytes).ok().map(|raw| Box::new(raw) as _),
            _ => AmigaModule::load(bytes).ok().map(|raw| Box::new(raw) as _),
        };
        let raw = raw.ok_or_else(|| match format {
            ModuleFormat::Mod if !has(1080, b"M.K.") => Diagnostic::error("this is not a MOD, S3M, XM, IT or VGM file")
                .help("save it in one of those formats; OpenMPT opens most others"),
            _ => Diagnostic::damaged("module", "its parts cannot be read"),
        })?;
        limits::check_patterns(&*raw)?;
        let file = Self { bytes, format, raw };
        let missing = file.declared_size().unwrap_or(usize::MAX).saturating_sub(bytes.len());
        // Old trackers often left off the last few bytes of the last sample.
        if missing > bytes.len() / 100 {
            return Err(Diagnostic::damaged(
                "module",
                format!("it ends after {} bytes, before its last sample does", bytes.len()),
            )
            .into());
        }
        let short = (missing > 0)
            .then(|| Diagnostic::warning(format!("the last {missing} bytes of this module's last sample are missing")));
        Ok(Converted { value: file, warnings: short.into_iter().collect() })
    }

    /// The first order of each song, and song number `wanted` as a module of its own.
    pub fn find_song(&self, wanted: usize) -> Result<(Vec<usize>, Option<Module>)> {
        let starts = route::song_starts(self)?;
        let chosen = starts.get(wanted).map(|&first| Module::load(&self.starting_at(first))).transpose();
        let chosen = chosen.map_err(|_| Diagnostic::damaged("module", "its patterns cannot be read"))?;
        Ok((starts, chosen))
    }

    fn orders_at(&self) -> usize {
        match self.format {
            ModuleFormat::Xm => 80,
            ModuleFormat::S3m => 96,
            ModuleFormat::It => 192,
            _ => 22 + 30 * self.raw.raw_sample_count(),
        }
    }

    /// Where a MOD's samples start.
    fn mod_patterns_end(&self) -> usize {
        let signature = if self.raw.raw_sample_count() > 15 { 4 } else { 0 };
        self.orders_at() + 128 + signature + self.raw.raw_pattern_count() * self.mod_pattern_size()
    }

    fn mod_pattern_size(&self) -> usize {
        256 * self.raw.raw_channel_count()
    }

    fn starting_at(&self, first: usize) -> Vec<u8> {
        let mut bytes = self.bytes.to_vec();
        let mut empty = NO_PATTERN;
        // A MOD has as many patterns as its orders name.
        if self.format == ModuleFormat::Mod && first > 0 {
            let at = self.mod_patterns_end();
            bytes.splice(at..at, vec![0; self.mod_pattern_size()]);
            empty = self.raw.raw_pattern_count() as u8;
        }
        let has_markers = matches!(self.format, ModuleFormat::S3m | ModuleFormat::It);
        let orders = &mut bytes[self.orders_at()..][..self.raw.raw_orders().len()];
        let mut has_ended = false;
        for (index, order) in orders.iter_mut().enumerate() {
            has_ended |= has_markers && index >= first && *order == END;
            // xmrs removes skipped orders without correcting the jumps.
            *order = if index < first || (has_markers && *order == SKIP) {
                empty
            } else if has_ended {
                END
            } else {
                *order
            };
        }
        bytes
    }

    /// Where the file's headers say that its samples end. `None` if the headers themselves are cut off.
    fn declared_size(&self) -> Option<usize> {
        let number = |at: usize, width: usize| {
            Some(LittleEndian::read_uint(self.bytes.get(at..at.checked_add(width)?)?, width) as usize)
        };
        let furthest = |count: usize, end_of: &dyn Fn(usize) -> Option<usize>| {
            (0..count).try_fold(0, |end, index| Some(end_of(index)?.max(end)))
        };
        match self.format {
            ModuleFormat::S3m => furthest(number(34, 2)?, &|index| {
                let header = number(96 + number(32, 2)? + 2 * index, 2)? * 16;
                let length = number(header + 16, 4)? << (number(header + 31, 1)? & 6).count_ones();
                let is_plain_sample =
                    header > 0 && number(header, 1)? == 1 && number(header + 30, 1)? == 0 && length > 0;
                Some(if is_plain_sample {
                    (number(header + 13, 1)? << 16 | number(header + 14, 2)?) * 16 + length
                } else {
                    0
                })
            }),
            ModuleFormat::It => furthest(number(36, 2)?, &|index| {
                let header = number(192 + number(32, 2)? + 4 * (number(34, 2)? + index), 4)?;
                let (flags, length, mut at) =
                    (number(header + 18, 1)?, number(header + 48, 4)?, number(header + 72, 4)?);
                let (channels, size) = (1 + (flags >> 2 & 1), length << (flags >> 1 & 1));
                if flags & 1 == 0 || length == 0 {
                    return Some(0);
                }
                if flags & 8 == 0 {
                    return Some(at + channels * size);
                }
                // A packed block holds 32 KB, and starts with its own size.
                for _ in 0..channels * size.div_ceil(0x8000) {
                    at += 2 + number(at, 2)?;
                }
                Some(at)
            }),
            ModuleFormat::Xm => {
                let mut at = 60 + number(60, 4)?;
                for _ in 0..number(70, 2)? {
                    at += number(at, 4)? + number(at + 7, 2)?;
                }
                for _ in 0..number(72, 2)? {
                    let (samples, headers) = (number(at + 27, 2)?, at + number(at, 4)?);
                    let is_adpcm = |header: usize| number(header + 17, 1) == Some(0xAD);
                    let size = |header: usize| {
                        number(header, 4).map(|size| if is_adpcm(header) { size.div_ceil(2) + 16 } else { size })
                    };
                    at = headers
                        + 40 * samples
                        + (0..samples).map(|index| size(headers + 40 * index)).sum::<Option<usize>>()?;
                }
                Some(at)
            }
            _ => {
                let words = (0..self.raw.raw_sample_count())
                    .map(|index| number(42 + 30 * index, 2).map(|word| usize::from((word as u16).swap_bytes())));
                Some(self.mod_patterns_end() + 2 * words.sum::<Option<usize>>()?)
            }
        }
    }
}
