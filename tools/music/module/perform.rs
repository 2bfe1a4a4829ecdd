//! Steps the player through a song, and follows each channel's note.

use std::collections::{BTreeSet, HashMap};

use xmrs::prelude::*;
use xmrsplayer::xmrsplayer::XmrsPlayer;

use super::{Note, Performance, Row, Sound, Step, Wave, background};
use crate::diagnostic::{Diagnostic, Result};
use crate::music::score::LONGEST_SECONDS;

/// How much of the repeat is played, for the notes that ring over the loop point to end in.
const OVERLAP_SECONDS: f32 = 4.0;
/// More than the longest song has at 255 BPM, which is as fast as a tracker's commands go.
const MOST_TICKS: usize = 200_000;

#[derive(Default)]
struct Channel {
    instrument: Option<usize>,
    key: u8,
    /// The sample offset of this row's note.
    offset: usize,
    /// On a row that retriggers: every how many ticks, and how many have passed since the note.
    retrigger: Option<(usize, usize)>,
    /// The note that is sounding, with its instrument and its position.
    note: Option<(usize, usize, f64)>,
}

struct Follower<'a> {
    module: &'a Module,
    is_xm: bool,
    /// By instrument and sample.
    fixed_gains: HashMap<(usize, usize), f32>,
    sound_numbers: HashMap<(usize, usize), usize>,
    sound_gains: Vec<f32>,
    performance: Performance,
}

pub fn unit(raw: i16) -> f32 {
    f32::from(raw) / 32767.0
}

