//! Reads a module's file, known by its content.

mod it;
mod it_samples;
mod protracker;
mod s3m;
mod xm;

use std::cell::Cell;

use byteorder::{ByteOrder, LittleEndian};

use super::model::{Module, Order};
use crate::contain::Budget;
use crate::diagnostic::{Converted, Diagnostic, Result};

/// In an S3M or an IT, any number of headers can point at the same bytes, and a packed sample can claim any length.
struct File<'a> {
    bytes: &'a [u8],
    /// Where the samples that have been read so far should end.
    end: Cell<usize>,
    points: Budget,
    cells: Budget,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Coding {
    Signed,
    Unsigned,
    Differences,
}

pub fn read(bytes: &[u8]) -> Result<Converted<Module>> {
    let file = File {
        bytes,
        end: Cell::new(0),
        points: Budget::new(
            32 << 20,
            "the length of all samples",
            "shorten it, or save the module again if it is damaged",
        ),
        cells: Budget::new(
            1 << 21,
            "the rows times the channels of all patterns",
            "remove the patterns that are not played",
        ),
    };
    let module = match () {
        () if file.has(0, b"Extended Module:") => xm::read(&file),
        () if file.has(0, b"IMPM") => it::read(&file),
        () if file.has(44, b"SCRM") => s3m::read(&file),
        () => protracker::read(&file),
    }?;
    let missing = file.end.get().saturating_sub(bytes.len());
    // Old trackers often left off the last few bytes of the last sample.
    if missing > bytes.len() / 100 {
        return Err(file.cut_short().into());
    }
    let short = (missing > 0)
        .then(|| Diagnostic::warning(format!("the last {missing} bytes of this module's last sample are missing")));
    Ok(Converted { value: module, warnings: short.into_iter().collect() })
}

impl<'a> File<'a> {
    fn cut_short(&self) -> Diagnostic {
        Diagnostic::damaged("module", format!("it ends after {} bytes, before its last sample does", self.bytes.len()))
    }

    fn has(&self, at: usize, text: &[u8]) -> bool {
        self.bytes.get(at..).is_some_and(|rest| rest.starts_with(text))
    }

    fn slice(&self, at: usize, length: usize) -> Result<&'a [u8]> {
        self.bytes.get(at..).and_then(|rest| rest.get(..length)).ok_or_else(|| self.cut_short().into())
    }

    fn number(&self, at: usize, width: usize) -> Result<usize> {
        Ok(LittleEndian::read_uint(self.slice(at, width)?, width) as usize)
    }

    fn byte(&self, at: usize) -> Result<u8> {
        Ok(self.slice(at, 1)?[0])
    }

    fn name(&self, at: usize, length: usize) -> Result<String> {
        let name = String::from_utf8_lossy(self.slice(at, length)?);
        Ok(name.replace(char::is_control, " ").trim().to_owned())
    }

    /// A sample's bytes, or those of them that the file has.
    fn sample_bytes(&self, at: usize, length: usize) -> &'a [u8] {
        self.end.set(self.end.get().max(if length > 0 { at + length } else { 0 }));
        &self.bytes[at.min(self.bytes.len())..(at + length).min(self.bytes.len())]
    }

    /// Reads `length` points of `width` bytes for each of `sides`, which lie one after the other, and mixes the sides.
    fn sample(
        &self,
        number: usize,
        at: usize,
        (length, width, sides): (usize, usize, usize),
        coding: Coding,
    ) -> Result<Vec<f32>> {
        self.points.spend(length, format_args!("sample {number}"))?;
        let side = |side: usize| {
            let words = self.sample_bytes(at + side * length * width, length * width).chunks_exact(width);
            let words =
                words.map(|point| u16::from_le_bytes([if width == 2 { point[0] } else { 0 }, point[width - 1]]));
            let decode = |last: &mut u16, word: u16| {
                *last = match coding {
                    Coding::Signed => word,
                    Coding::Unsigned => word ^ 0x8000,
                    Coding::Differences => last.wrapping_add(word),
                };
                Some(*last as i16)
            };
            words.scan(0, decode).collect()
        };
        Ok(mix((0..sides).map(side).collect()))
    }

    /// ModPlug's samples of four bits a point: a table of 16 steps, and then two points in each byte.
    fn adpcm_sample(&self, number: usize, at: usize, length: usize) -> Result<Vec<f32>> {
        self.points.spend(length, format_args!("sample {number}"))?;
        let (steps, packed) = (self.slice(at, 16)?, self.sample_bytes(at + 16, length.div_ceil(2)));
        let step = |last: &mut u8, half: u8| {
            *last = last.wrapping_add(steps[usize::from(half)]);
            Some(i16::from(*last as i8) << 8)
        };
        Ok(mix(vec![packed.iter().flat_map(|byte| [byte & 15, byte >> 4]).take(length).scan(0, step).collect()]))
    }

    /// Those of an S3M or an IT.
    fn orders_with_marks(&self, at: usize, count: usize) -> Result<Vec<Order>> {
        let order = |&byte: &u8| match byte {
            254 => Order::Skip,
            255 => Order::End,
            pattern => Order::Pattern(pattern.into()),
        };
        Ok(self.slice(at, count)?.iter().map(order).collect())
    }
}

fn mix(sides: Vec<Vec<i16>>) -> Vec<f32> {
    let scale = 32768.0 * sides.len() as f32;
    (0..sides[0].len())
        .map(|at| sides.iter().filter_map(|side| side.get(at)).map(|&point| f32::from(point)).sum::<f32>() / scale)
        .collect()
}

/// A pattern that a file does not store has 64 empty rows.
fn empty_pattern() -> Vec<Vec<super::model::Cell>> {
    vec![Vec::new(); 64]
}

/// Gives the cell of a channel in a row that grows as it is filled.
fn cell_in(row: &mut Vec<super::model::Cell>, channel: usize) -> &mut super::model::Cell {
    row.resize(row.len().max(channel + 1), Default::default());
    &mut row[channel]
}
