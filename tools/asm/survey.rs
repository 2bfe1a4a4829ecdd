//! Finds the names that a game defines and uses, by assembling it without the runtime.
//!
//! Its text alone would not tell: names can come from macros, and files from defines, and an `IF` can leave both out.

use std::collections::{BTreeMap, BTreeSet};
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
    /// The strings that are not all ASCII.
    pub strings: BTreeSet<Spelt>,
    /// The labels that are defined in a scene, each with that scene.
    pub scenes_labels: BTreeMap<String, String>,
    /// What each scene's statements name, as in `references`, with the first place.
    pub scenes_references: BTreeMap<(String, Vec<String>), (PathBuf, usize)>,
    scene: Option<String>,
}

/// A string in a game's source.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spelt {
    pub file: PathBuf,
    pub line: usize,
    pub bytes: Vec<u8>,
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

    /// Of the names that a reference may have, the one that the game defines, or else the one without a module.
    pub fn meaning<'a>(&self, names: &'a [String]) -> Option<&'a String> {
        names.iter().find(|name| self.labels.contains(*name)).or(names.last())
    }

    pub(crate) fn labels(&self) -> impl Iterator<Item = &String> {
        self.labels.iter()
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

    fn file_and_line(&self) -> (PathBuf, usize) {
        self.place_outside_macros().map(|place| (place.file.path.clone(), place.line())).unwrap_or_default()
    }

    /// The library marks each scene with the labels `scenes.NAME.start` and `.end`.
    pub(super) fn survey_label(&mut self, name: &str) {
        if let Some(survey) = self.surveyed() {
            survey.labels.insert(name.to_owned());
            survey.scenes_labels.extend(survey.scene.clone().map(|scene| (name.to_owned(), scene)));
        } else if let Some((survey, mark)) = self.survey.as_mut().zip(name.strip_prefix("scenes.")) {
            survey.scene = super::usual(mark).strip_suffix(".start").map(str::to_owned);
        }
    }

    pub(super) fn survey_reference(&mut self, spelt: &str) {
        if self.survey.is_none() {
            return;
        }
        let (names, place) = (self.scope.candidates(spelt), self.file_and_line());
        if let Some(survey) = self.surveyed() {
            if let Some(scene) = survey.scene.clone() {
                survey.scenes_references.entry((scene, names.clone())).or_insert(place);
            }
            survey.references.insert(names);
        }
    }

    /// `file` is that of an INCBIN, whose lines each count as a string.
    pub(super) fn survey_text(&mut self, text: &[u8], file: Option<&Path>) {
        if self.survey.is_none() || text.is_ascii() {
            return;
        }
        let spelt = |(file, line): (PathBuf, usize), bytes: &[u8]| Spelt { file, line, bytes: bytes.to_vec() };
        let strings: Vec<Spelt> = match file {
            Some(file) => text
                .split(|&byte| byte == b'\n')
                .zip(1..)
                .map(|(bytes, line)| spelt((file.into(), line), bytes))
                .collect(),
            None => vec![spelt(self.file_and_line(), text)],
        };
        if let Some(survey) = self.surveyed() {
            survey.strings.extend(strings.into_iter().filter(|string| !string.bytes.is_ascii()));
        }
    }
}
