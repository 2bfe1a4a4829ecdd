//! The build: converts the assets, assembles the game and writes the disk.

use std::path::{Path, PathBuf};

use super::pack::Packed;
use super::{BUILD_FOLDER, Project, Usage, art, layout, sound};
use crate::asm::{self, Backend, Symbols};
use crate::diagnostic::{Converted, Diagnostic, Diagnostics, Result};
use crate::media::{self, saves};
use crate::{bundle, files};

/// A finished game.
#[derive(Clone, Debug)]
pub struct Built {
    pub disk: PathBuf,
    pub symbols: Symbols,
    pub usage: Usage,
    /// What the source printed with DISPLAY.
    pub messages: Vec<String>,
}

impl Project {
    /// Writes `build/NAME.dsk` and `build/NAME.sym`. A build that fails leaves both as they were.
    pub fn build(&self, assembler: &Backend) -> Result<Converted<Built>> {
        let mut found = Vec::new();
        match self.build_reporting(assembler, &mut found) {
            Ok(value) => Ok(Converted { value, warnings: found }),
            Err(errors) => Err(files::write_marked_pictures(found.into_iter().chain(errors).collect(), |name| {
                self.build_folder().join(name)
            })),
        }
    }

    /// A copy of the disk to play on, with the games that were saved on the last such copy. The disk itself stays
    /// clean, for handing out.
    pub fn disk_to_play(&self, built: &Built) -> Result<PathBuf> {
        let in_folder =
            |extension: &str| self.build_folder().join("run").join(format!("{}.{extension}", self.manifest.name.0));
        // The saves have a file of their own too, so that they outlast a build that has no use for them.
        let (copy, kept) = (in_folder("dsk"), in_folder("sav"));
        if copy.is_file() {
            let saved = saves::take(files::read(&copy)?).map_err(|errors| errors.in_file(&copy))?;
            saved.into_iter().try_for_each(|saved| files::write(&kept, saved))?;
        }
        let mut image = files::read(&built.disk)?;
        if kept.is_file() {
            saves::put(&mut image, &files::read(&kept)?).map_err(|errors| errors.in_file(&kept))?;
        }
        files::write(&copy, image)?;
        Ok(copy)
    }

    fn build_reporting(&self, assembler: &Backend, found: &mut Vec<Diagnostic>) -> Result<Built> {
        let (graphics, (sounds, about_sounds)) = rayon::join(|| art::convert(self, found), || sound::convert(self));
        found.extend(about_sounds);
        let mut packed = Packed::new(&self.manifest, &graphics, &sounds, found);
        let main = files::portable(&self.manifest.main);
        if !self.path(&main).is_file() {
            let error = Diagnostic::error(format!("the game's source {} does not exist", self.path(&main).display()));
            found.push(error.help("set `main` in msxkit.toml to the file that has the label `main`"));
        }
        *found = Diagnostics::check(std::mem::take(found))?;

        let source = Path::new(BUILD_FOLDER).join("z80src");
        bundle::write_z80_source(&self.path(&source))?;
        let generate = |name: &str, text: &str| {
            files::write(&self.path(&source).join("generated").join(name), format!("; Written by the build.\n{text}"))
        };
        // These refer to no routine, and what goes in them depends on which the game uses.
        ["constants.inc", "assets.asm", "used.inc"].into_iter().try_for_each(|name| generate(name, ""))?;
        generate("game.inc", &format!("        INCLUDE <{}>\n", main.display()))?;
        let options = asm::Options { directory: self.root.clone(), ..asm::Options::default() };
        let top = source.join("boot/program.asm");
        let used = asm::labels_reached(&top, &source, &options);
        packed.finish(&self.manifest, &graphics, |label| used.contains(label));
        generate("constants.inc", &packed.constants.to_asm("."))?;
        generate("assets.asm", &packed.assets)?;
        generate("used.inc", &used.iter().map(|label| format!("        ASSERT {label}\n")).collect::<String>())?;
        let Converted { value: program, warnings } = assembler.assemble(&top, &options)?;
        found.extend(warnings);

        let (parts, mut usage) = layout::cut(&program, &packed)?;
        packed.disk.fill(0, parts.loader);
        packed.disk.add("game", "BIN", media::pack(parts.program));
        let image = packed.disk.image(parts.boot_code)?;
        usage.disk = packed.disk.used();
        let output = |extension: &str| self.build_folder().join(format!("{}.{extension}", self.manifest.name.0));
        files::write(&output("dsk"), image)?;
        files::write(&output("sym"), program.symbols.to_string())?;
        Ok(Built { disk: output("dsk"), usage, symbols: program.symbols.clone(), messages: program.messages.clone() })
    }
}
