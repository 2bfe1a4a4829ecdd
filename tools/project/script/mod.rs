//! Gathers a game's texts from its CSV files and its maps.

mod book;
mod dialog;
mod from_maps;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

pub use book::Book;
pub use dialog::DialogBox;

use super::Project;
use super::manifest::Name;
use crate::diagnostic::{Diagnostic, Result};
use crate::files;
use crate::text::{Row, Table};

/// What a text is loaded with.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Owner {
    Game,
    Level(Name),
    Scene(Name),
}

struct Text {
    owner: Owner,
    /// That of its label. One from a map has none.
    name: Option<Name>,
    /// What messages call it.
    called: String,
    /// One for each language, which may be empty.
    wordings: Vec<String>,
    width: Option<usize>,
    file: PathBuf,
    /// The file's text, and a line in it.
    row: Option<(Rc<str>, usize)>,
}

#[derive(Default)]
pub struct Script {
    /// As in their labels. A game without a table of texts has none, and its maps' texts have one wording.
    pub languages: Vec<String>,
    texts: Vec<Text>,
    links: Vec<from_maps::Link>,
}

impl Text {
    fn locate(&self, diagnostic: Diagnostic) -> Diagnostic {
        let located = diagnostic.in_file(&self.file);
        match &self.row {
            Some((source, line)) => located.on_line(source.as_bytes(), *line),
            None => located,
        }
    }
}

impl Script {
    /// The first table that the manifest names decides the languages.
    pub fn read(project: &Project, found: &mut Vec<Diagnostic>) -> Self {
        let manifest = &project.manifest;
        let levels = manifest.levels.iter().map(|(name, entry)| (Owner::Level(name.clone()), entry.texts.as_ref()));
        let scenes = manifest.scenes.iter().map(|(name, entry)| (Owner::Scene(name.clone()), entry.texts.as_ref()));
        let all =
            [(Owner::Game, manifest.texts.as_ref().map(|entry| &entry.file))].into_iter().chain(levels).chain(scenes);
        let mut script = Self::default();
        for (owner, file) in all.filter_map(|(owner, file)| Some((owner, project.input(file?)))) {
            if let Err(errors) = script.add_table(&owner, &file, found) {
                found.extend(errors.in_file(&file));
            }
        }
        let mut first: BTreeMap<&Name, &Text> = BTreeMap::new();
        for (name, text) in script.texts.iter().filter_map(|text| Some((text.name.as_ref()?, text))) {
            let Some(other) = first.insert(name, text) else { continue };
            let place = format!("{}:{}", other.file.display(), other.row.as_ref().map_or(0, |row| row.1));
            let error = Diagnostic::error(format!("there is a text `{name}` already, at {place}"));
            found.push(
                text.locate(error.help("rename one. A text that several levels need belongs in the file of [texts]")),
            );
        }
        script
    }

    fn add_table(&mut self, owner: &Owner, file: &Path, found: &mut Vec<Diagnostic>) -> Result<()> {
        let source: Rc<str> = Table::text(&files::read(file)?).into();
        let Table { languages, rows } = Table::read(&source)?;
        if self.languages.is_empty() {
            self.languages.clone_from(&languages);
        }
        if let Some(other) = languages.iter().find(|language| !self.languages.contains(language)) {
            let error = Diagnostic::error(format!("the game's first table of texts has no language {other}"));
            return Err(error.help(format!("its languages are {}", self.languages.join(", "))).into());
        }
        for Row { name, wordings, width, line } in rows {
            let own = |language: &String| Some(wordings[languages.iter().position(|own| own == language)?].clone());
            let mut text = Text {
                owner: owner.clone(),
                name: None,
                called: format!("the text `{name}`"),
                wordings: self.languages.iter().map(|language| own(language).unwrap_or_default()).collect(),
                width,
                file: file.to_owned(),
                row: Some((source.clone(), line)),
            };
            match Name::try_from(name.clone()) {
                Ok(name) => text.name = Some(name),
                Err(_) if name.is_empty() => found.push(text.locate(Diagnostic::error("this text has no name"))),
                Err(why) => found.push(text.locate(Diagnostic::error(why))),
            }
            self.texts.push(text);
        }
        Ok(())
    }

    /// Assembly that defines the labels of the texts and their numbers, before they have been laid out.
    pub fn labels(&self) -> String {
        let texts = self.texts.iter().filter_map(|text| Some(format!("texts.{}:\n", text.name.as_ref()?)));
        let pieces = self.texts.iter().flat_map(|text| &text.wordings).flat_map(|wording| wording.split('{').skip(1));
        let names = pieces.filter_map(|piece| Name::try_from(piece.split_once('}')?.0.to_owned()).ok());
        texts.chain(names.collect::<BTreeSet<Name>>().iter().map(|name| format!("numbers.{name}:\n"))).collect()
    }

    /// The labels of the texts that are loaded with a scene, each with that scene.
    pub fn scenes_labels(&self) -> impl Iterator<Item = (String, String)> {
        self.texts.iter().filter_map(|text| match (&text.owner, &text.name) {
            (Owner::Scene(scene), Some(name)) => Some((format!("texts.{name}"), scene.to_string())),
            _ => None,
        })
    }
}
