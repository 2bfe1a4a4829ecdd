//! Tracker modules and VGM files to a stream of register writes for the OPLL and the PSG.
//!
//! A module is played (`module`), its samples are listened to (`listen`), its notes are shared among the voices
//! (`arrange`) and the writes are packed (`stream`).

mod arrange;
mod budget;
mod effect;
mod listen;
mod module;
mod opll;
mod options;
mod overrides;
mod psg;
mod render;
mod report;
mod score;
mod stream;
mod template;
mod vgm;

use std::fmt;

pub use effect::{Effect, PsgChannel, Synth};
pub use options::{Choice, Cue, Detail, Options};
pub use score::{Event, Refresh, Tempo};
pub use stream::{Frame, Song};
pub use template::template;

use crate::diagnostic::{Converted, Diagnostics, Result};
use crate::tables::Tables;
use arrange::{Arranged, Arrangement, PsgArrangement};
use listen::UserPatch;

/// A song, with an account of it for the musician.
#[derive(Clone, Debug)]
pub struct Conversion {
    pub song: Song,
    pub report: String,
}

/// The chip that a song is arranged for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Chip {
    /// MSX-Music
    #[default]
    Opll,
    /// The three square waves that every MSX has
    Psg,
}

impl fmt::Display for Chip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Opll { "OPLL" } else { "PSG" })
    }
}

/// Converts a MOD, S3M, XM, IT, VGM or VGZ file, known by its content, for a machine with an OPLL.
pub fn convert(bytes: &[u8], options: &Options) -> Result<Converted<Conversion>> {
    convert_for(Chip::Opll, bytes, options)
}

/// As `convert`. For the PSG, a VGM loses its writes to the OPLL.
pub fn convert_for(chip: Chip, bytes: &[u8], options: &Options) -> Result<Converted<Conversion>> {
    convert_as(chip, false, bytes, options)
}

/// As `convert_for`. A song that `is_small` takes fewer bytes, and more cycles in its busiest frames.
pub(crate) fn convert_as(chip: Chip, is_small: bool, bytes: &[u8], options: &Options) -> Result<Converted<Conversion>> {
    if vgm::is_vgm(bytes) {
        options.check_for_vgm()?;
        let Converted { value: score, warnings } = vgm::read(bytes, options.once, chip)?;
        let song = Song::pack(&score, Chip::Opll, u32::MAX)?;
        return Ok(Converted { value: Conversion { report: report::stream(&song), song }, warnings });
    }
    let Converted { value: performance, mut warnings } = module::perform(bytes, options.song)?;
    let (choices, cues) = overrides::resolve(&performance, options, &mut warnings);
    let mut warnings = Diagnostics::check(warnings)?;
    let user_patch = options.user_patch.map_or(UserPatch::Designed, UserPatch::Given);
    let (voicings, user_patch) =
        listen::listen(&performance, &choices, if chip == Chip::Psg { UserPatch::None } else { user_patch });
    let arrangement: &dyn Arranged = match chip {
        Chip::Opll => &{
            let mut arrangement = Arrangement::new(&performance, &voicings, &choices, user_patch, options);
            if !is_small {
                arrangement.release_early();
            }
            arrangement
        },
        Chip::Psg => &PsgArrangement::new(&performance, &voicings, &choices, options),
    };
    let most_cycles = match chip {
        _ if is_small => budget::MOST_CYCLES_WHEN_SMALL,
        Chip::Opll => budget::MOST_CYCLES_ON_OPLL,
        Chip::Psg => budget::MOST_CYCLES_ON_PSG,
    };
    let song = budget::fit(chip, most_cycles, performance.bpms.len(), |budgets| {
        arrangement.score(&performance, &cues, options.once, budgets)
    })?;
    // Three channels lose some notes of nearly every song, so only the report tells of those.
    warnings.extend(report::losses(&performance, arrangement).filter(|_| chip == Chip::Opll));
    let report = report::module(&performance, &voicings, arrangement, chip) + &report::stream(&song);
    Ok(Converted { value: Conversion { song, report }, warnings })
}

/// A module as the converter hears it, with its own samples at 44,100 a second. The tests compare that with other players.
#[doc(hidden)]
pub fn mix_module(bytes: &[u8]) -> Result<Vec<f32>> {
    Ok(module::perform(bytes, 0)?.value.mix())
}

pub(crate) fn write_constants(tables: &mut Tables) {
    stream::write_constants(tables);
    effect::write_constants(tables);
}
