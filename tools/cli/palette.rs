//! The options that fix a palette, which the converters share.

use std::path::PathBuf;

use crate::diagnostic::Result;
use crate::gfx::{PaletteIndex, Pins, Rgb};
use crate::project::load;

#[derive(clap::Args)]
pub struct PaletteArguments {
    /// Use these colours: a .pl5, .gpl, .pal, .act, .hex or .txt file, or a picture's palette
    #[arg(long, value_name = "FILE")]
    pub palette: Option<PathBuf>,
    /// Fix one entry, as in 15=#ffffff
    #[arg(long, value_name = "INDEX=COLOUR", value_parser = pin)]
    pin: Vec<(PaletteIndex, Rgb)>,
}

fn pin(text: &str) -> std::result::Result<(PaletteIndex, Rgb), String> {
    let (index, colour) = text.split_once('=').ok_or("write it as 15=#ffffff")?;
    Ok((Pins::index(index)?, colour.parse()?))
}

impl PaletteArguments {
    pub fn pins(&self) -> Result<Pins> {
        load::read_pins(self.palette.as_deref(), self.pin.iter().copied())
    }
}
