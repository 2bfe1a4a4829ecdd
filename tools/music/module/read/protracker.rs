//! MOD files: ProTracker's, those with more channels, and Soundtracker's of 15 samples.

use super::{Coding, File};
use crate::diagnostic::{Diagnostic, Result};
use crate::music::module::command::Command;
use crate::music::module::model::{
    Cell, FULL_VOLUME, Format, Habits, Instrument, Key, Loop, MIDDLE_KEY, Module, Order, Sample,
};

const SIGNATURE: usize = 1080;
const ROWS: usize = 64;
const MIDDLE_PERIOD: f32 = 428.0;
const PAL_CLOCK: f32 = 3_546_895.0;

fn channels_by_signature(file: &File) -> Option<usize> {
    let digit = |byte: &u8| char::from(*byte).to_digit(10).map(|digit| digit as usize);
    let channels = match file.bytes.get(SIGNATURE..SIGNATURE + 4)? {
        b"M.K." | b"M!K!" | b"M&K!" | b"N.T." | b"FEST" | b"PATT" | b"NSMS" | b"LARD" => 4,
        b"OKTA" | b"OCTA" => 8,
        [b'C', b'D', count, b'1'] | [count, b'C', b'H', b'N'] | [b'F', b'A', b'0', count] => digit(count)?,
        [b'F', b'L', b'T', count] | [b'E', b'X', b'O', count] | [b'T', b'D', b'Z', count] => digit(count)?,
        [tens, ones, b'C', b'H' | b'N'] => 10 * digit(tens)? + digit(ones)?,
        _ => 0,
    };
    (channels > 0).then_some(channels)
}

/// Soundtracker's files have no signature, so all that they do have must be in range.
fn is_soundtracker(file: &File) -> bool {
    let Some(header) = file.bytes.get(..600) else { return false };
    let (samples, orders) = (header[20..470].chunks(30), &header[472..]);
    let patterns = 1 + usize::from(orders.iter().copied().max().unwrap_or(0));
    let cells = file.bytes.get(600..600 + 1024 * patterns);
    samples.clone().all(|sample| sample[24] < 16 && sample[25] <= FULL_VOLUME)
        && samples.into_iter().any(|sample| sample[22..24] != [0, 0])
        && (1..=128).contains(&header[470])
        && cells.is_some_and(|cells| cells.iter().step_by(4).all(|&byte| byte < 16))
}

fn cell(bytes: &[u8]) -> Cell {
    let period = u16::from_be_bytes([bytes[0] & 15, bytes[1]]);
    let key = f32::from(MIDDLE_KEY) + 12.0 * (MIDDLE_PERIOD / f32::from(period)).log2();
    Cell {
        key: if period == 0 { Key::None } else { Key::Note(key.round().min(119.0) as u8) },
        instrument: bytes[0] & 0xF0 | bytes[2] >> 4,
        column: Command::default(),
        effect: Command::from_digit(bytes[2] & 15, bytes[3], Format::Mod),
    }
}

pub(super) fn read(file: &File) -> Result<Module> {
    let (channels, count) = match channels_by_signature(file) {
        Some(channels) => (channels, 31),
        None if is_soundtracker(file) => (4, 15),
        None => {
            let error = Diagnostic::error("this is not a MOD, S3M, XM, IT or VGM file");
            return Err(error.help("save it in one of those formats; OpenMPT opens most others").into());
        }
    };
    let list = 20 + 30 * count;
    // StarTrekker stores a pattern of 8 channels as two of 4.
    let halves = if file.has(SIGNATURE, b"FLT8") { 2 } else { 1 };
    let orders: Vec<usize> = file.slice(list + 2, 128)?.iter().map(|&order| usize::from(order) / halves).collect();
    let (mut at, size) = (list + 130 + if count > 15 { 4 } else { 0 }, 4 * ROWS * channels);
    let word = |at: usize| file.number(at, 2).map(|word| 2 * usize::from((word as u16).swap_bytes()));
    let lengths: Vec<usize> = (0..count).map(|index| word(42 + 30 * index)).collect::<Result<_>>()?;
    let length = usize::from(file.byte(list)?).min(128);
    // Some trackers leave rubbish after the song's last order, and store no patterns for it.
    let [all, played] = [&orders[..], &orders[..length]]
        .map(|orders| 1 + orders.iter().copied().filter(|&order| order < 128).max().unwrap_or(0));
    let stored = if at + played * size + lengths.iter().sum::<usize>() == file.bytes.len() { played } else { all };

    let mut patterns: Vec<Vec<Vec<Cell>>> = Vec::new();
    for index in 0..stored {
        file.cells.spend(ROWS * channels, format_args!("pattern {index}"))?;
        let (bytes, width) = (file.slice(at, size)?, 4 * channels / halves);
        let row = |row: usize| {
            (0..halves)
                .flat_map(move |half| bytes[(half * ROWS + row) * width..][..width].chunks(4).map(cell))
                .collect()
        };
        patterns.push((0..ROWS).map(row).collect());
        at += size;
    }
    let (mut samples, mut has_loops_of_nothing) = (Vec::new(), false);
    for (index, &length) in lengths.iter().enumerate() {
        let header = 20 + 30 * index;
        let is_packed = file.has(at, b"ADPCM");
        let points = match is_packed {
            true => file.adpcm_sample(index + 1, at + 5, length)?,
            false => file.sample(index + 1, at, (length, 1, 1), Coding::Signed)?,
        };
        at += if is_packed { 21 + length / 2 } else { length };
        let (start, repeated) = (word(header + 26)?, word(header + 28)?);
        // The oldest trackers count a loop's start in bytes.
        let start =
            if count == 15 || start + repeated > length && start / 2 + repeated <= length { start / 2 } else { start };
        has_loops_of_nothing |= length > 0 && repeated == 0;
        samples.push(Sample {
            name: file.name(header, 22)?,
            repeat: Loop::within(points.len(), start, start + repeated, false).filter(|_| repeated > 2),
            points,
            rate: PAL_CLOCK / MIDDLE_PERIOD,
            finetune: f32::from((file.byte(header + 24)? << 4) as i8) / 128.0,
            volume: file.byte(header + 25)?.min(FULL_VOLUME),
            gain: 1.0,
            ..Sample::default()
        });
    }
    let is_amigas =
        |cell: &Cell| !matches!(cell.key, Key::Note(key) if !(MIDDLE_KEY - 12..MIDDLE_KEY + 24).contains(&key));
    let is_protracker = [b"M.K.", b"M!K!", b"PATT"].iter().any(|&name| file.has(SIGNATURE, name))
        && !has_loops_of_nothing
        && patterns.iter().flatten().flatten().all(is_amigas);
    Ok(Module {
        format: Format::Mod,
        habits: Habits { is_protracker, has_three_octaves: is_protracker, ..Habits::default() },
        channels: vec![FULL_VOLUME; channels],
        orders: orders[..length].iter().copied().map(Order::Pattern).collect(),
        restart: Some(usize::from(file.byte(list + 1)?))
            .filter(|&order| count > 15 && order < length.min(0x78))
            .unwrap_or(0),
        patterns,
        instruments: samples
            .iter()
            .enumerate()
            .map(|(index, sample)| Instrument::of_sample(index, &sample.name))
            .collect(),
        samples,
        speed: 6,
        bpm: 125,
        global_volume: 128,
        ..Module::default()
    })
}
