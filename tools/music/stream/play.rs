//! Plays a stream as z80src/runtime/music/song.asm does, and counts that code's cycles.

use std::ops::RangeInclusive;

use super::op;
use crate::music::opll::{KEY, KEY_ON, PITCH_LOW, RHYTHM, VOLUME};
use crate::music::psg;
use crate::music::score::{Event, Refresh, Registers};

/// The cycles of each path through the Z80's player. A test in openMSX keeps them true.
pub mod cycles {
    /// From the call to the return.
    pub const IDLE: u32 = 138;
    pub const WAKING: u32 = 79;
    pub const WRITE: u32 = 148;
    pub const TO_PSG: u32 = 93;
    pub const TO_MIXER: u32 = 185;
    pub const RELEASE: u32 = 250;
    pub const RESTRIKE: u32 = 362;
    pub const QUIETER: u32 = 213;
    pub const BEND: u32 = 409;
    pub const STRIKE: u32 = 542;
    pub const DRUMS: u32 = 385;
    pub const WAIT: u32 = 133;
    pub const LONG_WAIT: u32 = 230;
    pub const NEAR_REPEAT: u32 = 300;
    pub const FAR_REPEAT: u32 = 302;
    pub const LONG_REPEAT: u32 = 375;
    pub const RETURN: u32 = 106;
    pub const COUNT_WRAP: u32 = 42;
    pub const CUE: u32 = 206;
    pub const TEMPO: u32 = 380;
    pub const JUMP: u32 = 256;
    pub const STOP: u32 = 198;
    pub const PSG_VOLUME: u32 = 226;
    pub const PSG_WRITE: u32 = 346;
    pub const PSG_NEAR_PITCH: u32 = 351;
    pub const PSG_FAR_PITCH: u32 = 409;
}

/// What the player does on one VSYNC.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    /// Writes and cues.
    pub events: Vec<Event>,
    pub cycles: u32,
    /// How many ticks had been played before it.
    pub(super) tick: usize,
}

pub struct Player<'a> {
    bytes: &'a [u8],
    refresh: Refresh,
    at: usize,
    /// One more than the entries that are left of the innermost repeat.
    count: u8,
    returns: Vec<(usize, u8)>,
    registers: Registers,
    /// In 65,536ths of a tick.
    step: i64,
    due: i64,
    elapsed: i64,
    has_stopped: bool,
    has_psg_codes: bool,
    events: Vec<Event>,
    cycles: u32,
}

impl<'a> Player<'a> {
    /// Also gives the set-up.
    pub fn start(bytes: &'a [u8], refresh: Refresh) -> (Self, Vec<Event>) {
        let first = 1 + 2 * usize::from(bytes[0]);
        let has_psg_codes = bytes[first] == op::PSG_CODES;
        let mut player = Self {
            bytes,
            refresh,
            at: first + usize::from(has_psg_codes),
            count: 0,
            returns: Vec::new(),
            registers: Registers::default(),
            step: 1 << 15,
            due: 0,
            elapsed: 0,
            has_stopped: false,
            has_psg_codes,
            events: Vec::new(),
            cycles: 0,
        };
        player.until_wait();
        let set_up = std::mem::take(&mut player.events);
        (player, set_up)
    }

    fn byte(&mut self) -> u8 {
        self.at += 1;
        self.bytes[self.at - 1]
    }

    fn write(&mut self, register: u8, value: u8) {
        self.cycles += match register {
            psg::MIXER if self.has_psg_codes => cycles::TO_MIXER - cycles::TO_PSG,
            _ if self.has_psg_codes => 0,
            psg::MIXER => cycles::TO_MIXER,
            psg::TONE.. => cycles::TO_PSG,
            _ => 0,
        };
        self.registers.set(register, value);
        self.events.push(Event::Write(register, value));
    }

    fn back(&mut self, high: Option<u8>) -> usize {
        let distance = u16::from_le_bytes([self.byte(), high.unwrap_or_else(|| self.byte())]).wrapping_neg();
        self.at - usize::from(distance)
    }

    fn repeat(&mut self, count: u8, high: Option<u8>) {
        let target = self.back(high);
        self.returns.push((self.at, self.count));
        (self.at, self.count) = (target, count + 1);
    }

    /// Plays up to the next wait, and gives its ticks.
    fn until_wait(&mut self) -> Option<usize> {
        loop {
            self.count = self.count.wrapping_sub(1);
            if self.count == 0 {
                match self.returns.pop() {
                    Some(caller) => ((self.at, self.count), self.cycles) = (caller, self.cycles + cycles::RETURN),
                    None => self.cycles += cycles::COUNT_WRAP,
                }
                continue;
            }
            let code = self.byte();
            let (cost, wait) = match code {
                op::WAIT..op::NEAR_REPEAT => (cycles::WAIT, Some(code - op::WAIT + 1)),
                op::LONG_WAIT => (cycles::LONG_WAIT, Some(self.byte())),
                op::STOP => {
                    (self.has_stopped, self.cycles) = (true, self.cycles + cycles::STOP);
                    return None;
                }
                _ => (self.item(code), None),
            };
            self.cycles += cost;
            if wait.is_some() {
                return wait.map(usize::from);
            }
        }
    }

