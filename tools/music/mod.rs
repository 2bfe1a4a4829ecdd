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

pub use effect::{Effect, PsgChannel, Synth};
pub use options::{Choice, Cue, Detail, Options};
pub use score::{Event, Refresh, Tempo};
pub use stream::{Frame, Song};
pub use template::template;

use crate::diagnostic::{Converted, Diagnostics, Result};
use crate::tables::Tables;
use arrange::Arrangement;

/// A song, with an account of it for the musician.
#[derive(Clone, Debug)]
pub struct Conversion {
    pub song: Song,
    pub report: String,
}

/// Converts a MOD, S3M, XM, IT, VGM or VGZ file, known by its content.
pub fn convert(bytes: &[u8], options: &Options) -> Result<Converted<Conversion>> {
    if vgm::is_vgm(bytes) {
        options.check_for_vgm()?;
        let Converted { value: score, warnings } = vgm::read(bytes, options.once)?;
        let song = Song::pack(&score)?;
        return Ok(Converted { value: Conversion { report: report::stream(&song), song }, warnings });
    }
    let Converted { value: performance, mut warnings } = module::perform(bytes, options.song)?;
    let (choices, cues) = overrides::resolve(&performance, options, &mut warnings);
    let mut warnings = Diagnostics::check(warnings)?;
    let (voicings, user_patch) = listen::listen(&performance, &choices, options.user_patch);
    let arrangement = Arrangement::new(&performance, &voicings, &choices, user_patch, options);
    let song =
        budget::fit(performance.bpms.len(), |budgets| arrangement.score(&performance, &cues, options.once, budgets))?;
    warnings.extend(report::losses(&performance, &arrangement));
    let report = report::module(&performance, &voicings, &arrangement, user_patch) + &report::stream(&song);
    Ok(Converted { value: Conversion { song, report }, warnings })
}

pub(crate) fn write_constants(tables: &mut Tables) {
    stream::write_constants(tables);
    effect::write_constants(tables);
}
