//! Finds which `IFUSED` blocks of a library a program reaches.
//!
//! The assembler's own `IFUSED` sees one step of a chain of calls in each pass, and takes a name that is used inside
//! a `MODULE` for that module's. So the chains are followed here, on the text, and the program names each block.
//! A survey adds the names that the game's text does not show.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use super::cursor::Cursor;
use super::include::{Files, file_name};
use super::source::string_length;
use super::{Library, Options, Survey};

/// An `IFUSED` block or a macro of the library. The first one stands for all that is always assembled.
#[derive(Default)]
struct Part {
    /// The label or macro whose use brings it in.
    guard: String,
    outer: usize,
    is_macro: bool,
    /// An `IF` on a constant that is 0.
    is_dead: bool,
    /// Each word in it, after its module.
    words: Vec<(String, String)>,
}

struct Reader<'a> {
    files: Files<'a>,
    library: &'a Library,
    game: &'a Survey,
    seen: BTreeSet<PathBuf>,
    parts: Vec<Part>,
    /// The part that first defines each of the library's names.
    homes: HashMap<String, usize>,
    /// The part that each open `IF` or `MACRO` stands for.
    open: Vec<usize>,
    /// The constants that are plainly 0.
    zeros: BTreeSet<String>,
    module: String,
    is_in_struct: bool,
}

/// What a program needs of a library.
#[derive(Clone, Debug)]
pub struct Reach {
    /// The labels of the `IFUSED` blocks.
    pub labels: BTreeSet<String>,
    /// The files that were read or looked for on the way.
    pub files: BTreeSet<PathBuf>,
}

impl Reach {
    /// Files that cannot be read are left for the assembler to report.
    pub fn of(source: &Path, library: &Library, game: &Survey, options: &Options) -> Self {
        let mut reader = Reader {
            files: Files::with_library(options, library),
            library,
            game,
            seen: BTreeSet::new(),
            parts: vec![Part::default()],
            homes: HashMap::new(),
            open: Vec::new(),
            zeros: BTreeSet::new(),
            module: String::new(),
            is_in_struct: false,
        };
        reader.read(source);
        reader.parts[0].words.extend(game.wants().map(|name| (String::new(), name.clone())));
        Self { labels: reader.reached(), files: reader.files.wanted }
    }
}

impl Reader<'_> {
    fn read(&mut self, path: &Path) {
        let (true, Ok(file)) = (self.seen.insert(path.to_owned()), self.files.source(path)) else { return };
        for mut text in file.statements() {
            let label = text.name_characters();
            text.eat_here(":");
            let mut operands = text;
            let word = operands.mnemonic().to_ascii_lowercase();
            if word.trim_start_matches('.') == "include" {
                if let Ok(included) = file_name(&mut operands).and_then(|name| self.files.find(&name, path)) {
                    self.read(&included);
                }
            } else if !self.library.has(path) || !self.library_statement(label, &word, operands) {
                self.add_words(text);
            }
        }
    }

    fn part(&self) -> usize {
        self.open.last().copied().unwrap_or(0)
    }

    /// Notes the label and follows the nesting. Tells whether the statement's words are all dealt with.
    fn library_statement(&mut self, label: &str, word: &str, mut operands: Cursor) -> bool {
        let outer = self.part();
        if !label.is_empty() && !label.starts_with('.') && !self.is_in_struct {
            self.homes.entry(in_module(&self.module, label)).or_insert(outer);
        }
        operands.peek();
        let name = operands.name_characters();
        match word {
            "module" => self.module = name.to_owned(),
            "endmodule" => self.module.clear(),
            "struct" | "ends" => self.is_in_struct = word == "struct",
            "ifused" | "macro" => {
                let is_macro = word == "macro";
                let guard = if is_macro { name.to_owned() } else { in_module(&self.module, name) };
                self.homes.extend(is_macro.then(|| (guard.clone(), self.parts.len())));
                self.open.push(self.parts.len());
                self.parts.push(Part { guard, outer, is_macro, ..Part::default() });
            }
            "equ" if name == "0" && operands.is_done() => drop(self.zeros.insert(in_module(&self.module, label))),
            "if" if operands.is_done() && self.zeros.contains(&in_module(&self.module, name)) => {
                self.open.push(self.parts.len());
                self.parts.push(Part { outer, is_dead: true, ..Part::default() });
            }
            "ifnused" => self.open.push(outer),
            "if" | "ifn" | "ifdef" | "ifndef" => {
                self.open.push(outer);
                return false;
            }
            "else" => {
                self.open.pop();
                self.open.push(self.part());
            }
            "endif" | "endm" => drop(self.open.pop()),
            _ => return false,
        }
        true
    }

    fn add_words(&mut self, mut text: Cursor) {
        while !text.is_done() {
            let (word, part) = (text.name_characters(), self.part());
            if word.is_empty() {
                text.take(if text.at(0) == b'"' { string_length(text.rest()) } else { 1 });
            } else if !self.game.labels.contains(word) {
                self.parts[part].words.push((self.module.clone(), word.to_owned()));
            }
        }
    }

    /// The library's name that a word means: `a.b.c` may be a local label of `a.b`.
    fn meaning(&self, module: &str, word: &str) -> Option<&String> {
        let stems = std::iter::successors(Some(word), |name| Some(name.rsplit_once('.')?.0));
        let mut names = stems.flat_map(|stem| [in_module(module, stem), in_module("", stem)]);
        names.find_map(|name| Some(self.homes.get_key_value(&name)?.0))
    }

    fn reached(&self) -> BTreeSet<String> {
        let mut used: BTreeSet<&String> = BTreeSet::new();
        let mut live = vec![false; self.parts.len()];
        let is_due = |live: &[bool], used: &BTreeSet<&String>, index: usize| {
            let part = &self.parts[index];
            !live[index] && (index == 0 || live[part.outer] && !part.is_dead && used.contains(&part.guard))
        };
        while let Some(index) = (0..live.len()).find(|&index| is_due(&live, &used, index)) {
            live[index] = true;
            for name in self.parts[index].words.iter().filter_map(|(module, word)| self.meaning(module, word)) {
                let around = std::iter::successors(Some(self.homes[name]), |&part| Some(self.parts[part].outer));
                used.extend(around.take_while(|&part| part != 0).map(|part| &self.parts[part].guard));
                used.insert(name);
            }
        }
        let blocks =
            self.parts[1..].iter().filter(|part| !part.is_macro && !part.is_dead && used.contains(&part.guard));
        blocks.map(|part| part.guard.clone()).collect()
    }
}

fn in_module(module: &str, name: &str) -> String {
    match name.strip_prefix('@') {
        Some(global) => global.to_owned(),
        None if module.is_empty() => name.to_owned(),
        None => format!("{module}.{name}"),
    }
}
