//! `msxkit music` and `msxkit music-template`.

use std::path::PathBuf;

use super::{Outputs, output_with, say};
use crate::diagnostic::{Diagnostic, Result, about};
use crate::files;
use crate::music::{self, Chip, Choice, Conversion, Detail, Options};

#[derive(clap::Args)]
pub struct Arguments {
    /// A MOD, S3M, XM, IT, VGM or VGZ file
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// Write the stream that the game plays
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Render one pass of that stream
    #[arg(long, value_name = "OUT")]
    wav: Option<PathBuf>,
    /// Write that stream's register writes as a VGM
    #[arg(long, value_name = "OUT")]
    vgm: Option<PathBuf>,
    /// The chip to arrange it for
    #[arg(long, value_enum, default_value = "opll")]
    chip: Chip,
    /// Which of a module's songs, counted from 0
    #[arg(long, value_name = "N", default_value_t = 0)]
    song: usize,
    /// Stop at the end instead of looping
    #[arg(long)]
    once: bool,
    /// Override an instrument, given by number or name, as in "3=flute +12"
    #[arg(long, value_name = "WHICH=WORDS", value_parser = instrument)]
    instrument: Vec<(String, Choice)>,
    /// Whether to use the rhythm section, which takes three of the nine voices
    #[arg(long, value_name = "BOOL")]
    drums: Option<bool>,
    /// The most melodic voices to use
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=9))]
    voices: Option<u8>,
    /// Make the song louder or quieter
    #[arg(long, value_name = "DECIBELS", default_value_t = 0, allow_negative_numbers = true)]
    volume: i8,
    #[arg(long, value_enum, default_value = "normal")]
    detail: Detail,
}

#[derive(clap::Args)]
pub struct Template {
    #[arg(value_name = "OUT", value_parser = output_with(&["xm"]))]
    output: PathBuf,
}

impl Template {
    pub fn run(&self) -> Result<()> {
        if self.output.exists() {
            let error = Diagnostic::error("this file exists, and may hold a song").help("choose another name");
            return Err(error.in_file(&self.output).into());
        }
        files::write(&self.output, music::template())
    }
}

fn instrument(text: &str) -> std::result::Result<(String, Choice), String> {
    let (which, words) = text.rsplit_once('=').ok_or("write it as 3=flute")?;
    Ok((which.to_owned(), words.parse()?))
}

impl Arguments {
    pub fn run(&self, warnings: &mut Vec<Diagnostic>) -> Result<()> {
        let options = Options {
            song: self.song,
            once: self.once,
            drums: self.drums,
            voices: self.voices,
            volume: self.volume,
            detail: self.detail,
            instruments: self.instrument.iter().cloned().collect(),
            ..Options::default()
        };
        let Conversion { song, report } =
            about(&self.input, music::convert_for(self.chip, &files::read(&self.input)?, &options), warnings)?;
        let mut outputs = Outputs::default();
        self.output.iter().for_each(|path| outputs.add(path, song.bytes()));
        self.wav.iter().for_each(|path| outputs.add(path, song.to_wav()));
        self.vgm.iter().for_each(|path| outputs.add(path, song.to_vgm()));
        outputs.write([self.input.as_path()])?;
        say(report);
        Ok(())
    }
}
