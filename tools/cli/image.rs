//! `msxkit image`.

use std::path::PathBuf;

use super::palette::PaletteArguments;
use super::{Outputs, marking, output_with, say};
use crate::diagnostic::{Diagnostic, Result, about, counted};
use crate::files;
use crate::gfx::sprite::Transparent;
use crate::gfx::{self, Pins, Screen};
use crate::project::load;

#[derive(clap::Args)]
pub struct Arguments {
    /// A BMP, PNG, GIF, Aseprite or SC5 file, or a dump of VRAM
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// A .sc5, a .pl5, or a .png that shows what the MSX will; may be given more than once
    #[arg(short, long, value_name = "OUT", required = true, value_parser = output_with(&["sc5", "pl5", "png"]))]
    output: Vec<PathBuf>,
    #[command(flatten)]
    palette: PaletteArguments,
    /// Dither the colours that the palette lacks
    #[arg(long)]
    dither: bool,
    /// The colour, as #ff00ff, or the index that is see-through
    #[arg(long, value_name = "KEY")]
    transparent: Option<Transparent>,
}

impl Arguments {
    pub fn run(&self, warnings: &mut Vec<Diagnostic>) -> Result<()> {
        let screen = self.screen(self.palette.pins()?, warnings)?;
        let mut outputs = Outputs::default();
        for path in &self.output {
            match files::extension(path).as_str() {
                "sc5" => {
                    outputs.add(path, marking(about(&self.input, screen.to_sc5(), warnings), &self.input, Some(path))?)
                }
                "pl5" => outputs.add(path, screen.palette.to_pl5()),
                _ => outputs.add(path, screen.image.to_png(&screen.palette)),
            }
        }
        outputs.write([self.input.as_path()])?;
        let used = (0..16).filter(|index| screen.image.pixels.contains(index)).count();
        say(format!(
            "{}: {}x{}, {}",
            self.input.display(),
            screen.image.width,
            screen.image.height,
            counted(used, "colour")
        ));
        Ok(())
    }

    fn screen(&self, pins: Pins, warnings: &mut Vec<Diagnostic>) -> Result<Screen> {
        let bytes = files::read(&self.input)?;
        if let Some(layout) = gfx::vram_layout(&bytes) {
            if self.transparent.is_some() {
                let error = Diagnostic::error("`--transparent` is not for an .sc5, whose transparent index is 0");
                return Err(error.help("convert it to .png first, and give that").in_file(&self.input).into());
            }
            return about(&self.input, layout.read(&bytes, pins), warnings);
        }
        let picture = load::read_screen(&self.input, self.transparent, warnings)?;
        Ok(Screen::convert(&picture, pins, self.dither).report(&self.input, warnings))
    }
}
