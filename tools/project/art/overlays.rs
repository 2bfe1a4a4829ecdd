//! Reads a project's fonts and status bar, which share VRAM's last page.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Graphics, Job, Read, kept};
use crate::diagnostic::{Diagnostic, Result};
use crate::files;
use crate::gfx::sprite::{self, Size};
use crate::gfx::{self, Art, Font, Letters, Picture, Rgb, Role, Screen};
use crate::project::manifest::{FontEntry, Name};
use crate::project::{MANIFEST, load};

const FONT_LINES: usize = 160;
/// Smooth scrolling keeps a quarter of the tiles there.
const LINES_FOR_SCROLLING: usize = 64;
const BAR_LINES: usize = 20;

pub struct Overlays<'a> {
    fonts: Vec<Read<'a, (Font, bool)>>,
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
            let pictures = font.value.0.pictures().map(|letter| (letter, 1)).collect();
            Art { name: format!("the font `{}`", font.name), role: Role::Overlay, pictures }
        });
        fonts.chain(self.bar.iter().map(|bar| Screen::art("the bar", bar))).map(|art| (art.name.clone(), art))
    }

    /// A game that names no font gets the plain one, in the main palette's lightest colour.
    pub fn add_to(self, graphics: &mut Graphics, found: &mut Vec<Diagnostic>) {
        let palette = graphics.palettes[&Name::main()];
        let bar = self.bar.map(|bar| Screen::with_palette(&bar, palette, false).value.image);
        graphics.bar = bar.map(|image| image.crop(0, 0, Screen::WIDTH, BAR_LINES));
        for Read { name, file, value: (font, is_proportional), .. } in self.fonts {
            graphics.fonts.push(PlacedFont {
                name: name.clone(),
                file,
                letters: font.in_palette(&palette, is_proportional),
            });
        }
        if graphics.fonts.is_empty() {
            let plain = Font::plain(palette[palette.lightest()].rgb()).map_err(|errors| found.extend(errors));
            let letters = plain.map(|font| font.in_palette(&palette, false));
            graphics.fonts.extend(letters.map(|letters| PlacedFont {
                name: Name::main(),
                file: MANIFEST.into(),
                letters,
            }));
        }
    }
}

impl Graphics {
    /// The font that a game starts with: `main`, or else the first.
    pub fn first_font(&self) -> Option<&PlacedFont> {
        self.fonts.iter().find(|font| font.name == Name::main()).or(self.fonts.first())
    }

    pub fn has_letter(&self, letter: char) -> bool {
        self.fonts.iter().any(|font| font.letters.has(letter))
    }

    /// The room for fonts in VRAM.
    pub fn font_lines(&self) -> usize {
        FONT_LINES - if self.is_smooth { LINES_FOR_SCROLLING } else { 0 }
    }
}

#[derive(Serialize, Deserialize)]
pub struct PlacedFont {
    pub name: Name,
    pub file: PathBuf,
    pub letters: Letters,
}

/// Also gives whether it is to be proportional.
fn read_font(name: &Name, entry: &FontEntry, file: &Path, found: &mut Vec<Diagnostic>) -> Result<(Font, bool)> {
    let bytes = entry.file.as_ref().map(|_| files::read(file)).transpose()?;
    let is_sheet = bytes.as_ref().is_some_and(|bytes| !gfx::is_bdf(bytes));
    let has_keys_of_a_sheet = entry.size.is_some() || entry.transparent.is_some() || !entry.letters.is_empty();
    if if is_sheet { entry.colour.is_some() } else { has_keys_of_a_sheet } {
        return Err(Diagnostic::error(format!("the font `{name}` mixes keys that do not go together"))
            .help(
                "`size`, `transparent` and `letters` describe a sheet; `colour` is for a BDF file or the built-in font",
            )
            .into());
    }
    let colour = entry.colour.unwrap_or(Rgb([255; 3]));
    let mut font = match bytes {
        None => Font::plain(colour)?,
        Some(bytes) if !is_sheet => Font::from_bdf(&bytes, colour)?,
        Some(_) => {
            let size = entry.size.or(Some(Size { width: 8, height: 8 }));
            let options = sprite::Options { size, transparent: entry.transparent, ..sprite::Options::default() };
            let order = Some(entry.letters.concat()).filter(|order| !order.is_empty());
            Font::new(load::read_sheet(file, &options, &gfx::Take::default(), found)?.0, order.as_deref())?
        }
    };
    if entry.fallback {
        font.fill_gaps()?;
    }
    Ok((font, entry.proportional))
}

fn read_bar(file: &Path, found: &mut Vec<Diagnostic>) -> Result<Picture> {
    let bar = load::read_screen(file, None, found)?;
    if bar.width > Screen::WIDTH || bar.height > BAR_LINES {
        let error = Diagnostic::error(format!("this picture is {}x{}", bar.width, bar.height));
        return Err(error.help(format!("the bar is {}x{BAR_LINES}", Screen::WIDTH)).into());
    }
    Ok(bar)
}
