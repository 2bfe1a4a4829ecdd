//! Moves the voices through their samples, and writes down what they play.

use std::collections::HashMap;

use super::channel::Channel;
use super::voice::Voice;
use crate::contain::Budget;
use crate::diagnostic::Result;
use crate::music::module::model::MIDDLE_KEY;
use crate::music::module::{Note, Performance, Sound, Step, Wave};

/// A note that rings on ends when its gain has fallen below this, or after so many ticks.
const INAUDIBLE: f32 = 0.004;
const LONGEST_RING: usize = 500;

pub struct Recorder {
    pub performance: Performance,
    /// By instrument and sample.
    sound_numbers: HashMap<(usize, usize), usize>,
    /// By sample: how those with a sustain loop play without it.
    released: HashMap<usize, Wave>,
    steps: Budget,
    points: Budget,
}

impl Recorder {
    pub fn new(performance: Performance) -> Self {
        let steps = Budget::new(1 << 23, "the ticks of all notes", "shorten the song, or let fewer notes ring at once");
        let points = Budget::new(
            64 << 20,
            "the length of the samples of all instruments",
            "let fewer instruments share long samples",
        );
        Self { performance, sound_numbers: HashMap::new(), released: HashMap::new(), steps, points }
    }

    pub fn record(&mut self, number: usize, channel: &mut Channel, tick: usize, global_gain: f32) -> Result<()> {
        swap_sample(channel, self.performance.tick_seconds(tick));
        let mut outcome =
            channel.voice.iter_mut().try_for_each(|voice| self.step(number, voice, tick, global_gain).map(drop));
        channel.ringing.retain_mut(|voice| match self.step(number, voice, tick, global_gain) {
            Ok(gain) => {
                voice.position.is_some()
                    && voice.age < LONGEST_RING
                    && (gain >= INAUDIBLE || voice.age < 50 && voice.gain * voice.fade > 0.0)
            }
            Err(errors) => (outcome = Err(errors), false).1,
        });
        outcome
    }

    fn sound(&mut self, voice: &Voice) -> Result<usize> {
        let (sounds, sample) = (&mut self.performance.sounds, voice.source());
        let number = *self.sound_numbers.entry((voice.instrument, voice.sample)).or_insert(sounds.len());
        if number == sounds.len() {
            self.points
                .spend(sample.points.len() + Wave::LONGEST_SPAN, format_args!("instrument {}", voice.instrument + 1))?;
            let name = voice.module.name_of(voice.settings(), Some(voice.sample));
            sounds.push(Sound {
                number: voice.instrument + 1,
                name,
                wave: Wave::of(&sample.points, sample.sustain.or(sample.repeat)),
            });
        }
        Ok(number)
    }

    /// Gives the voice's own gain.
    fn step(&mut self, channel: usize, voice: &mut Voice, tick: usize, global_gain: f32) -> Result<f32> {
        let Some((rate, mut gain)) = voice.position.map(|_| voice.tick()) else { return Ok(0.0) };
        let sample = voice.source();
        let Some(position) = voice.position.filter(|_| !sample.points.is_empty()) else { return Ok(0.0) };
        let (sound, span) = (self.sound(voice)?, rate * self.performance.tick_seconds(tick));
        let wave = &self.performance.sounds[sound].wave;
        let (next, mut goes_on) =
            (position + f64::from(span), [0.0, span].map(|later| wave.place(position + f64::from(later))));
        // A sound has one wave, so what follows a sustain loop shows only in the gain.
        if let Some(left_at) = voice.left_sustain_at.filter(|_| sample.sustain.is_some()) {
            let released = self.released.entry(voice.sample).or_insert_with(|| Wave::of(&sample.points, sample.repeat));
            let own = wave.place(left_at).unwrap_or(0) as f64 + position - left_at;
            gain *= (released.level(own, span) / wave.level(position, span).max(1e-4)).min(4.0);
            goes_on = [0.0, span].map(|later| released.place(own + f64::from(later)));
        }
        voice.position = goes_on[1].map(|_| next);
        if goes_on[0].is_some() {
            self.steps.spend(1, format_args!("channel {}", channel + 1))?;
            let notes = &mut self.performance.notes;
            let note = voice.note.filter(|&note| notes[note].sound == sound).unwrap_or(notes.len());
            notes.extend((note == notes.len()).then(|| Note { channel, sound, start: tick, steps: Vec::new() }));
            notes[note].steps.push(Step { rate: rate.max(1.0), gain: gain * global_gain, position });
            voice.note = Some(note);
        }
        Ok(gain)
    }
}

/// Starts ProTracker's waiting sample at its loop, if the one that is playing comes to its end in this tick.
fn swap_sample(channel: &mut Channel, seconds: f32) {
    let Some((_, sample)) = channel.look_up(channel.waiting, MIDDLE_KEY) else { return };
    let Some(voice) = &mut channel.voice else { return };
    let (old, span) = (voice.source(), f64::from(voice.rate * seconds));
    let left = voice.position.map_or(0.0, |position| match old.repeat {
        Some(repeat) if position >= repeat.end as f64 => {
            (repeat.end as f64 - position).rem_euclid((repeat.end - repeat.start) as f64)
        }
        repeat => repeat.map_or(old.points.len(), |repeat| repeat.end) as f64 - position,
    });
    if left <= span {
        (voice.instrument, voice.sample, channel.waiting) = (sample, sample, None);
        voice.strike(0.0);
        voice.position = voice.source().repeat.map(|repeat| repeat.start as f64);
    }
}
