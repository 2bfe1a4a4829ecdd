//! `msxkit music`.

use std::path::PathBuf;

use super::{Outputs, say};
use crate::diagnostic::{Diagnostic, Result, about};
use crate::{files, music};

#[derive(clap::Args)]
pub struct Arguments {
    /// A MOD, S3M, XM or IT file
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// Write the stream that the game plays
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
}

impl Arguments {
    pub fn run(&self, warnings: &mut Vec<Diagnostic>) -> Result<()> {
        let song =
            about(&self.input, music::convert(&files::read(&self.input)?, &music::Options::default()), warnings)?;
        let mut outputs = Outputs::default();
        self.output.iter().for_each(|path| outputs.add(path, song.bytes()));
        say(format!("{}: {} bytes", self.input.display(), song.bytes().len()));
        outputs.write([self.input.as_path()])
    }
}
