//! Makes tracker modules and VGM files as editors save them.

use std::f32::consts::TAU;

/// What a tracker plays a sample at for C-4.
pub const RATE: f32 = 8363.0;

#[derive(Clone, Default)]
pub struct Sample {
    pub name: &'static str,
    pub wave: Vec<f32>,
    pub loops: bool,
    /// Ticks and volumes.
    pub envelope: Vec<(u16, u16)>,
    /// Semitones up from `RATE`.
    pub transposition: i8,
}

impl Sample {
    pub fn of(length: usize, loops: bool, wave: impl FnMut(f32) -> f32) -> Self {
        Self { wave: (0..length).map(|at| at as f32).map(wave).collect(), loops, ..Self::default() }
    }

    /// One period with these amplitudes of its harmonics.
    pub fn tone(period: usize, harmonics: &[f32]) -> Self {
        let partial =
            |at: f32, (number, amplitude): (u8, &f32)| amplitude * (TAU * at * f32::from(number) / period as f32).sin();
        Self::of(period, true, |at| (1..).zip(harmonics).map(|harmonic| partial(at, harmonic)).sum())
    }

    /// Middle C.
    pub fn plain() -> Self {
        Self::tone(32, &[0.7, 0.2])
    }

    pub fn kick() -> Self {
        Self::of(1500, false, |at| (TAU * 8.0 * (1.0 - (-at / 450.0).exp()) + at / 22.0).sin() * (-at / 500.0).exp())
    }

    /// White noise, at a rate of so many semitones up.
    pub fn noise(transposition: i8) -> Self {
        let mut random = fastrand::Rng::with_seed(3);
        Self { transposition, ..Self::of(1500, false, |at| (random.f32() - 0.5) * (-at / 400.0).exp()) }
    }

