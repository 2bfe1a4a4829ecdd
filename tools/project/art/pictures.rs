//! Converts a project's pictures, each by itself and all at once.

use rayon::prelude::*;

use super::{Graphics, Job, Read, kept};
use crate::diagnostic::{Converted, Diagnostic, Result, about};
use crate::files;
use crate::gfx::{Palette, Picture, Pins, Screen};
use crate::project::cache::Shelf;
use crate::project::load;
use crate::project::manifest::{Name, PictureEntry};

/// The pictures that have a say in a named palette. What is wrong with them is left for `add_all` to report.
pub fn read_sharers<'a>(job: &Job<'a>) -> Vec<Read<'a, Picture>> {
    let read = |(name, entry): (&'a Name, &PictureEntry)| {
        let (palette, file) = (Some(entry.palette.clone()?), job.input(&entry.file));
        let value = load::read_screen(&file, entry.transparent, &mut Vec::new()).ok()?;
        Some(Read { name, file, palette, value })
    };
    job.manifest.pictures.par_iter().filter_map(read).collect()
}

pub fn add_all(job: &Job, graphics: &mut Graphics, found: &mut Vec<Diagnostic>) {
    let outcomes = job.manifest.pictures.par_iter().map(|(name, entry)| {
        let file = job.input(&entry.file);
        let palette = entry.palette.as_ref().and_then(|name| graphics.palettes.get(name)).copied();
        let outcome = files::read(&file).and_then(|bytes| {
            let made_from = (&bytes, format!("{entry:?}"), palette.map(|palette| palette.0));
            job.cached((Shelf::Picture, name), made_from, || convert(&bytes, entry, palette))
        });
        (name, file, outcome)
    });
    for (name, file, outcome) in outcomes.collect::<Vec<_>>() {
        let picture = kept(about(&file, outcome, found), &file, found);
        graphics.pictures.extend(picture.map(|(palette, vram)| (name.clone(), palette, vram)));
    }
}

/// Gives the palette and the bytes in VRAM. Without a `palette`, the picture gets its own.
fn convert(bytes: &[u8], entry: &PictureEntry, palette: Option<Palette>) -> Result<Converted<(Palette, Vec<u8>)>> {
    let Converted { value: picture, mut warnings } = load::decode_screen(bytes, entry.transparent)?;
    let screen = match palette {
        Some(palette) => Screen::with_palette(&picture, palette, entry.dither),
        None => Screen::convert(&picture, Pins::default(), entry.dither),
    };
    warnings.extend(screen.warnings);
    match screen.value.to_vram() {
        Ok(vram) => Ok(Converted { value: (screen.value.palette, vram), warnings }),
        Err(errors) => Err(warnings.into_iter().chain(errors).collect()),
    }
}
