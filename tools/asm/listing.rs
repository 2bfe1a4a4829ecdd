//! Which line of the source each address comes from.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LineKind {
    Instruction,
    Data,
    /// A DISPLAY, which has no bytes.
    Message,
}

/// A statement. One that a macro made has the place where the macro is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    pub address: u16,
    pub kind: LineKind,
    /// An index into the listing's files.
    pub file: usize,
    pub number: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listing {
    pub files: Vec<PathBuf>,
    /// In the order of assembly. Data that follows data on its line is left out.
    pub lines: Vec<Line>,
}

impl Listing {
    pub(super) fn add(&mut self, address: u16, kind: LineKind, path: &Path, number: usize) {
        let is_path = |known: &PathBuf| known.as_os_str() == path.as_os_str();
        let last = self.lines.last();
        let file = last.map(|last| last.file).filter(|&file| is_path(&self.files[file]));
        let file = file.or_else(|| self.files.iter().position(is_path)).unwrap_or_else(|| {
            self.files.push(path.to_owned());
            self.files.len() - 1
        });
        let line = Line { address, kind, file, number };
        if kind != LineKind::Data || last.is_none_or(|&last| Line { address, ..last } != line) {
            self.lines.push(line);
        }
    }
}
