//! Scream Tracker 3's files.

use super::{Coding, File, cell_in, empty_pattern};
use crate::diagnostic::Result;
use crate::music::module::command::{Command, Effect};
use crate::music::module::model::{Cell, FULL_VOLUME, Format, Habits, Instrument, Key, Loop, Module, Sample};

const CHANNELS: usize = 32;
const ROWS: usize = 64;
/// Places in the file count in these.
const PARAGRAPH: usize = 16;
const MOST_INSTRUMENTS: usize = 255;

fn pattern(file: &File, mut at: usize) -> Result<Vec<Vec<Cell>>> {
    let mut next = || (file.byte(at), at += 1).0;
    let mut rows = empty_pattern();
    for row in &mut rows {
        while let what @ 1.. = next()? {
            file.cells.spend(
                usize::from(what & 0xE0 == 0 || row.len() > usize::from(what & 31)),
                format_args!("a pattern"),
            )?;
            let cell = cell_in(row, usize::from(what & 31));
            if what & 0x20 != 0 {
                cell.key = match next()? {
                    254 => Key::Cut,
                    note @ ..0x90 => Key::Note((12 * (note >> 4) + (note & 15) + 12).min(119)),
                    _ => Key::None,
                };
                cell.instrument = next()?;
            }
            if what & 0x40 != 0 {
                cell.column = match next()? {
                    128..=192 => Command(Effect::Panning, 0),
                    volume => Command(Effect::Volume, volume.min(FULL_VOLUME)),
                };
            }
            if what & 0x80 != 0 {
                cell.effect = Command::from_letter(next()?, next()?, Format::S3m);
            }
        }
    }
    Ok(rows)
}

fn sample(file: &File, number: usize, header: usize) -> Result<Sample> {
    let name = file.name(header + 48, 28)?;
    if file.byte(header)? != 1 {
        return Ok(Sample { name, ..Sample::default() });
    }
    let at = PARAGRAPH * (file.number(header + 13, 1)? << 16 | file.number(header + 14, 2)?);
    let (length, flags) = (file.number(header + 16, 4)?, file.number(header + 31, 1)?);
    let coding = if file.number(42, 2)? == 1 { Coding::Signed } else { Coding::Unsigned };
    let points = match file.byte(header + 30)? {
        4 => file.adpcm_sample(number, at, length)?,
        _ => file.sample(number, at, (length, 1 + (flags >> 2 & 1), 1 + (flags >> 1 & 1)), coding)?,
    };
    let (start, end) = (file.number(header + 20, 4)?, file.number(header + 24, 4)?);
    Ok(Sample {
        name,
        repeat: Loop::within(points.len(), start, end, false).filter(|_| flags & 1 != 0),
        points,
        rate: Some(file.number(header + 32, 4)?).filter(|&rate| rate > 0).map_or(8363.0, |rate| rate.max(1024) as f32),
        volume: file.byte(header + 28)?.min(FULL_VOLUME),
        gain: 1.0,
        ..Sample::default()
    })
}

pub(super) fn read(file: &File) -> Result<Module> {
    let (orders, count, patterns, flags) =
        (file.number(32, 2)?, file.number(34, 2)?, file.number(36, 2)?, file.number(38, 2)?);
    let place = |index: usize| file.number(96 + orders + 2 * index, 2).map(|place| PARAGRAPH * place);
    let mut module = Module {
        format: Format::S3m,
        habits: Habits {
            has_three_octaves: flags & 16 != 0,
            has_fast_slides: flags & 64 != 0 || file.number(40, 2)? == 0x1300,
            ..Habits::default()
        },
        channels: vec![FULL_VOLUME; CHANNELS],
        muted: file.slice(64, CHANNELS)?.iter().map(|&setting| setting >= 0x80).collect(),
        orders: file.orders_with_marks(96, orders)?,
        global_volume: 2 * Some(file.byte(48)?)
            .filter(|volume| (1..=FULL_VOLUME).contains(volume))
            .unwrap_or(FULL_VOLUME),
        speed: Some(file.byte(49)?).filter(|speed| (1..255).contains(speed)).unwrap_or(6),
        bpm: Some(file.byte(50)?).filter(|&bpm| bpm > 32).unwrap_or(125).into(),
        ..Module::default()
    };
    for index in 0..count.min(MOST_INSTRUMENTS) {
        let header = place(index)?;
        let sample = if header == 0 { Sample::default() } else { sample(file, index + 1, header)? };
        let is_foreign = header > 0 && file.byte(header)? > 1;
        module.instruments.push(Instrument { is_foreign, ..Instrument::of_sample(index, &sample.name) });
        module.samples.push(sample);
    }
    for index in 0..patterns.min(254) {
        file.cells.spend(ROWS * CHANNELS, format_args!("pattern {index}"))?;
        let at = place(count + index)?;
        let mut rows = if at == 0 { empty_pattern() } else { pattern(file, at + 2)? };
        // A channel that is off does not even jump.
        let cells = rows.iter_mut().flat_map(|row| row.iter_mut().zip(&module.muted));
        cells.filter(|(_, is_muted)| **is_muted).for_each(|(cell, _)| *cell = Cell::default());
        module.patterns.push(rows);
    }
    Ok(module)
}
