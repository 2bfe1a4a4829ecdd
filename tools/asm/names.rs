//! Lets a game have any name, whether or not the runtime has it too.
//!
//! Both share one table of labels in the assembler. So where they meet, the library's name gets a suffix, in its
//! definition and in every use that the library makes of it. A library that gains a name then breaks no game.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::words::{self, Role, Word};
use super::{Library, Survey};

const SUFFIX: &str = "_MSXKIT";

/// A game could always have a structure beside each of these, and use both.
const FIRST_MACROS: [&str; 12] = [
    "ANIM_BOX",
    "ANIM_END",
    "ANIM_FRAME",
    "ANIM_LOOP",
    "BIOS_CALL",
    "CHECK",
    "SPAWN",
    "SPAWN_END",
    "STATE",
    "TIMED_STATE",
    "VDP_OUT",
    "VRAM_WRITE_AT",
];

/// The library's labels that a game has taken.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Taken(BTreeSet<String>);

impl Taken {
    /// What the library's label `name` is called in this game.
    pub fn label(&self, name: &str) -> String {
        self.tail(name, name.len())
    }

    /// The last `length` bytes of a full name, with the suffix after each part that is taken.
    fn tail(&self, name: &str, length: usize) -> String {
        let (mut text, mut start) = (String::new(), name.len() - length);
        for end in name.match_indices('.').map(|(dot, _)| dot).chain([name.len()]) {
            if end > start && self.0.contains(&name[..end]) {
                text.extend([&name[start..end], SUFFIX]);
                start = end;
            }
        }
        text + &name[start..]
    }

    /// Renames the library's labels in a script that has them by their full names.
    pub fn in_script(&self, script: &str) -> String {
        let is_in_name = |letter: char| letter.is_alphanumeric() || "._".contains(letter);
        let renamed = |piece: &str| {
            let name = piece.trim_end_matches(|letter| !is_in_name(letter));
            self.label(name) + &piece[name.len()..]
        };
        script.split_inclusive(|letter| !is_in_name(letter)).map(renamed).collect()
    }
}

/// The name that one of the library's labels has where no game has taken it.
pub fn usual(label: &str) -> String {
    label.replace(SUFFIX, "")
}

/// What a library defines.
#[derive(Default)]
struct Defined {
    labels: BTreeSet<String>,
    /// The labels that are fields of a structure's instance, each with that instance and the structure's own field.
    fields: BTreeMap<String, (String, String)>,
    macros: BTreeSet<String>,
}

impl Defined {
    fn new<'a>(words: impl Iterator<Item = &'a Word<'a>>) -> Self {
        let (mut defined, mut instances, mut structures) = (Self::default(), Vec::new(), BTreeSet::new());
        for word in words {
            match &word.role {
                Role::Label | Role::Structure => {
                    structures.extend((word.role == Role::Structure).then_some(&word.names[0]));
                    defined.labels.insert(word.names[0].clone());
                }
                Role::Macro => drop(defined.macros.insert(word.text.to_owned())),
                Role::Command(Some(label)) => instances.push((label, &word.names)),
                _ => {}
            }
        }
        for (label, names) in instances {
            let Some(structure) = names.iter().find(|name| structures.contains(name)) else { continue };
            let fields = defined.labels.iter().filter_map(|name| {
                let field = name.strip_prefix(structure)?.strip_prefix('.')?;
                Some((format!("{label}.{field}"), (label.clone(), name.clone())))
            });
            defined.fields.extend(fields);
        }
        defined.labels.extend(defined.fields.keys().cloned());
        defined
    }

    fn taken_by(&self, game: &Survey) -> Taken {
        // In a module, a name is first looked for there. The library's must not hide one that the game has outside.
        let in_full: BTreeSet<&String> = game.references.iter().filter_map(|names| names.last()).collect();
        let own = game.references.iter().filter_map(|names| {
            let place = names.iter().position(|name| game.labels.contains(name))?;
            Some(&names[..place])
        });
        let hiding = own.flatten().filter(|name| !in_full.contains(name));
        let shared = game.labels.iter().chain(hiding).filter(|name| self.labels.contains(*name));
        // An instance's field cannot be renamed alone: its name is made of the instance's and of the structure's field's.
        let mut taken: BTreeSet<String> =
            shared.map(|name| self.fields.get(name).map_or(name, |(instance, _)| instance).clone()).collect();
        let fields = self.fields.iter().filter(|(_, (_, field))| taken.contains(field));
        taken.extend(fields.map(|(name, _)| name.clone()).collect::<Vec<String>>());
        Taken(taken)
    }

    /// The text that takes a word's place, if it must change.
    fn respelt(&self, word: &Word, taken: &Taken, game: &Survey) -> Option<String> {
        if matches!(word.role, Role::Macro | Role::Command(_)) && self.macros.contains(word.text) {
            let hides_a_structure = game.structures.contains(word.text) && !FIRST_MACROS.contains(&word.text);
            return (game.macros.contains(word.text) || hides_a_structure).then(|| format!("{}{SUFFIX}", word.text));
        }
        let place = word.names.iter().position(|name| self.labels.contains(name))?;
        let bare = word.text.trim_start_matches('@');
        // A game that adds labels to one of the library's modules must not catch what that module uses.
        let is_global = bare != word.text || word.names[..place].iter().any(|name| game.labels.contains(name));
        let text = format!("{}{}", if is_global { "@" } else { "" }, taken.tail(&word.names[place], bare.len()));
        (text != word.text).then_some(text)
    }
}

impl Library {
    /// The library as it must be for this game, and the labels that have had to change.
    pub fn making_way_for(&self, game: &Survey) -> (Self, Taken) {
        let words: Vec<Vec<Word>> = self.files.values().map(|text| words::of(text)).collect();
        let defined = Defined::new(words.iter().flatten());
        let taken = defined.taken_by(game);
        let rewrite = |((path, text), words): ((&std::path::PathBuf, &String), &Vec<Word>)| {
            let (mut new, mut done) = (String::new(), 0);
            for (word, respelt) in words.iter().filter_map(|word| Some((word, defined.respelt(word, &taken, game)?))) {
                new.extend([&text[done..word.start], &respelt]);
                done = word.start + word.text.len();
            }
            (path.clone(), new + &text[done..])
        };
        (Self { folder: self.folder.clone(), files: self.files.iter().zip(&words).map(rewrite).collect() }, taken)
    }
}
