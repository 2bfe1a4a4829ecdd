//! Makes texts of the string properties in maps that a game's code names.

use std::collections::{BTreeMap, BTreeSet};

use super::{Owner, Script, Text};
use crate::diagnostic::{Diagnostic, meant_or_all};
use crate::map::Words;
use crate::project::Project;
use crate::project::art::Graphics;
use crate::tables::constant_name;

/// A property that is to hold a text's address.
pub struct Link {
    level: usize,
    object: Option<usize>,
    property: String,
    /// Its place in the script, or nothing for an empty string.
    text: Option<usize>,
}

impl Script {
    /// `wanted` has the labels that the code uses. A property `NAME.LANGUAGE` is the translation of `NAME`.
    pub fn add_maps(
        &mut self,
        project: &Project,
        graphics: &Graphics,
        wanted: &BTreeSet<String>,
        found: &mut Vec<Diagnostic>,
    ) {
        let objects = graphics.levels.iter().flat_map(|level| &level.source.objects);
        let numbers: BTreeSet<String> =
            objects.flat_map(|one| one.properties.keys()).map(|name| constant_name(name)).collect();
        for (number, level) in graphics.levels.iter().enumerate() {
            let file = project.path(&project.manifest.levels[&level.name].file[0]);
            for words in &level.source.words {
                let is_wanted = |name: &&String| match (words.object, constant_name(name)) {
                    (Some(_), label) => wanted.contains(&format!("property.{label}")) && !numbers.contains(&label),
                    (None, label) => wanted.contains(&format!("levels.{}.property.{label}", level.name)),
                };
                for property in words.properties.keys().filter(is_wanted) {
                    let own = words.properties.iter().filter(|(name, _)| {
                        *name == property || name.rsplit_once('.').is_some_and(|(stem, _)| stem == property)
                    });
                    let own: BTreeMap<&String, &String> = own.collect();
                    let told: Vec<Diagnostic> = own.keys().map(|name| Words::left_out(name)).collect();
                    found.retain(|one| told.iter().all(|left_out| left_out.message() != one.message()));
                    let text = Text {
                        owner: Owner::Level(level.name.clone()),
                        name: None,
                        called: format!("the property `{property}` of {}", words.owner),
                        wordings: vec![String::new(); self.languages.len().max(1)],
                        width: None,
                        file: file.clone(),
                        row: None,
                    };
                    let text = self.add_property(text, property, &own).unwrap_or_else(|error| {
                        found.push(error.in_file(&file));
                        None
                    });
                    self.links.push(Link { level: number, object: words.object, property: property.clone(), text });
                }
            }
        }
    }

    fn add_property(
        &mut self,
        mut text: Text,
        property: &String,
        own: &BTreeMap<&String, &String>,
    ) -> Result<Option<usize>, Diagnostic> {
        if let Some(name) = own[property].trim().strip_prefix("texts.") {
            let reachable =
                self.texts.iter().enumerate().filter(|(_, one)| [&Owner::Game, &text.owner].contains(&&one.owner));
            let names: BTreeMap<String, usize> =
                reachable.filter_map(|(place, one)| Some((one.name.as_ref()?.to_string(), place))).collect();
            let known: Vec<&str> = names.keys().map(String::as_str).collect();
            let error =
                Diagnostic::error(format!("{} names `texts.{name}`, which its level does not have", text.called));
            return names.get(name).copied().map(Some).ok_or(error.help(meant_or_all(name, "texts", &known)));
        }
        for (name, wording) in own {
            let language = name[property.len()..].strip_prefix('.').map(constant_name);
            let place = language.map_or(Some(0), |language| self.languages.iter().position(|known| *known == language));
            let error =
                Diagnostic::error(format!("{} has the translation `{name}`, in no language of the game", text.called));
            let place = place.ok_or(error.help("the languages are the columns of the file of [texts]"))?;
            text.wordings[place] = wording.replace("\r\n", "\n").trim().to_owned();
        }
        if text.wordings.concat().is_empty() {
            return Ok(None);
        }
        self.texts.push(text);
        Ok(Some(self.texts.len() - 1))
    }

    /// `addresses` are those of the script's texts.
    pub(super) fn link(&self, graphics: &mut Graphics, addresses: &[usize]) {
        for Link { level, object, property, text } in &self.links {
            let source = &mut graphics.levels[*level].source;
            let properties = match object {
                Some(object) => &mut source.objects[*object].properties,
                None => &mut source.properties,
            };
            properties.insert(property.clone(), text.map_or(0, |text| addresses[text] as i32));
        }
    }
}
