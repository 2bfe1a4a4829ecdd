//! Sets the PSG's periods and volumes so that each channel follows its source, with few changes.

use super::CHANNELS;
use super::choose::Pick;
use super::sources::Source;
use crate::music::arrange::follow::attenuation;
use crate::music::arrange::write::{Change, Timeline};
use crate::music::module::Performance;
use crate::music::opll::semitones;
use crate::music::options::{Detail, Options};
use crate::music::psg::{self, ALL_OFF, LOUDEST, MIXER, NOISE, TONE, VOLUME};
use crate::music::score::{Event, Registers};

/// This share of the song's sound may be clipped to full volume.
const CLIPPED_SHARE: f32 = 0.03;
/// Noise sounds louder than a drum of its level.
const NOISE_GAIN: f32 = 0.7;
/// The errors that are let pass in a channel that leads, in volume steps and in semitones.
const VOLUME_TOLERANCE: f32 = 0.9;
const PITCH_TOLERANCE: f32 = 0.12;

/// What one channel should do in one tick.
#[derive(Clone, Copy, Default)]
pub struct Setting {
    pub volume: u8,
    period: Option<u16>,
    noise: Option<u8>,
    is_new: bool,
}

pub fn settings(sources: &[Source], picks: &[[Pick; CHANNELS]], options: &Options) -> Vec<[Setting; CHANNELS]> {
    let moment = |tick: usize, source: Option<usize>| source.map(|source| sources[source].at(tick)).unwrap_or_default();
    let levels = |tick: usize| picks[tick].map(|pick| moment(tick, pick.source).level);
    let mut all: Vec<f32> = (0..picks.len()).flat_map(levels).filter(|&level| level > 0.0).collect();
    all.sort_by(|a, b| b.total_cmp(a));
    let full = all.get((CLIPPED_SHARE * all.len() as f32) as usize).copied().unwrap_or(1.0)
        / 10f32.powf(f32::from(options.volume) / 20.0);
    let (mut now, mut last) = ([Setting::default(); CHANNELS], [None; CHANNELS]);
    let mut follow = |tick: usize| {
        let loudest = levels(tick).into_iter().fold(0.0, f32::max);
        for (channel, pick) in picks[tick].iter().enumerate() {
            let (own, setting) = (moment(tick, pick.source), &mut now[channel]);
            // The more a channel is covered by another, the more error goes unheard.
            let slack = (loudest / own.level / 2.0).sqrt().clamp(1.0, 3.0)
                * if options.detail == Detail::Low { 2.0 } else { 1.0 };
            setting.is_new = std::mem::replace(&mut last[channel], pick.source) != pick.source || own.is_new;
            let level = own.level * if own.hertz.is_none() { NOISE_GAIN } else { 1.0 };
            let wanted = (f32::from(LOUDEST) - attenuation(full, level)).clamp(0.0, LOUDEST.into());
            if setting.is_new || (wanted - f32::from(setting.volume)).abs() > VOLUME_TOLERANCE * slack {
                setting.volume = wanted.round() as u8;
            }
            let is_off = |period: u16| {
                semitones(f32::from(period) / f32::from(setting.period.unwrap_or(1))).abs() > PITCH_TOLERANCE * slack
            };
            setting.period = own
                .hertz
                .map(psg::period)
                .map(|period| setting.period.filter(|_| !setting.is_new && !is_off(period)).unwrap_or(period));
            setting.noise = own.noise.or(moment(tick, pick.guest).noise);
        }
        now
    };
    let mut settings: Vec<[Setting; CHANNELS]> = (0..picks.len()).map(&mut follow).collect();
    part_repeated_notes(&mut settings);
    settings
}

/// A square wave has no attack, so a note that follows one of its pitch and level is heard only after a dip.
fn part_repeated_notes(settings: &mut [[Setting; CHANNELS]]) {
    for (tick, channel) in (2..settings.len()).flat_map(|tick| (0..CHANNELS).map(move |channel| (tick, channel))) {
        let (now, before) = (settings[tick][channel], &mut settings[tick - 1][channel]);
        if now.is_new && !before.is_new && now.period == before.period {
            before.volume = before.volume.min(now.volume.saturating_sub(2));
        }
    }
}

fn change(channel: u8, setting: &Setting, registers: &Registers) -> Change {
    let is_on = setting.volume > 0;
    let [low, high] = setting.period.unwrap_or(0).to_le_bytes();
    let tone = [(TONE + 2 * channel, low), (TONE + 2 * channel + 1, high)];
    let has_other_tone =
        is_on && setting.period.is_some() && tone.iter().any(|&(register, value)| registers.get(register) != value);
    let off = (u8::from(setting.period.is_none()) | u8::from(setting.noise.is_none()) << 3) << channel;
    let mixer = Some((MIXER, registers.get(MIXER) & !(0b1001 << channel) | off));
    let others = [setting.noise.map(|period| (NOISE, period)), mixer].into_iter().flatten().filter(|_| is_on);
    let others = others
        .chain([(VOLUME + channel, setting.volume)])
        .filter(|&(register, value)| registers.get(register) != value);
    Change {
        voice: channel.into(),
        urgency: f32::from(setting.volume.max(registers.get(VOLUME + channel)))
            + if setting.is_new { 16.0 } else { 0.0 },
        is_strike: setting.is_new,
        writes: tone.into_iter().filter(|_| has_other_tone).chain(others).collect(),
    }
}

pub fn ticks(
    settings: &[[Setting; CHANNELS]],
    performance: &Performance,
    registers: Registers,
    budgets: &[usize],
) -> Vec<Vec<Event>> {
    let mut timeline = Timeline::new(performance, registers, budgets);
    for (tick, now) in settings.iter().enumerate() {
        let changes = (0..).zip(now).map(|(channel, setting)| change(channel, setting, &timeline.registers)).collect();
        let next_strikes =
            settings.get(tick + 1).map_or(0, |next| next.iter().filter(|setting| setting.is_new).count());
        let mut writes: Vec<(u8, u8)> = Vec::new();
        // All channels share one write to the mixer, and the one noise.
        let (mut mixer, mut noise) = (timeline.registers.get(MIXER), None);
        for Change { voice, writes: own, .. } in timeline.fitting(changes, 0, next_strikes) {
            for (register, value) in own {
                match register {
                    MIXER => mixer = mixer & !(0b1001 << voice) | value & 0b1001 << voice,
                    NOISE => noise = Some((NOISE, value)),
                    _ => writes.push((register, value)),
                }
            }
        }
        writes.extend(
            noise.into_iter().chain((mixer != timeline.registers.get(MIXER)).then_some((MIXER, mixer & ALL_OFF))),
        );
        timeline.add(writes);
    }
    timeline.ticks
}
