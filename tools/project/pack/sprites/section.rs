//! Bytes with labels and addresses in them, which become part of the program or a file for a fixed place in RAM.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

/// A place in a section. One that has a name becomes a label.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    Named(String),
    Numbered(&'static str, usize),
}

#[derive(Default)]
pub struct Section {
    /// Of its first byte, among the sections that are loaded with it.
    pub start: usize,
    bytes: Vec<u8>,
    marks: BTreeMap<Mark, usize>,
    /// By their places: the words that are addresses.
    addresses: BTreeMap<usize, Mark>,
}

impl Section {
    pub fn at(start: usize) -> Self {
        Self { start, ..Self::default() }
    }

    pub fn end(&self) -> usize {
        self.start + self.bytes.len()
    }

    pub fn mark(&mut self, mark: Mark) {
        self.marks.insert(mark, self.bytes.len());
    }

    pub fn bytes(&mut self, bytes: impl IntoIterator<Item = u8>) {
        self.bytes.extend(bytes);
    }

    /// Without a mark, the address is 0.
    pub fn address(&mut self, of: impl Into<Option<Mark>>) {
        self.addresses.extend(of.into().map(|mark| (self.bytes.len(), mark)));
        self.bytes([0; 2]);
    }

    /// Pads until the place `ahead` bytes on is not `taken`, and takes it.
    pub fn take_a_place(&mut self, ahead: usize, taken: &mut BTreeSet<usize>) {
        while !taken.insert(self.end() + ahead) {
            self.bytes([0]);
        }
    }

    /// Each label with its place in the section.
    fn labels(&self) -> impl Iterator<Item = (&str, usize)> {
        self.marks
            .iter()
            .filter_map(|(mark, &at)| if let Mark::Named(name) = mark { Some((name.as_str(), at)) } else { None })
    }

    pub fn to_asm(&self) -> String {
        let mut labels: BTreeMap<usize, Vec<&str>> = BTreeMap::new();
        self.labels().for_each(|(name, at)| labels.entry(at).or_default().push(name));
        let breaks: BTreeSet<usize> = labels.keys().chain(self.addresses.keys()).copied().collect();
        let (mut text, mut at) = (String::new(), 0);
        while at < self.bytes.len() {
            labels.get(&at).into_iter().flatten().for_each(|name| text += &format!("{name}:\n"));
            if let Some(mark) = self.addresses.get(&at) {
                let _ = writeln!(text, "        DW $ + {}", self.marks[mark] as i64 - at as i64);
                at += 2;
            } else {
                let end = breaks.range(at + 1..).next().copied().unwrap_or(self.bytes.len()).min(at + 32);
                let _ = writeln!(
                    text,
                    "        DB {}",
                    Vec::from_iter(self.bytes[at..end].iter().map(u8::to_string)).join(",")
                );
                at = end;
            }
        }
        text
    }

    /// Its labels' values and its bytes, where the sections that are loaded with it start at `origin`.
    pub fn placed(&self, origin: usize) -> (Vec<(&str, usize)>, Vec<u8>) {
        let (start, mut bytes) = (origin + self.start, self.bytes.clone());
        for (&at, mark) in &self.addresses {
            bytes[at..][..2].copy_from_slice(&((start + self.marks[mark]) as u16).to_le_bytes());
        }
        (self.labels().map(|(name, at)| (name, start + at)).collect(), bytes)
    }
}
