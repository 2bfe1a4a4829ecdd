//! Works out from a song's writes what the OPLL does in each frame.

use msxkit::music::{self, Event, Options, Refresh, Song};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Voice {
    pub is_on: bool,
    pub is_struck: bool,
    pub hertz: f32,
    pub patch: u8,
    /// In steps of 3 dB down.
    pub volume: u8,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Moment {
    pub voices: [Voice; 9],
    /// The bits of the drums that were struck.
    pub drums: u8,
    pub cues: Vec<u8>,
    pub registers: [u8; 0x50],
}

impl Moment {
    pub fn sounding(&self) -> Vec<Voice> {
        self.voices.into_iter().filter(|voice| voice.is_on).collect()
    }
}

pub fn song(bytes: &[u8], options: &Options) -> Song {
    music::convert(bytes, options).unwrap_or_else(|errors| panic!("{errors}")).value.song
}

/// At 50 Hz and 125 BPM, the first 150 frames are the module's ticks.
pub fn hear(song: &Song, refresh: Refresh, frames: usize) -> Vec<Moment> {
    let mut registers = [0; 0x50];
    registers[0x30..0x39].fill(15);
    let mut play = |events: &[Event]| {
        let (mut raised, mut cues) = ([0; 0x50], Vec::new());
        for event in events {
            match *event {
                Event::Write(register, value) => {
                    raised[usize::from(register)] |=
                        value & !std::mem::replace(&mut registers[usize::from(register)], value)
                }
                Event::Cue(cue) => cues.push(cue),
                Event::Tempo(_) => {}
            }
        }
        let voices = std::array::from_fn(|voice| {
            let (key, volume) = (registers[0x20 + voice], registers[0x30 + voice]);
            let number = u32::from(key & 1) << 8 | u32::from(registers[0x10 + voice]);
            let hertz = (number << (key >> 1 & 7)) as f32 * 49716.0 / 524_288.0;
            Voice {
                is_on: key & 0x10 != 0,
                is_struck: raised[0x20 + voice] & 0x10 != 0,
                hertz,
                patch: volume >> 4,
                volume: volume & 15,
            }
        });
        Moment { voices, drums: raised[0x0E] & 0x1F, cues, registers }
    };
    play(&song.set_up());
    song.frames(refresh).take(frames).map(|frame| play(&frame.events)).collect()
}

pub fn semitones_from(reference: f32, hertz: f32) -> f32 {
    12.0 * (hertz / reference).log2()
}

pub fn samples(wav: &[u8]) -> (Vec<f32>, f32) {
    let reader = hound::WavReader::new(wav).unwrap();
    let rate = reader.spec().sample_rate as f32;
    (reader.into_samples::<i16>().map(|sample| f32::from(sample.unwrap()) / 32768.0).collect(), rate)
}

pub fn rms(samples: &[f32]) -> f32 {
    (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32).sqrt()
}

/// The pitch at which a sound first repeats itself, between 50 and 2,000 Hz.
pub fn pitch_of(samples: &[f32], rate: f32) -> f32 {
    let difference = |lag: usize| (0..2000).map(|at| (samples[at] - samples[at + lag]).powi(2)).sum::<f32>();
    let all: Vec<f32> = (0..(rate / 50.0) as usize).map(difference).collect();
    let most = all.iter().copied().fold(0.0, f32::max);
    let lag = ((rate / 2000.0) as usize..all.len() - 1)
        .find(|&lag| all[lag] < 0.04 * most && all[lag] <= all[lag - 1].min(all[lag + 1]))
        .unwrap();
    let (before, at, after) = (all[lag - 1], all[lag], all[lag + 1]);
    rate / (lag as f32 + (before - after) / (2.0 * (before + after - 2.0 * at)))
}
