//! Puts a game's texts on the medium, and gives its levels and scenes their tables of them.

use super::Packed;
use crate::game::Asset;
use crate::project::manifest::Manifest;
use crate::project::script::{Book, DialogBox, Owner};

impl Packed {
    /// What is known before the game's source has been looked at.
    pub fn add_settings(&mut self, manifest: &Manifest, has_c: bool, languages: &[String], dialog: &DialogBox) {
        self.constants(languages.iter().zip(0..).map(|(name, number)| (format!("language.{name}"), number)));
        self.constants(dialog.constants());
        self.constants([
            ("language.COUNT", languages.len().max(1)),
            ("sdcc.IS_USED", has_c.into()),
            ("actor.WANTS_FAST_STATES", manifest.actors.fast_states.unwrap_or(has_c).into()),
            ("scene.COUNT", manifest.scenes.len()),
            ("scene.HAS_LEVELS", manifest.levels.values().any(|level| level.scene.is_some()).into()),
        ]);
    }

    /// It comes before the levels and the sprites, which need to know of the texts.
    pub fn add_texts(&mut self, manifest: &Manifest, book: &Book) {
        for (name, (address, size)) in ["GAME", "LEVEL", "SCENE"].into_iter().zip(book.buffers) {
            self.constants([(format!("text.{name}_TEXTS"), address), (format!("text.{name}_BYTES"), size)]);
            self.text_bytes += size;
        }
        self.constants([("text.BYTES", self.text_bytes), ("text.NUMBERS", book.numbers.len())]);
        self.constants(book.labels.iter().cloned());
        self.assets += "text.numbers:\n";
        self.assets.extend(book.numbers.iter().map(|name| format!("numbers.{name}: DW 0\n")));
        let table = |owner: Owner| match &owner {
            _ if !book.files.contains_key(&owner) => "0".to_owned(),
            Owner::Game => "text.game_files".to_owned(),
            Owner::Level(name) => format!("text.files_of_level_{name}"),
            Owner::Scene(name) => format!("text.files_of_scene_{name}"),
        };
        for (owner, files) in &book.files {
            let name = match owner {
                Owner::Game => "texts".to_owned(),
                Owner::Level(name) | Owner::Scene(name) => name.to_string(),
            };
            let entries: String = files.iter().map(|bytes| self.file(&name, "TXT", bytes)).collect();
            self.assets += &format!("{}:\n{entries}", table(owner.clone()));
        }
        self.unpacked.insert("texts".into(), Asset::Texts(book.files.values().flatten().flatten().copied().collect()));

        let [_, (_, in_levels), (_, in_scenes)] = book.buffers;
        for name in manifest.scenes.keys() {
            let texts = format!("        DW {}\n", table(Owner::Scene(name.clone())));
            // The build fills the entry in, once the scene has been assembled.
            self.assets += &format!("{}scenes.{name}:\n        DW 0, 0\n", if in_scenes > 0 { &texts } else { "" });
        }
        if in_levels > 0 || manifest.levels.values().any(|level| level.scene.is_some()) {
            for (name, level) in &manifest.levels {
                let scene = level.scene.as_ref().map_or("0".into(), |scene| format!("scenes.{scene}"));
                self.before_levels
                    .insert(name.clone(), format!("        DW {scene}, {}\n", table(Owner::Level(name.clone()))));
            }
        }
    }
}
