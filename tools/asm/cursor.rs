//! Walks through the text of one statement. Sources are bytes: strings in any encoding pass through unchanged.

use std::fmt;

use super::fault::{Fault, Parsed};

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    rest: &'a [u8],
}

pub fn is_blank(byte: u8) -> bool {
    (1..=b' ').contains(&byte)
}

pub fn starts_name(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || byte == b'_'
}

pub fn continues_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'?' | b'!' | b'#' | b'@')
}

/// sjasmplus knows its own words in lower case and in upper case, but not in a mixture.
pub fn is_one_case(word: &[u8]) -> bool {
    !word.iter().any(u8::is_ascii_lowercase) || !word.iter().any(u8::is_ascii_uppercase)
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { rest: text }
    }

    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    /// The byte `ahead` places on, or 0 past the end.
    pub fn at(&self, ahead: usize) -> u8 {
        self.rest.get(ahead).copied().unwrap_or(0)
    }

    pub fn take(&mut self, count: usize) -> &'a [u8] {
        let (taken, rest) = self.rest.split_at(count.min(self.rest.len()));
        self.rest = rest;
        taken
    }

    pub fn take_rest(&mut self) -> &'a [u8] {
        self.take(usize::MAX)
    }

    pub fn take_while(&mut self, wanted: impl Fn(u8) -> bool) -> &'a [u8] {
        self.take(self.rest.iter().take_while(|&&byte| wanted(byte)).count())
    }

    /// Skips blanks and gives the byte after them, or 0 at the end.
    pub fn peek(&mut self) -> u8 {
        self.take_while(is_blank);
        self.at(0)
    }

    pub fn is_done(&mut self) -> bool {
        self.peek();
        self.rest.is_empty()
    }

    /// Takes `token` if it comes next, with no blank before it.
    pub fn eat_here(&mut self, token: &str) -> bool {
        let found = self.rest.starts_with(token.as_bytes());
        if found {
            self.take(token.len());
        }
        found
    }

    pub fn eat(&mut self, token: &str) -> bool {
        self.peek();
        self.eat_here(token)
    }

    pub fn expect(&mut self, token: &str) -> Parsed<()> {
        if self.eat(token) { Ok(()) } else { Err(Fault::expected(&format!("`{token}`"), *self)) }
    }

    /// Takes a comma, but not half of the `,,` that can part two instructions.
    pub fn eat_comma(&mut self) -> bool {
        self.peek() == b',' && self.at(1) != b',' && self.eat_here(",")
    }

    /// Takes `word` if it comes next and a blank or the end follows it.
    pub fn eat_keyword(&mut self, word: &str) -> bool {
        self.eat_word(word, false)
    }

    /// As `eat_keyword`, for an operator that may also touch a parenthesis.
    pub fn eat_function(&mut self, word: &str) -> bool {
        self.eat_word(word, true)
    }

    fn eat_word(&mut self, word: &str, may_touch_parenthesis: bool) -> bool {
        self.peek();
        let found = self.rest.split_at_checked(word.len()).is_some_and(|(text, after)| {
            text.eq_ignore_ascii_case(word.as_bytes())
                && is_one_case(text)
                && match after {
                    [b'(', ..] => may_touch_parenthesis,
                    [] | [b'/', b'*', ..] => true,
                    [next, ..] => *next <= b' ',
                }
        });
        if found {
            self.take(word.len());
        }
        found
    }

    /// Takes the characters that a name can hold, which may be none.
    pub fn name_characters(&mut self) -> &'a str {
        str::from_utf8(self.take_while(continues_name)).unwrap_or_default()
    }

    /// Takes the name of a macro, a define, a module or a structure.
    pub fn name(&mut self) -> Option<&'a str> {
        let first = self.peek();
        (starts_name(first) || first == b'.').then(|| self.name_characters())
    }

    pub fn expect_name(&mut self, of_what: &str) -> Parsed<&'a str> {
        self.name().ok_or_else(|| Fault::expected(&format!("the name of {of_what}"), *self))
    }

    /// Whether a label comes next, perhaps with the `.` or `@` that gives its scope.
    pub fn is_at_label(&self) -> bool {
        starts_name(self.at(usize::from(matches!(self.at(0), b'.' | b'@'))))
    }

    /// Takes the word that names an instruction or a directive.
    pub fn mnemonic(&mut self) -> &'a str {
        let first = self.peek();
        let start = self.rest;
        if first.is_ascii_alphabetic() || first == b'.' {
            self.take(1);
            self.take_while(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        }
        str::from_utf8(&start[..start.len() - self.rest.len()]).unwrap_or_default()
    }

    /// Skips a label in the first column, and its colon.
    pub fn skip_label(&mut self) {
        if !self.name_characters().is_empty() {
            self.eat_here(":");
        }
    }
}

impl fmt::Display for Cursor<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown: String = String::from_utf8_lossy(self.rest.trim_ascii()).chars().take(40).collect();
        f.write_str(&shown)
    }
}
