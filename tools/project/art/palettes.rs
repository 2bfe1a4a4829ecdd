//! Chooses a project's palettes.

use std::collections::{BTreeMap, BTreeSet};
use std::convert::Infallible;
use std::path::Path;

use super::Job;
use super::mismatch::Mismatch;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::gfx::{Art, IndexedImage, Palette, PaletteIndex, Pins, choose_with_complaints};
use crate::project::cache::Shelf;
use crate::project::manifest::Name;
use crate::project::{MANIFEST, load};

/// Sprites, fonts and the bar can be on any screen, so every palette keeps the entries that they have in the main one, unless
/// its own pins say otherwise. The main one's mismatch is left for the sprites to report.
pub fn choose_palettes<'a>(
    job: &Job,
    arts: impl Iterator<Item = (&'a Option<Name>, Art<'a>)>,
    everywhere: Vec<(String, Art<'a>)>,
    found: &mut Vec<Diagnostic>,
) -> (BTreeMap<Name, Palette>, Option<Mismatch>) {
    let mut groups: BTreeMap<Name, Vec<Art>> =
        job.manifest.palettes.keys().map(|name| (name.clone(), Vec::new())).collect();
    for (name, art) in arts.filter_map(|(name, art)| Some((name.clone()?, art))) {
        groups.entry(name).or_default().push(art);
    }
    let choose = |name: &Name, arts: &[Art], inherited: Pins, found: &mut Vec<Diagnostic>| {
        let entry = job.manifest.palettes.get(name);
        let file = entry.and_then(|entry| entry.file.as_ref()).map(|file| job.input(file));
        let single = entry.into_iter().flat_map(|entry| &entry.pins).map(|(number, &colour)| (number.0, colour));
        let own = load::read_pins(file.as_deref(), single.clone())
            .map_err(|errors: Diagnostics| found.extend(errors))
            .unwrap_or_default();
        let pins = Pins(std::array::from_fn(|index| own.0[index].or(inherited.0[index])));
        let choose = || Ok::<_, Infallible>(choose_with_complaints(arts, pins));
        let Ok((palette, mut complaints)) = job.cached((Shelf::Palette, name), (arts, pins.0), choose);
        let mismatch = Mismatch::take(&mut complaints, name, own, |entries: &[PaletteIndex]| {
            let is_pinned = single.clone().any(|(index, _)| entries.contains(&index));
            file.clone().filter(|_| !is_pinned).unwrap_or_else(|| job.input(Path::new(MANIFEST)))
        });
        let fixed = file.map(|file| format!("{} fixes colours of the palette `{name}`", file.display()));
        found.extend(complaints.into_iter().map(|complaint| fixed.iter().fold(complaint.warning, Diagnostic::note)));
        (palette, mismatch)
    };
    let (main, main_mismatch) =
        choose(&Name::main(), &groups.remove(&Name::main()).unwrap_or_default(), Pins::default(), found);
    // What uses each entry.
    let mut users: [Vec<String>; 16] = Default::default();
    for (name, art) in everywhere {
        let indices = art.pictures.iter().flat_map(|(picture, _)| IndexedImage::new(picture, &main, art.role).pixels);
        for index in indices.filter(|&index| index > 0).collect::<BTreeSet<u8>>() {
            users[usize::from(index)].push(name.clone());
        }
    }
    let inherited = Pins(std::array::from_fn(|index| (!users[index].is_empty()).then_some(main.0[index])));
    let mut palettes = BTreeMap::from([(Name::main(), main)]);
    for (name, arts) in groups {
        let (palette, mismatch) = choose(&name, &arts, inherited, found);
        found.extend(mismatch.as_ref().map(Mismatch::warning));
        found.extend(
            recoloured(&name, &palette, &main, &users).map(|clash| clash.in_file(&job.input(Path::new(MANIFEST)))),
        );
        palettes.insert(name, palette);
    }
    (palettes, main_mismatch)
}

/// Warns if a palette's pins have taken entries from the sprites.
fn recoloured(name: &Name, palette: &Palette, main: &Palette, users: &[Vec<String>; 16]) -> Option<Diagnostic> {
    let taken = (0..16).filter(|&index| !users[index].is_empty() && palette.0[index] != main.0[index]);
    let describe = |index: usize| {
        let (here, there) = (palette.0[index].rgb(), main.0[index].rgb());
        format!("entry {index} is fixed at {here}, and is {there} in {}", users[index].join(", "))
    };
    let clashes: Vec<String> = taken.map(describe).collect();
    (!clashes.is_empty()).then(|| {
        Diagnostic::warning(format!("the palette `{name}` recolours sprites"))
            .note(clashes.join("\n"))
            .help("fix other entries, or fix these alike under [palettes.main]")
    })
}
