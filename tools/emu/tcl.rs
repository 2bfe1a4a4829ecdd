//! Writes values as Tcl source.

use std::fmt::{Display, Write};
use std::path::Path;

use crate::c::{Type, Variables};
use crate::files;
use crate::game::{Check, Game, Places, Scene};

/// One word that stands for exactly `text`, in ASCII, so that no encoding or substitution can change it.
pub fn quote(text: &str) -> String {
    let mut word = String::from('"');
    for unit in text.encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte) if byte.is_ascii_alphanumeric() || b" ._-/:,".contains(&byte) => word.push(byte.into()),
            _ => drop(write!(word, "\\u{unit:04x}")),
        }
    }
    word + "\""
}

pub fn path(path: &Path) -> String {
    quote(&files::portable(&files::absolute(path)).to_string_lossy())
}

/// A command whose result is the list of these words.
pub fn list(words: impl IntoIterator<Item = impl Display>) -> String {
    format!("[list{}]", words.into_iter().map(|word| format!(" {word}")).collect::<String>())
}

/// Sets variables of the `msxkit` namespace, each to a word.
pub fn variables<'a>(values: impl IntoIterator<Item = (&'a str, String)>) -> String {
    values.into_iter().map(|(name, word)| format!("set ::msxkit::{name} {word}\n")).collect()
}

/// As openmsx-scripts/variables.tcl reads it.
fn c_type(all: &Variables, own: &Type) -> String {
    let rest = match own {
        Type::Number(_, is_signed) => format!("number {}", u8::from(*is_signed)),
        Type::Bits(_, low, count) => format!("bits {low} {count}"),
        Type::Pointer(inner) => format!("pointer {{{}}}", c_type(all, inner)),
        Type::Array(count, inner) => format!("array {count} {{{}}}", c_type(all, inner)),
        Type::Structure(key) if all.structures.contains_key(key) => format!("structure {key}"),
        Type::Structure(_) | Type::Other(_) => "other".to_owned(),
    };
    format!("{} {rest}", all.size(own))
}

/// Sets what the scripts know of a build.
pub fn description(game: &Game) -> String {
    let symbols = game.symbols.iter().map(|(name, value)| format!("{} {value}", quote(name)));
    let places = |scene: Option<&Scene>| {
        let Places { lines, labels, .. } = game.places(scene);
        let labels = labels.iter().map(|(address, name)| list([address.to_string(), quote(name)]));
        let lines: String =
            lines.iter().map(|line| format!("{{{} {} {}}} ", line.address, line.file, line.number)).collect();
        (list(labels), format!("{{{lines}}}"))
    };
    let scene = |scene: &Scene| {
        let (labels, lines) = places(Some(scene));
        format!("{} {}", quote(&scene.name), list(["labels", &labels, "lines", &lines]))
    };
    let (labels, lines) = places(None);
    let homes = game.scenes.iter().flat_map(|scene| {
        let start = game.symbols.of_runtime("scene.start").unwrap_or_default();
        let is_place = move |label: &&String| {
            game.symbols.get(label).is_some_and(|at| (start..start + scene.bytes.len() as i32).contains(&at))
        };
        scene.labels.iter().filter(is_place).map(|label| format!("{} {}", quote(label), quote(&scene.name)))
    });
    let check = |check: &Check| {
        let values = list(check.values.iter().flat_map(|(text, tcl)| [quote(text), quote(tcl)]));
        list([
            check.address.to_string(),
            quote(&check.scene),
            quote(&check.text),
            quote(&check.place),
            quote(&check.tcl),
            values,
        ])
    };
    let Variables { types, structures } = &game.variables;
    let structure = |(key, fields): (&String, &Vec<(String, usize, Type)>)| {
        let fields =
            fields.iter().map(|(name, at, own)| format!("{name} {{{at} {{{}}}}} ", c_type(&game.variables, own)));
        format!("{key} {{{}}}", fields.collect::<String>())
    };
    let known = variables([
        ("labels", labels),
        ("lines", lines),
        ("scenes", list(game.scenes.iter().map(scene))),
        ("scene_of", list(homes)),
        ("files", list(game.listing.files.iter().map(|file| quote(&files::portable(file).to_string_lossy())))),
        ("checks", list(game.checks.iter().map(check))),
        (
            "c_variables",
            list(types.iter().map(|(name, own)| format!("{} {{{}}}", quote(name), c_type(&game.variables, own)))),
        ),
        ("c_structures", list(structures.iter().map(structure))),
        ("symbol_file", path(&game.file.with_extension("sym"))),
    ]);
    format!("{known}array unset ::msxkit::symbols\narray set ::msxkit::symbols {}\n", list(symbols))
}
