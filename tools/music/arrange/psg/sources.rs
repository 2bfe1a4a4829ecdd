//! All that asks for one of the PSG's channels: each pitch of each note, and each drum.

use crate::music::arrange::parts;
use crate::music::listen::{Kit, Voicing};
use crate::music::module::{Note, Performance};
use crate::music::opll::{Drum, FRAME_SECONDS};
use crate::music::options::{Choice, Options};

/// A drum ends when it has fallen to this share of its level.
const DRUM_END: f32 = 0.08;
/// In hertz. An instrument that is usually below the first goes up, and so does a note below the second.
const LOWEST_LINE: f32 = 45.0;
const LOWEST_NOTE: f32 = 40.0;

#[derive(Clone, Copy, Default)]
pub struct Moment {
    pub level: f32,
    pub hertz: Option<f32>,
    /// The period of the noise generator.
    pub noise: Option<u8>,
    /// It has just been struck.
    pub is_new: bool,
}

pub struct Source {
    pub sound: usize,
    pub start: usize,
    pub is_drum: bool,
    /// It is a sample's own pitch, without which its note is lost.
    pub is_essential: bool,
    pub importance: f32,
    pub moments: Vec<Moment>,
}

impl Source {
    pub fn at(&self, tick: usize) -> Moment {
        tick.checked_sub(self.start).and_then(|index| self.moments.get(index)).copied().unwrap_or_default()
    }

    pub fn end(&self) -> usize {
        self.start + self.moments.len()
    }
}

/// A square wave has no second harmonic, so a very low one is only a rattle. Gives the factor that takes a pitch up by octaves.
fn lift(hertz: f32, lowest: f32) -> f32 {
    (lowest / hertz).log2().ceil().clamp(0.0, 4.0).exp2()
}

/// In the order of their starts.
pub fn of(performance: &Performance, voicings: &[Voicing], choices: &[Choice], options: &Options) -> Vec<Source> {
    let mut parts = parts::of(performance, voicings, choices, options.detail).0;
    parts.retain(|part| matches!(voicings[part.sound], Voicing::Tones(_)));
    let mut pitches = vec![Vec::new(); voicings.len()];
    parts.iter().filter(|part| part.is_essential).for_each(|part| pitches[part.sound].push(part.steps[0].0));
    // An instrument goes up as a whole if it can, which keeps its line.
    let lifts: Vec<f32> = pitches
        .into_iter()
        .map(|mut all: Vec<f32>| {
            all.sort_by(f32::total_cmp);
            all.get(all.len() / 4).map_or(1.0, |&usual| lift(usual, LOWEST_LINE))
        })
        .collect();
    let tone = |part: parts::Part| {
        let [fundamental, octave] = voicings[part.sound].tones()[part.lane.1].lowest_two;
        let whole = if part.is_essential { lifts[part.sound] } else { 1.0 };
        let lift = whole * lift(whole * part.steps[0].0, LOWEST_NOTE);
        let gain = if lift > 1.0 { octave.max(fundamental) } else { fundamental }.max(0.1).powf(0.25);
        let moment = |(index, &(hertz, level)): (usize, &(f32, f32))| Moment {
            level: level * gain,
            hertz: Some(hertz * lift),
            noise: None,
            is_new: index == 0,
        };
        let moments = part.steps.iter().enumerate().map(moment).collect();
        Source {
            sound: part.sound,
            start: part.start,
            is_drum: false,
            is_essential: part.is_essential,
            importance: part.importance,
            moments,
        }
    };
    let mut sources: Vec<Source> = parts.into_iter().map(tone).collect();
    for note in performance.notes.iter().filter(|_| options.drums != Some(false)) {
        if let Voicing::Drums(kit) = &voicings[note.sound] {
            sources.push(drum(performance, note, kit, &choices[note.sound]));
        }
    }
    sources.sort_by_key(|source| source.start);
    sources
}

/// A falling tone while the sample has a thump, and noise while it has none.
fn drum(performance: &Performance, note: &Note, kit: &Kit, choice: &Choice) -> Source {
    let wave = &performance.sounds[note.sound].wave;
    let leading = kit.drums(note.steps[0].rate).first().map_or(Drum::Snare, |&(drum, _)| drum);
    let has_thump = matches!(leading, Drum::Bass | Drum::Tom);
    let mut moments: Vec<Moment> = Vec::new();
    for step in &note.steps {
        let level = wave.level(step.position, step.rate * FRAME_SECONDS) * step.gain * choice.gain();
        let is_new = moments.iter().rev().take(3).all(|before| level > 1.8 * before.level);
        let (thump, share) = kit.thump_at(step.position + f64::from(step.rate * FRAME_SECONDS / 2.0));
        let is_tone = share > if has_thump { 0.3 } else { 0.75 };
        let hertz = is_tone.then(|| thump * step.rate * (choice.semitones / 12.0).exp2());
        let noise = (!is_tone || is_new && !has_thump).then(|| kit.noise_period(step.rate));
        moments.push(Moment { level, hertz, noise, is_new });
    }
    let peak = moments.iter().map(|moment| moment.level).fold(0.0, f32::max);
    moments.truncate(moments.iter().rposition(|moment| moment.level > DRUM_END * peak).map_or(0, |last| last + 1));
    Source { sound: note.sound, start: note.start, is_drum: true, is_essential: true, importance: 1.0, moments }
}
