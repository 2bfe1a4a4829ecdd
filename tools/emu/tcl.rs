//! Writes values as Tcl source.

use std::fmt::{Display, Write};
use std::path::Path;

use crate::files;
use crate::game::{Check, Game, Places};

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

/// Sets what the scripts know of a build.
pub fn description(game: &Game) -> String {
    let Places { lines, labels, .. } = Places::new(&game.symbols, &game.listing);
    let symbols = game.symbols.iter().map(|(name, value)| format!("{} {value}", quote(name)));
    let labels = labels.iter().map(|(address, name)| list([address.to_string(), quote(name)]));
    let lines: String =
        lines.iter().map(|line| format!("{{{} {} {}}} ", line.address, line.file, line.number)).collect();
    let check = |check: &Check| {
        let values = list(check.values.iter().flat_map(|(text, tcl)| [quote(text), quote(tcl)]));
        list([check.address.to_string(), quote(&check.text), quote(&check.place), quote(&check.tcl), values])
    };
    let known = variables([
        ("labels", list(labels)),
        ("lines", format!("{{{lines}}}")),
        ("files", list(game.listing.files.iter().map(|file| quote(&files::portable(file).to_string_lossy())))),
        ("checks", list(game.checks.iter().map(check))),
        ("symbol_file", path(&game.file.with_extension("sym"))),
    ]);
    format!("{known}array unset ::msxkit::symbols\narray set ::msxkit::symbols {}\n", list(symbols))
}
