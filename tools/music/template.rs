//! An XM module whose samples are the OPLL's own sounds, named so that they convert back to exactly those.

use super::opll::{Drum, KEY, KEY_ON, Opll, PITCH_LOW, Patch, Pitch, Profile, RAW_GAIN, SAMPLE_RATE, VOLUME};

const MIDDLE_C: f32 = 261.63;
/// The samples are at half the chip's rate, which is this far above an XM's 8,363 Hz, in 128ths of a semitone.
const TUNING: i32 = 2414;
/// 43 periods of middle C, which is also one of the chip's vibrato.
const LOOP_LENGTH: usize = 4084;
const HELD_LENGTH: usize = 3 * LOOP_LENGTH;
const LONGEST: usize = 60_000;
const CHANNELS: usize = 10;
const ROWS_A_SOUND: usize = 4;
const C_4: u8 = 49;
const KEY_OFF: u8 = 97;

struct Instrument {
    name: String,
    samples: Vec<i16>,
    loops: bool,
}

fn record(chip: &mut Opll, length: usize) -> Vec<i16> {
    let to_sample = |pair: &[f32]| ((pair[0] + pair[1]) / 2.0 * RAW_GAIN * 32767.0) as i16;
    let mut samples: Vec<i16> = chip.generate(2 * length).chunks(2).map(to_sample).collect();
    samples.truncate(samples.iter().rposition(|sample| sample.unsigned_abs() > 64).map_or(0, |last| last + 1));
    samples
}

fn melodic(patch: Patch) -> Instrument {
    let (mut chip, profile) = (Opll::new(), Profile::of(patch, MIDDLE_C));
    let pitch = Pitch::nearest(MIDDLE_C / profile.transposition);
    for (register, value) in [(VOLUME, patch.number() << 4), (PITCH_LOW, pitch.low()), (KEY, KEY_ON | pitch.high())] {
        chip.write(register, value);
    }
    let loops = profile.level(100) == profile.level(200);
    let mut samples = record(&mut chip, if loops { HELD_LENGTH } else { LONGEST });
    samples.resize(if loops { HELD_LENGTH } else { samples.len() }, 0);
    Instrument { name: format!("@{patch} raw"), samples, loops }
}

fn percussive(drum: Drum) -> Instrument {
    let mut chip = Opll::striking(drum);
    Instrument { name: format!("@{drum} raw"), samples: record(&mut chip, SAMPLE_RATE as usize / 2), loops: false }
}

fn padded(bytes: &[u8], length: usize) -> Vec<u8> {
    bytes.iter().copied().chain(std::iter::repeat(0)).take(length).collect()
}

fn words(values: &[usize]) -> Vec<u8> {
    values.iter().flat_map(|&value| (value as u16).to_le_bytes()).collect()
}

impl Instrument {
    fn to_xm(&self) -> Vec<u8> {
        const HEADER_SIZE: usize = 263;
        const SIXTEEN_BITS: u8 = 0x10;
        let (name, length) = (padded(self.name.as_bytes(), 22), 2 * self.samples.len());
        let header = [&words(&[HEADER_SIZE, 0]), &name, &[0][..], &words(&[1, 40])].concat();
        let looped = if self.loops { [length - 2 * LOOP_LENGTH, 2 * LOOP_LENGTH] } else { [0, 0] };
        let (volume, panning, semitones) = (64, 128, (TUNING + 64) / 128);
        let settings = [
            volume,
            (TUNING - 128 * semitones) as u8,
            SIXTEEN_BITS | u8::from(self.loops),
            panning,
            semitones as u8,
            0,
        ];
        let steps = self.samples.iter().scan(0, |last: &mut i16, &sample| {
            Some(sample.wrapping_sub(std::mem::replace(last, sample)).to_le_bytes())
        });
        [
            padded(&header, HEADER_SIZE),
            words(&[length, length >> 16, looped[0], 0, looped[1], 0]),
            settings.to_vec(),
            name,
            steps.flatten().collect(),
        ]
        .concat()
    }
}

/// Its one pattern plays each sound in turn, at a tick for each frame of a 60 Hz machine.
pub fn template() -> Vec<u8> {
    let mut instruments: Vec<Instrument> = Patch::all_in_rom().map(melodic).chain(Drum::ALL.map(percussive)).collect();
    let mut cells = Vec::new();
    for row in 0..ROWS_A_SOUND * instruments.len() {
        match row % ROWS_A_SOUND {
            0 => cells.extend([0x83, C_4, (1 + row / ROWS_A_SOUND) as u8]),
            3 => cells.extend([0x81, KEY_OFF]),
            _ => cells.push(0x80),
        }
        cells.extend([0x80; CHANNELS - 1]);
    }
    let pattern = [&[9, 0, 0, 0, 0][..], &words(&[ROWS_A_SOUND * instruments.len(), cells.len()]), &cells].concat();
    instruments.extend((1..=2).map(|cue| Instrument {
        name: format!("@cue{cue}"),
        samples: vec![0; 16],
        loops: false,
    }));

    let (version, header_size, linear_slides, speed, bpm) = (0x104, 276, 1, 6, 150);
    let song = words(&[version, header_size, 0, 1, 0, CHANNELS, 1, instruments.len(), linear_slides, speed, bpm]);
    let names = [b"Extended Module: ".to_vec(), padded(b"OPLL template", 20), vec![0x1A], padded(b"msxkit", 20)];
    names
        .into_iter()
        .chain([song, vec![0; 256], pattern])
        .chain(instruments.iter().map(Instrument::to_xm))
        .flatten()
        .collect()
}
