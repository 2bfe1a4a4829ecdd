//! Turns a log of timed writes into a score: on a grid of ticks, at the MSX's clocks, with only the writes that count.

use super::SAMPLE_RATE;
use crate::music::opll::{self, KEY, KEY_ON, PITCH_LOW, Pitch, RHYTHM, VOICES, VOLUME};
use crate::music::psg;
use crate::music::score::{Event, REGISTERS, Registers, Score, Tempo};

#[derive(Default)]
pub struct Log {
    /// Each write's time in samples, its register and its value.
    pub writes: Vec<(u64, u8, u8)>,
    pub samples: u64,
    /// The first write of the loop, and its time.
    pub loop_start: Option<(usize, u64)>,
    pub opll_clock: u32,
    pub psg_clock: u32,
}

/// Writes that are closer together than this many samples come from one run of a player.
const BURST_GAP: u64 = 220;

/// The bits that a register has.
fn mask(register: u8) -> u8 {
    match register {
        RHYTHM | 0x20..=0x28 | psg::MIXER => 0x3F,
        0..=7 | 0x10..=0x18 | 0x30..=0x38 | 0x40 | 0x42 | 0x44 | 0x4B | 0x4C => 0xFF,
        0x41 | 0x43 | 0x45 | psg::ENVELOPE_SHAPE => 0x0F,
        psg::NOISE | 0x48..=0x4A => 0x1F,
        _ => 0,
    }
}

/// The samples in a tick: the period on which the bursts start, or else a sixtieth of a second.
fn tick_samples(starts: &[u64]) -> f64 {
    let gaps: Vec<f64> = starts.windows(2).map(|pair| (pair[1] - pair[0]) as f64).collect();
    let fitted = |guess: f64| {
        let ticks = |gap: &f64| (gap / guess).round().max(1.0);
        let period = gaps.iter().sum::<f64>() / gaps.iter().map(ticks).sum::<f64>();
        let misses = gaps.iter().filter(|&gap| (gap - ticks(gap) * period).abs() > period / 8.0).count();
        (misses * 10 < gaps.len()).then_some(period)
    };
    let mut sorted = gaps.clone();
    sorted.sort_by(f64::total_cmp);
    let shortest = sorted.get(sorted.len() / 10).copied().filter(|gap| (440.0..4410.0).contains(gap));
    [735.0, 882.0].into_iter().chain(shortest).find_map(fitted).unwrap_or(735.0)
}

pub fn tidy(log: &Log) -> Score {
    let mut starts: Vec<u64> = Vec::new();
    let mut burst_of_write = Vec::new();
    for (index, &(time, ..)) in log.writes.iter().enumerate() {
        if index == 0 || time - log.writes[index - 1].0 >= BURST_GAP || time - starts[starts.len() - 1] >= 3 * BURST_GAP
        {
            starts.push(time);
        }
        burst_of_write.push(starts[starts.len() - 1]);
    }
    let period = tick_samples(&starts);
    // The grid starts where the bursts do, so that none is near the border between two ticks.
    let (sine, cosine) = starts
        .iter()
        .map(|&time| (time as f64 / period * std::f64::consts::TAU).sin_cos())
        .fold((0.0, 0.0), |sum, one| (sum.0 + one.0, sum.1 + one.1));
    let phase = sine.atan2(cosine) / std::f64::consts::TAU;
    let tick = |time: u64| (time as f64 / period - phase).round().max(0.0) as usize;
    let loop_start = log.loop_start.filter(|&(_, time)| time < log.samples);
    let length = loop_start
        .map_or(tick(log.samples), |(_, time)| {
            tick(time) + (((log.samples - time) as f64 / period).round() as usize).max(1)
        })
        .max(1);

    let mut by_tick: Vec<Vec<(u8, u8)>> = vec![Vec::new(); length];
    let mut before_loop = Vec::new();
    let loop_tick = loop_start.map(|(_, time)| tick(time));
    for (index, (&(_, register, value), &time)) in log.writes.iter().zip(&burst_of_write).enumerate() {
        match loop_start.zip(loop_tick) {
            // What comes before the loop's first write must not be repeated, even if it has the same time.
            Some(((first, _), 0)) if index < first => before_loop.push((register, value)),
            Some(((first, _), loop_tick)) if index < first => {
                by_tick[tick(time).min(loop_tick - 1)].push((register, value))
            }
            _ => by_tick[tick(time).clamp(loop_tick.unwrap_or(0), length - 1)].push((register, value)),
        }
    }

    let mut at_end = Chips::new(log);
    [&before_loop].into_iter().chain(&by_tick).for_each(|writes| _ = at_end.play(writes, &mut []));
    let (mut chips, mut held) = (Chips::new(log), vec![Registers::default()]);
    let set_up = chips.play(&before_loop, &mut held).iter().filter_map(Event::as_write).collect();
    let mut ticks = Vec::new();
    for (tick, writes) in by_tick.iter().enumerate() {
        held.extend((loop_tick == Some(tick)).then(|| at_end.on_msx()));
        ticks.push(chips.play(writes, &mut held));
    }
    ticks[0].insert(0, Event::Tempo(Tempo::new(SAMPLE_RATE / period)));
    Score { set_up, ticks, loop_start: loop_tick, length }
}