    pub fn named(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    fn bytes(&self) -> impl Iterator<Item = u8> {
        self.wave.iter().map(|sample| (sample * 127.0).round() as i8 as u8)
    }
}

/// A cell is up to three words: a note (`C-4`, `off`), an instrument (`1`), a volume (`v32`) and an effect (`A0F`).
#[derive(Clone, Copy, Default)]
struct Cell {
    note: u8,
    instrument: u8,
    volume: u8,
    effect: [u8; 2],
}

fn cell(text: &str) -> Cell {
    let mut cell = Cell::default();
    for word in text.split_whitespace().filter(|&word| word != ".") {
        let key = ["C-", "C#", "D-", "D#", "E-", "F-", "F#", "G-", "G#", "A-", "A#", "B-"]
            .iter()
            .position(|name| word.starts_with(name));
        match (key, word.strip_prefix('v')) {
            _ if word == "off" => cell.note = 97,
            (Some(key), _) => cell.note = 1 + key as u8 + 12 * word[2..].parse::<u8>().unwrap(),
            (_, Some(volume)) => cell.volume = 0x10 + volume.parse::<u8>().unwrap(),
            _ if word.len() < 3 => cell.instrument = word.parse().unwrap(),
            _ => {
                cell.effect = [u8::from_str_radix(&word[..1], 36).unwrap(), u8::from_str_radix(&word[1..], 16).unwrap()]
            }
        }
    }
    cell
}

/// Rows are parted by `;`, and channels by `|`.
fn rows(pattern: &str, channels: usize) -> Vec<Vec<Cell>> {
    pattern
        .split(';')
        .map(|row| row.split('|').chain(std::iter::repeat("")).take(channels).map(cell).collect())
        .collect()
}

fn padded(bytes: &[u8], length: usize) -> Vec<u8> {
    [bytes, &vec![0; length - bytes.len()]].concat()
}

fn words(values: &[usize]) -> Vec<u8> {
    values.iter().flat_map(|&value| (value as u16).to_le_bytes()).collect()
}

/// Plays the patterns in order, at speed 6 and 125 BPM.
pub fn xm(samples: &[Sample], patterns: &[&str]) -> Vec<u8> {
    const CHANNELS: usize = 12;
    let mut file = padded(b"Extended Module: ", 37);
    file.extend(padded(b"\x1aFastTracker v2.00   ", 21));
    file.extend(words(&[0x104, 276, 0, patterns.len(), 0, CHANNELS, patterns.len(), samples.len(), 1, 6, 125]));
    file.extend(padded(&(0..patterns.len() as u8).collect::<Vec<_>>(), 256));
    for rows in patterns.iter().map(|pattern| rows(pattern, CHANNELS)) {
        file.extend([9, 0, 0, 0, 0].into_iter().chain(words(&[rows.len(), rows.len() * CHANNELS * 5])));
        file.extend(
            rows.concat()
                .iter()
                .flat_map(|cell| [cell.note, cell.instrument, cell.volume, cell.effect[0], cell.effect[1]]),
        );
    }
    for sample in samples {
        let mut header =
            padded(&[&words(&[263, 0])[..], &padded(sample.name.as_bytes(), 23), &words(&[1, 40])].concat(), 129);
        header.extend(padded(
            &sample
                .envelope
                .iter()
                .flat_map(|&(tick, volume)| words(&[tick.into(), volume.into()]))
                .collect::<Vec<_>>(),
            96,
        ));
        header.extend([sample.envelope.len() as u8, 0, 0, 0, 0, 0, 0, 0, u8::from(!sample.envelope.is_empty())]);
        file.extend(padded(&header, 263));
        let length = sample.wave.len();
        file.extend(words(&[length, 0, 0, 0, length * usize::from(sample.loops), 0]));
        file.extend(padded(&[64, 0, u8::from(sample.loops), 128, sample.transposition as u8], 28));
        file.extend(
            sample.bytes().scan(0, |last: &mut u8, byte| Some(byte.wrapping_sub(std::mem::replace(last, byte)))),
        );
    }
    file
}

/// A ProTracker module of one sample. Its patterns are filled up to 64 rows.
pub fn protracker(sample: &Sample, patterns: &[&str]) -> Vec<u8> {
    let length = (sample.wave.len() as u16 / 2).to_be_bytes();
    let mut file = padded(&[&[0; 42][..], &length, &[0, 64, 0, 0], &length].concat(), 950);
    file.extend([patterns.len() as u8, 127]);
    file.extend(padded(&(0..patterns.len() as u8).collect::<Vec<_>>(), 128));
    file.extend(b"M.K.");
    for pattern in patterns {
        let code = |cell: &Cell| {
            let period =
                if cell.note == 0 { 0 } else { (428.0 * ((49.0 - f32::from(cell.note)) / 12.0).exp2()).round() as u16 };
            [(period >> 8) as u8, period as u8, cell.instrument << 4 | cell.effect[0], cell.effect[1]]
        };
        file.extend(padded(&rows(pattern, 4).concat().iter().flat_map(code).collect::<Vec<_>>(), 1024));
    }
    file.extend(sample.bytes());
    file
}

/// Sixtieths of a second, each with its writes. The PSG's registers are $40 and up.
pub fn vgm(frames: &[Vec<(u8, u8)>], loop_frame: Option<usize>) -> Vec<u8> {
    let mut file = padded(b"Vgm ", 256);
    let mut fields = vec![(0x08, 0x151), (0x10, 3_579_545), (0x34, 256 - 0x34), (0x74, 1_789_772)];
    for (number, writes) in frames.iter().enumerate() {
        fields.extend((loop_frame == Some(number)).then(|| (0x1C, file.len() as u32 - 0x1C)));
        file.extend(writes.iter().flat_map(|&(register, value)| {
            if register < 0x40 { [0x51, register, value] } else { [0xA0, register - 0x40, value] }
        }));
        file.push(0x62);
    }
    file.push(0x66);
    fields.into_iter().for_each(|(at, value)| file[at..at + 4].copy_from_slice(&value.to_le_bytes()));
    file
}

/// Every channel of both chips keeps changing, with phrases that repeat, up to a loop from frame 20.
pub fn busy_vgm() -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(5);
    let mut note = |channel: u8| match channel {
        0..6 => vec![
            (0x20 + channel, 0x08),
            (0x10 + channel, 150 + 20 * random.u8(..4)),
            (0x20 + channel, 0x18),
            (0x30 + channel, 0x20 + random.u8(..14)),
        ],
        6..9 => vec![
            (0x40 + 2 * (channel - 6), random.u8(50..)),
            (0x48 + channel - 6, random.u8(8..16)),
            (0x47, 0xB8 ^ random.u8(..2) << 3),
        ],
        _ => vec![(0x0E, 0x20), (0x37, random.u8(..) & 0x77), (0x0E, 0x20 | random.u8(1..32))],
    };
    let phrase: Vec<Vec<(u8, u8)>> =
        (0..120).map(|frame| if frame % 2 == 0 { note(frame / 2 % 10) } else { Vec::new() }).collect();
    vgm(&[&phrase[..], &phrase[..60], &phrase[..]].concat(), Some(20))
}
