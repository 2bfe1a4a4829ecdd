//! The build: converts the assets, assembles the game and writes the disk or the cartridge.

use std::collections::{BTreeSet, HashSet};
use std::fs::File;
use std::path::PathBuf;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::art::Graphics;
use super::cache::Shelf;
use super::link::{self, Linked};
use super::pack::Packed;
use super::stamp::Stamp;
use super::{MANIFEST, Progress, Project, Usage, art, cache, classes, layout, sound};
use crate::asm::{self, Backend, Program, Taken};
use crate::diagnostic::{Converted, Diagnostic, Diagnostics, Result};
use crate::files;
use crate::game::{self, Game};
use crate::media::Target;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Built {
    pub game: Game,
    pub usage: Usage,
    /// What the source printed with DISPLAY.
    pub messages: Vec<String>,
}

/// One run of the build.
struct Build<'a> {
    project: &'a Project,
    target: Target,
    assembler: &'a Backend,
    progress: &'a Progress<'a>,
    found: Vec<Diagnostic>,
    outputs: BTreeSet<PathBuf>,
    /// Whether every file that the assembler has read is among the project's inputs or the outputs.
    knows_its_sources: bool,
}

impl Project {
    /// Writes `build/NAME.dsk` or `.rom`, and `build/NAME.sym`. A build that fails leaves them as they were.
    pub fn build(&self, target: Target, assembler: &Backend, progress: &Progress) -> Result<Converted<Built>> {
        let _turn = self.await_turn()?;
        let began = SystemTime::now();
        let last = self.cache(&format!("{target}.build"), (&self.root, self.manifest_hash, assembler));
        if let Some((stamp, built)) = last.get::<(Stamp, Converted<Built>)>().filter(|(stamp, _)| stamp.holds()) {
            stamp.into_paths().for_each(|path| self.note_input(&path));
            return Ok(built);
        }
        let (found, outputs) = (Vec::new(), BTreeSet::new());
        let mut build = Build { project: self, target, assembler, progress, found, outputs, knows_its_sources: false };
        let built = match build.run() {
            Ok(value) => Converted { value, warnings: build.found },
            Err(errors) => {
                let all = build.found.into_iter().chain(errors).collect();
                return Err(files::write_marked_pictures(all, |name| self.build_folder().join(name)));
            }
        };
        if let Some(stamp) = Stamp::take(&self.inputs(), &build.outputs, began).filter(|_| build.knows_its_sources) {
            last.put(&(stamp, &built))?;
        }
        Ok(built)
    }

    /// Builds share their generated source, and `watch` may be at work. The turn lasts until the file is closed.
    fn await_turn(&self) -> Result<File> {
        let path = self.build_folder().join("lock");
        let file = std::fs::create_dir_all(self.build_folder()).and_then(|()| File::create(&path));
        let file = file.map_err(|why| Diagnostic::error(format!("cannot be written: {why}")).in_file(&path))?;
        // Some shared drives have no locks, and a build is still better than none.
        let _ = file.lock();
        Ok(file)
    }
}

