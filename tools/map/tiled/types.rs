//! The classes and enums of a Tiled project. A map saves only the members that differ from their class's.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::Path;

use serde_json::Value;
use tiled::{Properties, PropertyValue};
use unicode_normalization::UnicodeNormalization;

use super::element::Element;
use super::{json, properties};
use crate::diagnostic::{Diagnostic, Result, meant_or_all};
use crate::files;
use crate::map::Loader;
use crate::map::limits::Limits;

/// A class cannot have itself as a member, but a file can say so.
const DEEPEST: usize = 8;

#[derive(Default)]
pub struct Types {
    /// The members of each class, by its name and by what it is used as: `object`, `tile`, `property` and so on.
    classes: BTreeMap<(String, String), Vec<Element>>,
    enums: BTreeMap<String, Enum>,
    /// A warning for each value that its enum does not have, and for each class that is misspelt.
    pub strays: RefCell<BTreeMap<String, Diagnostic>>,
}

struct Enum {
    values: Vec<String>,
    are_flags: bool,
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().nfc().collect()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

impl Enum {
    fn numbered(&self) -> impl Iterator<Item = (&String, i32)> {
        self.values.iter().zip(0..).map(|(name, place)| (name, if self.are_flags { 1 << place.min(31) } else { place }))
    }

    /// Tiled saves a value as its number, or as its name, with commas between flags.
    fn number(&self, property: &Element) -> Option<i32> {
        let value: String = property.get("value").nfc().collect();
        let find = |name: &str| self.numbered().find(|(own, _)| *own == name).map(|(_, number)| number);
        match value.parse() {
            Ok(number) => Some(number),
            Err(_) if self.are_flags => value.split_terminator(',').try_fold(0, |all, name| Some(all | find(name)?)),
            Err(_) => find(&value),
        }
    }
}

impl Types {
    /// Adds the types of a `.tiled-project`, and of the file of object types that Tiled up to 1.8 names there.
    pub fn add_project(&mut self, path: &Path, load: Loader) -> Result<()> {
        let project = json::parse(&files::text(&load(path)?))?;
        for own in list(&project["propertyTypes"]) {
            let name = text(&own["name"]);
            if own["type"] != "class" {
                let values = list(&own["values"]).iter().map(text).collect();
                self.enums.insert(name, Enum { values, are_flags: own["valuesAsFlags"] == true });
                continue;
            }
            let uses = list(&own["useAs"]).iter().map(text).chain(["property".to_owned()]);
            let members = json::properties(&own["members"], &Value::Null).children;
            self.classes.extend(uses.map(|used_as| ((name.clone(), used_as), members.clone())));
        }
        match project["objectTypesFile"].as_str().filter(|name| !name.is_empty()) {
            Some(name) => {
                let path = files::locate(&path.with_file_name(name));
                self.add_object_types(&files::text(&load(&path)?)).map_err(|errors| errors.in_file(&path))
            }
            None => Ok(()),
        }
    }

    fn add_object_types(&mut self, file: &str) -> Result<()> {
        let types: Vec<(String, Vec<Element>)> = if file.trim_start().starts_with('[') {
            let of_json =
                |own: &Value| (text(&own["name"]), json::properties(&own["properties"], &Value::Null).children);
            list(&json::parse(file)?).iter().map(of_json).collect()
        } else {
            let member = |own: &Element| own.clone().with("value", Some(own.get("default")));
            let of_xml = |own: &Element| (own.get("name").nfc().collect(), own.all("property").map(member).collect());
            Element::from_xml(file)?.all("objecttype").map(of_xml).collect()
        };
        for (name, members) in types {
            self.classes
                .extend(["object", "tile"].map(|used_as| ((name.clone(), used_as.to_owned()), members.clone())));
        }
        Ok(())
    }

    /// Each enum's name, with the names and numbers of its values.
    pub fn enums(&self) -> BTreeMap<String, BTreeMap<String, i32>> {
        let values = |own: &Enum| own.numbered().map(|(name, number)| (name.clone(), number)).collect();
        self.enums.iter().map(|(name, own)| (name.clone(), values(own))).collect()
    }

