//! Impulse Tracker's files.

use super::{File, cell_in, empty_pattern, it_samples};
use crate::diagnostic::{Diagnostic, Result};
use crate::music::module::command::Command;
use crate::music::module::model::{
    Action, Cell, Envelope, FULL_VOLUME, Format, Habits, Instrument, KEYS, Key, Likeness, Module,
};

const CHANNELS: usize = 64;
/// A pattern cannot name more.
const MOST_INSTRUMENTS: usize = 255;
const MOST_POINTS: usize = 25;
/// From this version on, instruments have three envelopes.
const NEW_INSTRUMENTS: usize = 0x200;

fn pattern(bytes: &[u8], count: usize) -> Vec<Vec<Cell>> {
    let mut bytes = bytes.iter().copied();
    let mut next = || bytes.next().unwrap_or(0);
    let mut last = [(0, Cell::default()); CHANNELS];
    let mut rows = vec![Vec::new(); count];
    for row in &mut rows {
        while let what @ 1.. = next() {
            let channel = usize::from(what - 1) % CHANNELS;
            let (mask, known) = &mut last[channel];
            *mask = if what & 0x80 != 0 { next() } else { *mask };
            if *mask & 1 != 0 {
                known.key = match next() {
                    note @ ..120 => Key::Note(note),
                    255 => Key::Off,
                    254 => Key::Cut,
                    _ => Key::Fade,
                };
            }
            known.instrument = if *mask & 2 != 0 { next() } else { known.instrument };
            known.column = if *mask & 4 != 0 { Command::from_it_column(next()) } else { known.column };
            known.effect = if *mask & 8 != 0 { Command::from_letter(next(), next(), Format::It) } else { known.effect };
            let has = |part: u8| *mask & (0x11 << part) != 0;
            *cell_in(row, channel) = Cell {
                key: if has(0) { known.key } else { Key::None },
                instrument: if has(1) { known.instrument } else { 0 },
                column: if has(2) { known.column } else { Command::default() },
                effect: if has(3) { known.effect } else { Command::default() },
            };
        }
    }
    rows
}

/// `loops` has the numbers of the first and the last point of the loop, and then those of the sustain loop.
fn envelope(flags: u8, loops: &[u8], points: impl Iterator<Item = (usize, f32)>) -> Envelope {
    let points: Vec<(usize, f32)> = points.filter(|_| flags & 1 != 0).collect();
    let ticks = |flag: u8, ends: &[u8]| {
        Some((points.get(usize::from(ends[0]))?.0, points.get(usize::from(ends[1]))?.0)).filter(|_| flags & flag != 0)
    };
    Envelope { repeat: ticks(2, loops), sustain: ticks(4, &loops[2..]), carries: flags & 8 != 0, points }
}

fn new_envelope(bytes: &[u8], unit: f32) -> Envelope {
    let point =
        |bytes: &[u8]| (usize::from(u16::from_le_bytes([bytes[1], bytes[2]])), f32::from(bytes[0] as i8) * unit);
    envelope(bytes[0], &bytes[2..], bytes[6..][..3 * MOST_POINTS].chunks(3).take(bytes[1].into()).map(point))
}

fn instrument(file: &File, at: usize) -> Result<Instrument> {
    let header = file.slice(at, 554 - 4)?;
    let key = |pair: &[u8]| Some((pair[0].min(KEYS as u8 - 1), usize::from(pair[1].checked_sub(1)?)));
    let action = |number: u8| [Action::Cut, Action::GoOn, Action::Off, Action::Fade][usize::from(number & 3)];
    let word = |at: usize| f32::from(u16::from_le_bytes([header[at], header[at + 1]]));
    let keyboard = header[64..][..2 * KEYS].chunks(2).map(key).collect();
    let common = Instrument { name: file.name(at + 32, 26)?, keyboard, gain: 1.0, ..Instrument::default() };
    if file.number(42, 2)? < NEW_INSTRUMENTS {
        let points = header[504..].chunks_exact(2).take_while(|point| point[0] != 0xFF);
        return Ok(Instrument {
            volume: envelope(
                header[17] & 7,
                &header[18..],
                points.map(|point| (point[0].into(), f32::from(point[1]) / 64.0)),
            ),
            fade: word(24) / 512.0,
            on_new_note: action(header[26]),
            on_duplicate: (header[27] != 0).then_some((Likeness::Key, Action::Cut)),
            ..common
        });
    }
    let is_filters = header[468] & 0x80 != 0;
    let likeness = [Likeness::Key, Likeness::Sample, Likeness::Instrument].get(usize::from(header[18]).wrapping_sub(1));
    Ok(Instrument {
        volume: new_envelope(&header[304..], 1.0 / 64.0),
        pitch: if is_filters { Envelope::default() } else { new_envelope(&header[468..], 0.5) },
        fade: word(20) / 1024.0,
        gain: f32::from(header[24].min(128)) / 128.0,
        on_new_note: action(header[17]),
        on_duplicate: likeness
            .map(|&likeness| (likeness, action(if header[19] == 0 { 0 } else { header[19].min(2) + 1 }))),
        has_filter: is_filters && header[468] & 1 != 0 || (0x80..0xFF).contains(&header[58]),
        is_foreign: (1..=17).contains(&header[60]) && common.keyboard.iter().all(Option::is_none),
        ..common
    })
}

pub(super) fn read(file: &File) -> Result<Module> {
    let word = |at: usize| file.number(at, 2);
    let (orders, instruments, samples, patterns, flags) = (word(32)?, word(34)?, word(36)?, word(38)?, word(44)?);
    if instruments > MOST_INSTRUMENTS {
        let error =
            Diagnostic::error(format!("this module has {instruments} instruments; the limit is {MOST_INSTRUMENTS}"));
        return Err(error.help("remove those that are not used, or save the module again if it is damaged").into());
    }
    let place = |index: usize| file.number(192 + orders + 4 * index, 4);
    let mut module = Module {
        format: Format::It,
        habits: Habits {
            has_instruments: flags & 4 != 0,
            is_linear: flags & 8 != 0,
            has_old_effects: flags & 16 != 0,
            has_compatible_portamento: flags & 32 != 0,
            ..Habits::default()
        },
        channels: file.slice(128, CHANNELS)?.iter().map(|&volume| volume.min(FULL_VOLUME)).collect(),
        muted: file.slice(64, CHANNELS)?.iter().map(|&pan| pan >= 0x80).collect(),
        orders: file.orders_with_marks(192, orders)?,
        global_volume: file.byte(48)?.min(128),
        speed: Some(file.byte(50)?).filter(|&speed| speed > 0).unwrap_or(6),
        bpm: file.byte(51)?.max(31).into(),
        ..Module::default()
    };
    for index in 0..samples.min(MOST_INSTRUMENTS) {
        module.samples.push(it_samples::read(file, index + 1, place(instruments + index)?)?);
    }
    module.instruments = match module.habits.has_instruments {
        true => (0..instruments).map(|index| instrument(file, place(index)?)).collect::<Result<_>>()?,
        false => {
            module.samples.iter().enumerate().map(|(index, one)| Instrument::of_sample(index, &one.name)).collect()
        }
    };
    for index in 0..patterns.min(254) {
        let at = place(instruments + samples + index)?;
        let rows = if at == 0 { 0 } else { word(at + 2)? };
        file.cells.spend(rows * CHANNELS, format_args!("pattern {index}"))?;
        module.patterns.push(if rows == 0 { empty_pattern() } else { pattern(file.slice(at + 8, word(at)?)?, rows) });
    }
    Ok(module)
}
