//! Refuses a module whose headers ask for more memory than xmrs should be given.

use byteorder::{ByteOrder, LittleEndian};
use xmrs::prelude::ModuleFormat;
use xmrs::tracker::import::raw::RawModule;

use crate::contain::Budget;
use crate::diagnostic::Result;

const IT_CHANNELS: usize = 64;

fn slots() -> Budget {
    Budget::new(1 << 21, "the rows times the channels of all patterns", "remove the patterns that are not played")
}

/// In an S3M or an IT, any number of headers can point at the same bytes, and a packed sample can claim any length.
pub fn check_headers(bytes: &[u8], format: ModuleFormat) -> Result<()> {
    // xmrs reports the headers that are cut off.
    let number = |at: usize, width: usize| {
        bytes.get(at..at + width).map_or(0, |field| LittleEndian::read_uint(field, width) as usize)
    };
    let pointers = |at: usize, count: usize, width: usize| {
        (0..count).map(move |index| (index, number(at + width * index, width))).filter(|&(_, pointer)| pointer > 0)
    };
    let length =
        Budget::new(32 << 20, "the length of all samples", "shorten it, or save the module again if it is damaged");
    let [orders, instruments, samples, patterns] = [32, 34, 36, 38].map(|at| number(at, 2));
    match format {
        ModuleFormat::It => {
            let (table, slots) = (192 + orders + 4 * instruments, slots());
            for (index, header) in pointers(table, samples, 4).filter(|(_, header)| number(header + 18, 1) & 1 != 0) {
                length.spend(number(header + 48, 4), format_args!("sample {}", index + 1))?;
            }
            pointers(table + 4 * samples, patterns, 4).try_for_each(|(index, header)| {
                slots.spend(IT_CHANNELS * number(header + 2, 2), format_args!("pattern {index}"))
            })
        }
        ModuleFormat::S3m => {
            let mut sampled = pointers(96 + orders, instruments, 2).filter(|(_, header)| number(16 * header, 1) == 1);
            sampled.try_for_each(|(index, header)| {
                length.spend(number(16 * header + 16, 4), format_args!("sample {}", index + 1))
            })
        }
        _ => Ok(()),
    }
}

/// A slot grows several times larger when xmrs makes the module playable.
pub fn check_patterns(raw: &dyn RawModule) -> Result<()> {
    let slots = slots();
    (0..raw.raw_pattern_count()).try_for_each(|index| {
        slots.spend(raw.raw_pattern(index).into_iter().flatten().map(Vec::len).sum(), format_args!("pattern {index}"))
    })
}
