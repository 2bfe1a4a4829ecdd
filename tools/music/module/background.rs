//! Impulse Tracker's new note actions: a note may ring on after the next has taken its channel.
//! The player does not report such notes, so their remaining course is worked out here.

use xmrs::prelude::{DuplicateCheckAction, DuplicateCheckType, Envelope, InstrDefault, NewNoteAction};

use super::perform::unit;
use super::{Note, Step, Wave};

const LONGEST_SECONDS: f32 = 3.0;
/// A note ends when it has fallen to this share of its level.
const INAUDIBLE: f32 = 0.03;

fn action(instrument: &InstrDefault) -> NewNoteAction {
    use DuplicateCheckAction::{NoteCut, NoteFadeOut, NoteOff};
    match &instrument.behavior.duplicate_check {
        DuplicateCheckType::Off(action) => *action,
        DuplicateCheckType::Note(check) | DuplicateCheckType::Sample(check) | DuplicateCheckType::Instrument(check) => {
            let (NoteCut(action) | NoteOff(action) | NoteFadeOut(action)) = check;
            *action
        }
    }
}

/// The envelope's frame after `frame`.
fn advance(envelope: &Envelope, frame: usize, is_held: bool) -> usize {
    let points = if is_held && envelope.sustain_enabled {
        Some((envelope.sustain_start_point, envelope.sustain_end_point))
    } else {
        envelope.loop_enabled.then_some((envelope.loop_start_point, envelope.loop_end_point))
    };
    let frames =
        points.and_then(|(start, end)| Some((envelope.point.get(start)?.frame, envelope.point.get(end)?.frame)));
    frames.filter(|&(_, end)| frame >= end).map_or(frame + 1, |(start, _)| start)
}

fn value(envelope: &Envelope, frame: usize) -> f32 {
    let next =
        envelope.point.iter().position(|point| point.frame > frame).unwrap_or(envelope.point.len().saturating_sub(1));
    match envelope.point.get(next).filter(|_| envelope.enabled) {
        Some(point) => {
            unit(xmrs::prelude::EnvelopePoint::lerp(&envelope.point[next.saturating_sub(1)], point, frame).as_q15_i16())
        }
        None => 1.0,
    }
}

/// Lengthens a note whose channel is being struck again.
pub fn ring_on(note: &mut Note, instrument: &InstrDefault, wave: &Wave, tick_seconds: f32) {
    let (action, envelope) = (action(instrument), &instrument.voice.volume_envelope);
    let Some(&last) = note.steps.last().filter(|_| action != NewNoteAction::NoteCut) else { return };
    let mut frame = (1..note.steps.len()).fold(0, |frame, _| advance(envelope, frame, true));
    let (start_value, mut fade) = (value(envelope, frame).max(INAUDIBLE), 1.0);
    for ticks in 1..(LONGEST_SECONDS / tick_seconds) as usize {
        frame = advance(envelope, frame, action != NewNoteAction::NoteOff);
        let has_ended = envelope.enabled && envelope.point.last().is_none_or(|point| frame > point.frame);
        let release_fades = action == NewNoteAction::NoteOff && (!envelope.enabled || envelope.loop_enabled);
        if action == NewNoteAction::NoteFadeOut || release_fades || has_ended {
            fade -= unit(instrument.voice.volume_fadeout.as_q15_i16());
        }
        let (share, position) = (
            fade * value(envelope, frame) / start_value,
            last.position + f64::from(last.rate * tick_seconds) * ticks as f64,
        );
        if share < INAUDIBLE || wave.place(position).is_none() {
            break;
        }
        note.steps.push(Step { gain: last.gain * share, position, ..last });
    }
}
