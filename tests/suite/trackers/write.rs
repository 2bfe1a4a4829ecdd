//! Writes one pattern, with a fixed set of instruments, in each tracker's format.

use std::f32::consts::TAU;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dialect {
    ProTracker,
    SixChannels,
    S3m,
    Xm,
    XmWithPeriods,
    It,
    /// With old effects and compatible Gxx.
    OldIt,
    /// With the Amiga's periods.
    ItWithSamples,
}

use Dialect::*;

impl Dialect {
    pub fn is_mod(self) -> bool {
        matches!(self, ProTracker | SixChannels)
    }

    pub fn is_xm(self) -> bool {
        matches!(self, Xm | XmWithPeriods)
    }

    pub fn is_it(self) -> bool {
        matches!(self, It | OldIt | ItWithSamples)
    }

    pub fn has_instruments(self) -> bool {
        self.is_xm() || matches!(self, It | OldIt)
    }
}

struct Sample {
    period: usize,
    length: usize,
    /// The share of its level that it has lost at its end.
    fall: f32,
    loop_start: Option<usize>,
    volume: u8,
}

/// Two steady tones, one that ends, one with a long loop, an empty one, one with a vibrato, and one with a sustain loop.
const SAMPLES: [Sample; 7] = [
    Sample { period: 16, length: 64, fall: 0.0, loop_start: Some(32), volume: 64 },
    Sample { period: 12, length: 96, fall: 0.0, loop_start: Some(48), volume: 40 },
    Sample { period: 16, length: 1536, fall: 0.7, loop_start: None, volume: 48 },
    Sample { period: 16, length: 2048, fall: 0.7, loop_start: Some(1024), volume: 56 },
    Sample { period: 16, length: 0, fall: 0.0, loop_start: None, volume: 20 },
    Sample { period: 16, length: 64, fall: 0.0, loop_start: Some(32), volume: 64 },
    Sample { period: 16, length: 2048, fall: 0.4, loop_start: None, volume: 64 },
];
const VIBRATING: usize = 5;
const SUSTAINED: usize = 6;

const ENVELOPE: [(u8, u8); 4] = [(0, 16), (3, 64), (7, 40), (15, 8)];

/// From 8 on. Each has its sample, its envelope's flags as in an IT, and its new note action and duplicate check.
const MORE_INSTRUMENTS: [(usize, u8, [u8; 3]); 9] = [
    (0, 0b101, [0; 3]),
    (1, 0b011, [0; 3]),
    (0, 0b001, [0; 3]),
    (0, 0, [1, 0, 0]),
    (0, 0b101, [2, 0, 0]),
    (0, 0, [3, 0, 0]),
    (0, 0, [1, 3, 2]),
    (0, 0b1001, [0; 3]),
    (0, 0, [0; 3]),
];
/// This one has a pitch envelope.
const BENDING: usize = 15;

fn instruments() -> impl Iterator<Item = (usize, u8, [u8; 3])> {
    (0..SAMPLES.len()).map(|sample| (sample, 0, [0; 3])).chain(MORE_INSTRUMENTS)
}

impl Sample {
    fn bytes(&self) -> Vec<u8> {
        let level = |at: usize| 120.0 * (1.0 - self.fall * at as f32 / self.length as f32);
        (0..self.length)
            .map(|at| ((TAU * at as f32 / self.period as f32).sin() * level(at)).round() as i8 as u8)
            .collect()
    }

    fn loop_ends(&self) -> [usize; 2] {
        self.loop_start.map_or([0; 2], |start| [start, self.length])
    }
}

/// Its words are a note (`C-5`, `off`, `cut`, `fade`), an instrument (`1`), a volume (`v32`) or a volume column's own byte
/// (`=6F`), and an effect (`A0F`).
#[derive(Clone, Copy, Default)]
struct Cell {
    /// As in an IT.
    note: Option<u8>,
    instrument: u8,
    column: Option<u8>,
    effect: [u8; 2],
}