impl Build<'_> {
    fn run(&mut self) -> Result<Built> {
        let (project, progress) = (self.project, self.progress);
        // The assets' packed blocks are kept apart from the code's, so that they outlast a mistake in the code.
        let [asset_blocks, code_blocks] =
            ["assets", &self.target.to_string()].map(|name| project.cache(&format!("{name}.blocks"), ()));
        let mut packed = Packed::new(self.target, asset_blocks.get().unwrap_or_default());
        let pack_art = || {
            let graphics = art::convert(project, progress, &mut self.found);
            progress.step("packing the art", || packed.add_graphics(&project.manifest, &graphics, &mut self.found));
            graphics
        };
        let (graphics, (sounds, about_sounds)) = rayon::join(pack_art, || sound::convert(project, progress));
        self.found.extend(about_sounds);
        let main = project.input(&project.manifest.main);
        if !main.is_file() {
            let error = Diagnostic::error(format!("the game's source {} does not exist", main.display()));
            self.found.push(error.help(format!("set `main` in {MANIFEST} to the file that has the label `main`")));
        }
        self.stop_at_errors()?;
        progress.step("packing the songs", || packed.add_sounds(&sounds));
        let asset_packer = std::mem::replace(&mut packed.packer, code_blocks.get().unwrap_or_default());
        asset_blocks.put(&asset_packer.pruned())?;
        project.prune_cache(Shelf::Palette, graphics.palettes.keys());
        project.prune_cache(Shelf::Picture, project.manifest.pictures.keys());
        project.prune_cache(Shelf::Song, project.manifest.songs.keys());
        project.prune_cache(Shelf::Effect, project.manifest.effects.keys());

        let (assembled, source_hash, taken) = progress.step("assembling", || self.assemble(&mut packed, &graphics))?;
        let Converted { value: program, warnings } = assembled;
        // A game that is too large has addresses that the assembler warns of, which would only hide the cause.
        let (parts, ram) = layout::cut(&program, &packed)?;
        self.found.extend(warnings);
        let (checks, messages) = game::read_checks(&program, &project.root, &mut self.found);
        self.stop_at_errors()?;
        packed.medium.fill(0, parts.loader);
        let code = progress.step("packing the code", || packed.packer.pack(parts.program));
        packed.medium.add("game", "BIN", code);
        let file = self.write(self.target.extension(), packed.medium.image(parts.boot_code)?)?;
        self.write("sym", program.symbols.to_string())?;

        let usage = Usage::new(ram, &graphics, &packed);
        code_blocks.put(&packed.packer.pruned())?;
        let (bytes, resident) = (parts.program.to_vec(), parts.resident.to_vec());
        let Program { symbols, listing, .. } = program;
        let (target, assets) = (self.target, packed.unpacked);
        let game =
            Game { file, target, symbols, listing, checks, program: bytes, resident, source_hash, taken, assets };
        Ok(Built { game, usage, messages })
    }

    fn stop_at_errors(&mut self) -> Result<()> {
        let mut told = HashSet::new();
        self.found.retain(|one| told.insert(one.to_string()));
        self.found = Diagnostics::check(std::mem::take(&mut self.found))?;
        Ok(())
    }

    fn write(&mut self, extension: &str, bytes: impl AsRef<[u8]>) -> Result<PathBuf> {
        let path = self.project.build_folder().join(format!("{}.{extension}", self.project.name()));
        files::write(&path, bytes)?;
        self.outputs.insert(path.clone());
        Ok(path)
    }

    /// Also gives a hash of the game's own source files, and the labels that it has taken from the runtime.
    fn assemble(&mut self, packed: &mut Packed, graphics: &Graphics) -> Result<(Converted<Program>, u64, Taken)> {
        let project = self.project;
        let options = asm::Options { directory: project.root.clone(), ..asm::Options::default() };
        let Linked { top, library, taken, routines, mut sources } = link::link(project, packed, graphics, &options)?;
        let is_own = |source: &PathBuf| !library.has(&path_clean::clean(source));
        sources.iter().filter(|source| is_own(source)).for_each(|source| drop(project.input(source)));
        let Converted { value: mut program, warnings } = self.assembler.assemble(&top, &options)?;

        if let Backend::Sjasmplus(path) = self.assembler {
            project.note_input(path);
        }
        self.knows_its_sources = program.sources.is_some();
        sources.extend(program.sources.take().unwrap_or_default());
        let (own, written): (Vec<PathBuf>, Vec<PathBuf>) = sources.into_iter().partition(is_own);
        self.outputs.extend(written.iter().map(|source| project.path(source)));
        let texts: Vec<Option<Vec<u8>>> = own.iter().map(|source| files::read(&project.input(source)).ok()).collect();
        if routines.contains("actor.spawn_objects") {
            let source: String = texts.iter().flatten().map(|bytes| files::text(bytes) + "\n").collect();
            self.found.extend(classes::never_named(graphics, &source));
        }
        Ok((Converted { value: program, warnings }, cache::hash(texts), taken))
    }
}
