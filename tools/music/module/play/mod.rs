//! Plays a module tick by tick. tests/suite/trackers/ holds it to libopenmpt.

mod channel;
mod effects;
mod memory;
mod notes;
mod pitch;
mod record;
mod route;
mod voice;

use std::collections::{BTreeSet, HashMap};

use channel::{Channel, Moment};
use record::Recorder;
pub use route::song_starts;
use route::{Line, Place, Route};

use super::command::{Command, Effect};
use super::model::{Cell, Format, Module};
use super::{Performance, Row};
use crate::diagnostic::{Diagnostic, Result};
use crate::music::score::LONGEST_SECONDS;

/// How much of the repeat is played, for the notes that ring over the loop point to end in.
const OVERLAP_SECONDS: f32 = 4.0;
/// More than the longest song has at 255 BPM, which is as fast as a tracker's commands go.
const MOST_TICKS: usize = 200_000;

fn next_bpm(bpm: u16, line: &Line, moment: Moment, module: &Module) -> u16 {
    // ProTracker's timer takes a new tempo only after the tick that sets it.
    let is_due = moment.tick == usize::from(module.habits.is_protracker && line.speed > 1);
    line.cells.iter().fold(bpm, |bpm, cell| match (cell.effect, module.format) {
        (Command(Effect::Tempo, value), Format::S3m) if value <= 32 => bpm,
        (Command(Effect::Tempo, value @ 32..), _) if is_due => value.into(),
        (Command(Effect::Tempo, value @ ..16), _) if moment.tick > 0 => bpm.saturating_sub(value.into()).max(32),
        (Command(Effect::Tempo, value @ 16..32), _) if moment.tick > 0 => (bpm + u16::from(value & 15)).min(255),
        _ => bpm,
    })
}

/// Each row of one pass and of the start of the next, with the BPM of its ticks.
fn time(module: &Module, first: usize, performance: &mut Performance) -> Result<()> {
    let mut first_ticks: HashMap<Place, usize> = HashMap::new();
    let (mut bpm, mut seconds, mut end) = (module.bpm, 0.0, None);
    for line in Route::new(module, first) {
        let tick = performance.bpms.len();
        let first_tick = *first_ticks.entry(line.place.clone()).or_insert(tick);
        if first_tick < tick && end.is_none() {
            (performance.loop_start, performance.length, end) = (first_tick, tick, Some(seconds));
        }
        if end.is_some_and(|end| seconds >= end + OVERLAP_SECONDS) {
            return Ok(());
        }
        for moment in moments(&line) {
            bpm = next_bpm(bpm, &line, moment, module);
            performance.bpms.push(bpm);
            seconds += 2.5 / f32::from(bpm);
        }
        if end.is_none() && seconds > LONGEST_SECONDS {
            let error = Diagnostic::error(format!("this song lasts more than {} minutes", LONGEST_SECONDS / 60.0));
            return Err(error.help("shorten it, or split it into several songs").into());
        }
        if end.is_none() && performance.bpms.len() > MOST_TICKS {
            let error = Diagnostic::error(format!("this song has too many ticks; the limit is {MOST_TICKS}"));
            return Err(error.help("lower its BPM and its ticks a row together").into());
        }
    }
    Err(Diagnostic::error("this song has no rows").help("put a pattern that has some in its order list").into())
}

fn moments(line: &Line) -> impl Iterator<Item = Moment> {
    (0..line.turns).flat_map(move |turn| (0..line.ticks).map(move |tick| Moment { tick, turn, speed: line.speed }))
}

/// Plays the song whose first order is `first`.
pub fn play(module: &Module, first: usize, warnings: &mut Vec<Diagnostic>) -> Result<Performance> {
    let instrument_names = module.instruments.iter().map(|instrument| module.name_of(instrument, None)).collect();
    let mut performance = Performance { instrument_names, ..Performance::default() };
    time(module, first, &mut performance)?;
    let used = module.patterns.iter().flatten().map(Vec::len).max().unwrap_or(0);
    let mut channels: Vec<Channel> =
        module.channels.iter().take(used).map(|&volume| Channel::new(module, volume)).collect();
    let (mut route, mut recorder) = (Route::new(module, first), Recorder::new(performance));
    let (mut tick, mut global_volume, mut commands) = (0, module.global_volume, BTreeSet::new());
    while tick < recorder.performance.bpms.len() {
        let Some(line) = route.next() else { break };
        for moment in moments(&line) {
            for (number, channel) in channels.iter_mut().enumerate() {
                let cell = line.cells.get(number).copied().unwrap_or_default();
                channel.play(&cell, moment, &route.memories[number], &mut global_volume);
            }
            for (number, channel) in
                channels.iter_mut().enumerate().filter(|(number, _)| module.muted.get(*number) != Some(&true))
            {
                recorder.record(number, channel, tick, f32::from(global_volume) / 128.0)?;
            }
            tick += 1;
        }
        let struck = |(cell, channel): (&Cell, &Channel)| cell.note().and(channel.instrument);
        let (order, row, _) = line.place;
        let instruments = line.cells.iter().zip(&channels).filter_map(struck).collect();
        recorder.performance.rows.push(Row { tick: tick - line.ticks * line.turns, order, row, instruments });
        let all = line.cells.iter().flat_map(|cell| [cell.effect, cell.column]);
        commands.extend(all.filter_map(|command| Some((command.0, command.name()?))));
    }
    let mut performance = recorder.performance;
    performance.notes.retain(|note| note.steps.iter().any(|step| step.gain > 0.0));
    let played: BTreeSet<usize> = performance.rows.iter().flat_map(|row| row.instruments.iter().copied()).collect();
    for (index, instrument) in played.into_iter().filter_map(|index| Some((index, module.instruments.get(index)?))) {
        commands.extend(instrument.has_filter.then_some((Effect::Filter, ("filter", false))));
        let warning = Diagnostic::warning(format!("instrument {} is an AdLib or MIDI one, and is left out", index + 1));
        warnings.extend(instrument.is_foreign.then(|| warning.help("replace it with a sample")));
    }
    for (_, name) in commands {
        if !performance.effects.contains(&name) {
            performance.effects.push(name);
        }
    }
    Ok(performance)
}
