//! Decides in each tick what the three channels play: the melody, the bass, and what matters most of the rest.

use super::CHANNELS;
use super::sources::{Moment, Source};
use crate::music::module::Performance;
use crate::music::opll::semitones;

/// How many ticks ahead a tone's level counts.
const LOOK_AHEAD: usize = 4;
/// Effects borrow C unless they ask for another, so it gets what is missed least.
const MELODY: [usize; CHANNELS] = [0, 2, 1];
const BASS: [usize; CHANNELS] = [1, 0, 2];
const DRUMS: [usize; CHANNELS] = [2, 0, 1];
const HIGHEST_BASS: f32 = 170.0;
/// Pitches that are less than so many semitones apart count as one.
const UNISON: f32 = 0.4;
/// What a note gains by being new or by having a channel, so that channels do not flit between notes.
const STANDING: f32 = 1.4;
const LOWEST_ARPEGGIO: f32 = 200.0;
const ARPEGGIO_STEP_SECONDS: f32 = 0.04;
/// A drum's noise takes the level of the tone that it joins. This is the logarithm of the largest error in it.
const GUEST_MISFIT: f32 = 1.4;

/// What a channel plays in one tick: indices into the sources.
#[derive(Clone, Copy, Default)]
pub struct Pick {
    pub source: Option<usize>,
    /// A drum that has no channel, whose noise is mixed into this one's tone.
    pub guest: Option<usize>,
}

pub struct Chosen {
    pub ticks: Vec<[Pick; CHANNELS]>,
    /// For each sound, the share of its notes that were not heard at all.
    pub dropped: Vec<f32>,
    pub has_arpeggios: bool,
}

struct Chooser<'a> {
    sources: &'a [Source],
    channels: usize,
    tick: usize,
    held: [Option<usize>; CHANNELS],
    /// Those that have no channel in this tick.
    waiting: Vec<usize>,
}

