//! Puts a game's source together with the parts of the runtime that it uses.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::art::Graphics;
use super::pack::Packed;
use super::{BUILD_FOLDER, Project};
use crate::asm::{self, Library, Reach, Survey, Taken};
use crate::diagnostic::Result;
use crate::{bundle, files};

/// Source that is ready for the assembler.
pub struct Linked {
    pub top: PathBuf,
    pub library: Library,
    pub taken: Taken,
    /// The runtime's routines that the game needs.
    pub routines: BTreeSet<String>,
    /// The files that were read or looked for.
    pub sources: BTreeSet<PathBuf>,
}

fn generate(library: &mut Library, name: &str, text: &str) -> PathBuf {
    library.set(Path::new("generated").join(name), format!("; Written by the build.\n{text}"))
}

fn add_assets(library: &mut Library, packed: &Packed) {
    generate(library, "constants.inc", &packed.constants.to_asm("."));
    generate(library, "assets.asm", &packed.assets);
}

/// Finishes `packed`, and writes the runtime and the assets' source to `build/z80src/`.
pub fn link(project: &Project, packed: &mut Packed, graphics: &Graphics, options: &asm::Options) -> Result<Linked> {
    let mut usual = bundle::game_library(&Path::new(BUILD_FOLDER).join("z80src"));
    let top = usual.folder.join("boot/program.asm");
    let game = format!("        INCLUDE <{}>\n", files::portable(&project.manifest.main).display());
    generate(&mut usual, "game.inc", &game);
    generate(&mut usual, "used.inc", "");
    add_assets(&mut usual, packed);

    let (survey, library) = survey(&usual, options);
    let Reach { labels, files: mut sources } = Reach::of(&top, &library, &survey, options);
    sources.extend(survey.files.iter().cloned());
    let routines: BTreeSet<String> = labels.iter().map(|label| asm::usual(label)).collect();
    packed.finish(&project.manifest, graphics, |label| routines.contains(label));
    add_assets(&mut usual, packed);
    let used: String = routines.iter().map(|label| format!("        ASSERT {label}\n")).collect();
    generate(&mut usual, "used.inc", &used);

    let (library, taken) = usual.making_way_for(&survey);
    library.files.iter().try_for_each(|(path, text)| files::write(&project.path(path), text))?;
    Ok(Linked { top, library, taken, routines, sources })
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
