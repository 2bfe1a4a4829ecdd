//! FastTracker 2's files.

use super::{Coding, File, empty_pattern};
use crate::diagnostic::{Diagnostic, Result};
use crate::music::module::command::Command;
use crate::music::module::model::{
    AutoVibrato, Cell, Envelope, FULL_VOLUME, Format, Habits, Instrument, KEYS, Key, Loop, Module, Order, Sample,
};

const VERSION: usize = 0x104;
const SAMPLE_HEADER: usize = 40;
/// An instrument's header may end before the parts that it has no use for.
const INSTRUMENT_HEADER: usize = 243;
/// FastTracker's lowest note is this key.
const FIRST_KEY: usize = 12;
const ADPCM: u8 = 0xAD;

fn pattern(bytes: &[u8], rows: usize, channels: usize) -> Vec<Vec<Cell>> {
    let mut bytes = bytes.iter().copied().peekable();
    let mut cell = || {
        let present = bytes.next_if(|byte| byte & 0x80 != 0).unwrap_or(0xFF);
        let [note, instrument, column, effect, value] =
            [0, 1, 2, 3, 4].map(|bit| if present >> bit & 1 != 0 { bytes.next().unwrap_or(0) } else { 0 });
        let key = match note {
            1..=96 => Key::Note(note - 1 + FIRST_KEY as u8),
            97 => Key::Off,
            _ => Key::None,
        };
        Cell {
            key,
            instrument,
            column: Command::from_xm_column(column),
            effect: Command::from_digit(effect, value, Format::Xm),
        }
    };
    (0..rows).map(|_| (0..channels).map(|_| cell()).collect()).collect()
}

fn volume_envelope(header: &[u8]) -> Envelope {
    let point =
        |bytes: &[u8]| (usize::from(u16::from_le_bytes([bytes[0], bytes[1]])), f32::from(bytes[2].min(64)) / 64.0);
    let flags = header[233];
    let points: Vec<(usize, f32)> =
        header[129..177].chunks(4).take(usize::from(header[225] * (flags & 1))).map(point).collect();
    let ticks = |flag: u8, first: u8, last: u8| {
        Some((points.get(usize::from(first))?.0, points.get(usize::from(last))?.0)).filter(|_| flags & flag != 0)
    };
    Envelope {
        sustain: ticks(2, header[227], header[227]),
        repeat: ticks(4, header[228], header[229]),
        points,
        carries: false,
    }
}

/// Adds the instrument at `at` and its samples, and gives where they end.
fn add_instrument(file: &File, module: &mut Module, at: usize) -> Result<usize> {
    let size = file.number(at, 4)?.max(4);
    let mut header = file.slice(at, size.min(INSTRUMENT_HEADER))?.to_vec();
    header.resize(INSTRUMENT_HEADER, 0);
    let (first, count) = (module.samples.len(), usize::from(u16::from_le_bytes([header[27], header[28]])));
    let wave = [0, 2, 4, 1].get(usize::from(header[235])).copied().unwrap_or(0);
    let vibrato = AutoVibrato { wave, sweep: header[236], depth: header[237], speed: header[238] };
    let mut data = at + size + SAMPLE_HEADER * count;
    for own in (at + size..data).step_by(SAMPLE_HEADER) {
        let (bytes, flags, number) = (file.number(own, 4)?, file.number(own + 14, 1)?, module.samples.len() + 1);
        let (width, sides) = (1 + (flags >> 4 & 1), 1 + (flags >> 5 & 1));
        let is_packed = file.byte(own + 17)? == ADPCM && width * sides == 1;
        let points = match is_packed {
            true => file.adpcm_sample(number, data, bytes)?,
            false => file.sample(number, data, (bytes / width / sides, width, sides), Coding::Differences)?,
        };
        data += if is_packed { 16 + bytes.div_ceil(2) } else { bytes };
        let [start, repeated] = [file.number(own + 4, 4)?, file.number(own + 8, 4)?].map(|bytes| bytes / width / sides);
        module.samples.push(Sample {
            name: file.name(own + 18, 22)?,
            repeat: Loop::within(points.len(), start, start + repeated, flags & 2 != 0).filter(|_| flags & 3 != 0),
            sustain: None,
            points,
            rate: 8363.0 * (f32::from(file.byte(own + 16)? as i8) / 12.0).exp2(),
            finetune: f32::from(file.byte(own + 13)? as i8) / 128.0,
            volume: file.byte(own + 12)?.min(FULL_VOLUME),
            gain: 1.0,
            vibrato,
        });
    }
    let key = |key: usize| {
        let index = usize::from(*header[33..129].get(key.checked_sub(FIRST_KEY)?)?);
        (index < count).then_some((key as u8, first + index))
    };
    module.instruments.push(Instrument {
        name: file.name(at + 4, 22.min(size - 4))?,
        keyboard: (0..KEYS).map(key).collect(),
        volume: volume_envelope(&header),
        fade: f32::from(u16::from_le_bytes([header[239], header[240]])) / 32768.0,
        gain: 1.0,
        ..Instrument::default()
    });
    Ok(data)
}

pub(super) fn read(file: &File) -> Result<Module> {
    let word = |at: usize| file.number(at, 2);
    if word(58)? < VERSION {
        let error = Diagnostic::error("this XM is from a test version of FastTracker");
        return Err(error.help("open it in a tracker, and save it again").into());
    }
    let (length, channels) = (word(64)?.min(256), word(68)?);
    let mut module = Module {
        format: Format::Xm,
        habits: Habits { is_linear: word(74)? & 1 != 0, has_instruments: true, ..Habits::default() },
        channels: vec![FULL_VOLUME; channels],
        orders: file.slice(80, length)?.iter().map(|&order| Order::Pattern(order.into())).collect(),
        restart: Some(word(66)?).filter(|&order| order < length).unwrap_or(0),
        speed: Some(word(76)?.min(255) as u8).filter(|&speed| speed > 0).unwrap_or(6),
        bpm: Some(word(78)? as u16).filter(|&bpm| bpm > 0).unwrap_or(125).max(32),
        global_volume: 128,
        ..Module::default()
    };
    let mut at = 60 + file.number(60, 4)?;
    for index in 0..word(70)? {
        let (start, rows, size) = (at + file.number(at, 4)?, word(at + 5)?, word(at + 7)?);
        file.cells.spend(rows.max(64) * channels.max(1), format_args!("pattern {index}"))?;
        module.patterns.push(if rows == 0 {
            empty_pattern()
        } else {
            pattern(file.slice(start, size)?, rows, channels)
        });
        at = start + size;
    }
    for _ in 0..word(72)?.min(255) {
        at = add_instrument(file, &mut module, at)?;
    }
    Ok(module)
}
