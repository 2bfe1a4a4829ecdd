//! Puts a game's source together with the parts of the runtime that it uses.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::code::{self, Code};
use super::manifest::ActorsEntry;
use super::pack::{Packed, TILES_LABEL};
use super::{BUILD_FOLDER, Project, scenes};
use crate::asm::{self, Library, Reach, Survey, Taken};
use crate::diagnostic::Result;
use crate::{bundle, files};

/// What a game needs of the runtime.
pub struct Plan {
    /// The runtime as it is for any game.
    usual: Library,
    pub survey: Survey,
    pub top: PathBuf,
    pub routines: BTreeSet<String>,
    /// The files that were read or looked for.
    pub sources: BTreeSet<PathBuf>,
}

fn generate(library: &mut Library, name: &str, text: &str) -> PathBuf {
    library.set(Path::new("generated").join(name), format!("; Written by the build.\n{text}"))
}

fn add_assets(library: &mut Library, packed: &Packed, fast_slots: u8) {
    let choice = format!("actor.FAST_SLOTS: EQU {fast_slots}\n");
    generate(library, "constants.inc", &(packed.constants.to_asm(".") + &choice));
    generate(library, "assets.asm", &packed.assets);
}

pub fn including(sources: &[PathBuf]) -> String {
    sources.iter().map(|path| format!("        INCLUDE <{}>\n", files::portable(path).display())).collect()
}

fn library_for(draft: &Packed, game: &str) -> Library {
    let mut library = bundle::game_library(&Path::new(BUILD_FOLDER).join("z80src"));
    generate(&mut library, "game.inc", game);
    generate(&mut library, "used.inc", "");
    add_assets(&mut library, draft, ActorsEntry::default().fast_slots);
    library
}

impl Plan {
    /// That of one file of assembly by itself.
    pub fn survey_of(draft: &Packed, source: &Path, options: &asm::Options) -> Survey {
        survey(&library_for(draft, &including(&[source.to_owned()])), options).0
    }

    /// `draft` has the assets' labels. What they hold may depend on this plan.
    pub fn new(draft: &Packed, code: &Code, options: &asm::Options) -> Self {
        let mut usual = library_for(draft, &(including(&code.includes[&None]) + &scenes::source(&code.includes)));
        let top = usual.folder.join("boot/program.asm");
        let wrappers = code.linked.as_ref().map_or("", |linked| &linked.wrappers);
        generate(&mut usual, "wrappers.asm", &format!("        MODULE sdcc\n{wrappers}        ENDMODULE\n"));

        let (mut survey, library) = survey(&usual, options);
        code.linked.iter().for_each(|linked| linked.amend_survey(code::FOLDER.as_ref(), &mut survey));
        let Reach { labels, files: mut sources } = Reach::of(&top, &library, &survey, options);
        sources.extend(survey.files.iter().cloned());
        let named = survey.wants().filter(|name| asm::usual(name) == TILES_LABEL);
        let routines: BTreeSet<String> = labels.iter().chain(named).map(|label| asm::usual(label)).collect();
        let used: String = routines.iter().map(|label| format!("        ASSERT {label}\n")).collect();
        generate(&mut usual, "used.inc", &used);
        Self { usual, survey, top, routines, sources }
    }

    pub fn is_games_own(&self, source: &Path) -> bool {
        let source = path_clean::clean(source);
        !self.usual.has(&source) && !source.starts_with(code::FOLDER)
    }

    /// Writes the runtime and the assets' source to `build/z80src/`. The actors' loop is unrolled for `fast_slots`.
    pub fn write(&mut self, project: &Project, packed: &Packed, fast_slots: u8) -> Result<Taken> {
        add_assets(&mut self.usual, packed, fast_slots);
        let (library, taken) = self.usual.making_way_for(&self.survey);
        library.files.iter().try_for_each(|(path, text)| files::write(&project.path(path), text))?;
        Ok(taken)
    }
}

/// A name that the game has taken from the prelude may change what its source does, so that needs a second look.
fn survey(usual: &Library, options: &asm::Options) -> (Survey, Library) {
    let look = |library: &Library| {
        let mut library = library.clone();
        let source = generate(&mut library, "survey.asm", " INCLUDE \"../boot/prelude.inc\"\n INCLUDE \"game.inc\"\n");
        let survey = Survey::of(&source, &library, options);
        let library = usual.making_way_for(&survey).0;
        (survey, library)
    };
    let (survey, library) = look(usual);
    if library.files == usual.files { (survey, library) } else { look(&library) }
}
