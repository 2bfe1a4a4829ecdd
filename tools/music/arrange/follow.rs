//! Sets each voice's pitch and volume so that it follows its part, with as few changes as can pass unheard.

use super::parts::{Hit, Part};
use crate::music::module::Performance;
use crate::music::opll::{DECIBELS_A_STEP, FRAME_SECONDS, Pitch, Profile, QUIETEST, drum_level, semitones};
use crate::music::options::Detail;

/// How many ticks ahead a new volume is chosen to suit.
const LOOK_AHEAD: usize = 3;
/// The errors that are let pass in a voice that leads, in volume steps and in semitones.
const VOLUME_TOLERANCE: f32 = 0.9;
const PITCH_TOLERANCE: f32 = 0.08;
/// This share of the song's sound may be clipped to full volume, which leaves the rest further from the noise.
const CLIPPED_SHARE: f32 = 0.03;

/// What one voice should do in one tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Setting {
    pub is_on: bool,
    pub is_struck: bool,
    pub pitch: Pitch,
    pub patch: u8,
    pub volume: u8,
    pub level: f32,
}

/// The volume step, not yet rounded, that makes a sound of level `own` have level `wanted`.
pub fn attenuation(own: f32, wanted: f32) -> f32 {
    20.0 * (own.max(1e-9) / wanted.max(1e-9)).log10() / DECIBELS_A_STEP
}

/// The gain that brings the loud notes to full volume.
pub fn master_gain(parts: &[Part], hits: &[Hit]) -> f32 {
    let of_part = |part: &Part| {
        let profile = Profile::of(part.patch, part.steps[0].0);
        (part.peak() / profile.level(profile.attack_frames()).max(1e-6), part.weight())
    };
    let mut needs: Vec<(f32, f32)> =
        parts.iter().map(of_part).chain(hits.iter().map(|hit| (hit.level / drum_level(hit.drum), hit.level))).collect();
    needs.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut allowed = CLIPPED_SHARE * needs.iter().map(|need| need.1).sum::<f32>();
    let loudest = needs.iter().find(|(_, weight)| {
        allowed -= weight;
        allowed < 0.0
    });
    loudest.map_or(1.0, |&(need, _)| 1.0 / need.max(1e-6))
}

pub fn settings(
    performance: &Performance,
    parts: &[Part],
    voices: &[Vec<Option<usize>>],
    gain: f32,
    detail: Detail,
) -> Vec<Vec<Setting>> {
    let loudest: Vec<f32> = (0..performance.bpms.len())
        .map(|tick| voices.iter().filter_map(|voice| Some(parts[voice[tick]?].at(tick).1)).fold(0.0, f32::max))
        .collect();
    let follow_voice = |voice: &Vec<Option<usize>>| {
        let mut settings = Vec::with_capacity(voice.len());
        for run in voice.chunk_by(|a, b| a == b) {
            match run[0] {
                Some(part) => Follower { performance, part: &parts[part], gain, detail, loudest: &loudest }
                    .follow(run.len(), &mut settings),
                None => settings.resize(settings.len() + run.len(), Setting::default()),
            }
        }
        settings
    };
    voices.iter().map(follow_voice).collect()
}

/// Releases a faded note a tick before the voice's next one, whose attack is then heard in full.
pub fn release_early(settings: &mut [Setting]) {
    for tick in 2..settings.len() {
        let (next, before) = (settings[tick], &mut settings[tick - 1]);
        before.is_on &= !(next.is_struck && !before.is_struck && before.level < 0.7 * next.level);
    }
}

struct Follower<'a> {
    performance: &'a Performance,
    part: &'a Part,
    gain: f32,
    detail: Detail,
    /// The level of the loudest voice in each tick.
    loudest: &'a [f32],
}

impl Follower<'_> {
    /// Adds the settings of the next `ticks`, in which the part has the voice.
    fn follow(&self, ticks: usize, settings: &mut Vec<Setting>) {
        let first = settings.len();
        let steps = &self.part.steps[first - self.part.start..][..ticks];
        let profile = Profile::of(self.part.patch, steps[0].0);
        let attack = profile.attack_frames();
        // The patch's attack is not evened out: it would take a burst of volume that nothing could undo in time.
        let own = |age: f32| {
            profile.level(if self.part.is_raw { attack } else { ((age / FRAME_SECONDS).round() as usize).max(attack) })
        };
        let (mut now, mut age) = (Setting { patch: self.part.patch.number(), ..Setting::default() }, 0.0);
        for (index, &(hertz, level)) in steps.iter().enumerate() {
            let (tick, seconds) = (first + index, self.performance.tick_seconds(first + index));
            // The more a voice is covered by another, the more error goes unheard.
            let slack = (self.loudest[tick] / level / 2.0).sqrt().clamp(1.0, 3.0)
                * if self.detail == Detail::Low { 2.0 } else { 1.0 };
            let error = attenuation(own(age), level * self.gain);
            let has_faded_too_far = error < -2.0
                && own(age) < own(0.0) / 3.0
                && index > 0
                && level > 1.5 * steps[index.saturating_sub(3)].1;
            now.is_struck = !now.is_on || has_faded_too_far;
            age = if now.is_struck { 0.0 } else { age };
            // A step up sounds like a new note.
            let tolerance = VOLUME_TOLERANCE * slack * if error < f32::from(now.volume) { 1.3 } else { 1.0 };
            if now.is_struck || (error.max(0.0) - f32::from(now.volume)).abs() > tolerance {
                let ahead = || steps[index..].iter().take(if self.part.is_raw { 1 } else { LOOK_AHEAD }).enumerate();
                let owns = ahead().map(|(later, _)| own(age + later as f32 * seconds).powi(2)).sum::<f32>();
                let wanted =
                    attenuation(owns.sqrt(), ahead().map(|(_, step)| step.1 * step.1).sum::<f32>().sqrt() * self.gain);
                now.volume = (wanted.round() as u8).min(QUIETEST);
                now.is_on = wanted < f32::from(QUIETEST) + if now.is_on { 1.5 } else { 0.5 };
            }
            let pitch = Pitch::nearest(hertz / profile.transposition);
            let is_steady = steps.get(index + 2).is_some_and(|later| later.0 == hertz && steps[index + 1].0 == hertz);
            if now.is_struck
                || is_steady
                || semitones(pitch.hertz() / now.pitch.hertz()).abs() > PITCH_TOLERANCE * slack
            {
                now.pitch = pitch;
            }
            now.level = level * self.part.importance;
            age += seconds;
            settings.push(now);
        }
    }
}
