//! Reads a project's fonts and status bar, which share VRAM's last page.

use std::path::Path;

use super::{Graphics, Job, Read, kept};
use crate::diagnostic::{Diagnostic, Result};
use crate::gfx::sprite::{self, Size};
use crate::gfx::{Art, Font, IndexedImage, Picture, Rgb, Role, Screen};
use crate::project::manifest::{FontEntry, Name};
use crate::project::{MANIFEST, load};

const FONT_LINES: usize = 160;
/// Smooth scrolling keeps a quarter of the tiles there.
const LINES_FOR_SCROLLING: usize = 64;
const BAR_LINES: usize = 20;

pub struct Overlays<'a> {
    fonts: Vec<Read<'a, Font>>,
    bar: Option<Picture>,
}

impl<'a> Overlays<'a> {
    pub fn read(job: &Job<'a>, found: &mut Vec<Diagnostic>) -> Self {
        let mut fonts = Vec::new();
        for (name, entry) in &job.manifest.fonts {
            let file = job.input(entry.file.as_deref().unwrap_or(Path::new(MANIFEST)));
            let font = read_font(name, entry, &file, found);
            fonts.extend(kept(font, &file, found).map(|value| Read { name, file, palette: None, value }));
        }
        let file = job.manifest.bar.as_ref().map(|entry| job.input(&entry.file));
        Self { fonts, bar: file.and_then(|file| kept(read_bar(&file, found), &file, found)) }
    }

    /// Each after what messages call it.
    pub fn arts(&self) -> impl Iterator<Item = (String, Art<'_>)> {
        let fonts = self.fonts.iter().map(|font| {
            let pictures = font.value.letters.iter().map(|letter| (letter, 1)).collect();
            Art { name: format!("the font `{}`", font.name), role: Role::Overlay, pictures }
        });
        fonts.chain(self.bar.iter().map(|bar| Screen::art("the bar", bar))).map(|art| (art.name.clone(), art))
    }

    /// A game that names no font gets the plain one, in the main palette's lightest colour.
    pub fn add_to(self, graphics: &mut Graphics, found: &mut Vec<Diagnostic>) {
        let palette = graphics.palettes[&Name::main()];
        let bar = self.bar.map(|bar| Screen::with_palette(&bar, palette, false).value.image);
        graphics.bar = bar.map(|image| image.crop(0, 0, Screen::WIDTH, BAR_LINES));
        let (mut lines, room) = (0, graphics.font_lines());
        for Read { name, file, value, .. } in self.fonts {
            let image = value.image(&palette);
            lines += image.height;
            if lines > room {
                let why = if graphics.is_smooth { " beside smooth scrolling" } else { "" };
                let error = Diagnostic::error(format!(
                    "with `{name}`, the fonts need {lines} lines of VRAM, and have {room}{why}"
                ));
                let costs = "a font takes 3 times its letters' height, or 6 times if they are more than 8 wide";
                found.push(error.help(costs).in_file(&file));
            }
            graphics.fonts.push((name.clone(), value.size, image));
        }
        if graphics.fonts.is_empty() {
            let plain = Font::plain(palette[palette.lightest()].rgb()).map_err(|errors| found.extend(errors));
            graphics.fonts.extend(plain.map(|font| (Name::main(), font.size, font.image(&palette))));
        }
    }
}

impl Graphics {
    /// The room for fonts in VRAM.
    pub fn font_lines(&self) -> usize {
        FONT_LINES - if self.is_smooth { LINES_FOR_SCROLLING } else { 0 }
    }
}

pub type PlacedFont = (Name, Size, IndexedImage);

fn read_font(name: &Name, entry: &FontEntry, file: &Path, found: &mut Vec<Diagnostic>) -> Result<Font> {
    match entry {
        FontEntry { file: None, size: None, transparent: None, colour } => Font::plain(colour.unwrap_or(Rgb([255; 3]))),
        FontEntry { file: Some(_), colour: None, size, transparent } => {
            let size = size.or(Some(Size { width: 8, height: 8 }));
            let options = sprite::Options { size, transparent: *transparent, ..sprite::Options::default() };
            Font::new(load::read_sheet(file, &options, found)?)
        }
        _ => Err(Diagnostic::error(format!("the font `{name}` mixes keys that do not go together"))
            .help("`size` and `transparent` describe a `file`; `colour` is for the plain font, which has none")
            .into()),
    }
}

fn read_bar(file: &Path, found: &mut Vec<Diagnostic>) -> Result<Picture> {
    let bar = load::read_screen(file, None, found)?;
    if bar.width > Screen::WIDTH || bar.height > BAR_LINES {
        let error = Diagnostic::error(format!("this picture is {}x{}", bar.width, bar.height));
        return Err(error.help(format!("the bar is {}x{BAR_LINES}", Screen::WIDTH)).into());
    }
    Ok(bar)
}
