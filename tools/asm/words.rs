//! Finds the names in one of a library's files, and what each may mean. A library has one statement on a line, and
//! no modules inside modules.

use super::cursor::{Cursor, continues_name};
use super::source::{starts_string, string_length};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role {
    /// These three are definitions.
    Label,
    Structure,
    Macro,
    /// An instruction, a macro or a structure, with the label that stands before it.
    Command(Option<String>),
    Operand,
}

pub struct Word<'a> {
    pub text: &'a str,
    /// Its place in the file.
    pub start: usize,
    pub role: Role,
    /// The full names that it may have, the nearest first.
    pub names: Vec<String>,
}

#[derive(Default)]
struct Reader<'a> {
    words: Vec<Word<'a>>,
    module: &'a str,
    /// The label that local labels belong to, or the structure that is being defined.
    parent: String,
    is_in_structure: bool,
    is_in_macro: bool,
}

pub fn of(file: &str) -> Vec<Word<'_>> {
    let (mut reader, mut start) = (Reader::default(), 0);
    for line in file.split_inclusive('\n') {
        reader.line(spelt(line).into_iter().map(|(at, text)| (start + at, text)), start, line);
        start += line.len();
    }
    reader.words
}

/// Each name with its place, but for those in numbers, strings and comments.
fn spelt(line: &str) -> Vec<(usize, &str)> {
    let (mut found, mut at, bytes) = (Vec::new(), 0, line.as_bytes());
    while bytes.get(at).is_some_and(|&byte| byte != b';') {
        let rest = Cursor::new(&bytes[at..]);
        let run = |from: usize| from + rest.rest()[from..].iter().take_while(|&&byte| continues_name(byte)).count();
        at += if starts_string(&bytes[..at], rest) {
            string_length(rest.rest())
        } else if rest.is_at_label() {
            found.push((at, &line[at..][..run(0)]));
            run(0)
        } else if rest.at(0) == b'$' || rest.at(0).is_ascii_digit() {
            run(1)
        } else {
            1
        };
    }
    found
}

impl<'a> Reader<'a> {
    fn line(&mut self, words: impl Iterator<Item = (usize, &'a str)>, first_column: usize, text: &str) {
        let mut words = words.peekable();
        let label = words.next_if(|&(start, _)| start == first_column).and_then(|word| self.label(word));
        let Some(command) = words.next() else { return };
        match (command.1, words.peek().copied()) {
            ("MODULE", Some((_, name))) => self.module = name,
            ("ENDMODULE", _) => self.module = "",
            ("STRUCT", Some(name)) => {
                self.parent = self.add(name, Role::Structure);
                self.is_in_structure = true;
            }
            ("ENDS", _) => self.is_in_structure = false,
            ("MACRO", Some(name)) => {
                self.add(name, Role::Macro);
                self.is_in_macro = true;
            }
            ("ENDM", _) => self.is_in_macro = false,
            ("INCLUDE", _) => {}
            // Its last word is the counter that it defines.
            ("DUP", _) if text.split(';').take(1).any(|statement| statement.contains(',')) => {
                while let Some(word) = words.next() {
                    self.add(word, if words.peek().is_some() { Role::Operand } else { Role::Label });
                }
            }
            _ => {
                self.add(command, Role::Command(label));
                words.for_each(|word| drop(self.add(word, Role::Operand)));
            }
        }
    }

    fn label(&mut self, (start, text): (usize, &'a str)) -> Option<String> {
        if self.is_in_structure {
            self.words.push(Word { text, start, role: Role::Label, names: vec![format!("{}.{text}", self.parent)] });
            return None;
        }
        // A macro's local labels are its own.
        let name = (!self.is_in_macro).then(|| self.add((start, text), Role::Label))?;
        if !text.starts_with('.') {
            self.parent.clone_from(&name);
        }
        Some(name)
    }

    /// Gives the nearest name.
    fn add(&mut self, (start, text): (usize, &'a str), role: Role) -> String {
        let names = match text.strip_prefix('@') {
            Some(global) => vec![global.to_owned()],
            None if text.starts_with('.') && self.is_in_macro => return String::new(),
            None if text.starts_with('.') => vec![format!("{}{text}", self.parent)],
            None if self.module.is_empty() => vec![text.to_owned()],
            None => vec![format!("{}.{text}", self.module), text.to_owned()],
        };
        let nearest = names[0].clone();
        self.words.push(Word { text, start, role, names });
        nearest
    }
}