    /// The members of a `class`, with each of `own` laid over them in turn.
    pub fn resolve(&self, class: &str, used_as: &str, own: &[&Properties], limits: &Limits) -> Result<Properties> {
        let members = self.classes.get(&(class.to_owned(), used_as.to_owned()));
        if members.is_none() && !class.is_empty() {
            self.note_misspelt(class, used_as);
        }
        let members = members.into_iter().flatten();
        let members = self.flatten(members, matches!(used_as, "tile" | "layer"), limits)?.into_iter();
        let own = own.iter().copied().flatten().map(|(name, value)| (name.clone(), value.clone()));
        Ok(members.map(|(name, value)| (name.nfc().collect(), value)).chain(own).collect())
    }

    /// `Bat` is not `bat` to Tiled, though a game's code has one label for both.
    fn note_misspelt(&self, class: &str, used_as: &str) {
        let letters = |name: &str| name.nfkc().filter(|own| own.is_alphanumeric()).collect::<String>().to_lowercase();
        let mut fitting = self.classes.iter().filter(|((_, own), members)| own == used_as && !members.is_empty());
        if let Some(((meant, _), _)) = fitting.find(|((name, _), _)| letters(name) == letters(class)) {
            let message = format!("the class `{class}` does not get the members of the project's class `{meant}`");
            let warning =
                Diagnostic::warning(&message).help(format!("in Tiled, spell the {used_as}'s class `{meant}`"));
            self.strays.borrow_mut().insert(message, warning);
        }
    }

    /// Makes each enum its number, and each member of a class a property `NAME.MEMBER`. In a tile or a layer, which are
    /// `of_cells`, the enum `kind` is its value's name.
    pub fn flatten<'a>(
        &self,
        properties: impl Iterator<Item = &'a Element>,
        of_cells: bool,
        limits: &Limits,
    ) -> Result<BTreeMap<String, PropertyValue>> {
        let mut flat = BTreeMap::new();
        for property in properties {
            let name = property.get("name");
            let names_a_kind = of_cells && name.eq_ignore_ascii_case("kind");
            let kind = self.enum_of(property).filter(|_| names_a_kind).and_then(|own| {
                let number = own.number(property)?;
                own.numbered().find(|value| value.1 == number)
            });
            match kind {
                Some((kind, _)) => drop(flat.insert(name.to_owned(), PropertyValue::StringValue(kind.clone()))),
                None => self.add(name, property, 0, &mut flat, limits)?,
            }
        }
        Ok(flat)
    }

    fn enum_of(&self, property: &Element) -> Option<&Enum> {
        self.enums.get(&property.get("propertytype").nfc().collect::<String>())
    }

    fn enum_value(&self, own: &Enum, name: &str, property: &Element) -> Option<PropertyValue> {
        let (number, value) = (own.number(property), property.get("value"));
        if number.is_none() {
            let sort = property.get("propertytype");
            let message = format!(
                "the property `{name}` is left out where it is `{value}`, which the enum `{sort}` does not have"
            );
            let known: Vec<&str> = own.values.iter().map(String::as_str).collect();
            let warning = Diagnostic::warning(&message).help(meant_or_all(value, "values", &known));
            self.strays.borrow_mut().insert(message, warning);
        }
        number.map(PropertyValue::IntValue)
    }

    fn add(
        &self,
        name: &str,
        property: &Element,
        depth: usize,
        flat: &mut BTreeMap<String, PropertyValue>,
        limits: &Limits,
    ) -> Result<()> {
        limits.properties.spend(1, format_args!("the property `{name:.80}`"))?;
        if property.get("type") != "class" && property.all("properties").next().is_none() {
            let value = match self.enum_of(property) {
                Some(own) => self.enum_value(own, name, property),
                None => properties::value(property),
            };
            flat.extend(value.map(|value| (name.to_owned(), value)));
            return Ok(());
        }
        if depth == DEEPEST {
            let error =
                Diagnostic::error(format!("the property `{name}` has classes in classes more than {DEEPEST} deep"));
            return Err(error.help("check that no class has itself as a member").into());
        }
        let key = (property.get("propertytype").nfc().collect(), "property".to_owned());
        let mut members: BTreeMap<&str, Element> = BTreeMap::new();
        for member in self.classes.get(&key).into_iter().flatten().chain(property.properties()) {
            let known = members.entry(member.get("name")).or_default();
            known.attributes.remove("value");
            known.attributes.extend(member.attributes.clone());
            known.children.extend(member.children.iter().cloned());
            known.text.clone_from(&member.text);
        }
        members.iter().try_for_each(|(own, member)| self.add(&format!("{name}.{own}"), member, depth + 1, flat, limits))
    }
}
