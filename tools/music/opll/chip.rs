//! ymfm's YM2413.

use ymfm_sys::{ChipPtr, ffi};

use super::{CLOCK, Drum, KEY, KEY_ON, PITCH_LOW, RHYTHM, RHYTHM_ON, VOICES};

/// ymfm's saved state ends with the operators. Each has its attenuation after its phase.
const OPERATOR_SIZE: usize = 10;
const ATTENUATION: std::ops::Range<usize> = 4..6;

pub struct Opll {
    chip: ChipPtr,
    registers: [u8; 0x40],
}

impl Opll {
    pub fn new() -> Self {
        let mut chip = ffi::create_chip(ffi::ChipType::Ym2413, CLOCK);
        chip.pin_mut().reset();
        Self { chip, registers: [0; 0x40] }
    }

    /// A chip on which a drum has just been struck, at full volume and Yamaha's tuning.
    pub fn striking(drum: Drum) -> Self {
        let mut chip = Self::new();
        for (voice, pitch) in (6..).zip(Drum::USUAL_PITCHES) {
            chip.write(PITCH_LOW + voice, pitch.low());
            chip.write(KEY + voice, pitch.high());
        }
        chip.write(RHYTHM, RHYTHM_ON | drum.bit());
        chip
    }

    pub fn write(&mut self, register: u8, value: u8) {
        let raised = value & !std::mem::replace(&mut self.registers[usize::from(register)], value);
        match register {
            RHYTHM if raised & Drum::Bass.bit() != 0 => self.align(6),
            KEY..0x29 if raised & KEY_ON != 0 => self.align((register - KEY).into()),
            _ => {}
        }
        self.chip.pin_mut().write(0, register);
        self.chip.pin_mut().write(1, value);
    }

    /// After a key-on the chip damps the carrier, and then restarts both operators together. ymfm restarts each
    /// when it has been damped itself, which gives every note another timbre unless both start from the same level.
    fn align(&mut self, voice: usize) {
        let mut state = self.chip.pin_mut().save_state();
        let at = state.len() - 2 * OPERATOR_SIZE * (VOICES - voice);
        let (modulator, carrier) = state[at..].split_at_mut(OPERATOR_SIZE);
        modulator[ATTENUATION].copy_from_slice(&carrier[ATTENUATION]);
        self.chip.pin_mut().restore_state(&state);
    }

    /// The next samples, with the voices and the drums mixed.
    pub fn generate(&mut self, count: usize) -> Vec<f32> {
        let mut pairs = vec![0; 2 * count];
        self.chip.pin_mut().generate(&mut pairs);
        pairs.as_chunks().0.iter().map(|&[voices, drums]| (voices + drums) as f32 / 32768.0).collect()
    }
}