/// The chips as the log has them.
struct Chips {
    registers: [u8; REGISTERS as usize],
    /// Their clocks over the MSX's.
    speeds: (f32, f32),
}

impl Chips {
    fn new(log: &Log) -> Self {
        let speed = |clock: u32, msx: u32| {
            Some(clock as f32 / msx as f32).filter(|speed| clock > 0 && (speed - 1.0).abs() > 0.002).unwrap_or(1.0)
        };
        Self {
            registers: [0; REGISTERS as usize],
            speeds: (speed(log.opll_clock, opll::CLOCK), speed(log.psg_clock, psg::CLOCK)),
        }
    }

    /// The registers that make the same pitches on an MSX.
    fn on_msx(&self) -> Registers {
        let mut registers = Registers::default();
        (0..).zip(self.registers).for_each(|(register, value)| registers.set(register, value));
        registers.set(psg::MIXER, registers.get(psg::MIXER) | psg::PORTS);
        let word =
            |low: u8, high: u8| u16::from_le_bytes([low, high].map(|register| self.registers[usize::from(register)]));
        for voice in (0..VOICES as u8).filter(|_| self.speeds.0 != 1.0) {
            let pitch = Pitch::nearest(Pitch(word(PITCH_LOW + voice, KEY + voice) & 0xFFF).hertz() * self.speeds.0);
            registers.set(PITCH_LOW + voice, pitch.low());
            registers.set(KEY + voice, registers.get(KEY + voice) & 0x30 | pitch.high());
        }
        for (low, most) in
            [(psg::TONE, 0xFFF), (psg::TONE + 2, 0xFFF), (psg::TONE + 4, 0xFFF), (psg::ENVELOPE_PERIOD, 0xFFFF)]
        {
            let [low_byte, high_byte] =
                ((f32::from(word(low, low + 1)) / self.speeds.1).round() as u16).min(most).to_le_bytes();
            registers.set(low, low_byte);
            registers.set(low + 1, high_byte);
        }
        registers.set(psg::NOISE, (f32::from(registers.get(psg::NOISE)) / self.speeds.1).round().min(31.0) as u8);
        registers
    }

    /// Plays one tick's writes, and gives the fewest that do the same to each of `held`: the MSX's registers on the
    /// first pass, and on later ones.
    fn play(&mut self, writes: &[(u8, u8)], held: &mut [Registers]) -> Vec<Event> {
        // The key bits that were clear at some moment, and the registers that were written.
        let (mut lowered, mut written) = ([0u8; REGISTERS as usize], [false; REGISTERS as usize]);
        for &(register, value) in writes.iter().filter(|&&(register, _)| mask(register) != 0) {
            let index = usize::from(register);
            (self.registers[index], lowered[index], written[index]) =
                (value & mask(register), lowered[index] | !value, true);
        }
        if held.is_empty() {
            return Vec::new();
        }
        let (wanted, mut events) = (self.on_msx(), Vec::new());
        let mut put = |held: &mut [Registers], register: u8, value: u8, is_forced: bool| {
            if is_forced || held.iter().any(|state| state.get(register) != value) {
                held.iter_mut().for_each(|state| state.set(register, value));
                events.push(Event::Write(register, value));
            }
        };
        // A register that this tick leaves alone keeps what each pass has in it. One that differs from the MSX's
        // start is set when it is first needed.
        let is_written = |register: u8| written[usize::from(register)];
        let is_keyed =
            |voice: u8| wanted.get(KEY + voice) & KEY_ON != 0 || (voice >= 6 && wanted.get(RHYTHM) & 0x1F != 0);
        let needs_patch = (0..VOICES as u8).any(|voice| is_keyed(voice) && wanted.get(VOLUME + voice) >> 4 == 0);
        let mut order: Vec<(u8, bool)> = (0..8).map(|register| (register, needs_patch)).collect();
        for voice in 0..VOICES as u8 {
            let is_moved = self.speeds.0 != 1.0 && (is_written(PITCH_LOW + voice) || is_written(KEY + voice));
            order.extend([
                (KEY + voice, false),
                (PITCH_LOW + voice, is_moved),
                (KEY + voice, is_moved),
                (VOLUME + voice, is_keyed(voice)),
            ]);
        }
        order.extend([(RHYTHM, false), (RHYTHM, false)]);
        order.extend(
            (psg::TONE..REGISTERS).map(|register| (register, written[usize::from(psg::TONE)..].contains(&true))),
        );
        let mut is_first_visit = [true; REGISTERS as usize];
        for (register, is_needed) in order {
            let keys = if register == RHYTHM {
                0x1F
            } else if register & 0xF0 == KEY {
                KEY_ON
            } else {
                0
            };
            if keys != 0 && std::mem::take(&mut is_first_visit[usize::from(register)]) {
                let restruck = keys & lowered[usize::from(register)] & wanted.get(register);
                if held.iter().any(|state| state.get(register) & restruck != 0) {
                    put(held, register, held[0].get(register) & !restruck & (wanted.get(register) | !keys), true);
                }
            } else if is_written(register) || (is_needed && held[0].get(register) != wanted.get(register)) {
                put(held, register, wanted.get(register), register == psg::ENVELOPE_SHAPE && is_written(register));
            }
        }
        events
    }
}
