//! Tracker modules to a stream of OPLL register writes.

mod arrange;
mod module;
mod opll;
mod score;
mod stream;

pub use score::{Event, Refresh};
pub use stream::Song;
pub(crate) use stream::write_constants;

use crate::diagnostic::{Converted, Result};

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Which of the module's songs, counted from 0.
    pub song: usize,
}

/// Converts a MOD, S3M, XM or IT file, known by its content.
pub fn convert(bytes: &[u8], options: &Options) -> Result<Converted<Song>> {
    let performance = module::perform(bytes, options.song)?;
    Ok(Converted::clean(Song::pack(&arrange::arrange(&performance))?))
}
