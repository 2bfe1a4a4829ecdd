//! Named constants and arrays, written as assembly or as a C header.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fmt::Write;

use crate::diagnostic::Diagnostic;

enum Item {
    Constant(i64),
    /// The values, the bytes in each, and how many go on a line.
    Array(Vec<u16>, usize, usize),
}

/// Dots in names part their groups. A C header and portable assembly get underscores instead.
#[derive(Default)]
pub struct Tables {
    prefix: String,
    items: Vec<(String, Item)>,
    /// What messages call the items that have a name of the user's, by their places.
    owners: HashMap<usize, String>,
}

/// sjasmplus takes 128 values in a statement.
const LONGEST_LINE: usize = 64;

/// Any text as part of a symbol. Letters outside ASCII become their code, so that names stay apart.
pub fn symbol_name(text: &str) -> String {
    let mut name = String::new();
    for letter in text.trim().chars() {
        if letter.is_ascii_alphanumeric() {
            name.push(letter);
        } else if letter.is_alphanumeric() {
            let _ = write!(name, "u{:x}", u32::from(letter));
        } else {
            name.push('_');
        }
    }
    if name.starts_with(|first: char| !first.is_ascii_digit()) { name } else { format!("_{name}") }
}

/// As `symbol_name`, in upper case and short enough to leave room for its groups in a label.
pub fn constant_name(text: &str) -> String {
    format!("{:.20}", symbol_name(text).to_uppercase())
}

pub(crate) fn label_clash(first: &str, second: &str, label: &str) -> Diagnostic {
    Diagnostic::error(format!("{first} and {second} both need the label `{label}`")).help("rename one of them")
}

impl Tables {
    /// Puts the names that follow in a group. An empty one ends it.
    pub fn group(&mut self, name: &str) {
        self.prefix = if name.is_empty() { String::new() } else { format!("{name}.") };
    }

    pub fn constant(&mut self, name: &str, value: i64) {
        self.push(name, Item::Constant(value));
    }

    pub fn bytes(&mut self, name: &str, values: &[u8], per_line: usize) {
        self.push(name, Item::Array(values.iter().map(|&byte| byte.into()).collect(), 1, per_line));
    }

    pub fn words(&mut self, name: &str, values: &[u16], per_line: usize) {
        self.push(name, Item::Array(values.to_vec(), 2, per_line));
    }

    fn push(&mut self, name: &str, item: Item) {
        self.items.push((format!("{}{name}", self.prefix), item));
    }

    /// Notes that what `write` adds is named after `owner`, such as "the object `door`".
    pub fn named_after(&mut self, owner: &str, write: impl FnOnce(&mut Self)) {
        let first = self.items.len();
        write(self);
        self.owners.extend((first..self.items.len()).map(|place| (place, owner.to_owned())));
    }

    /// For each pair of words, a constant that has the second in its name gets a copy with the first.
    pub(crate) fn add_aliases(&mut self, aliases: &BTreeSet<(String, String)>) {
        let mut taken: HashSet<String> = self.items.iter().map(|(name, _)| name.clone()).collect();
        let mut copies = Vec::new();
        for ((alias, word), (name, item)) in
            aliases.iter().flat_map(|pair| self.items.iter().map(move |item| (pair, item)))
        {
            let copy =
                name.split('.').map(|own| if own == word { alias } else { own }).collect::<Vec<&str>>().join(".");
            if let &Item::Constant(value) = item
                && taken.insert(copy.clone())
            {
                copies.push((copy, Item::Constant(value)));
            }
        }
        self.items.extend(copies);
    }

    /// The labels that an export would define twice, in C or else in assembly.
    pub fn clashes(&self, is_c: bool) -> Vec<Diagnostic> {
        let owner = |place: usize| self.owners.get(&place).map_or("one of the usual tables", String::as_str);
        let mut places: HashMap<String, usize> = HashMap::new();
        let clash = |(place, (name, item)): (usize, &(String, Item))| {
            let label = if is_c { c_name(name, item) } else { name.replace('.', "_") };
            Some(label_clash(owner(places.insert(label.clone(), place)?), owner(place), &label))
        };
        self.items.iter().enumerate().filter_map(clash).collect()
    }

    pub(crate) fn without_arrays(mut self) -> Self {
        self.items.retain(|(_, item)| matches!(item, Item::Constant(_)));
        self.owners.clear();
        self
    }

    /// The arrays' bytes, one after another. Words are little-endian.
    pub fn to_binary(&self) -> Vec<u8> {
        let bytes = |(_, item): &(String, Item)| match item {
            Item::Constant(_) => Vec::new(),
            Item::Array(values, width, _) => {
                values.iter().flat_map(|value| value.to_le_bytes().into_iter().take(*width)).collect()
            }
        };
        self.items.iter().flat_map(bytes).collect()
    }

    /// Plain Z80 assembly, with `separator` between the groups of a name.
    pub fn to_asm(&self, separator: &str) -> String {
        let mut text = String::new();
        for (name, item) in &self.items {
            let name = name.replace('.', separator);
            let _ = match item {
                Item::Constant(value) => writeln!(text, "{name}: EQU {value}"),
                Item::Array(values, width, per_line) => {
                    let start = if *width == 1 { "        DB " } else { "        DW " };
                    write!(text, "{name}:\n{}", lines(values, *per_line, start, "\n"))
                }
            };
        }
        text
    }

    pub fn to_c(&self) -> String {
        let mut text = String::from("#pragma once\n\n");
        for (name, item) in &self.items {
            let name = c_name(name, item);
            let _ = match item {
                Item::Constant(value) => writeln!(text, "#define {name} ({value})"),
                // C has no empty arrays.
                Item::Array(values, ..) if values.is_empty() => Ok(()),
                Item::Array(values, width, per_line) => {
                    let kind = if *width == 1 { "char" } else { "short" };
                    write!(
                        text,
                        "static const unsigned {kind} {name}[] = {{\n{}}};\n",
                        lines(values, *per_line, "    ", ",\n")
                    )
                }
            };
        }
        text
    }
}

fn c_name(name: &str, item: &Item) -> String {
    let name = name.replace('.', "_");
    if matches!(item, Item::Constant(_)) { name.to_uppercase() } else { name }
}

fn lines(values: &[u16], per_line: usize, start: &str, end: &str) -> String {
    let line =
        |chunk: &[u16]| format!("{start}{}{end}", chunk.iter().map(u16::to_string).collect::<Vec<String>>().join(","));
    values.chunks(per_line.max(1)).flat_map(|row| row.chunks(LONGEST_LINE)).map(line).collect()
}
