//! `msxkit sprite`.

use std::path::PathBuf;

use super::palette::PaletteArguments;
use super::{Outputs, label_of, marking, output_with, say};
use crate::diagnostic::{Diagnostic, Result, counted};
use crate::gfx::sprite::{Bank, Options, Size, Sprite, Transparent};
use crate::gfx::{FrameList, Palette, Take, choose_palette};
use crate::project::load;
use crate::tables::{Tables, symbol_name};

#[derive(clap::Args)]
pub struct Arguments {
    /// A sheet, a GIF or an Aseprite file
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// Write the palette, patterns, line colours, frames and animations as .asm or .h
    #[arg(short, long, value_name = "OUT", value_parser = output_with(&["asm", "h"]))]
    output: Option<PathBuf>,
    /// Draw the frames as the MSX will show them
    #[arg(long, value_name = "OUT.png", value_parser = output_with(&["png"]))]
    preview: Option<PathBuf>,
    /// The size of a frame in a sheet [default: 16x16]
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// Take only these tags of an Aseprite file, as in run,jump
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    tags: Vec<String>,
    /// Take only these frames, counted from 0, as in 0-3,8
    #[arg(long, value_name = "LIST")]
    frames: Option<FrameList>,
    /// Take only these layers or groups of an Aseprite file
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    only_layers: Vec<String>,
    /// The colour, as #ff00ff, or the index that is see-through
    #[arg(long, value_name = "KEY")]
    transparent: Option<Transparent>,
    /// The most hardware sprites that may lie on one another
    #[arg(long, default_value_t = Options::default().layers)]
    layers: usize,
    /// Add a copy of each frame that faces the other way
    #[arg(long)]
    mirror: bool,
    /// Give a line that has too many colours for its layers the nearest ones that fit
    #[arg(long)]
    reduce: bool,
    #[command(flatten)]
    palette: PaletteArguments,
}

impl Arguments {
    pub fn run(&self, warnings: &mut Vec<Diagnostic>) -> Result<()> {
        let options = Options {
            size: self.size,
            transparent: self.transparent,
            layers: self.layers,
            mirror: self.mirror,
            ..Options::default()
        };
        let (tags, layers) = (self.tags.clone(), self.only_layers.clone());
        let take = Take { tags, layers, frames: self.frames.clone(), slice: None };
        let (mut sheet, _) = load::read_sheet(&self.input, &options, &take, warnings)?;
        let palette = choose_palette(&[sheet.art("the sheet")], self.palette.pins()?).report(&self.input, warnings);
        if self.reduce {
            warnings.extend(sheet.reduce_colours(&palette).map(|warning| warning.in_file(&self.input)));
        }
        let (label, mut bank) = (label_of(&self.input), Bank::unlimited());
        let sprite =
            marking(bank.add(&label, &sheet, &palette), &self.input, self.output.as_ref().or(self.preview.as_ref()))?;

        let mut outputs = Outputs::default();
        self.output.iter().try_for_each(|path| outputs.add_tables(path, &tables(&label, &bank, &sprite, &palette)))?;
        self.preview.iter().for_each(|path| outputs.add(path, bank.preview(&sprite, &palette).to_png()));
        outputs.write([self.input.as_path()])?;
        let most = sprite.frames.iter().map(Vec::len).max().unwrap_or(0);
        let (frames, patterns) = (counted(sprite.frames.len(), "frame"), counted(bank.patterns.len(), "pattern"));
        say(format!(
            "{}: {frames} of {}, each of at most {}; {patterns}",
            self.input.display(),
            sprite.size,
            counted(most, "hardware sprite")
        ));
        for animation in &sprite.animations {
            let steps: Vec<String> =
                animation.steps.iter().map(|(frame, ticks)| format!("{frame} for {ticks}")).collect();
            say(format!(
                "  {}: frame {}{}",
                animation.name,
                steps.join(", "),
                if animation.loops { "" } else { ", once" }
            ));
        }
        Ok(())
    }
}

fn tables(label: &str, bank: &Bank, sprite: &Sprite, palette: &Palette) -> Tables {
    let mut tables = Tables::default();
    tables.group(label);
    tables.constant("FRAME_COUNT", sprite.frames.len() as i64);
    tables.bytes("palette", &palette.to_vdp(), 32);
    tables.bytes("patterns", &bank.patterns.concat(), 32);
    tables.bytes("colours", &bank.colours.concat(), 16);
    let parts = sprite
        .frames
        .iter()
        .flatten()
        .flat_map(|part| [part.x.into(), part.y.into(), part.pattern as u16, part.colours as u16]);
    tables.words("parts", &parts.collect::<Vec<u16>>(), 4);
    let ends = sprite.frames.iter().scan(0, |end, parts| {
        *end += parts.len() as u16;
        Some(*end)
    });
    tables.words("frames", &[0].into_iter().chain(ends).collect::<Vec<u16>>(), 16);
    for animation in &sprite.animations {
        let steps = animation
            .steps
            .iter()
            .flat_map(|&(frame, ticks)| [ticks.into(), frame as u16])
            .chain([0, animation.loops.into()]);
        tables.named_after(&format!("the animation `{}`", animation.name), |tables| {
            tables.words(&format!("animation.{}", symbol_name(&animation.name)), &steps.collect::<Vec<u16>>(), 16);
        });
    }
    tables
}