fn cell(text: &str, dialect: Dialect) -> Cell {
    const NAMES: [&str; 12] = ["C-", "C#", "D-", "D#", "E-", "F-", "F#", "G-", "G#", "A-", "A#", "B-"];
    let mut cell = Cell::default();
    for word in text.split_whitespace().filter(|&word| word != ".") {
        let hex = || u8::from_str_radix(&word[1..], 16).unwrap();
        match (NAMES.iter().position(|name| word.starts_with(name)), word) {
            (Some(key), _) => cell.note = Some(key as u8 + 12 * word[2..].parse::<u8>().unwrap()),
            (_, "off") => cell.note = Some(255),
            (_, "cut") => cell.note = Some(254),
            (_, "fade") => cell.note = Some(246),
            _ if word.starts_with('v') && dialect.is_mod() => cell.effect = [12, word[1..].parse().unwrap()],
            _ if word.starts_with('v') => {
                cell.column = Some(word[1..].parse::<u8>().unwrap() + 16 * u8::from(dialect.is_xm()))
            }
            _ if word.starts_with('=') => cell.column = Some(hex()),
            _ if word.len() < 3 => cell.instrument = word.parse().unwrap(),
            _ => {
                let letters = if dialect.is_mod() || dialect.is_xm() { 0 } else { 9 };
                cell.effect = [u8::from_str_radix(&word[..1], 36).unwrap() - letters, hex()];
            }
        }
    }
    cell
}

struct Bytes(Vec<u8>);

impl Bytes {
    fn put(&mut self, at: usize, bytes: &[u8]) -> &mut Self {
        self.0.resize(self.0.len().max(at + bytes.len()), 0);
        self.0[at..][..bytes.len()].copy_from_slice(bytes);
        self
    }

    fn numbers(&mut self, at: usize, width: usize, numbers: &[usize]) -> &mut Self {
        self.put(
            at,
            &numbers.iter().flat_map(|number| number.to_le_bytes().into_iter().take(width)).collect::<Vec<_>>(),
        )
    }

    /// Makes room at the end, from a multiple of 16, and gives its place.
    fn add(&mut self, length: usize) -> usize {
        let at = self.0.len().next_multiple_of(16);
        self.0.resize(at + length, 0);
        at
    }
}

/// Patterns are parted by `/`, rows by `;` and channels by `|`. The speed is 4.
pub fn module(dialect: Dialect, text: &str) -> Vec<u8> {
    let row = |row: &str| std::array::from_fn(|channel| cell(row.split('|').nth(channel).unwrap_or(""), dialect));
    let mut patterns: Vec<Vec<[Cell; 4]>> =
        text.split('/').map(|pattern| pattern.split(';').map(row).collect()).collect();
    if dialect.is_mod() || dialect == S3m {
        // These have 64 rows, and a MOD starts at speed 6.
        for pattern in &mut patterns {
            pattern.last_mut().unwrap()[2].effect = [if dialect == S3m { 3 } else { 13 }, 0];
            pattern.resize(64, Default::default());
        }
        patterns[0][0][3].effect = [if dialect == S3m { 1 } else { 15 }, 4];
    }
    let write = match dialect {
        ProTracker | SixChannels => protracker,
        S3m => s3m,
        Xm | XmWithPeriods => xm,
        It | OldIt | ItWithSamples => it,
    };
    let mut file = Bytes(Vec::new());
    write(&mut file, dialect, &patterns, &(0..patterns.len() as u8).collect::<Vec<_>>());
    file.0
}

