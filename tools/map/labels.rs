//! Finds different names in maps that would become one label.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::{Kinds, Source};
use crate::diagnostic::Diagnostic;
use crate::tables::{constant_name, label_clash};

/// For each label, the names that want it and the first file of each.
#[derive(Default)]
pub struct Labels(BTreeMap<String, Vec<(String, PathBuf)>>);

impl Labels {
    /// Adds a level's names. Kinds, classes and the properties of objects must also differ from earlier levels'.
    pub fn add_level(&mut self, file: &Path, source: &Source, kinds: &Kinds) -> Vec<Diagnostic> {
        let (mut own, mut found) = (Self::default(), Vec::new());
        found.extend(kinds.iter().filter_map(|(_, name)| self.claim("kind", "kind", name, file)));
        found.extend(source.properties.keys().filter_map(|name| own.claim("property", "map's property", name, file)));
        for object in &source.objects {
            let table = if object.is_trigger { "trigger" } else { "spawn" };
            let by_name = own.claim(table, "object", &object.name, file);
            // A name that serves as the class is one fault.
            let by_class = self.claim("class", "class", &object.class, file);
            found.extend(by_class.filter(|_| by_name.is_none() || object.class != object.name));
            found.extend(by_name);
            found.extend(object.properties.keys().filter_map(|name| self.claim("property", "property", name, file)));
        }
        found
    }

    fn claim(&mut self, group: &str, noun: &str, name: &str, file: &Path) -> Option<Diagnostic> {
        let label = format!("{group}.{}", constant_name(name));
        let names = self.0.entry(label.clone()).or_default();
        if name.is_empty() || names.iter().any(|(known, _)| known == name) {
            return None;
        }
        names.push((name.to_owned(), file.to_owned()));
        let [(first, first_file), _, ..] = &names[..] else { return None };
        let place = if first_file == file { String::new() } else { format!(" in {}", first_file.display()) };
        let error = label_clash(&format!("the {noun} `{first}`{place}"), &format!("the {noun} `{name}`"), &label);
        Some(
            error
                .note("a label has the first 20 characters of a name, in upper case, with `_` for signs")
                .in_file(file),
        )
    }
}
