//! The copy of a game that is played, in `build/run/`. The game itself stays clean, for handing out.

use std::path::PathBuf;

use super::Project;
use crate::diagnostic::Result;
use crate::files;
use crate::game::Game;
use crate::media::{Target, saves};

impl Project {
    fn played(&self, extension: &str) -> PathBuf {
        self.build_folder().join("run").join(format!("{}.{extension}", self.name()))
    }

    /// Writes the copy, with the games that were saved on the last one.
    pub fn copy_to_play(&self, game: &Game) -> Result<PathBuf> {
        let copy = self.played(game.target.extension());
        files::write(&copy, self.image_to_play(game)?)?;
        Ok(copy)
    }

    /// What `copy_to_play` writes.
    pub fn image_to_play(&self, game: &Game) -> Result<Vec<u8>> {
        let mut image = files::read(&game.file)?;
        if game.target == Target::Rom {
            return Ok(image);
        }
        // The saves have a file of their own too, so that they outlast a build that has no use for them.
        let (copy, kept) = (self.played("dsk"), self.played("sav"));
        if copy.is_file() {
            let saved = saves::take(files::read(&copy)?).map_err(|errors| errors.in_file(&copy))?;
            saved.into_iter().try_for_each(|saved| files::write(&kept, saved))?;
        }
        if kept.is_file() {
            saves::put(&mut image, &files::read(&kept)?).map_err(|errors| errors.in_file(&kept))?;
        }
        Ok(image)
    }
}
