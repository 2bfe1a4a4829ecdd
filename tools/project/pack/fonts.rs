//! Puts the letters that a game uses in VRAM, as z80src/runtime/screen/letters.asm finds them.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use super::Packed;
use crate::asm::Spelt;
use crate::diagnostic::{Diagnostic, counted};
use crate::files;
use crate::game::Asset;
use crate::gfx::{ASCII, IndexedImage, Screen};
use crate::project::art::{Graphics, PlacedFont};
use crate::project::script::{Book, DialogBox, Script};
use crate::tables::Tables;
use crate::text::{clusters, key};

/// The letters beyond ASCII that a game's texts have, by the keys of their spellings.
#[derive(Default)]
pub struct Alphabet {
    letters: BTreeMap<u16, char>,
    has_marks: bool,
}

impl Alphabet {
    /// `strings` are those in the source that are not all ASCII. Their paths count from `folder`.
    pub fn new(
        book: &Book,
        strings: &BTreeSet<Spelt>,
        folder: &Path,
        graphics: &Graphics,
        found: &mut Vec<Diagnostic>,
    ) -> Self {
        let beyond_ascii = book.letters.iter().filter(|letter| !letter.is_ascii());
        let mut alphabet =
            Self { letters: beyond_ascii.map(|&letter| (letter as u16, letter)).collect(), has_marks: false };
        for Spelt { bytes, file, line } in strings {
            let mut tell = |diagnostic: Diagnostic| {
                let source = files::read(&folder.join(file)).unwrap_or_default();
                found.push(diagnostic.in_file(file).on_line(&source, *line));
            };
            let Ok(text) = str::from_utf8(bytes) else {
                tell(
                    Diagnostic::warning("this string is not in UTF-8, so it prints with `?`")
                        .help("save the file as UTF-8"),
                );
                continue;
            };
            for cluster in clusters(text).filter(|cluster| !cluster.is_ascii()) {
                let composed: Vec<char> = cluster.nfc().collect();
                let (letter, wanted) = (composed[0], composed[composed.len() - 1]);
                alphabet.has_marks |= cluster.chars().count() > 1;
                match alphabet.letters.insert(key(cluster), letter) {
                    None if !graphics.has_letter(wanted) => tell(Script::lacks("every font lacks", wanted)),
                    Some(other) if other != letter => tell(
                        Diagnostic::error(format!(
                            "the runtime cannot tell `{cluster}`, as it is written here, from `{other}`"
                        ))
                        .help("write it as one character, and not as a letter and an accent"),
                    ),
                    _ => {}
                }
            }
        }
        alphabet
    }
}

/// Lines of VRAM that are filled from left to right, a row of letters at a time.
#[derive(Default)]
struct Page {
    pixels: Vec<u8>,
    x: usize,
    y: usize,
}

impl Page {
    fn lines(&self) -> usize {
        self.pixels.len() / Screen::WIDTH
    }

    fn start_row(&mut self, height: usize) {
        (self.x, self.y) = (0, self.lines());
        self.pixels.resize((self.y + height) * Screen::WIDTH, 0);
    }

    /// Gives the letter's entry in a table. `pitch` is the room that it takes.
    fn add(&mut self, letter: &IndexedImage, pitch: usize) -> [u8; 3] {
        if self.x + pitch > Screen::WIDTH {
            self.start_row(letter.height);
        }
        for (y, row) in (self.y..).zip(letter.pixels.chunks(letter.width)) {
            self.pixels[y * Screen::WIDTH + self.x..][..row.len()].copy_from_slice(row);
        }
        self.x += pitch;
        [self.x - pitch, self.y, letter.width].map(|number| number as u8)
    }
}

