//! Finds the names that a game defines and uses, by assembling it without the runtime.
//!
//! Its text alone would not tell: names can come from macros, and files from defines, and an `IF` can leave both out.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::assembler::Assembler;
use super::include::Files;
use super::{Library, Options};

/// The second pass knows the constants that stand below their use.
const PASSES: u8 = 2;

#[derive(Clone, Debug, Default)]
pub struct Survey {
    library: PathBuf,
    /// By their full names, with the structures and their fields.
    pub(super) labels: BTreeSet<String>,
    pub(super) macros: BTreeSet<String>,
    pub(super) structures: BTreeSet<String>,
    /// For each label that the game uses, the full names that it may have, the nearest first.
    pub(super) references: BTreeSet<Vec<String>>,
    /// The files that were read or looked for.
    pub files: BTreeSet<PathBuf>,
}

impl Survey {
    /// `source` includes the game, and the part of `library` that stands before it. Faults are left for the real
    /// assembly to report.
    pub fn of(source: &Path, library: &Library, options: &Options) -> Self {
        let mut assembler = Assembler::new(options, 1, Files::with_library(options, library));
        assembler.survey = Some(Self { library: library.folder.clone(), ..Self::default() });
        if let Ok(main) = assembler.files.source(source) {
            assembler = assembler.run_passes(&main, options, PASSES);
        }
        Self { files: assembler.files.wanted, ..assembler.survey.unwrap_or_default() }
    }

    /// The names that the game uses and does not define.
    pub(crate) fn wants(&self) -> impl Iterator<Item = &String> {
        self.references.iter().filter(|names| !names.iter().any(|name| self.labels.contains(name))).flatten()
    }
}

impl Assembler<'_> {
    /// The survey, if one is being made and the statement that is running is the game's.
    pub(super) fn surveyed(&mut self) -> Option<&mut Survey> {
        let is_games = !self.place_outside_macros()?.file.path.starts_with(&self.survey.as_ref()?.library);
        self.survey.as_mut().filter(|_| is_games)
    }

    pub(super) fn survey_reference(&mut self, spelt: &str) {
        if self.survey.is_some() {
            let names = self.scope.candidates(spelt);
            self.surveyed().map(|survey| survey.references.insert(names));
        }
    }
}