fn protracker(file: &mut Bytes, dialect: Dialect, patterns: &[Vec<[Cell; 4]>], orders: &[u8]) {
    const PERIODS: [u16; 12] = [1712, 1616, 1524, 1440, 1356, 1280, 1208, 1140, 1076, 1016, 960, 907];
    for index in 0..31 {
        file.put(49 + 30 * index, &[1]);
    }
    for (index, sample) in SAMPLES.iter().enumerate() {
        let [start, end] = sample.loop_ends();
        let words = [sample.length / 2, sample.volume.into(), start / 2, ((end - start) / 2).max(1)];
        file.put(42 + 30 * index, &words.map(|word| (word as u16).to_be_bytes()).concat());
    }
    file.put(950, &[orders.len() as u8, 127])
        .put(952, orders)
        .put(1080, if dialect == ProTracker { b"M.K." } else { b"6CHN" });
    for row in patterns.iter().flatten() {
        for cell in row {
            let period = cell.note.map_or(0, |key| PERIODS[usize::from(key % 12)] >> (key / 12 - 3));
            file.0.extend([(period >> 8) as u8, period as u8, cell.instrument << 4 | cell.effect[0], cell.effect[1]]);
        }
        file.0.extend(&[0; 8][..if dialect == ProTracker { 0 } else { 8 }]);
    }
    file.0.extend(SAMPLES.iter().flat_map(Sample::bytes));
}

fn s3m(file: &mut Bytes, _: Dialect, patterns: &[Vec<[Cell; 4]>], orders: &[u8]) {
    let (length, table) = (16, 96 + 16);
    file.put(28, &[0x1A, 16]).numbers(32, 2, &[length, SAMPLES.len(), patterns.len(), 0, 0x1320, 2]);
    file.put(44, b"SCRM\x40\x04\x7D\x30\x10").put(64, &[255; 48]).put(64, &[0, 1, 2, 3]).put(96, orders).add(64);
    for (index, sample) in SAMPLES.iter().enumerate() {
        let (header, data, [start, end]) = (file.add(80), file.add(0), sample.loop_ends());
        file.numbers(table + 2 * index, 2, &[header / 16]).put(header, &[1]).numbers(header + 14, 2, &[data / 16]);
        file.numbers(
            header + 16,
            4,
            &[sample.length, start, end, usize::from(sample.volume) | usize::from(end > 0) << 24, 8363],
        );
        file.put(header + 76, b"SCRS").0.extend(sample.bytes().iter().map(|byte| byte ^ 0x80));
    }
    for (index, pattern) in patterns.iter().enumerate() {
        let at = file.add(2);
        for row in pattern {
            for (channel, cell) in (0..).zip(row) {
                let note = cell.note.map_or(255, |key| if key < 120 { (key / 12 - 1) << 4 | (key % 12) } else { 254 });
                file.0.extend([0xA0 | channel | if cell.column.is_some() { 0x40 } else { 0 }, note, cell.instrument]);
                file.0.extend(cell.column.into_iter().chain(cell.effect));
            }
            file.0.push(0);
        }
        let size = file.0.len() - at;
        file.numbers(at, 2, &[size]).numbers(table + 2 * (SAMPLES.len() + index), 2, &[at / 16]);
    }
}

fn xm(file: &mut Bytes, dialect: Dialect, patterns: &[Vec<[Cell; 4]>], orders: &[u8]) {
    file.put(0, b"Extended Module:                     \x1AFastTracker v2.00   ");
    let counts = [orders.len(), 0, 4, patterns.len(), instruments().count(), usize::from(dialect == Xm), 4, 125];
    file.numbers(58, 2, &[0x104, 276, 0]).numbers(64, 2, &counts).put(335, &[0]).put(80, orders);
    for pattern in patterns {
        let at = file.0.len();
        file.put(at, &[9]).numbers(at + 5, 2, &[pattern.len(), 20 * pattern.len()]);
        for cell in pattern.iter().flatten() {
            let note = cell.note.map_or(0, |key| if key < 120 { key - 11 } else { 97 });
            file.0.extend([note, cell.instrument, cell.column.unwrap_or(0), cell.effect[0], cell.effect[1]]);
        }
    }
    for (index, flags, _) in instruments() {
        let (at, sample) = (file.0.len(), &SAMPLES[index]);
        let points: Vec<usize> = ENVELOPE.iter().flat_map(|&(tick, value)| [tick.into(), value.into()]).collect();
        file.numbers(at, 2, &[263]).numbers(at + 27, 2, &[1, 40]).numbers(at + 129, 2, &points);
        file.put(at + 225, &[4, 0, 2, 1, 3, 0, 0, 0, flags & 1 | (flags & 4) >> 1 | (flags & 2) << 1]).numbers(
            at + 239,
            2,
            &[2048],
        );
        if index == VIBRATING {
            file.put(at + 235, &[0, 6, 15, 24]);
        }
        let [start, end] = sample.loop_ends();
        file.numbers(at + 263, 4, &[sample.length, start, end - start]);
        file.put(at + 275, &[sample.volume, 0, u8::from(end > 0), 128, 0, 0]).put(at + 281, &[b' '; 22]);
        file.0.extend(
            sample.bytes().into_iter().scan(0, |last, byte| Some(byte.wrapping_sub(std::mem::replace(last, byte)))),
        );
    }
}

