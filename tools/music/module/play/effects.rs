//! What effects do to a channel in each tick.

use super::channel::{Channel, Moment};
use super::memory::Memory;
use super::pitch::{self, ratio};
use crate::music::module::command::{Command, Effect};
use crate::music::module::model::{Action, Cell, FULL_VOLUME, Format};

/// A vibrato or a tremolo.
#[derive(Clone, Copy, Default)]
pub struct Swing {
    shape: u8,
    phase: u8,
}

impl Swing {
    /// With this in its shape, a new note lets it go on.
    const GOES_ON: u8 = 4;

    pub fn restart(&mut self) {
        self.phase = if self.shape & Self::GOES_ON == 0 { 0 } else { self.phase };
    }

    fn advance(&mut self, value: u8) {
        self.phase = self.phase.wrapping_add(4 * (value >> 4));
    }

    /// Up to its depth each way.
    fn at(self, value: u8, format: Format) -> f32 {
        pitch::wave(self.shape, self.phase, format) * f32::from(value & 15)
    }
}

fn add(value: &mut u8, change: i32, most: u8) {
    *value = (i32::from(*value) + change).clamp(0, most.into()) as u8;
}

impl Channel<'_> {
    /// What a slide of volume with the digits up and down adds in this tick.
    fn slide(&self, value: u8, is_first: bool) -> i32 {
        let (format, up, down) = (self.module.format, i32::from(value >> 4), i32::from(value & 15));
        let (change, on_first, on_others) = match (up, down) {
            _ if !format.has_letters() => (if up > 0 { up } else { -down }, false, true),
            (1.., 15) => (up, true, false),
            (15, 1..) => (-down, true, false),
            (1.., 1..) if format == Format::It => (0, false, false),
            _ => (if down > 0 { -down } else { up }, self.module.habits.has_fast_slides || up.max(down) == 15, true),
        };
        if if is_first { on_first } else { on_others } { change } else { 0 }
    }

    fn bend(&mut self, up: f32) {
        self.period = self.scale.within(self.period - up);
    }

    fn slide_pitch(&mut self, direction: f32, value: u8, is_first: bool) {
        let step = match (value >> 4, is_first) {
            (15, true) if self.module.format.has_letters() => 4 * u16::from(value & 15),
            (14, true) if self.module.format.has_letters() => u16::from(value & 15),
            (14.., _) if self.module.format.has_letters() => 0,
            (_, true) => 0,
            _ => 4 * u16::from(value),
        };
        self.bend(direction * f32::from(step));
    }

    fn glide(&mut self, speed: u8) {
        let Some(goal) = self.goal else { return };
        let step = 4.0 * f32::from(speed);
        self.period = goal.clamp(self.period - step, self.period + step);
        self.goal.take_if(|&mut goal| goal == self.period && matches!(self.module.format, Format::Mod | Format::It));
    }

    fn control_instrument(&mut self, value: u8) {
        const ACTIONS: [Action; 4] = [Action::Cut, Action::GoOn, Action::Off, Action::Fade];
        let number = usize::from(value);
        match (value, &mut self.voice) {
            (0..=2, _) => self.ringing.iter_mut().for_each(|voice| voice.act(ACTIONS[[0, 2, 3][number]])),
            (3..=6, Some(voice)) => voice.on_new_note = ACTIONS[number - 3],
            (7 | 8 | 11 | 12, Some(voice)) => {
                let (tick, moves) = &mut voice.envelopes[usize::from(value > 8)];
                let should_move = value.is_multiple_of(2);
                // One that stops keeps the value of the last tick.
                (*tick, *moves) = ((*tick + usize::from(should_move)).saturating_sub(usize::from(*moves)), should_move);
            }
            _ => {}
        }
    }

    fn cut(&mut self) {
        match self.module.format {
            Format::It | Format::S3m => self.voice.iter_mut().for_each(|voice| voice.act(Action::Cut)),
            _ => self.volume = 0,
        }
    }

    /// Makes the changes that last.
    pub fn apply(&mut self, command: Command, is_first: bool, moment: Moment, memory: &Memory, global_volume: &mut u8) {
        use Effect::*;
        let (Command(effect, value), format) = (command, self.module.format);
        let number = i32::from(value);
        if matches!(effect, VolumeSlide | PortamentoAndVolumeSlide | VibratoAndVolumeSlide) {
            let change = self.slide(value, is_first);
            add(&mut self.volume, change, FULL_VOLUME);
        }
        match (effect, is_first) {
            (SlideUp, _) => self.slide_pitch(1.0, value, is_first),
            (SlideDown, _) => self.slide_pitch(-1.0, value, is_first),
            (FineSlideUp, true) => self.bend(4.0 * f32::from(value)),
            (FineSlideDown, true) => self.bend(-4.0 * f32::from(value)),
            (ExtraFineSlideUp, true) => self.bend(f32::from(value)),
            (ExtraFineSlideDown, true) => self.bend(-f32::from(value)),
            (Portamento | PortamentoAndVolumeSlide, false) => self.glide(memory.of(Portamento, self.module)),
            (Glissando, true) => self.is_glissando = value > 0,
            (VibratoWave, true) => self.vibrato.shape = value,
            (TremoloWave, true) => self.tremolo.shape = value,
            (Volume, true) => {
                self.volume = value.min(FULL_VOLUME);
                self.tremor.0.take_if(|_| format == Format::Xm);
            }
            (VolumeUp, false) | (FineVolumeUp, true) => add(&mut self.volume, number, FULL_VOLUME),
            (VolumeDown, false) | (FineVolumeDown, true) => add(&mut self.volume, -number, FULL_VOLUME),
            (ChannelVolume, true) if value <= FULL_VOLUME => self.own_volume = value,
            (ChannelVolumeSlide, _) => {
                let change = self.slide(value, is_first);
                add(&mut self.own_volume, change, FULL_VOLUME);
            }
            (GlobalVolume, true) if value <= 128 => *global_volume = value,
            (GlobalVolumeSlide, _) => {
                add(global_volume, self.slide(value, is_first) * if format == Format::It { 1 } else { 2 }, 128)
            }
            (EnvelopePosition, true) => self.voice.iter_mut().for_each(|voice| voice.envelopes[0].0 = value.into()),
            (InstrumentControl, true) => self.control_instrument(value),
            (HighOffset, true) => self.high_offset = value.into(),
            (Cut, _)
                if moment.tick == usize::from(value.max((format == Format::It).into()))
                    && (format, value) != (Format::S3m, 0) =>
            {
                self.cut()
            }
            (KeyOff, false) if moment.tick == usize::from(value) => self.release_xm_note(),
            _ => {}
        }
    }

    /// The retriggers.
    pub fn repeat_note(&mut self, cell: &Cell, moment: Moment) {
        let (Command(effect, value), format) = (cell.effect, self.module.format);
        let (interval, is_new) = (value & 15, moment.tick == 0 && moment.turn == 0 && cell.note().is_some());
        let is_due = match (effect, format) {
            (Effect::Retrigger, Format::Xm) if interval == 0 => moment.tick == 0,
            (Effect::Retrigger, Format::Xm) => moment.tick > 0 && moment.tick.is_multiple_of(usize::from(interval)),
            (Effect::Retrigger, _) => interval > 0 && moment.tick.is_multiple_of(usize::from(interval)) && !is_new,
            (Effect::RetriggerAndVolume, Format::Xm) if moment.tick == 0 && cell.column.0 == Effect::Volume => false,
            (Effect::RetriggerAndVolume, Format::It) => {
                let is_due = !is_new && self.retrigger <= 1;
                self.retrigger = if is_new || is_due { interval } else { self.retrigger - 1 };
                is_due
            }
            (Effect::RetriggerAndVolume, Format::Xm) => {
                let is_due = self.retrigger >= interval && !is_new;
                self.retrigger = if is_due { 1 } else { self.retrigger + 1 };
                is_due
            }
            (Effect::RetriggerAndVolume, _) => {
                self.retrigger = self.retrigger.wrapping_add(1);
                self.retrigger > 1 && (self.retrigger - 1).is_multiple_of(interval.max(1))
            }
            _ => {
                self.retrigger = if format == Format::S3m { 0 } else { self.retrigger };
                false
            }
        };
        let Some(voice) =
            self.voice.as_mut().filter(|voice| is_due && (voice.position.is_some() || format != Format::It))
        else {
            return;
        };
        voice.strike(0.0);
        let volume = i32::from(self.volume);
        let change = match value >> 4 {
            step @ 1..=5 => -(1 << (step - 1)),
            6 => -volume * 3 / 8,
            7 => -volume / 2,
            step @ 9..=13 => 1 << (step - 9),
            14 => volume / 2,
            15 => volume,
            _ => 0,
        };
        add(&mut self.volume, change, FULL_VOLUME);
        if (format, effect) == (Format::Xm, Effect::Retrigger) {
            voice.restart_envelopes();
        }
        self.period = self.period_of_key().filter(|_| format == Format::Xm).unwrap_or(self.period);
    }

    /// That of the last note, without its slides.
    fn period_of_key(&self) -> Option<f32> {
        Some(self.period_of(self.key?, self.voice.as_ref()?.sample))
    }

    fn arpeggio(&self, value: u8, moment: Moment) -> u8 {
        let step = match moment.speed.saturating_sub(moment.tick) {
            // FastTracker counts a row's ticks down, and its table has only 16.
            left if self.module.format == Format::Xm && moment.tick > 0 => {
                if left > 16 {
                    2
                } else {
                    left % 16 % 3
                }
            }
            _ => moment.tick % 3,
        };
        [0, value >> 4, value & 15][step]
    }

    fn tremolo_at(&self, value: u8) -> f32 {
        let (swing, depth) = (self.tremolo.at(value, self.module.format), f32::from(value & 15));
        // In ProTracker and FastTracker, the ramp's direction follows the vibrato's half of its turn.
        let is_turned = (self.tremolo.phase >= 128) != (self.vibrato.phase >= 128);
        if self.tremolo.shape & 3 == 1 && is_turned && !self.module.format.has_letters() {
            depth.copysign(swing) - swing
        } else {
            swing
        }
    }

    /// Says whether the channel is silent in this tick, by a tremor.
    fn tremble(&mut self, Command(effect, value): Command, is_first: bool) -> bool {
        let (format, (is_on, left)) = (self.module.format, &mut self.tremor);
        let is_exact = format == Format::It && !self.module.habits.has_old_effects;
        if effect == Effect::Tremor && !(is_first && format == Format::Xm) {
            if *left == 0 {
                *is_on = Some(*is_on != Some(true));
                *left = (if *is_on == Some(true) { value >> 4 } else { value & 15 } + u8::from(!is_exact)).max(1);
            }
            *left -= 1;
        }
        // FastTracker stays silent after the tremor, until the volume is set.
        *is_on == Some(false) && (effect == Effect::Tremor || format == Format::Xm)
    }

    /// The rate and the volume of this tick, with the effects that do not last.
    pub fn modulated(&mut self, cell: &Cell, moment: Moment, memory: &Memory) -> (f32, f32) {
        let (format, habits, Command(effect, value)) = (self.module.format, self.module.habits, cell.effect);
        let (is_first, is_it) = (moment.tick == 0, format == Format::It);
        let is_every_tick = is_it && !habits.has_old_effects;
        let (mut period, mut volume) = (self.period, f32::from(self.volume));
        let has = |wanted: Effect| effect == wanted || cell.column.0 == wanted;
        if has(Effect::Vibrato) || has(Effect::FineVibrato) || has(Effect::VibratoAndVolumeSlide) {
            let value = memory.of(Effect::Vibrato, self.module);
            let is_fine = if is_it { memory.is_vibrato_fine } else { has(Effect::FineVibrato) };
            let depth = if is_every_tick { -4.0 } else { 8.0 } / if is_fine { 4.0 } else { 1.0 };
            if is_it && (is_every_tick || !is_first) {
                self.vibrato.advance(value);
            }
            period += if is_first && habits.is_protracker { 0.0 } else { depth * self.vibrato.at(value, format) };
            if !is_it && !is_first {
                self.vibrato.advance(value);
            }
        }
        if effect == Effect::Tremolo {
            let depth = if format.has_letters() { 2.0 } else { 4.0 };
            if volume > 0.0 || is_it {
                volume += if is_first && habits.is_protracker { 0.0 } else { depth * self.tremolo_at(value) };
            }
            if is_every_tick || !is_first {
                self.tremolo.advance(value);
            }
        }
        if self.tremble(cell.effect, is_first) {
            volume = 0.0;
        }
        let base = self.period_of_key().filter(|_| (format, effect) == (Format::S3m, Effect::Arpeggio));
        let mut rate = self.scale.rate(base.unwrap_or(period));
        let is_gliding = cell.has_portamento() && !(is_first && habits.is_protracker)
            || matches!(format, Format::It | Format::Xm) && self.goal.is_some();
        if let Some(voice) = self.voice.as_ref().filter(|_| self.is_glissando && is_gliding) {
            let own = voice.source().rate * ratio(self.finetune);
            let semitones = 12.0 * (rate / own).log2();
            rate = own * ratio(if format == Format::Xm { semitones.round() } else { (semitones - 0.01).ceil() });
        }
        if effect == Effect::Arpeggio {
            rate *= ratio(self.arpeggio(value, moment).into());
        }
        (rate, volume.clamp(0.0, FULL_VOLUME.into()))
    }
}
