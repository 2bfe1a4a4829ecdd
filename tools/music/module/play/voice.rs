//! A sample that is being played, with its instrument's envelopes.

use super::pitch::{self, ratio};
use crate::music::module::model::{Action, Envelope, Format, Instrument, Module, Sample};

#[derive(Clone)]
pub struct Voice<'a> {
    pub module: &'a Module,
    pub instrument: usize,
    pub sample: usize,
    /// As the pattern has it.
    pub key: u8,
    /// How many points it has played, loops included. It has none once it is silent for good.
    pub position: Option<f64>,
    /// Its place in the performance, once it has one.
    pub note: Option<usize>,
    /// The rate and the gain that its channel gives it.
    pub rate: f32,
    pub gain: f32,
    pub is_released: bool,
    /// The position at which it left its sample's sustain loop.
    pub left_sustain_at: Option<f64>,
    pub is_fading: bool,
    pub fade: f32,
    /// Those of the volume and of the pitch. Each has its tick, and whether that moves.
    pub envelopes: [(usize, bool); 2],
    /// The ticks that its sample's own vibrato has run.
    pub age: usize,
    pub on_new_note: Action,
}

impl<'a> Voice<'a> {
    pub fn new(module: &'a Module, instrument: usize, sample: usize, key: u8) -> Self {
        Self {
            module,
            instrument,
            sample,
            key,
            position: Some(0.0),
            note: None,
            rate: 0.0,
            gain: 0.0,
            is_released: false,
            left_sustain_at: None,
            is_fading: false,
            fade: 1.0,
            envelopes: [(0, true); 2],
            age: 0,
            on_new_note: module.instruments[instrument].on_new_note,
        }
    }

    pub fn settings(&self) -> &'a Instrument {
        &self.module.instruments[self.instrument]
    }

    pub fn source(&self) -> &'a Sample {
        &self.module.samples[self.sample]
    }

    /// Plays its sample anew, and leaves the envelopes as they are.
    pub fn strike(&mut self, position: f64) {
        (self.position, self.note, self.left_sustain_at) = (Some(position), None, None);
    }

    pub fn restart_envelopes(&mut self) {
        (self.is_released, self.is_fading, self.fade, self.envelopes) = (false, false, 1.0, [(0, true); 2]);
    }

    pub fn act(&mut self, action: Action) {
        let volume = &self.settings().volume;
        match action {
            Action::Cut => self.position = None,
            Action::GoOn => {}
            Action::Fade => self.is_fading = true,
            Action::Off => {
                self.is_released = true;
                self.left_sustain_at = self.left_sustain_at.or(self.position);
                self.is_fading |=
                    self.module.format == Format::Xm || volume.points.is_empty() || volume.repeat.is_some();
            }
        }
    }

    fn next_tick(&self, envelope: &Envelope, tick: usize) -> usize {
        let sustain = envelope.sustain.filter(|_| !self.is_released);
        if self.module.format == Format::It {
            return sustain.or(envelope.repeat).filter(|&(_, last)| tick >= last).map_or(tick + 1, |(first, _)| first);
        }
        // FastTracker never plays a loop's last tick, and leaves a loop that ends on the sustain point.
        let repeat = envelope.repeat.filter(|&(_, last)| !(self.is_released && envelope.sustain == Some((last, last))));
        match repeat.filter(|&(_, last)| tick + 1 == last) {
            _ if sustain == Some((tick, tick)) => tick,
            Some((first, _)) => first,
            None => tick + 1,
        }
    }

    /// In 64ths of a semitone, upwards.
    fn own_vibrato(&self) -> f32 {
        let (vibrato, is_it) = (self.source().vibrato, self.module.format == Format::It);
        let (age, depth, sweep) = (self.age as f32, f32::from(vibrato.depth), f32::from(vibrato.sweep));
        let phase = ((self.age + usize::from(!is_it)) * usize::from(vibrato.speed)) as u8;
        let wave = pitch::wave(if vibrato.wave == 4 { 1 } else { vibrato.wave }, phase, self.module.format);
        match is_it {
            true if vibrato.speed == 0 => 0.0,
            true => wave * depth.min((age + 1.0) * sweep / 256.0),
            false => {
                wave * depth * ((age + 1.0) / sweep).min(1.0) * if matches!(vibrato.wave, 0..=2) { 1.0 } else { -1.0 }
            }
        }
    }

    /// Gives this tick's rate and gain, and moves the envelopes on.
    pub fn tick(&mut self) -> (f32, f32) {
        let (instrument, [(volume_tick, _), (pitch_tick, _)]) = (self.settings(), self.envelopes);
        let volume = instrument.volume.at(volume_tick);
        if self.module.format == Format::It && volume.is_some() && volume_tick > instrument.volume.last_tick() {
            self.is_fading = true;
            self.position = self.position.filter(|_| volume != Some(0.0));
        }
        if self.is_fading {
            self.fade = (self.fade - instrument.fade).max(0.0);
        }
        let rate = self.rate * ratio(instrument.pitch.at(pitch_tick).unwrap_or(0.0) + self.own_vibrato() / 64.0);
        for (index, envelope) in [&instrument.volume, &instrument.pitch].into_iter().enumerate() {
            if let ((tick, true), [_, ..]) = (self.envelopes[index], &envelope.points[..]) {
                self.envelopes[index].0 = self.next_tick(envelope, tick);
            }
        }
        self.age += 1;
        (rate, self.gain * volume.unwrap_or(1.0) * self.fade * instrument.gain * self.source().gain)
    }
}