fn it(file: &mut Bytes, dialect: Dialect, patterns: &[Vec<[Cell; 4]>], orders: &[u8]) {
    let count = if dialect.has_instruments() { instruments().count() } else { 0 };
    let flags = match dialect {
        It => 0b1100,
        OldIt => 0b11_1100,
        _ => 0,
    };
    file.put(0, b"IMPM").numbers(32, 2, &[orders.len(), count, SAMPLES.len(), patterns.len(), 0x214, 0x214, flags]);
    file.put(48, &[128, 48, 4, 125, 128])
        .put(60, b"\x01\x02\x03\x04")
        .put(64, &[32; 64])
        .put(128, &[64; 64])
        .put(192, orders)
        .add(256);
    let mut places = Vec::new();
    for (number, (sample, flags, actions)) in instruments().take(count).enumerate() {
        let at = file.add(554);
        let points: Vec<u8> = ENVELOPE.iter().flat_map(|&(tick, value)| [value, tick, 0]).collect();
        file.put(at, b"IMPI").put(at + 17, &actions).put(at + 20, &[64, 0, 0, 60, 128, 160]);
        file.put(at + 64, &(0..120).flat_map(|key| [key, sample as u8 + 1]).collect::<Vec<_>>());
        file.put(at + 304, &[flags, 4, 1, 3, 2, 2]).put(at + 310, &points);
        if number == BENDING {
            file.put(at + 468, &[1, 3, 0, 0, 0, 0, 12, 0, 0, -8i8 as u8, 5, 0, 0, 12, 0]);
        }
        places.push(at);
    }
    for (index, sample) in SAMPLES.iter().enumerate() {
        let (at, data, [start, end]) = (file.add(80), file.add(0), sample.loop_ends());
        let flags = u8::from(sample.length > 0) | u8::from(end > 0) << 4 | u8::from(index == SUSTAINED) << 5;
        file.put(at, b"IMPS").put(at + 17, &[64, flags, sample.volume]).put(at + 46, &[1]);
        file.numbers(at + 48, 4, &[sample.length, start, end, 8363, 256, 512, data]).0.extend(sample.bytes());
        if index == VIBRATING {
            file.put(at + 76, &[24, 32, 255, 0]);
        }
        places.push(at);
    }
    for pattern in patterns {
        let at = file.add(8);
        for row in pattern {
            for (channel, cell) in (0x81..).zip(row) {
                let instrument = Some(cell.instrument).filter(|&number| number > 0);
                let parts = [cell.note, instrument, cell.column];
                let mask = (0..).zip(parts).map(|(bit, part)| u8::from(part.is_some()) << bit).sum::<u8>();
                file.0.extend([channel, 8 | mask].into_iter().chain(parts.into_iter().flatten()).chain(cell.effect));
            }
            file.0.push(0);
        }
        let size = file.0.len() - at - 8;
        file.numbers(at, 2, &[size, pattern.len()]);
        places.push(at);
    }
    file.numbers(192 + orders.len(), 4, &places);
}
