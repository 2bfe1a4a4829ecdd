//! Renders one pass of a song's stream with ymfm, as a 60 Hz MSX plays it.

use std::io::Cursor;

use ymfm_sys::{ChipPtr, ffi};

use super::opll::{self, Opll, SAMPLE_RATE};
use super::score::{Event, Refresh};
use super::{Song, psg};

/// ymfm's PSG makes this many samples for each two of its OPLL.
const PSG_SAMPLES_A_PAIR: usize = 9;
/// The PSG beside the OPLL, as openMSX mixes them, and both in a 16-bit file.
const PSG_GAIN: f32 = 0.387 / 32768.0;
const GAIN: f32 = 1.4;
/// The Z80 takes about this many of the OPLL's samples over each write.
const SAMPLES_A_WRITE: usize = 2;

struct Chips {
    opll: Opll,
    psg: Option<ChipPtr>,
    samples: Vec<f32>,
}

impl Chips {
    fn play(&mut self, events: &[Event]) {
        for (register, value) in events.iter().filter_map(Event::as_write) {
            match &mut self.psg {
                _ if register < psg::TONE => self.opll.write(register, value),
                Some(chip) => [(0, register - psg::TONE), (2, value)]
                    .into_iter()
                    .for_each(|(port, byte)| chip.pin_mut().write(port, byte)),
                None => {}
            }
            self.advance(SAMPLES_A_WRITE);
        }
    }

    fn advance(&mut self, count: usize) {
        let mut mixed = self.opll.generate(count.next_multiple_of(2));
        if let Some(chip) = &mut self.psg {
            let mut channels = vec![0; mixed.len() / 2 * PSG_SAMPLES_A_PAIR * 3];
            chip.pin_mut().generate(&mut channels);
            for (pair, nine) in mixed.chunks_mut(2).zip(channels.chunks(PSG_SAMPLES_A_PAIR * 3)) {
                let sum = |samples: &[i32]| samples.iter().sum::<i32>() as f32 * PSG_GAIN / 4.5;
                let shared = sum(&nine[12..15]) / 2.0;
                (pair[0], pair[1]) = (pair[0] + sum(&nine[..12]) + shared, pair[1] + sum(&nine[15..]) + shared);
            }
        }
        self.samples.extend(mixed);
    }
}

/// A 16-bit mono WAV file at the OPLL's own rate.
pub fn wav(song: &Song) -> Vec<u8> {
    // ymfm's chip divides its clock by 16 where the AY-3-8910 divides by 8.
    let psg = song.uses_psg().then(|| ffi::create_chip(ffi::ChipType::Ym2149, opll::CLOCK));
    let mut chips = Chips { opll: Opll::new(), psg, samples: Vec::new() };
    chips.play(&song.writes_at_start());
    chips.samples.clear();
    for (number, frame) in song.one_pass(Refresh::Hz60).enumerate() {
        chips.play(&frame.events);
        let end = ((number + 1) as f64 * f64::from(SAMPLE_RATE) / Refresh::Hz60.hertz()) as usize;
        chips.advance(end.saturating_sub(chips.samples.len()));
    }

    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: SAMPLE_RATE.round() as u32,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut file = Cursor::new(Vec::new());
    let mut offset = 0.0;
    let written = hound::WavWriter::new(&mut file, spec).and_then(|mut writer| {
        for sample in chips.samples {
            // Half-wave patches and the PSG lie off centre. An MSX's output capacitor takes that out too.
            offset += (sample - offset) / 512.0;
            writer.write_sample(((sample - offset) * GAIN * 32767.0) as i16)?;
        }
        writer.finalize()
    });
    written.expect("memory takes any write");
    file.into_inner()
}
