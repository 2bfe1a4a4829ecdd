//! Impulse Tracker's samples, plain and packed.

use super::{Coding, File, mix};
use crate::diagnostic::Result;
use crate::music::module::model::{AutoVibrato, FULL_VOLUME, Loop, Sample};

/// A packed block holds so many bytes.
const BLOCK: usize = 0x8000;

/// Each point is a difference, in a number of bits that marks among them change. `is_twice` says that the differences
/// are themselves differences.
fn unpack_block(bytes: &[u8], count: usize, depth: u32, is_twice: bool) -> Vec<i16> {
    let mut bits = bytes.iter().flat_map(|byte| (0..8).map(move |bit| u32::from(byte >> bit & 1)));
    let mut take = |width: u32| (0..width).map(|place| Some(bits.next()? << place)).sum::<Option<u32>>();
    let (mut points, mut width, mut sums) = (Vec::new(), depth + 1, [0i16; 2]);
    while points.len() < count && (1..=depth + 1).contains(&width) {
        let (Some(value), top) = (take(width), 1 << (width - 1)) else { break };
        let chosen = match width {
            ..7 if value == top => Some(take(if depth == 8 { 3 } else { 4 }).unwrap_or(0)),
            7.. if width <= depth => value.checked_sub(top - depth / 2).filter(|&mark| mark < depth),
            _ if width > depth && value & top != 0 => {
                width = (value + 1) & 0xFF;
                continue;
            }
            _ => None,
        };
        if let Some(mark) = chosen {
            width = mark + 1 + u32::from(mark + 1 >= width);
            continue;
        }
        let spare = 32 - width.min(depth);
        sums[0] = sums[0].wrapping_add((((value << spare) as i32 >> spare) << (16 - depth)) as i16);
        sums[1] = sums[1].wrapping_add(sums[0]);
        points.push(sums[usize::from(is_twice)]);
    }
    points.resize(count, 0);
    points
}

fn unpack(
    file: &File,
    mut at: usize,
    (length, width, sides): (usize, usize, usize),
    is_twice: bool,
) -> Result<Vec<f32>> {
    let mut all = vec![Vec::new(); sides];
    for side in &mut all {
        while side.len() < length {
            let (size, count) = (file.number(at, 2)?, (length - side.len()).min(BLOCK / width));
            side.extend(unpack_block(file.sample_bytes(at + 2, size), count, 8 * width as u32, is_twice));
            at += 2 + size;
        }
    }
    Ok(mix(all))
}

pub(super) fn read(file: &File, number: usize, header: usize) -> Result<Sample> {
    let long = |offset: usize| file.number(header + offset, 4);
    let (flags, coding, at) = (file.number(header + 18, 1)?, file.byte(header + 46)?, long(72)?);
    let length = long(48)? * (flags & 1);
    let shape = (length, 1 + (flags >> 1 & 1), 1 + (flags >> 2 & 1));
    let points = match coding {
        _ if flags & 8 != 0 => {
            file.points.spend(length, format_args!("sample {number}"))?;
            unpack(file, at, shape, coding & 4 != 0)?
        }
        0xFF if length > 0 => file.adpcm_sample(number, at, length)?,
        _ if coding & 4 != 0 => file.sample(number, at, shape, Coding::Differences)?,
        _ => file.sample(number, at, shape, if coding & 1 != 0 { Coding::Signed } else { Coding::Unsigned })?,
    };
    let within = |offset: usize, bit: usize| -> Result<Option<Loop>> {
        let both_ways = flags >> (bit + 2) & 1 != 0;
        Ok(Loop::within(points.len(), long(offset)?, long(offset + 4)?, both_ways).filter(|_| flags >> bit & 1 != 0))
    };
    let vibrato = file.slice(header + 76, 4)?;
    Ok(Sample {
        name: file.name(header + 20, 26)?,
        repeat: within(52, 4)?,
        sustain: within(64, 5)?,
        rate: Some(long(60)?).filter(|&rate| rate > 0).map_or(8363.0, |rate| rate.max(256) as f32),
        finetune: 0.0,
        volume: file.byte(header + 19)?.min(FULL_VOLUME),
        gain: f32::from(file.byte(header + 17)?.min(FULL_VOLUME)) / 64.0,
        vibrato: AutoVibrato { speed: vibrato[0], depth: vibrato[1] & 0x7F, sweep: vibrato[2], wave: vibrato[3] & 3 },
        points,
    })
}
