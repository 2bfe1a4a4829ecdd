//! Tells once that a palette's fixed colours are not the art's, however many assets have them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use crate::diagnostic::{Diagnostic, Severity};
use crate::gfx::{Complaint, PaletteIndex, Pins, Rgb333};
use crate::project::manifest::Name;

/// Art that lacks more colours than this was not drawn for the palette, and keeps its own warning.
const MOST_LACKING: usize = 3;
const MOST_LISTED: usize = 3;

pub struct Mismatch {
    palette: Name,
    file: PathBuf,
    /// The colour that each entry is fixed at, and the one that indexed art has there.
    entries: BTreeMap<PaletteIndex, (Rgb333, Rgb333)>,
    lacking: BTreeSet<Rgb333>,
    /// The names of the art that it concerns.
    pub arts: BTreeSet<String>,
}

impl Mismatch {
    /// Takes the `complaints` that the `fixed` colours explain. `file` says where some entries are fixed.
    pub fn take(
        complaints: &mut Vec<Complaint>,
        palette: &Name,
        fixed: Pins,
        file: impl FnOnce(&[PaletteIndex]) -> PathBuf,
    ) -> Option<Self> {
        let differing = |&(index, drawn): &(PaletteIndex, Rgb333)| {
            Some((index, (fixed.0[usize::from(index)].filter(|&colour| colour != drawn)?, drawn)))
        };
        let entries: BTreeMap<_, _> = complaints.iter().flat_map(|one| &one.refused).filter_map(differing).collect();
        let takes_room = !entries.is_empty() || fixed.0[1..].iter().all(Option::is_some);
        let is_displaced = |colour: &Rgb333| entries.values().any(|(_, drawn)| drawn == colour);
        let is_explained = |one: &mut Complaint| {
            let is_few = one.lacking.iter().filter(|colour| !is_displaced(colour)).count() <= MOST_LACKING;
            one.refused.iter().any(|claim| differing(claim).is_some())
                || takes_room && !one.lacking.is_empty() && is_few
        };
        let explained: Vec<Complaint> = complaints.extract_if(.., is_explained).collect();
        let lacking = explained.iter().flat_map(|one| &one.lacking).copied().filter(|colour| !is_displaced(colour));
        (!explained.is_empty()).then(|| Self {
            palette: palette.clone(),
            file: file(&entries.keys().copied().collect::<Vec<PaletteIndex>>()),
            lacking: lacking.collect(),
            arts: explained.iter().map(|one| one.art.clone()).collect(),
            entries: entries.clone(),
        })
    }

    pub fn warning(&self) -> Diagnostic {
        self.describe(Severity::Warning)
    }

    /// For when the sprites can be converted in their own colours, and not in the palette's.
    pub fn error(&self) -> Diagnostic {
        self.describe(Severity::Error).note("with those changes, the sprites need too many layers or patterns")
    }

    fn describe(&self, severity: Severity) -> Diagnostic {
        let Self { palette, file, entries, lacking, arts } = self;
        let entry = |(index, (fixed, drawn)): (_, &(Rgb333, Rgb333))| {
            format!("{} in entry {index}, where the art has {}", fixed.rgb(), drawn.rgb())
        };
        let causes = [
            (!entries.is_empty()).then(|| format!("has {}", some_of(entries.iter().map(entry), "; "))),
            (!lacking.is_empty())
                .then(|| format!("lacks the art's {}", some_of(lacking.iter().map(|one| one.rgb().to_string()), ", "))),
        ];
        let causes: Vec<String> = causes.into_iter().flatten().collect();
        Diagnostic::new(severity, format!("the palette `{palette}` {}", causes.join(", and ")))
            .note(format!("that changes colours or indices in {}", some_of(arts.iter().cloned(), ", ")))
            .help("give the palette the art's colours, or make the same change in the art")
            .in_file(file)
    }
}

/// The first few, and how many more there are.
fn some_of(all: impl ExactSizeIterator<Item = String>, separator: &str) -> String {
    let more = all.len().saturating_sub(MOST_LISTED);
    let listed = all.take(MOST_LISTED).chain((more > 0).then(|| format!("and {more} more")));
    listed.collect::<Vec<String>>().join(separator)
}
