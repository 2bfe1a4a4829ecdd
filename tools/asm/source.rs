//! Cuts a source file into statements, and hands them out in order.

use std::ops::Range;
use std::path::PathBuf;
use std::rc::Rc;

use super::cursor::{Cursor, continues_name, is_blank};
use crate::diagnostic::Diagnostic;

/// A line, or one part of a line between colons. It has no end-of-line comment, but keeps its block comments:
/// sjasmplus looks for the end of a block before it removes those.
struct Statement {
    /// Starts with a blank unless it starts with a label.
    text: Box<[u8]>,
    line: usize,
    span: Range<usize>,
}

pub struct SourceFile {
    pub path: PathBuf,
    bytes: Vec<u8>,
    statements: Vec<Statement>,
}

impl SourceFile {
    pub fn new(path: PathBuf, mut bytes: Vec<u8>) -> Self {
        if bytes.starts_with("\u{feff}".as_bytes()) {
            bytes.drain(..3);
        }
        let splitter = Splitter { rest: Cursor::new(&bytes), size: bytes.len(), line: 1, comment_depth: 0 };
        Self { statements: splitter.statements(), path, bytes }
    }

    /// The text of each statement, which starts with a blank unless it starts with a label.
    pub fn statements(&self) -> impl Iterator<Item = Cursor<'_>> {
        self.statements.iter().map(|statement| Cursor::new(&statement.text))
    }
}

struct Splitter<'a> {
    rest: Cursor<'a>,
    size: usize,
    line: usize,
    comment_depth: usize,
}

fn is_line_break(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// How many bytes the string at the start of `text` takes, quotes included. It ends with its line at the latest.
pub fn string_length(text: &[u8]) -> usize {
    let mut length = 1;
    let mut escaped = false;
    for &byte in text[1..].iter().take_while(|&&byte| !is_line_break(byte)) {
        length += 1;
        if byte == text[0] && !escaped {
            break;
        }
        escaped = !escaped && byte == b'\\' && text[0] == b'"';
    }
    length
}

/// Whether a string starts at the front of `text`. A quote after a letter or digit does not: `af'`, `%11'00`.
pub fn starts_string(before: &[u8], text: Cursor) -> bool {
    matches!(text.at(0), b'"' | b'\'') && !before.last().is_some_and(u8::is_ascii_alphanumeric)
}

impl Splitter<'_> {
    fn statements(mut self) -> Vec<Statement> {
        let mut statements = Vec::new();
        let mut after_colon = false;
        while !self.rest.rest().is_empty() {
            let (line, mut start) = (self.line, self.offset());
            let text = self.statement(after_colon);
            if !text.iter().all(|&byte| is_blank(byte)) {
                start += text.iter().skip(usize::from(after_colon)).take_while(|&&byte| is_blank(byte)).count();
                let span = start..start + text.trim_ascii().len();
                statements.push(Statement { text: text.into(), line, span });
            }
            after_colon = !self.eat_line_break() && self.rest.eat_here(":");
        }
        statements
    }

    fn offset(&self) -> usize {
        self.size - self.rest.rest().len()
    }

    fn eat_line_break(&mut self) -> bool {
        let found = ["\r\n", "\n\r", "\n", "\r"].iter().any(|end| self.rest.eat_here(end));
        self.line += usize::from(found);
        found
    }

    fn statement(&mut self, after_colon: bool) -> Vec<u8> {
        let mut text = Vec::new();
        if after_colon {
            text.push(b' ');
        } else if self.comment_depth == 0 {
            self.label(&mut text);
        }
        loop {
            let in_code = self.comment_depth == 0;
            let length = match self.rest.rest() {
                [] | [b'\n' | b'\r', ..] => return text,
                [b':', ..] if in_code && !text.is_empty() => return text,
                [b'\\', b'\n' | b'\r', ..] => {
                    self.rest.take(1);
                    self.eat_line_break();
                    0
                }
                [b'*', b'/', ..] => {
                    self.comment_depth = self.comment_depth.saturating_sub(1);
                    2
                }
                [b'/', b'*', ..] => {
                    self.comment_depth += 1;
                    2
                }
                [b';', ..] | [b'/', b'/', ..] if in_code => {
                    self.rest.take_while(|byte| !is_line_break(byte));
                    text.truncate(text.trim_ascii_end().len());
                    return text;
                }
                rest if in_code && starts_string(&text, self.rest) => string_length(rest),
                _ => 1,
            };
            text.extend_from_slice(self.rest.take(length));
        }
    }

    /// Copies a label with its colon, which does not end the statement. `>` lets a label be indented.
    fn label(&mut self, text: &mut Vec<u8>) {
        let mut indented = self.rest;
        indented.take_while(|byte| matches!(byte, b' ' | b'\t'));
        if indented.eat_here(">") {
            self.rest = indented;
        }
        text.extend_from_slice(self.rest.take_while(continues_name));
        if text.is_empty() {
            return;
        }
        if self.rest.at(0) == b'+' {
            let has_offset = matches!(self.rest.at(1), b'0'..=b'9' | b'*');
            text.extend_from_slice(self.rest.take(1 + usize::from(has_offset)));
        }
        if self.rest.eat_here(":") {
            text.push(b':');
        }
    }
}

/// One statement, and where it stands.
#[derive(Clone)]
pub struct Place {
    pub file: Rc<SourceFile>,
    index: usize,
}

impl Place {
    pub fn text(&self) -> &[u8] {
        &self.file.statements[self.index].text
    }

    pub fn line(&self) -> usize {
        self.file.statements[self.index].line
    }

    /// Makes `diagnostic` quote this statement.
    pub fn locate(&self, diagnostic: Diagnostic) -> Diagnostic {
        let span = self.file.statements[self.index].span.clone();
        diagnostic.in_file(&self.file.path).at(&self.file.bytes, span)
    }
}

impl std::fmt::Display for Place {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}", self.file.path.display(), self.line())
    }
}

/// A run of statements still to be read: a file, a macro's body or a repeated block.
#[derive(Clone)]
pub struct Block {
    file: Rc<SourceFile>,
    range: Range<usize>,
}

impl Block {
    pub fn whole(file: Rc<SourceFile>) -> Self {
        Self { range: 0..file.statements.len(), file }
    }

    /// Takes the statements before the first for which `is_end` holds, and passes that one too.
    pub fn take_until(&mut self, mut is_end: impl FnMut(Cursor) -> bool) -> Option<Self> {
        let start = self.range.start;
        let end = self.range.find(|&index| is_end(Cursor::new(&self.file.statements[index].text)))?;
        Some(Self { file: self.file.clone(), range: start..end })
    }
}

impl Iterator for Block {
    type Item = Place;

    fn next(&mut self) -> Option<Place> {
        self.range.next().map(|index| Place { file: self.file.clone(), index })
    }
}