/// Plays the song whose first order is `first`.
pub fn play(
    mut module: Module,
    format: ModuleFormat,
    first: usize,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Performance> {
    let fixed_gains = take_fixed_gains(&mut module);
    let is_in_song = |entry: &TimelineEntry| entry.song == 0 && entry.order_idx as usize >= first;
    let entries = || module.timeline_map.entries.iter().filter(|entry| is_in_song(entry));
    let seconds: f32 = entries().map(|entry| 2.5 * f32::from(entry.speed_at_row) / f32::from(entry.bpm_at_row)).sum();
    let length: usize = entries().map(|entry| usize::from(entry.speed_at_row.max(1))).sum();
    if length == 0 {
        return Err(Diagnostic::error("this song has no rows")
            .help("put a pattern that has some in its order list")
            .into());
    }
    if seconds > LONGEST_SECONDS {
        let error = Diagnostic::error(format!("this song lasts {:.0} minutes", seconds / 60.0));
        return Err(error.help(format!("a song has from one row to {} minutes", LONGEST_SECONDS / 60.0)).into());
    }
    if length > MOST_TICKS {
        let error = Diagnostic::error(format!("this song has {length} ticks; the limit is {MOST_TICKS}"));
        return Err(error.help("lower its BPM and its ticks a row together").into());
    }

    let performance = Performance {
        length,
        instrument_names: module.instrument.iter().map(name).collect(),
        ..Performance::default()
    };
    let mut follower = Follower {
        module: &module,
        is_xm: format == ModuleFormat::Xm,
        fixed_gains,
        sound_numbers: HashMap::new(),
        sound_gains: Vec::new(),
        performance,
    };
    let mut channels: Vec<Channel> = (0..module.get_num_channels()).map(|_| Channel::default()).collect();
    let mut player = XmrsPlayer::new(&module, 48_000, 0);
    let mut first_ticks: HashMap<usize, usize> = HashMap::new();
    let (mut overlap, mut last_entry) = (0.0, None::<&TimelineEntry>);
    while overlap < OVERLAP_SECONDS && player.advance_trace_tick() {
        let (entry, tick) = (&module.timeline_map.entries[player.timeline_index()], follower.performance.bpms.len());
        let loop_start = *first_ticks.entry(player.timeline_index()).or_insert(tick);
        if is_in_song(entry) && tick == length {
            follower.performance.loop_start = loop_start;
        }
        // A pattern delay repeats a row's effects but not its notes.
        let is_delay = tick != length
            && last_entry.is_some_and(|last| {
                (last.order_idx, last.row_idx, last.loop_iter) == (entry.order_idx, entry.row_idx, entry.loop_iter)
            });
        if is_in_song(entry) && !is_delay {
            follower.start_row(entry, &mut channels);
        }
        for tick_in_row in 0..entry.speed_at_row.max(1) {
            if tick_in_row > 0 {
                player.advance_trace_tick();
            }
            if is_in_song(entry) {
                follower.tick(&player, &mut channels, is_delay && tick_in_row == 0);
                overlap += if tick >= length { follower.performance.tick_seconds(tick) } else { 0.0 };
            }
        }
        last_entry = Some(entry);
    }
    let mut performance = follower.performance;
    performance.notes.retain(|note| note.steps.iter().any(|step| step.gain > 0.0));
    let used: BTreeSet<usize> = performance.rows.iter().flat_map(|row| row.instruments.iter().copied()).collect();
    for index in used.into_iter().filter(|&index| {
        module
            .instrument
            .get(index)
            .is_some_and(|one| matches!(one.instr_type, InstrumentType::Opl(_) | InstrumentType::Midi(_)))
    }) {
        let warning = Diagnostic::warning(format!("instrument {} is an AdLib or MIDI one, and is left out", index + 1));
        warnings.push(warning.help("replace it with a sample"));
    }
    Ok(performance)
}

fn sampled(instrument: &Instrument) -> Option<&InstrDefault> {
    if let InstrumentType::Default(sampled) = &instrument.instr_type { Some(sampled) } else { None }
}

fn tidy(name: &str) -> String {
    name.replace(char::is_control, " ").trim().to_owned()
}

fn name(instrument: &Instrument) -> String {
    let mut names = vec![tidy(&instrument.name)];
    let samples: Vec<&Sample> =
        sampled(instrument).into_iter().flat_map(|sampled| sampled.sample.iter().flatten()).collect();
    if let [only] = samples[..] {
        names.push(tidy(&only.name));
    }
    names.dedup();
    names.retain(|name| !name.is_empty());
    names.join(" / ")
}

/// The player reports volumes in 64ths, rounded on each side. Taking out the gains that never change, and panning
/// to one side, keeps quiet notes from losing their shape.
fn take_fixed_gains(module: &mut Module) -> HashMap<(usize, usize), f32> {
    let mut gains = HashMap::new();
    module.channel_defaults.iter_mut().for_each(|channel| channel.panning = Some(Panning::LEFT));
    for (number, instrument) in module.instrument.iter_mut().enumerate() {
        let InstrumentType::Default(instrument) = &mut instrument.instr_type else { continue };
        let own = unit(std::mem::replace(&mut instrument.voice.volume, Volume::FULL).as_q15_i16());
        for (index, sample) in
            instrument.sample.iter_mut().enumerate().filter_map(|(index, sample)| Some((index, sample.as_mut()?)))
        {
            sample.panning = Panning::LEFT;
            let is_fixed = module.quirks.sample_volume_is_static_gain;
            let gain = if is_fixed {
                unit(std::mem::replace(&mut sample.volume, ChannelVolume::FULL).as_q15_i16())
            } else {
                1.0
            };
            gains.insert((number, index), own * gain);
        }
    }
    gains
}

impl Follower<'_> {
    fn start_row(&mut self, entry: &TimelineEntry, channels: &mut [Channel]) {
        let cells = self.module.row_at_with_playhead(0, entry.pattern_idx as usize, entry.row_idx as usize, entry.tick);
        let mut row = Row {
            tick: self.performance.bpms.len(),
            order: entry.order_idx as usize,
            row: entry.row_idx as usize,
            instruments: Vec::new(),
        };
        for (channel, (cell, instrument)) in channels.iter_mut().zip(cells) {
            channel.instrument = instrument.filter(|_| cell.has_instrument_column()).or(channel.instrument);
            let offset = |effect: &TrackEffect| {
                if let &TrackEffect::InstrumentSampleOffset(offset) = effect { Some(offset) } else { None }
            };
            channel.offset = cell.effects.iter().find_map(offset).unwrap_or(0);
            // xmrs retriggers a tick early, which is right only for FastTracker's Rxy.
            let interval = cell.effects.iter().find_map(|effect| match effect {
                TrackEffect::NoteRetrig { speed, volume_modifier }
                    if !self.is_xm || *volume_modifier == NoteRetrigOperator::None =>
                {
                    Some(*speed)
                }
                _ => None,
            });
            let passed = channel.retrigger.filter(|_| cell.pitch().is_none()).map_or(0, |(_, passed)| passed);
            channel.retrigger = interval.filter(|&ticks| ticks > 0).map(|ticks| (ticks, passed));
            if let Some(pitch) = cell.pitch() {
                channel.key = pitch.value();
                row.instruments.extend(channel.instrument);
            }
        }
        self.performance.rows.push(row);
    }

    fn tick(&mut self, player: &XmrsPlayer, channels: &mut [Channel], ignores_strikes: bool) {
        let tick = self.performance.bpms.len();
        self.performance.bpms.push(player.get_bpm().max(1) as u16);
        let seconds = self.performance.tick_seconds(tick);
        let periods = PeriodHelper::new(self.module.frequency_type, false);
        for (number, (channel, state)) in channels.iter_mut().zip(player.channel_snapshots()).enumerate() {
            let is_struck =
                channel.retrigger.as_mut().map_or(state.struck && !ignores_strikes, |(interval, passed)| {
                    *passed += 1;
                    (*passed - 1) % *interval == 0
                });
            if is_struck {
                self.strike(number, channel, tick);
            }
            let is_muted = self.module.channel_defaults.get(number).is_some_and(|default| default.muted);
            channel.note.take_if(|(note, _, position)| {
                let note = &mut self.performance.notes[*note];
                if !state.gate || is_muted || self.performance.sounds[note.sound].wave.place(*position).is_none() {
                    return true;
                }
                let rate = (periods.period_to_frequency(Period::from_raw(state.effective_period)).raw_q24_8() as f32
                    / 256.0)
                    .max(1.0);
                let gain = f32::from(state.volume) / 64.0
                    * unit(player.global_volume().as_q15_i16())
                    * self.sound_gains[note.sound];
                note.steps.push(Step { rate, gain, position: *position });
                *position += f64::from(rate * seconds);
                false
            });
        }
    }

    fn strike(&mut self, number: usize, channel: &mut Channel, tick: usize) {
        if let Some((note, instrument, _)) = channel.note.take() {
            let seconds = self.performance.tick_seconds(tick);
            let note = &mut self.performance.notes[note];
            let instrument = sampled(&self.module.instrument[instrument]);
            instrument.into_iter().for_each(|instrument| {
                background::ring_on(note, instrument, &self.performance.sounds[note.sound].wave, seconds)
            });
        }
        let Some((instrument, sound)) =
            channel.instrument.and_then(|instrument| Some((instrument, self.sound(instrument, channel.key)?)))
        else {
            return;
        };
        channel.note = Some((self.performance.notes.len(), instrument, std::mem::take(&mut channel.offset) as f64));
        self.performance.notes.push(Note { channel: number, sound, start: tick, steps: Vec::new() });
    }

    fn sound(&mut self, number: usize, key: u8) -> Option<usize> {
        let instrument = sampled(self.module.instrument.get(number)?)?;
        let index = (*instrument.keyboard.sample_for_pitch.get(usize::from(key))?)?;
        let sample = instrument.sample.get(index)?.as_ref().filter(|sample| !sample.is_empty())?;
        Some(*self.sound_numbers.entry((number, index)).or_insert_with(|| {
            let mut name = self.performance.instrument_names[number].clone();
            if instrument.sample.iter().flatten().count() > 1 {
                name = format!("{name} / {}", tidy(&sample.name));
            }
            self.performance.sounds.push(Sound { number: number + 1, name, wave: Wave::of(sample) });
            self.sound_gains.push(self.fixed_gains[&(number, index)]);
            self.performance.sounds.len() - 1
        }))
    }
}