    /// Gives its cycles.
    fn item(&mut self, code: u8) -> u32 {
        match code {
            ..op::WAIT if self.has_psg_codes => self.psg_item(code),
            ..op::RELEASE => {
                let value = self.byte();
                self.write(code, value);
                cycles::WRITE
            }
            op::RELEASE..op::WAIT => self.voice_item(code & 0xF0, code & 15),
            op::NEAR_REPEAT..op::FAR_REPEAT => {
                self.repeat((code >> 2 & 7) + 1, Some(code | 0xFC));
                cycles::NEAR_REPEAT
            }
            op::FAR_REPEAT..op::DRUMS => {
                self.repeat(code - op::FAR_REPEAT + 1, None);
                cycles::FAR_REPEAT
            }
            op::LONG_REPEAT => {
                let count = self.byte();
                self.repeat(count, None);
                cycles::LONG_REPEAT
            }
            op::DRUMS => {
                let (struck, keys) = (self.byte(), self.registers.get(RHYTHM));
                self.write(RHYTHM, keys & !struck);
                self.write(RHYTHM, keys | struck);
                cycles::DRUMS
            }
            op::CUE => {
                let cue = self.byte();
                self.events.push(Event::Cue(cue));
                cycles::CUE
            }
            op::TEMPO => {
                let steps = [(); 2].map(|()| i32::from_le_bytes([self.byte(), self.byte(), self.byte(), 0xFF]));
                self.step = -i64::from(steps[usize::from(self.refresh == Refresh::Hz50)]);
                cycles::TEMPO
            }
            _ => {
                self.at = self.back(None);
                cycles::JUMP
            }
        }
    }

    fn psg_item(&mut self, code: u8) -> u32 {
        let (channel, place, cost) = match (code.checked_sub(op::PSG_PITCH), code & 3, code >> 2) {
            (Some(near), ..) => (near / op::NEAR_PITCHES, 2 * (near % op::NEAR_PITCHES), cycles::PSG_NEAR_PITCH),
            (_, op::PSG_OTHER, far @ op::PSG_FAR_PITCH..) => {
                (far - op::PSG_FAR_PITCH, self.byte(), cycles::PSG_FAR_PITCH)
            }
            (_, op::PSG_OTHER, register) => {
                let value = self.byte();
                self.write(psg::TONE + register, value);
                return cycles::PSG_WRITE;
            }
            (_, channel, volume) => {
                self.write(psg::VOLUME + channel, volume);
                return cycles::PSG_VOLUME;
            }
        };
        (0..2).for_each(|half| self.write(psg::TONE + 2 * channel + half, self.bytes[1 + usize::from(place + half)]));
        cost
    }

    fn voice_item(&mut self, kind: u8, voice: u8) -> u32 {
        let key = self.registers.get(KEY + voice);
        if matches!(kind, op::RELEASE | op::RESTRIKE | op::STRIKE) {
            self.write(KEY + voice, key & !KEY_ON);
        }
        match kind {
            op::RELEASE => cycles::RELEASE,
            op::RESTRIKE => {
                self.write(KEY + voice, key | KEY_ON);
                cycles::RESTRIKE
            }
            op::QUIETER => {
                self.write(VOLUME + voice, self.registers.get(VOLUME + voice).wrapping_add(1));
                cycles::QUIETER
            }
            _ => {
                let pitch = 1 + usize::from(self.byte());
                self.write(PITCH_LOW + voice, self.bytes[pitch]);
                self.write(KEY + voice, self.bytes[pitch + 1]);
                if kind == op::BEND { cycles::BEND } else { cycles::STRIKE }
            }
        }
    }
}

impl Iterator for Player<'_> {
    type Item = Frame;

    fn next(&mut self) -> Option<Frame> {
        if self.has_stopped {
            return None;
        }
        let tick = ((self.elapsed + 0xFFFF) >> 16) as usize;
        (self.due, self.elapsed, self.cycles) = (self.due - self.step, self.elapsed + self.step, cycles::IDLE);
        self.cycles += if self.due < 0 { cycles::WAKING } else { 0 };
        while self.due < 0 && !self.has_stopped {
            self.due += (self.until_wait().unwrap_or(0) as i64) << 16;
        }
        Some(Frame { events: std::mem::take(&mut self.events), cycles: self.cycles, tick })
    }
}

/// The ticks that can share a frame at either refresh rate, up to one that has something to do.
pub struct Load {
    pub ticks: RangeInclusive<usize>,
    pub writes: usize,
    pub cycles: u32,
}

/// Every load in the first `ticks`.
pub fn loads(bytes: &[u8], ticks: usize) -> Vec<Load> {
    let (mut player, _) = Player::start(bytes, Refresh::Hz50);
    let (mut by_tick, mut loads): (Vec<(usize, u32)>, Vec<Load>) = (Vec::new(), Vec::new());
    while by_tick.len() < ticks && !player.has_stopped {
        let (tick, sharing) = (by_tick.len(), (player.step as usize).div_ceil(1 << 16));
        player.cycles = 0;
        let wait = player.until_wait().unwrap_or(1);
        by_tick.push((player.events.drain(..).len(), player.cycles));
        let ticks = (tick + 1).saturating_sub(sharing)..=tick;
        let (writes, cycles) = by_tick[ticks.clone()]
            .iter()
            .fold((0, cycles::IDLE + cycles::WAKING), |sum, one| (sum.0 + one.0, sum.1 + one.1));
        loads.push(Load { ticks, writes, cycles });
        by_tick.resize(tick + wait, (0, 0));
    }
    loads
}
