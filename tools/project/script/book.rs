//! Lays a game's texts out, and gives each one address for all its languages.

use std::collections::{BTreeMap, BTreeSet};

use super::{DialogBox, Owner, Script, Text};
use crate::diagnostic::{Diagnostic, counted};
use crate::media::memory;
use crate::project::art::Graphics;
use crate::text::{Frame, Laid, lay_out};

/// A game's texts as the runtime loads them.
#[derive(Default)]
pub struct Book {
    /// One for each language.
    pub files: BTreeMap<Owner, Vec<Vec<u8>>>,
    pub labels: Vec<(String, usize)>,
    /// The names of those that are put into texts.
    pub numbers: Vec<String>,
    /// The address and the size of the buffers for the game's texts, a level's and a scene's. They end at the top of RAM.
    pub buffers: [(usize, usize); 3],
    pub letters: BTreeSet<char>,
}

impl Owner {
    fn buffer(&self) -> usize {
        match self {
            Self::Game => 0,
            Self::Level(_) => 1,
            Self::Scene(_) => 2,
        }
    }
}

impl Script {
    /// Also gives the maps' properties their texts' addresses.
    pub fn to_book(&self, graphics: &mut Graphics, dialog: &DialogBox, found: &mut Vec<Diagnostic>) -> Book {
        let (mut book, mut offsets) = (Book::default(), Vec::new());
        for text in &self.texts {
            let wordings = self.lay_out(text, graphics, dialog, &mut book, found);
            let room = wordings.iter().map(String::len).max().unwrap_or(0) + 1;
            let files = book.files.entry(text.owner.clone()).or_insert_with(|| vec![Vec::new(); wordings.len()]);
            offsets.push(files[0].len());
            for (file, wording) in files.iter_mut().zip(wordings) {
                file.extend(wording.bytes().chain(std::iter::repeat(0)).take(room));
            }
        }
        let mut end = usize::from(memory::PROGRAM_LIMIT);
        for (number, buffer) in book.buffers.iter_mut().enumerate() {
            let own = book.files.iter().filter(|(owner, _)| owner.buffer() == number);
            let size = own.map(|(_, files)| files[0].len()).max().unwrap_or(0);
            end = end.saturating_sub(size);
            *buffer = (end, size);
        }
        let addresses: Vec<usize> =
            self.texts.iter().zip(offsets).map(|(text, offset)| book.buffers[text.owner.buffer()].0 + offset).collect();
        let label = |(text, &address): (&Text, &usize)| Some((format!("texts.{}", text.name.as_ref()?), address));
        book.labels = self.texts.iter().zip(&addresses).filter_map(label).collect();
        self.link(graphics, &addresses);
        found.extend(self.missing_translations());
        book
    }

    fn lay_out(
        &self,
        text: &Text,
        graphics: &Graphics,
        dialog: &DialogBox,
        book: &mut Book,
        found: &mut Vec<Diagnostic>,
    ) -> Vec<String> {
        let font = &graphics.fonts[dialog.font];
        let width_of = |letter: char| font.letters.find(letter).map_or(font.letters.size.width, |image| image.width);
        let (width, lines) = text.width.map_or((dialog.text_width(), dialog.lines), |width| (width, usize::MAX));
        let frame = Frame { width, lines, width_of: &width_of };
        let mut all: Vec<Laid> = Vec::new();
        for (language, wording) in text.wordings.iter().enumerate() {
            let called = match self.languages.get(language).filter(|_| self.languages.len() > 1) {
                Some(name) => format!("{} in {name}", text.called),
                None => text.called.clone(),
            };
            let mut tell = |diagnostic: Diagnostic| found.push(text.locate(diagnostic));
            let wording = if wording.is_empty() { &text.wordings[0] } else { wording };
            let laid = lay_out(&called, wording, &frame, &mut book.numbers).unwrap_or_else(|error| {
                tell(error);
                Laid::default()
            });
            for letter in laid.text.chars().filter(|letter| !letter.is_control()) {
                let is_drawn = font.letters.has(letter) || text.width.is_some() && graphics.has_letter(letter);
                if book.letters.insert(letter) && !is_drawn {
                    tell(
                        Self::lacks(&format!("the font `{}` lacks", font.name), letter)
                            .note(format!("it is in {called}")),
                    );
                }
            }
            if let Some(first) = all.first().filter(|first| !first.text.is_empty() && !laid.text.is_empty()) {
                let numbers = |laid: &Laid| {
                    laid.text
                        .matches(|letter| ('\x10'..' ').contains(&letter))
                        .map(str::to_owned)
                        .collect::<BTreeSet<String>>()
                };
                if first.choices != laid.choices {
                    let answers = counted(laid.choices, "answer");
                    tell(Diagnostic::error(format!(
                        "{called} has {answers}, and in the first language {}",
                        first.choices
                    )));
                } else if numbers(first) != numbers(&laid) {
                    tell(Diagnostic::warning(format!("{called} names other numbers than in the first language")));
                }
            }
            all.push(laid);
        }
        all.into_iter().map(|laid| laid.text).collect()
    }

    pub fn lacks(font_lacks: &str, letter: char) -> Diagnostic {
        let warning = Diagnostic::warning(format!("{font_lacks} the letter `{letter}` (U+{:04X})", u32::from(letter)));
        warning.help("draw it and name it in the font's `letters`; or set `fallback = true`, for the built-in font's Latin and kana")
    }

    /// One warning for each language.
    fn missing_translations(&self) -> impl Iterator<Item = Diagnostic> {
        self.languages.iter().enumerate().filter_map(|(number, language)| {
            let mut missing = self.texts.iter().filter(|text| text.wordings[number].is_empty());
            let first = missing.next()?;
            let outcome = if number == 0 { "it is empty" } else { "the first language is shown" };
            let warning = Diagnostic::warning(format!("{} is not written in {language}, so {outcome}", first.called));
            let others: Vec<&str> = missing.map(|text| text.called.as_str()).collect();
            let note = format!(
                "the same holds for {}: {}",
                counted(others.len(), "other"),
                others[..others.len().min(5)].join(", ")
            );
            Some(first.locate(if others.is_empty() { warning } else { warning.note(note) }))
        })
    }
}
