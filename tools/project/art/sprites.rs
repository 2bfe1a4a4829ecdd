//! Reads a project's sprite sheets, and cuts them into one bank of patterns.

use super::mismatch::Mismatch;
use super::{Graphics, Job, Read, kept};
use crate::diagnostic::{Diagnostic, Result};
use crate::gfx::sprite::{Bank, Sheet, Sprite};
use crate::gfx::{Art, Palette, Pins, choose_palette};
use crate::project::manifest::{Name, SpriteEntry};
use crate::project::{BUILD_FOLDER, load};

impl Read<'_, Sheet> {
    pub fn art(&self) -> Art<'_> {
        self.value.art(&self.file.display().to_string())
    }
}

pub fn read_all<'a>(job: &Job<'a>, graphics: &mut Graphics, found: &mut Vec<Diagnostic>) -> Vec<Read<'a, Sheet>> {
    let mut sheets = Vec::new();
    for (name, entry) in &job.manifest.sprites {
        let file = job.input(&entry.file);
        let sheet = load::read_sheet(&file, &entry.options(), &entry.take(), found).and_then(|(sheet, slice)| {
            graphics.boxes.extend(body(name, entry, slice)?.map(|body| (name.clone(), body)));
            Ok(sheet)
        });
        sheets.extend(kept(sheet, &file, found).map(|value| Read { name, file, palette: Some(Name::main()), value }));
    }
    sheets
}

/// The box that a sprite's keys give it.
fn body(name: &Name, entry: &SpriteEntry, slice: Option<[i64; 4]>) -> Result<Option<[u8; 4]>> {
    let Some(slice) = slice else { return Ok(entry.body) };
    if entry.body.is_some() {
        return Err(Diagnostic::error(format!("the sprite `{name}` has both `box` and `slice`"))
            .help("keep one")
            .into());
    }
    if slice.iter().any(|&number| u8::try_from(number).is_err()) {
        let error = Diagnostic::error(format!("the slice of the sprite `{name}` is not within its frames"));
        return Err(error.help("move it inside the canvas").into());
    }
    Ok(Some(slice.map(|number| number as u8)))
}

/// If the main palette's `mismatch` is the cause of all errors, it is reported in their place.
pub fn add_all(
    job: &Job,
    graphics: &mut Graphics,
    sheets: &mut [Read<Sheet>],
    mismatch: Option<Mismatch>,
    found: &mut Vec<Diagnostic>,
) {
    let (main, mut errors) = (graphics.palettes[&Name::main()], Vec::new());
    let reducible = sheets.iter_mut().filter(|sheet| job.manifest.sprites[sheet.name].reduce);
    let reduced: Vec<(&Name, Diagnostic)> = reducible
        .filter_map(|sheet| Some((sheet.name, sheet.value.reduce_colours(&main)?.in_file(&sheet.file))))
        .collect();
    (graphics.bank, graphics.sprites) = cut(sheets, |_| main, &mut errors);
    for (name, warning) in reduced {
        let Some((_, sprite)) = graphics.sprites.iter().find(|(other, _)| other == name) else { continue };
        let preview = format!("{name}.reduced.png");
        found.push(warning.note(format!("{BUILD_FOLDER}/{preview} shows the result")));
        graphics.previews.push((preview, graphics.bank.preview(sprite, &main).to_png()));
    }
    let passes_as_drawn = |mismatch: &Mismatch| {
        let as_drawn = |art: Art| {
            if mismatch.arts.contains(&art.name) { choose_palette(&[art], Pins::default()).value } else { main }
        };
        let mut errors = Vec::new();
        cut(sheets, as_drawn, &mut errors);
        errors.is_empty()
    };
    match mismatch {
        Some(mismatch) if !errors.is_empty() && passes_as_drawn(&mismatch) => found.push(mismatch.error()),
        _ => found.extend(mismatch.iter().map(Mismatch::warning).chain(errors)),
    }
}

fn cut(
    sheets: &[Read<Sheet>],
    palette: impl Fn(Art) -> Palette,
    errors: &mut Vec<Diagnostic>,
) -> (Bank, Vec<(Name, Sprite)>) {
    let (mut bank, mut sprites) = (Bank::unlimited(), Vec::new());
    for sheet in sheets {
        let sprite = bank.add(&sheet.name.to_string(), &sheet.value, &palette(sheet.art()));
        sprites.extend(kept(sprite, &sheet.file, errors).map(|sprite| (sheet.name.clone(), sprite)));
    }
    (bank, sprites)
}
