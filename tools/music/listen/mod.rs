//! Listens to each sample, and decides what the OPLL plays in its place.

mod drums;
mod spectrum;
mod sweep;
mod timbre;
mod tones;
mod usage;

use rayon::prelude::*;

use super::module::{Performance, Sound};
use super::opll::{Drum, Patch};
use super::options::{Choice, Role};
use spectrum::Spectrum;
use timbre::Matcher;
use usage::Usage;

pub use drums::Kit;

/// One pitch in a sample, which takes one voice.
#[derive(Clone, Debug)]
pub struct Tone {
    /// Cycles a sample.
    pub frequency: f32,
    pub patch: Patch,
    /// Its level over the sample's.
    share: f32,
    /// Where these are not empty, they give its share and its pitch's factor for each `hop` samples.
    shares: Vec<f32>,
    glide: Vec<f32>,
    hop: f32,
    /// It only colours another tone or a drum.
    pub is_overtone: bool,
    /// The shares that its fundamental and its octave have of its level.
    pub lowest_two: [f32; 2],
}

pub enum Voicing {
    Silent,
    /// The first is the sample's pitch.
    Tones(Vec<Tone>),
    Drums(Kit),
}

#[derive(Clone, Copy)]
pub enum UserPatch {
    None,
    Designed,
    Given([u8; 8]),
}

/// A sample that is to be played as tones, while the patches are still to be chosen.
struct Heard {
    usage: Usage,
    spectrum: Spectrum,
}

impl Tone {
    /// Its frequency and its share in a tick whose middle is at a position. A tone that belongs to other moments of
    /// the sample has no share.
    pub fn at(&self, position: f64) -> (f32, f32) {
        const ABSENT: f32 = 0.12;
        let pick = |course: &[f32]| course.get((position / f64::from(self.hop)) as usize).or(course.last()).copied();
        (
            self.frequency * pick(&self.glide).unwrap_or(1.0),
            pick(&self.shares).map_or(self.share, |share| if share < ABSENT { 0.0 } else { share }),
        )
    }
}

impl Voicing {
    pub fn tones(&self) -> &[Tone] {
        match self {
            Self::Silent => &[],
            Self::Tones(tones) => tones,
            Self::Drums(kit) => kit.thump.as_slice(),
        }
    }
}

/// A voicing for each of the performance's sounds, and the user patch if one is used.
pub fn listen(performance: &Performance, choices: &[Choice], user_patch: UserPatch) -> (Vec<Voicing>, Option<[u8; 8]>) {
    let hear = |(index, sound): (usize, &Sound)| {
        let usage = Usage::of(performance, index)
            .filter(|_| !matches!(choices[index].role, Some(Role::Silent | Role::Cue(_))))?;
        Some(Heard { spectrum: Spectrum::of(&sound.wave, &usage), usage })
    };
    let heard: Vec<Option<Heard>> = performance.sounds.par_iter().enumerate().map(hear).collect();
    let drum = |index: usize, heard: &Heard| -> Option<Option<Drum>> {
        match choices[index].role {
            Some(Role::Drum(drum)) => Some(Some(drum)),
            Some(Role::AnyDrum) => Some(None),
            None if drums::is_drum(&heard.spectrum, &heard.usage) => Some(None),
            _ => None,
        }
    };
    let tonal = heard.iter().enumerate().filter_map(|(index, heard)| Some((index, heard.as_ref()?)));
    let tonal: Vec<(&Heard, Choice)> = tonal
        .filter(|&(index, heard)| drum(index, heard).is_none())
        .map(|(index, heard)| (heard, choices[index].clone()))
        .collect();
    let user_patch = match user_patch {
        UserPatch::None => None,
        UserPatch::Designed => timbre::fit_user_patch(&tonal),
        UserPatch::Given(registers) => Some(registers),
    };

    let voice = |(index, heard): (usize, &Option<Heard>)| {
        let Some(heard) = heard else { return Voicing::Silent };
        match drum(index, heard) {
            Some(drum) => {
                Voicing::Drums(Kit::new(&performance.sounds[index].wave, &heard.spectrum, &heard.usage, drum))
            }
            None => {
                tones::find(heard, &Matcher::new(&heard.usage, choices[index].patches(user_patch)), &choices[index])
            }
        }
    };
    let voicings: Vec<Voicing> = heard.par_iter().enumerate().map(voice).collect();
    let is_used = voicings.iter().flat_map(Voicing::tones).any(|tone| tone.patch.number() == 0);
    (voicings, user_patch.filter(|_| is_used))
}