impl Chooser<'_> {
    fn now(&self, source: usize) -> Moment {
        self.sources[source].at(self.tick)
    }

    fn is_bass(&self, source: usize) -> bool {
        self.now(source).hertz.is_some_and(|hertz| hertz < HIGHEST_BASS)
    }

    /// How much a source adds to those that have been chosen.
    fn worth(&self, index: usize, chosen: &[usize]) -> f32 {
        let (source, now) = (&self.sources[index], self.now(index));
        if source.is_drum {
            let age = (0..=self.tick - source.start).take(8).position(|back| source.at(self.tick - back).is_new);
            let is_second = chosen.iter().any(|&other| self.sources[other].is_drum);
            let weight = if age.is_some_and(|age| age < 2) { 1.5 } else { 0.5 };
            return now.level * weight * if is_second { 0.5 } else { 1.0 };
        }
        let ahead = (0..LOOK_AHEAD).map(|later| source.at(self.tick + later).level.powi(2));
        let level = now.level.max((ahead.sum::<f32>() / LOOK_AHEAD as f32).sqrt());
        let hertz = now.hertz.unwrap_or(1.0);
        let doubling = |&other: &usize| {
            let distance =
                self.now(other).hertz.filter(|_| !self.sources[other].is_drum).map(|own| semitones(own / hertz).abs());
            match distance {
                Some(..UNISON) => 0.1,
                Some(distance) if (distance + UNISON) % 12.0 < 2.0 * UNISON => 0.85,
                // One bass is enough, and the tune needs the other channels.
                Some(_) if self.is_bass(index) && self.is_bass(other) => 0.7,
                _ => 1.0,
            }
        };
        let is_fresh = self.tick - source.start < 6;
        let standing = if is_fresh || self.held.contains(&Some(index)) { STANDING } else { 1.0 };
        let height = (hertz / 220.0).clamp(0.2, 4.0).powf(0.08);
        level * source.importance.sqrt() * standing * height * chosen.iter().map(doubling).fold(1.0, f32::min)
    }

    /// Gives the channels to the sources that are worth most. One that has a channel keeps it.
    fn share_out(&mut self, mut sounding: Vec<usize>) {
        let mut chosen: Vec<usize> = Vec::new();
        while chosen.len() < self.channels {
            let worths = sounding.iter().map(|&source| self.worth(source, &chosen)).enumerate();
            let Some((best, _)) = worths.filter(|&(_, worth)| worth > 0.0).max_by(|a, b| a.1.total_cmp(&b.1)) else {
                break;
            };
            let source = sounding.remove(best);
            let is_unison = |&other: &usize| {
                let tones = [source, other].map(|one| self.now(one).hertz.filter(|_| !self.sources[one].is_drum));
                matches!(tones, [Some(a), Some(b)] if semitones(a / b).abs() < UNISON)
            };
            // Two square waves of one pitch may cancel each other.
            if !chosen.iter().any(is_unison) {
                chosen.push(source);
            }
        }
        self.held.iter_mut().for_each(|held| _ = held.take_if(|source| !chosen.contains(source)));
        chosen.retain(|source| !self.held.contains(&Some(*source)));
        for source in chosen {
            let order = if self.sources[source].is_drum {
                DRUMS
            } else if self.is_bass(source) {
                BASS
            } else {
                MELODY
            };
            let free = order.into_iter().find(|&channel| channel < self.channels && self.held[channel].is_none());
            free.into_iter().for_each(|channel| self.held[channel] = Some(source));
        }
        self.waiting = sounding;
    }

    /// The notes of a chord that have no channel take turns with one that has. Gives that channel, and this tick's note.
    fn arpeggio(&self, ticks_a_step: usize) -> Option<(usize, usize)> {
        let is_chords = |&source: &usize| {
            let own = &self.sources[source];
            !own.is_drum
                && self.now(source).hertz.is_some_and(|hertz| hertz > LOWEST_ARPEGGIO)
                && own.moments.len() >= 4 * ticks_a_step
        };
        (0..self.channels).rev().find_map(|channel| {
            let root = self.held[channel].filter(is_chords)?;
            let (own, level) = (&self.sources[root], self.now(root).level);
            let is_fellow = |&other: &usize| {
                let fellow = &self.sources[other];
                let is_new_pitch =
                    self.worth(other, &self.held.iter().flatten().copied().collect::<Vec<usize>>()) > 0.7 * level;
                (fellow.sound, fellow.start) == (own.sound, own.start) && is_new_pitch
            };
            let chord: Vec<usize> = [root]
                .into_iter()
                .chain(self.waiting.iter().copied().filter(is_chords).filter(is_fellow).take(2))
                .collect();
            (chord.len() > 1).then(|| (channel, chord[(self.tick - own.start) / ticks_a_step % chord.len()]))
        })
    }

    /// A drum that has just been struck and has no channel, with the channel whose level is nearest to its own.
    fn guest(&self) -> Option<(usize, usize)> {
        let has_noise = |&source: &usize| self.now(source).noise.is_some();
        if self.held.iter().flatten().any(has_noise) {
            return None;
        }
        let struck = self.waiting.iter().copied().filter(has_noise).filter(|&source| self.now(source).is_new);
        let drum = struck.max_by(|&a, &b| self.now(a).level.total_cmp(&self.now(b).level))?;
        let misfit =
            |channel: usize| Some((channel, (self.now(self.held[channel]?).level / self.now(drum).level).ln().abs()));
        let (channel, misfit) = (0..self.channels).filter_map(misfit).min_by(|a, b| a.1.total_cmp(&b.1))?;
        (misfit < GUEST_MISFIT).then_some((channel, drum))
    }
}

pub fn choose(performance: &Performance, sources: &[Source], channels: usize) -> Chosen {
    let mut chooser = Chooser { sources, channels, tick: 0, held: [None; CHANNELS], waiting: Vec::new() };
    let (mut sounding, mut next): (Vec<usize>, usize) = (Vec::new(), 0);
    let (mut ticks, mut was_heard, mut has_arpeggios) = (Vec::new(), vec![false; sources.len()], false);
    for tick in 0..performance.bpms.len() {
        let started = sources[next..].iter().take_while(|source| source.start == tick).count();
        sounding.extend(next..next + started);
        sounding.retain(|&source| sources[source].end() > tick);
        (chooser.tick, next) = (tick, next + started);
        chooser.share_out(sounding.clone());
        let mut picks = chooser.held.map(|source| Pick { source, guest: None });
        if let Some((channel, source)) =
            chooser.arpeggio((ARPEGGIO_STEP_SECONDS / performance.tick_seconds(tick)).round().max(1.0) as usize)
        {
            (picks[channel].source, has_arpeggios) = (Some(source), true);
        }
        chooser.guest().into_iter().for_each(|(channel, drum)| picks[channel].guest = Some(drum));
        picks.iter().flat_map(|pick| [pick.source, pick.guest]).flatten().for_each(|source| was_heard[source] = true);
        ticks.push(picks);
    }
    let mut counts = vec![(0.0, 1e-9); performance.sounds.len()];
    for (source, was_heard) in
        sources.iter().zip(was_heard).filter(|(source, _)| source.is_essential && !source.moments.is_empty())
    {
        counts[source.sound] = (counts[source.sound].0 + f32::from(!was_heard), counts[source.sound].1 + 1.0);
    }
    Chosen { ticks, dropped: counts.into_iter().map(|(lost, all)| lost / all).collect(), has_arpeggios }
}