impl Packed {
    pub fn add_fonts(
        &mut self,
        graphics: &Graphics,
        alphabet: &Alphabet,
        dialog: &DialogBox,
        found: &mut Vec<Diagnostic>,
    ) {
        let has_tables =
            !alphabet.letters.is_empty() || graphics.fonts.iter().any(|font| !font.letters.has_one_width());
        let (mut page, mut tables, mut records) = (Page::default(), Tables::default(), String::new());
        for (number, font @ PlacedFont { name, letters, .. }) in graphics.fonts.iter().enumerate() {
            let was_within = page.lines() <= graphics.font_lines();
            page.start_row(letters.size.height);
            let is_first = graphics.first_font().is_some_and(|first| first.name == *name);
            records += if is_first { "text.first_font:\n" } else { "" };
            records += if number == dialog.font { "dialog.font:\n" } else { "" };
            records +=
                &format!("fonts.{name}:\n        DB {}, {}, {}\n", page.y, letters.size.height, letters.size.width);
            let all = ASCII.chain(alphabet.letters.values().copied()).map(|letter| letters.shown(letter));
            if has_tables {
                let mut placed: HashMap<IndexedImage, [u8; 3]> = HashMap::new();
                let entry = |one: IndexedImage| {
                    *placed.entry(one).or_insert_with_key(|one| page.add(one, one.width.next_multiple_of(2)))
                };
                tables.bytes(&format!("text.table_of_{name}"), &all.flat_map(entry).collect::<Vec<u8>>(), 48);
                records += &format!("        DW text.table_of_{name}\n");
            } else {
                for letter in all {
                    page.add(&letter, letters.size.width.next_multiple_of(8));
                }
            }
            self.constants([
                (format!("fonts.{name}.WIDTH"), letters.size.width),
                (format!("fonts.{name}.HEIGHT"), letters.size.height),
            ]);
            found.extend(
                (was_within && page.lines() > graphics.font_lines())
                    .then(|| too_many(font, page.lines(), alphabet, graphics)),
            );
        }
        self.constants([
            ("text.HAS_TABLES", has_tables.into()),
            ("text.HAS_MARKS", alphabet.has_marks.into()),
            ("text.KEYS", alphabet.letters.len()),
        ]);
        tables.words("text.keys", &alphabet.letters.keys().copied().collect::<Vec<u16>>(), 16);
        let vram = IndexedImage { width: Screen::WIDTH, height: page.lines(), pixels: page.pixels }.to_vram();
        self.constants([("text.FONT_BYTES", vram.len())]);
        let entry = self.file(&"fonts", "PAT", &vram);
        self.assets += &format!("{records}text.font_file:\n{entry}{}", tables.to_asm("."));
        self.font_bytes = vram.len();
        self.unpacked.insert("vram.FONTS".into(), Asset::Resident(vram));
    }
}

fn too_many(font: &PlacedFont, lines: usize, alphabet: &Alphabet, graphics: &Graphics) -> Diagnostic {
    let (name, room) = (&font.name, graphics.font_lines());
    let why = if graphics.is_smooth { " beside smooth scrolling" } else { "" };
    let error = Diagnostic::error(format!("with `{name}`, the fonts need {lines} lines of VRAM, and have {room}{why}"));
    let help = match alphabet.letters.len() {
        0 => "a font takes 3 times its letters' height, or 6 times if they are more than 8 wide".into(),
        more => format!(
            "a font has ASCII and the {} that the game uses: use fewer, or smaller fonts",
            counted(more, "other letter")
        ),
    };
    error.help(help).in_file(&font.file)
}

impl Graphics {
    /// Assembly that defines the labels and constants of the fonts, before they have been packed.
    pub fn font_labels(&self) -> String {
        let labels = |PlacedFont { name, letters, .. }: &PlacedFont| {
            format!(
                "fonts.{name}:\nfonts.{name}.WIDTH: EQU {}\nfonts.{name}.HEIGHT: EQU {}\n",
                letters.size.width, letters.size.height
            )
        };
        self.fonts.iter().map(labels).collect()
    }
}
