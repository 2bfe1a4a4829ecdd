//! What each tracker makes of a cell's note and instrument.

use super::channel::Channel;
use super::voice::Voice;
use crate::music::module::command::{Command, Effect};
use crate::music::module::model::{Action, Cell, Format, Key, Likeness, MIDDLE_KEY};

/// The most notes that ring on in one channel.
const MOST_RINGING: usize = 16;

impl Channel<'_> {
    /// Where in a sample the cell's note starts, if it does.
    fn offset(&self, cell: &Cell, sample: usize) -> Option<f64> {
        let asked = if let Command(Effect::Offset, value) = cell.effect {
            self.high_offset << 16 | usize::from(value) << 8
        } else {
            0
        };
        let (sample, offset) = (
            &self.module.samples[sample],
            if asked > 0 && self.module.format == Format::S3m { asked } else { self.start + asked },
        );
        let end =
            sample.repeat.filter(|_| self.module.format != Format::It).map_or(sample.points.len(), |repeat| repeat.end);
        let position = match self.module.format {
            _ if offset < end.max(1) => Some(offset),
            Format::S3m if asked > 0 => sample.repeat.map(|_| offset),
            Format::Mod | Format::S3m => sample.repeat.map(|repeat| repeat.start),
            Format::Xm => None,
            Format::It => Some(if self.module.habits.has_old_effects { end } else { 0 }),
        };
        position.map(|position| position as f64)
    }

    /// Starts a note on the channel's instrument. Its envelopes start too.
    fn strike(&mut self, cell: &Cell, key: u8) {
        let (found, instrument) = (self.look_up(self.instrument, key), self.instrument.unwrap_or(0));
        self.voice = found.map(|(played, sample)| {
            self.finetune = match (cell.effect, self.module.format) {
                (Command(Effect::Finetune, value), Format::Mod) => f32::from((value << 4) as i8) / 128.0,
                (Command(Effect::Finetune, value), Format::Xm) => (f32::from(value) - 8.0) / 8.0,
                (_, Format::Mod) => self.finetune,
                _ => self.module.samples[sample].finetune,
            };
            self.period = self.period_of(played, sample);
            Voice { position: self.offset(cell, sample), ..Voice::new(self.module, instrument, sample, key) }
        });
        self.waiting = None;
        self.goal = self.goal.filter(|_| self.module.format != Format::S3m);
    }

    fn aim_at(&mut self, key: u8) {
        let Some(voice) = &self.voice else { return };
        let played = self.look_up(Some(voice.instrument), key).map_or(key, |(played, _)| played);
        self.goal = Some(self.period_of(played, voice.sample));
    }

    fn restart_swings(&mut self) {
        self.vibrato.restart();
        self.tremolo.restart();
    }

    /// In a MOD or an S3M.
    pub fn start_sample(&mut self, cell: &Cell) {
        let (is_mod, is_protracker) = (self.module.format == Format::Mod, self.module.habits.is_protracker);
        let playing = self.voice.as_ref().filter(|_| self.is_sounding()).map(|voice| voice.instrument);
        let is_gliding =
            cell.has_portamento() && cell.note().is_some() && (playing.is_some() || !is_mod && cell.instrument == 0);
        if let Some(named) = cell.named() {
            let sample = self.look_up(Some(named), MIDDLE_KEY).map(|(_, sample)| &self.module.samples[sample]);
            if let Some(sample) = sample.filter(|sample| is_mod || !sample.points.is_empty()) {
                (self.volume, self.finetune, self.start) = (sample.volume, sample.finetune, 0);
            }
            self.instrument = if is_gliding && !is_protracker { playing } else { Some(named) };
            self.waiting = Some(named).filter(|_| is_protracker && playing.is_some_and(|own| own != named));
        }
        self.key = cell.note().or(self.key);
        let skipped = if let Command(Effect::Offset, value) = cell.effect { usize::from(value) << 8 } else { 0 };
        match cell.key {
            Key::Note(key) if is_gliding => self.aim_at(key),
            Key::Note(key) => {
                let before = self.voice.as_ref().filter(|_| cell.has_portamento()).map(|_| self.period);
                self.strike(cell, key);
                self.restart_swings();
                (self.retrigger, self.tremor) = (0, (None, 0));
                self.start += if is_protracker { skipped } else { 0 };
                before.into_iter().for_each(|period| self.goal = Some(std::mem::replace(&mut self.period, period)));
            }
            Key::Cut => {
                self.voice.iter_mut().for_each(|voice| voice.act(Action::Cut));
                self.volume = 0;
            }
            _ => {}
        }
        // An offset holds for later notes without an instrument. ProTracker adds them up, and counts a note's twice.
        self.start = match cell.effect.0 {
            _ if is_protracker => self.start + skipped,
            Effect::Offset if !is_mod => skipped,
            _ => self.start,
        };
    }

    pub fn release_xm_note(&mut self) {
        let Some(voice) = &mut self.voice else { return };
        voice.act(Action::Off);
        self.volume = if voice.settings().volume.points.is_empty() { 0 } else { self.volume };
    }

    pub fn start_xm_note(&mut self, cell: &Cell, is_delayed: bool) {
        self.instrument = cell.named().or(self.instrument);
        let old_volume = self.voice.as_ref().map(|voice| voice.source().volume).filter(|_| cell.note().is_none());
        let is_off =
            cell.key == Key::Off || cell.effect == Command(Effect::KeyOff, 0) && cell.column.0 != Effect::Portamento;
        match cell.note().or(self.key.filter(|_| is_delayed)) {
            _ if is_off => self.release_xm_note(),
            Some(key) if cell.has_portamento() && !is_delayed => {
                self.aim_at(key);
                self.key = Some(key);
                self.instrument = self.voice.as_ref().map(|voice| voice.instrument).or(self.instrument);
            }
            Some(key) => {
                let old = self.voice.take();
                self.key = Some(key);
                self.strike(cell, key);
                self.restart_swings();
                // Only an instrument's number starts the envelopes.
                if let Some((new, old)) = self.voice.as_mut().zip(old) {
                    (new.envelopes, new.age) = (old.envelopes, old.age);
                    if !self.is_named {
                        (new.is_released, new.is_fading, new.fade) = (old.is_released, old.is_fading, old.fade);
                    }
                }
            }
            None => {}
        }
        let Some(voice) = &mut self.voice else { return };
        self.volume = if cell.instrument > 0 { old_volume.unwrap_or(voice.source().volume) } else { self.volume };
        if is_delayed || cell.instrument > 0 && !is_off {
            voice.restart_envelopes();
            (voice.age, self.retrigger, self.tremor) =
                (0, u8::from(cell.effect.0 == Effect::RetriggerAndVolume), (None, 0));
            self.restart_swings();
        }
    }

    /// Lets the sounding note ring on, and applies the new one's check for duplicates.
    fn make_way(&mut self, key: u8, sample: usize) {
        self.ringing.extend(self.voice.clone().filter(|voice| voice.position.is_some()));
        let duplicates = self.instrument.and_then(|index| self.module.instruments[index].on_duplicate);
        for voice in self.ringing.iter_mut().filter(|voice| Some(voice.instrument) == self.instrument) {
            match duplicates {
                Some((Likeness::Key, _)) if voice.key != key => {}
                Some((Likeness::Sample, _)) if voice.sample != sample => {}
                Some((_, action)) => voice.act(action),
                None => {}
            }
        }
        if let Some(last) =
            self.ringing.last_mut().filter(|_| self.voice.as_ref().is_some_and(|voice| voice.position.is_some()))
        {
            last.act(last.on_new_note);
        }
        self.ringing.drain(..self.ringing.len().saturating_sub(MOST_RINGING));
    }

    fn strike_it_note(&mut self, cell: &Cell, key: u8, sample: usize) {
        self.make_way(key, sample);
        let old = self.voice.take().filter(|old| old.position.is_some() && Some(old.instrument) == self.instrument);
        self.strike(cell, key);
        if let Some((new, old)) = self.voice.as_mut().zip(old) {
            for (index, envelope) in [&new.settings().volume, &new.settings().pitch].into_iter().enumerate() {
                new.envelopes[index].0 = if envelope.carries { old.envelopes[index].0 } else { 0 };
            }
        }
        self.vibrato.restart();
    }

    pub fn start_it_note(&mut self, cell: &Cell) {
        let habits = self.module.habits;
        let is_other = cell.named().is_some_and(|named| self.instrument != Some(named));
        let is_kept = habits.has_compatible_portamento && cell.has_portamento() && self.is_sounding();
        self.instrument = cell.named().or(self.instrument);
        self.key = cell.note().or(self.key.filter(|_| cell.key != Key::Cut));
        let found = self.look_up(self.instrument, self.key.unwrap_or(MIDDLE_KEY));
        let old = self
            .voice
            .as_ref()
            .map(|voice| voice.sample)
            .filter(|_| is_kept || self.key.is_none() && cell.key == Key::None && habits.has_instruments);
        if let Some(sample) = old.or(found.map(|(_, sample)| sample)).filter(|_| cell.instrument > 0) {
            self.volume = self.module.samples[sample].volume;
        }
        let action = match cell.key {
            Key::Off => Some(Action::Off),
            Key::Cut => Some(Action::Cut),
            Key::Fade => Some(Action::Fade),
            _ => None,
        };
        if let Some(action) = action {
            return self.voice.iter_mut().for_each(|voice| voice.act(action));
        }
        let Some(((_, sample), key)) = found.zip(self.key) else {
            self.voice.take_if(|_| cell.note().is_some() && !habits.has_instruments);
            return;
        };
        let is_lone_start = cell.instrument > 0 && (!self.is_sounding() || is_other && !is_kept);
        if !self.is_sounding() || !cell.has_portamento() {
            if cell.note().is_some() || is_lone_start {
                return self.strike_it_note(cell, key, sample);
            }
            if let Some(voice) = self.voice.as_mut().filter(|_| cell.instrument > 0 && habits.has_compatible_portamento)
            {
                (voice.envelopes, voice.fade) = ([(0, true); 2], 1.0);
            }
        } else if let Some((voice, instrument)) = self.voice.as_mut().zip(self.instrument) {
            if is_kept && cell.instrument > 0 && cell.note().is_some() {
                voice.restart_envelopes();
            } else if is_kept && cell.instrument > 0 {
                (voice.envelopes, voice.fade) = ([(0, true); 2], 1.0);
            } else if cell.instrument > 0 {
                if std::mem::replace(&mut voice.sample, sample) != sample {
                    voice.strike(0.0);
                }
                if std::mem::replace(&mut voice.instrument, instrument) != instrument {
                    (voice.is_fading, voice.fade) = (false, 1.0);
                }
            }
            cell.note().into_iter().for_each(|key| self.aim_at(key));
        }
    }
}
