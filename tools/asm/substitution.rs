//! Turns a statement's text into what is assembled: block comments go, defines and macro arguments are replaced.

use std::borrow::Cow;
use std::collections::HashMap;

use super::cursor::{Cursor, continues_name, starts_name};
use super::fault::{Fault, Parsed};
use super::source::{starts_string, string_length};

/// sjasmplus's limits.
pub const LONGEST_STATEMENT: usize = 2045;
const MOST_ROUNDS: usize = 31;

/// After these words the rest of a statement names defines, so they are not replaced there.
const NAMING_DIRECTIVES: [&str; 7] = ["define", "define+", "undefine", "defarray", "defarray+", "ifdef", "ifndef"];

/// sjasmplus's own defines whose values depend on the day, the folder or the run.
const UNREPEATABLE: [&str; 11] = [
    "__DATE__",
    "__TIME__",
    "__FILE__",
    "__BASE_FILE__",
    "__INCLUDE_LEVEL__",
    "__VERSION__",
    "__ERRORS__",
    "__WARNINGS__",
    "_VERSION",
    "_ERRORS",
    "_WARNINGS",
];

enum Define {
    Text(Vec<u8>),
    Line,
    Counter,
    Unrepeatable,
}

pub struct Substitutions {
    defines: HashMap<Vec<u8>, Define>,
    /// Whether any define ever began with each byte: most names need no look-up.
    initials: [bool; 256],
    /// The arguments of every macro that is being expanded, innermost last.
    pub arguments: Vec<(String, Vec<u8>)>,
    comment_depth: usize,
    counter: usize,
}

impl Substitutions {
    pub fn new(pass: u8, from_command_line: &[(String, String)]) -> Self {
        let mut all = Self {
            defines: HashMap::new(),
            initials: [false; 256],
            arguments: Vec::new(),
            comment_depth: 0,
            counter: 0,
        };
        let pass = pass.to_string();
        let given = from_command_line.iter().map(|(name, text)| (name.as_str(), text.as_str()));
        let own = [("__SJASMPLUS__", "0x011701"), ("_SJASMPLUS", "1"), ("_RELEASE", "0"), ("__PASS__", &pass)];
        for (name, text) in given.chain(own) {
            all.define(name, text.as_bytes());
        }
        all.defines.insert(b"__LINE__".into(), Define::Line);
        all.defines.insert(b"__COUNTER__".into(), Define::Counter);
        all.defines.extend(UNREPEATABLE.map(|name| (name.into(), Define::Unrepeatable)));
        all
    }

    pub fn is_defined(&self, name: &str) -> bool {
        self.defines.contains_key(name.as_bytes())
    }

    pub fn define(&mut self, name: &str, text: &[u8]) {
        self.initials[usize::from(name.bytes().next().unwrap_or(0))] = true;
        self.defines.insert(name.into(), Define::Text(text.to_vec()));
    }

    /// Says whether there was such a define.
    pub fn undefine(&mut self, name: &str) -> bool {
        self.defines.remove(name.as_bytes()).is_some()
    }

    pub fn undefine_all(&mut self) {
        self.defines.clear();
    }

    /// Replaces names until none is left. With `in_words`, the parts of a name between underscores count too.
    pub fn apply(&mut self, text: &[u8], line: usize, in_words: bool) -> Parsed<Vec<u8>> {
        let mut text = Cow::Borrowed(text);
        for _ in 0..MOST_ROUNDS {
            let (result, changed) = self.round(Cursor::new(&text), line, in_words)?;
            if result.len() > LONGEST_STATEMENT {
                return Err(Fault::new(format!("this statement is longer than {LONGEST_STATEMENT} bytes")));
            }
            if !changed {
                return Ok(result);
            }
            text = Cow::Owned(result);
        }
        Err(Fault::new("a define or a macro argument is replaced by itself without end")
            .help("an argument cannot contain the name of its own parameter; rename one of them"))
    }

    fn round(&mut self, mut text: Cursor, line: usize, in_words: bool) -> Parsed<(Vec<u8>, bool)> {
        let mut result = Vec::with_capacity(text.rest().len());
        let (mut changed, mut use_defines) = (false, true);
        while let Some(&byte) = text.rest().first() {
            if byte == b'/' && text.eat_here("/*") {
                self.comment_depth += 1;
            } else if self.comment_depth > 0 {
                if text.eat_here("*/") {
                    self.comment_depth -= 1;
                    result.extend((self.comment_depth == 0).then_some(b' '));
                } else {
                    text.take(1);
                }
            } else if byte == b';' || (byte == b'/' && text.at(1) == b'/') {
                break;
            } else if starts_string(&result, text) {
                result.extend_from_slice(text.take(string_length(text.rest())));
            } else if starts_name(byte) {
                use_defines &= !names_defines(&result, text);
                let name = text.take_while(continues_name);
                changed |= self.replace_in(name, line, in_words, use_defines, &mut result)?;
            } else {
                result.extend_from_slice(text.take(1));
            }
        }
        Ok((result, changed))
    }

    /// Copies `name`, replacing from left to right the shortest runs of its parts that have a replacement.
    fn replace_in(
        &mut self,
        name: &[u8],
        line: usize,
        in_words: bool,
        use_defines: bool,
        result: &mut Vec<u8>,
    ) -> Parsed<bool> {
        let ends_part = |at: usize| at == name.len() || (in_words && (name[at] == b'_') != (name[at - 1] == b'_'));
        let (mut start, mut changed) = (0, false);
        while start < name.len() {
            let ends = (start + 1..=name.len()).filter(|&end| ends_part(end));
            let mut next = None;
            if start == 0 || name[start] != b'_' {
                for end in ends.clone() {
                    if self.push_replacement(&name[start..end], line, use_defines, result)? {
                        next = Some(end);
                        break;
                    }
                }
            }
            changed |= next.is_some();
            start = next.unwrap_or_else(|| {
                let end = { ends }.next().unwrap_or(name.len());
                result.extend_from_slice(&name[start..end]);
                end
            });
        }
        Ok(changed)
    }

    fn push_replacement(&mut self, name: &[u8], line: usize, use_defines: bool, result: &mut Vec<u8>) -> Parsed<bool> {
        if let Some((_, value)) = self.arguments.iter().rfind(|(parameter, _)| parameter.as_bytes() == name) {
            result.extend_from_slice(value);
            return Ok(true);
        }
        if !use_defines || !self.initials[usize::from(name[0])] {
            return Ok(false);
        }
        match self.defines.get(name) {
            None => return Ok(false),
            Some(Define::Text(text)) => result.extend_from_slice(text),
            Some(Define::Line) => result.extend(line.to_string().bytes()),
            Some(Define::Counter) => {
                result.extend(self.counter.to_string().bytes());
                self.counter += 1;
            }
            Some(Define::Unrepeatable) => return Err(Fault::unsupported(Cursor::new(name))),
        }
        Ok(true)
    }
}

fn names_defines(before: &[u8], mut text: Cursor) -> bool {
    matches!(text.at(0).to_ascii_lowercase(), b'd' | b'i' | b'u')
        && !before.last().is_some_and(u8::is_ascii_alphanumeric)
        && NAMING_DIRECTIVES.iter().any(|word| text.eat_keyword(word))
}
