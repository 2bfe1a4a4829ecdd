//! Gives different names in maps that would become one label a label each.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Kinds, Outline};
use crate::diagnostic::Diagnostic;
use crate::tables::constant_name;

/// A label that none of those names gets. It is an error only in code that uses it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Ambiguous {
    label: String,
    /// Each name, with the label that it has instead.
    names: Vec<(String, String)>,
}

impl Ambiguous {
    /// If one of `errors` is about this label, in assembly or in C, says why it is missing.
    pub fn explain(&self, errors: &[Diagnostic]) -> Option<Diagnostic> {
        let wanted = self.label.replace('.', "_");
        let is_it = |word: &str| {
            [".X", ".Y", ""].iter().any(|end| word.replace('.', "_") == format!("{wanted}{end}").replace('.', "_"))
        };
        let mut words = errors
            .iter()
            .flat_map(|one| one.message().split(|letter: char| !letter.is_alphanumeric() && !"._".contains(letter)));
        words.any(is_it).then(|| {
            let error =
                Diagnostic::error(format!("the maps have {} names that would be `{}`", self.names.len(), self.label));
            let noted =
                self.names.iter().fold(error, |error, (name, label)| error.note(format!("`{name}` is `{label}`")));
            noted.help("use one of those labels, or make the names differ in their first 20 letters and digits")
        })
    }
}

/// The new names of those that clash. Each keeps its start, and ends with a checksum of the whole.
struct Renames(BTreeMap<String, String>);

impl Renames {
    fn new<'a>(group: &str, names: impl Iterator<Item = &'a str>, found: &mut Vec<Ambiguous>) -> Self {
        let mut by_label: BTreeMap<String, BTreeSet<&str>> = BTreeMap::new();
        names
            .filter(|name| !name.is_empty())
            .for_each(|name| by_label.entry(constant_name(name)).or_default().extend([name]));
        let mut renames = BTreeMap::new();
        for (label, names) in by_label.into_iter().filter(|(_, names)| names.len() > 1) {
            let renamed = |name: &str| {
                let mut checksum = flate2::Crc::new();
                checksum.update(name.as_bytes());
                format!("{label:.13}_{:06X}", checksum.sum() & 0xFF_FFFF)
            };
            renames.extend(names.iter().map(|&name| (name.to_owned(), renamed(name))));
            let names = names.iter().map(|&name| (name.to_owned(), format!("{group}.{}", renamed(name)))).collect();
            found.push(Ambiguous { label: format!("{group}.{label}"), names });
        }
        Self(renames)
    }

    fn apply(&self, name: &mut String) {
        self.0.get(name).into_iter().for_each(|new| name.clone_from(new));
    }

    fn apply_to_keys<T>(&self, table: &mut BTreeMap<String, T>) {
        let renamed = |(name, value): (String, T)| (self.0.get(&name).cloned().unwrap_or(name), value);
        *table = std::mem::take(table).into_iter().map(renamed).collect();
    }
}

/// Each level comes with the start of its own labels. Kinds, classes and the properties of objects are one set for all.
pub fn tell_apart(levels: &mut [(String, &mut Outline)], kinds: &mut Kinds) -> Vec<Ambiguous> {
    let mut found = Vec::new();
    let of_kinds = Renames::new("kind", kinds.iter().map(|(_, name)| name), &mut found);
    kinds.own_names().iter_mut().for_each(|name| of_kinds.apply(name));
    let objects = || levels.iter().flat_map(|(_, level)| &level.objects);
    let classes = Renames::new("class", objects().map(|object| object.class.as_str()), &mut found);
    let properties =
        Renames::new("property", objects().flat_map(|one| one.properties.keys()).map(String::as_str), &mut found);
    for (start, level) in levels {
        for (table, is_trigger) in [("spawn", false), ("trigger", true)] {
            let listed = level.objects.iter().filter(|object| object.is_trigger == is_trigger);
            let names =
                Renames::new(&format!("{start}.{table}"), listed.map(|object| object.name.as_str()), &mut found);
            level
                .objects
                .iter_mut()
                .filter(|one| one.is_trigger == is_trigger)
                .for_each(|one| names.apply(&mut one.name));
        }
        for object in &mut level.objects {
            classes.apply(&mut object.class);
            properties.apply_to_keys(&mut object.properties);
        }
        let paths =
            Renames::new(&format!("{start}.path"), level.routes.iter().map(|route| route.name.as_str()), &mut found);
        for route in &mut level.routes {
            paths.apply(&mut route.name);
            route.links.iter_mut().for_each(|(_, property)| properties.apply(property));
        }
        let own = Renames::new(&format!("{start}.property"), level.properties.keys().map(String::as_str), &mut found);
        own.apply_to_keys(&mut level.properties);
        Renames::new("enum", level.enums.keys().map(String::as_str), &mut Vec::new()).apply_to_keys(&mut level.enums);
        for (name, values) in &mut level.enums {
            let group = format!("enum.{}", constant_name(name));
            Renames::new(&group, values.keys().map(String::as_str), &mut found).apply_to_keys(values);
        }
    }
    found.sort_by(|a, b| a.label.cmp(&b.label));
    found.dedup_by(|a, b| a.label == b.label);
    found
}
