//! Makes the writes that take the chip from each tick's settings to the next's, within a budget for each frame.

use super::Arrangement;
use super::follow::Setting;
use super::rhythm::Beat;
use crate::music::module::Performance;
use crate::music::opll::{Drum, KEY, KEY_ON, PITCH_LOW, Pitch, RHYTHM, RHYTHM_ON, VOLUME};
use crate::music::score::{Event, Refresh, Registers, Tempo, events};

/// The writes that one voice needs now.
pub struct Change {
    pub voice: usize,
    pub urgency: f32,
    pub is_strike: bool,
    pub writes: Vec<(u8, u8)>,
}

/// The ticks so far, and the registers after them.
pub struct Timeline<'a> {
    performance: &'a Performance,
    /// For each tick, the most writes of a frame that ends with it.
    budgets: &'a [usize],
    pub registers: Registers,
    pub ticks: Vec<Vec<Event>>,
}

impl<'a> Timeline<'a> {
    pub fn new(performance: &'a Performance, registers: Registers, budgets: &'a [usize]) -> Self {
        Self { performance, budgets, registers, ticks: Vec::new() }
    }

    fn rate(&self) -> f64 {
        1.0 / f64::from(self.performance.tick_seconds(self.ticks.len()))
    }

    fn ticks_a_frame(&self) -> usize {
        (self.rate() / Refresh::Hz50.hertz()).ceil() as usize
    }

    fn writes_left(&self) -> usize {
        let spent: usize = self.ticks.iter().rev().take(self.ticks_a_frame() - 1).map(Vec::len).sum();
        self.budgets[self.ticks.len()].saturating_sub(spent)
    }

    /// The most urgent changes that fit the next tick beside `taken` other writes, in the order of their voices.
    pub fn fitting(&self, mut changes: Vec<Change>, taken: usize, next_strikes: usize) -> Vec<Change> {
        // Above 125 BPM a frame may hold several ticks. Then room is kept for the notes that start in the next.
        let kept =
            if self.ticks_a_frame() > 1 { (4 * next_strikes).min(self.budgets[self.ticks.len()] * 3 / 4) } else { 0 };
        let mut left = self.writes_left().saturating_sub(taken);
        changes.sort_by(|a, b| b.urgency.total_cmp(&a.urgency));
        changes.retain(|change| {
            let fits = change.writes.len() + if change.is_strike { 0 } else { kept } <= left;
            left -= if fits { change.writes.len() } else { 0 };
            fits
        });
        changes.sort_by_key(|change| change.voice);
        changes
    }

    pub fn add(&mut self, writes: impl IntoIterator<Item = (u8, u8)>) {
        let (tick, bpms) = (self.ticks.len(), &self.performance.bpms);
        let tempo = (tick == 0 || bpms[tick] != bpms[tick - 1]).then(|| Event::Tempo(Tempo::new(self.rate())));
        self.ticks.push(tempo.into_iter().chain(events(writes)).collect());
        self.registers.apply(&self.ticks[tick]);
    }
}

/// The user patch and the rhythm section.
pub fn set_up(arrangement: &Arrangement) -> Vec<(u8, u8)> {
    let mut writes: Vec<(u8, u8)> = (0..).zip(arrangement.user_patch.into_iter().flatten()).collect();
    if arrangement.has_drums() {
        writes.extend((6..).zip(Drum::USUAL_PITCHES).flat_map(|(voice, pitch)| pitch_writes(voice, pitch, 0)));
        writes.push((RHYTHM, RHYTHM_ON));
    }
    writes
}

pub fn ticks(
    arrangement: &Arrangement,
    performance: &Performance,
    registers: Registers,
    budgets: &[usize],
) -> Vec<Vec<Event>> {
    let mut timeline = Timeline::new(performance, registers, budgets);
    let mut owes_strike = vec![false; arrangement.settings.len()];
    for tick in 0..performance.bpms.len() {
        let registers = &timeline.registers;
        let beat = arrangement.beats.as_ref().map(|beats| beats[tick]).unwrap_or_default();
        // Where there is no time, drums give up their tuning first.
        let choices = [beat, Beat { pitches: [None; 3], ..beat }].map(|beat| drum_writes(&beat, registers));
        let drums = choices.into_iter().find(|writes| writes.len() <= timeline.writes_left()).unwrap_or_default();
        let mut changes: Vec<Change> = Vec::new();
        for (voice, settings) in arrangement.settings.iter().enumerate() {
            owes_strike[voice] |= settings[tick].is_struck;
            changes.push(voice_change(voice as u8, &settings[tick], owes_strike[voice], registers));
        }
        let next_strikes =
            arrangement.settings.iter().filter(|voice| voice.get(tick + 1).is_some_and(|next| next.is_struck)).count();
        let changes = timeline.fitting(changes, drums.len(), next_strikes);
        changes.iter().for_each(|change| owes_strike[change.voice] = false);
        timeline.add(changes.into_iter().flat_map(|change| change.writes).chain(drums));
    }
    timeline.ticks
}

fn pitch_writes(voice: u8, pitch: Pitch, key: u8) -> [(u8, u8); 2] {
    [(PITCH_LOW + voice, pitch.low()), (KEY + voice, pitch.high() | key)]
}

fn voice_change(voice: u8, setting: &Setting, is_struck: bool, registers: &Registers) -> Change {
    let key = registers.get(KEY + voice);
    let release = (key & KEY_ON != 0).then_some((KEY + voice, key & !KEY_ON));
    if !setting.is_on {
        return Change { voice: voice.into(), urgency: 0.0, is_strike: false, writes: release.into_iter().collect() };
    }
    let is_new = |&(register, value): &(u8, u8)| registers.get(register) != value;
    let volume = Some((VOLUME + voice, setting.patch << 4 | setting.volume)).filter(is_new);
    let [low, high] = pitch_writes(voice, setting.pitch, KEY_ON);
    let pitch = if is_struck {
        [release, Some(low).filter(is_new), Some(high)]
    } else {
        [None, Some(low).filter(is_new), Some(high).filter(is_new)]
    };
    let mut writes: Vec<(u8, u8)> = pitch.into_iter().flatten().collect();
    // A note takes its attack from the patch that the voice has when it is struck.
    let has_patch = registers.get(VOLUME + voice) >> 4 == setting.patch;
    volume.into_iter().for_each(|write| writes.insert(if has_patch { writes.len() } else { 0 }, write));
    Change {
        voice: voice.into(),
        urgency: setting.level * if is_struck { 100.0 } else { 1.0 },
        is_strike: is_struck,
        writes,
    }
}

fn drum_writes(beat: &Beat, before: &Registers) -> Vec<(u8, u8)> {
    let (mut registers, mut struck) = (before.clone(), 0);
    for (drum, volume) in Drum::ALL.into_iter().zip(beat.volumes).filter_map(|(drum, volume)| Some((drum, volume?))) {
        let (register, shift) = drum.volume_field();
        registers.set(register, registers.get(register) & !(15 << shift) | volume << shift);
        struck |= drum.bit();
    }
    for (register, value) in
        (6..).zip(beat.pitches).filter_map(|(voice, pitch)| Some(pitch_writes(voice, pitch?, 0))).flatten()
    {
        registers.set(register, value);
    }
    let mut writes = before.writes_to_reach(&registers);
    let keys = before.get(RHYTHM);
    writes.extend([(RHYTHM, keys & !struck), (RHYTHM, keys | struck)].into_iter().filter(|_| struck != 0));
    writes
}
