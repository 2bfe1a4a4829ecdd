//! The build: converts the assets, assembles the game and writes the disk or the cartridge.

use std::collections::{BTreeSet, HashSet};
use std::fs::File;
use std::path::PathBuf;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::art::Graphics;
use super::cache::Shelf;
use super::code::{self, Assets, Code, Sources};
use super::link::Plan;
use super::pack::{Alphabet, Packed};
use super::script::{DialogBox, Script};
use super::stamp::Stamp;
use super::{MANIFEST, Progress, Project, Usage, art, cache, classes, layout, mapper, scenes, sound};
use crate::asm::{self, Backend, Program, Taken};
use crate::c::{Compiler, Linked};
use crate::diagnostic::{Converted, Diagnostic, Diagnostics, Result};
use crate::files;
use crate::game::{self, Game, Scene};
use crate::map::{Ambiguous, Words};
use crate::media::{Medium, Packer, Target};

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
    sources: &'a Sources,
    target: Target,
    assembler: &'a Backend,
    progress: &'a Progress<'a>,
    found: Vec<Diagnostic>,
    outputs: BTreeSet<PathBuf>,
    ambiguous: Vec<Ambiguous>,
    /// Whether every file that the assembler has read is among the project's inputs or the outputs.
    knows_its_sources: bool,
    /// The songs are packed for size, because the game does not fit otherwise.
    has_small_songs: bool,
}

impl Project {
    /// Writes `build/NAME.dsk` or `.rom`, and `build/NAME.sym`. A build that fails leaves them as they were.
    pub fn build(&self, target: Target, assembler: &Backend, progress: &Progress) -> Result<Converted<Built>> {
        let _lock = self.lock()?;
        let began = SystemTime::now();
        let sources = Sources::of(self);
        let key = (&self.root, self.manifest_hash, assembler, Compiler::named(), &sources);
        let last = self.cache(&format!("{target}.build"), key);
        if let Some((stamp, built)) = last.get::<(Stamp, Converted<Built>)>().filter(|(stamp, _)| stamp.holds()) {
            stamp.into_paths().for_each(|path| self.note_input(&path));
            return Ok(built);
        }
        let (found, outputs) = (Vec::new(), BTreeSet::new());
        let mut build = Build {
            project: self,
            sources: &sources,
            target,
            assembler,
            progress,
            found,
            outputs,
            ambiguous: Vec::new(),
            knows_its_sources: false,
            has_small_songs: false,
        };
        let marked = |all: Diagnostics| files::write_marked_pictures(all, |name| self.build_folder().join(name));
        let built = match build.run() {
            Ok(value) => Converted { value, warnings: marked(build.found.into_iter().collect()).into_iter().collect() },
            Err(errors) => {
                let errors: Vec<Diagnostic> = errors.into_iter().collect();
                let causes: Vec<Diagnostic> =
                    build.ambiguous.iter().filter_map(|label| label.explain(&errors)).collect();
                return Err(marked([build.found, errors, causes].into_iter().flatten().collect()));
            }
        };
        if let Some(stamp) = Stamp::take(&self.inputs(), &build.outputs, began).filter(|_| build.knows_its_sources) {
            last.put(&(stamp, &built))?;
        }
        Ok(built)
    }

    /// Builds share their generated source, and `watch` may be at work. The lock is held until the file is dropped.
    fn lock(&self) -> Result<File> {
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
        let project = self.project;
        // The assets' packed blocks are kept apart from the code's, so that they outlast a mistake in the code.
        let [asset_blocks, code_blocks] =
            ["assets", &self.target.to_string()].map(|name| project.cache(&format!("{name}.blocks"), ()));
        let options = asm::Options { directory: project.root.clone(), ..asm::Options::default() };
        let (graphics, mut code, mut plan, mut packed) =
            self.pack_assets(&options, asset_blocks.get().unwrap_or_default())?;
        let asset_packer = std::mem::replace(&mut packed.packer, code_blocks.get().unwrap_or_default());
        asset_blocks.put(&asset_packer.pruned())?;
        packed.medium.check_fits("at least ")?;
        project.prune_cache(Shelf::Palette, graphics.palettes.keys());
        project.prune_cache(Shelf::Picture, project.manifest.pictures.keys());
        for shelf in [Shelf::Song, Shelf::PsgSong, Shelf::SmallSong] {
            project.prune_cache(shelf, project.manifest.songs.keys());
        }
        project.prune_cache(Shelf::Effect, project.manifest.effects.keys());

        let (assembled, taken) = self.progress.step("assembling", || self.assemble(&mut plan, &packed, &options))?;
        let Converted { value: mut program, warnings } = assembled;
        code.linked.iter_mut().for_each(|linked| linked.amend(code::FOLDER.as_ref(), &mut program, &mut plan.survey));
        let source_hash = self.note_sources(&plan, &code, program.sources.take(), &graphics);
        // Packing for size takes up to half off a song.
        let is_near = |excess: usize| (1..packed.largest_song.bytes / 2).contains(&excess);
        if !self.has_small_songs && is_near(layout::excess(&program)) {
            self.has_small_songs = true;
            let warning = Diagnostic::warning("RAM is nearly full, so the songs are packed for size");
            self.found = vec![warning.help("their busiest frames then take up to 6,000 cycles in place of 3,200")];
            return self.run();
        }
        // A game that is too large has addresses that the assembler warns of, which would only hide the cause.
        let (mut parts, ram) = layout::cut(&program, &project.manifest, &packed)?;
        self.found.extend(warnings);
        let scenes = project.manifest.scenes.keys().map(ToString::to_string).zip(parts.scenes.iter().copied());
        let scenes = Scene::list(scenes, &program.listing, &plan.survey);
        let (mut checks, messages) = game::read_checks(&program, &scenes, &project.root, &mut self.found);
        Linked::amend_checks(&project.root, &mut checks);
        self.stop_at_errors()?;
        mapper::make_way(&mut parts.program, &program, &scenes);
        self.progress.step("packing the code", || packed.add_code(&mut parts, &scenes, &program.symbols));
        let file = self.write(self.target.extension(), packed.medium.image(parts.boot_code)?)?;
        self.write("sym", program.symbols.to_string())?;

        let usage = Usage::new(ram, &graphics, &packed);
        code_blocks.put(&packed.packer.pruned())?;
        let (bytes, resident) = (parts.program, parts.resident.to_vec());
        let Program { symbols, listing, .. } = program;
        let (target, has_battery, assets) = (self.target, packed.medium.has_battery(), packed.unpacked);
        let game = Game {
            file,
            target,
            has_battery,
            symbols,
            listing,
            checks,
            program: bytes,
            resident,
            scenes,
            source_hash,
            taken,
            variables: code.linked.map(|linked| linked.variables).unwrap_or_default(),
            assets,
        };
        Ok(Built { game, usage, messages })
    }

    /// Converts the assets, and packs those that the game's source needs.
    fn pack_assets(&mut self, options: &asm::Options, packer: Packer) -> Result<(Graphics, Code, Plan, Packed)> {
        let (project, progress, manifest) = (self.project, self.progress, &self.project.manifest);
        let has_small_songs = self.has_small_songs;
        let convert_art = || art::convert(project, progress, &mut self.found);
        let (mut graphics, (sounds, about_sounds)) =
            rayon::join(convert_art, || sound::convert(project, has_small_songs, progress));
        self.ambiguous = std::mem::take(&mut graphics.ambiguous);
        // Only the game's source tells whether these hold.
        let about_words = Words::set_aside(&mut self.found);
        let mut script = Script::read(project, &mut self.found);
        let medium = Medium::new(self.target).with_battery(manifest.cartridge.saves);
        let mut draft = Packed::new(medium.clone(), Packer::default(), None);
        draft.add_graphics(manifest, &graphics, &mut self.found);
        draft.add_sounds(&sounds);
        self.found.extend(about_sounds);
        let main = project.input(&manifest.main);
        if !main.is_file() {
            let error = Diagnostic::error(format!("the game's source {} does not exist", main.display()));
            self.found.push(error.help(format!("set `main` in {MANIFEST} to the file that has the label `main`")));
        }
        self.found.extend(scenes::check_entries(project).into_iter().chain(self.sources.check(project)));
        self.stop_at_errors()?;
        draft.medium.check_fits("at least ")?;
        let dialog = DialogBox::new(&manifest.dialog, &graphics)
            .map_err(|errors| errors.in_file(&project.path(MANIFEST.as_ref())))?;
        draft.add_settings(manifest, self.sources.has_c(), &script.languages, &dialog);
        for (name, png) in &graphics.previews {
            files::write(&project.build_folder().join(name), png)?;
            self.outputs.insert(project.build_folder().join(name));
        }

        let mut assets = Assets { draft: &draft, more: String::new(), strings: BTreeSet::new() };
        if self.sources.has_c() {
            assets.more = script.labels() + &graphics.font_labels();
            assets.more.extend(manifest.scenes.keys().map(|name| format!("scenes.{name}:\n")));
            assets.strings = self.sources.string_properties(project, &graphics);
        }
        let code = self.sources.to_code(project, &assets, options, progress, &mut self.found)?;
        let plan = Plan::new(&draft, &code, options);
        plan.sources.iter().filter(|source| plan.is_games_own(source)).for_each(|source| drop(project.input(source)));
        self.found.extend(scenes::check_references(project, &plan.survey, &script));
        self.found.extend(about_words);
        // The fields of a record must stay those that the C was compiled for.
        let is_field = |label: &&String| label.starts_with("property.");
        let wanted = plan.survey.wants().filter(|label| code.linked.is_none() || !is_field(label));
        script.add_maps(
            project,
            &graphics,
            &wanted.chain(assets.strings.iter().filter(is_field)).cloned().collect(),
            &mut self.found,
        );
        let book = script.to_book(&mut graphics, &dialog, &mut self.found);
        self.stop_at_errors()?;
        let mut packed = Packed::new(medium, packer, Some(plan.routines.clone()));
        packed.add_settings(manifest, self.sources.has_c(), &script.languages, &dialog);
        packed.add_texts(manifest, &book);
        progress.step("packing the art", || packed.add_graphics(manifest, &graphics, &mut self.found));
        progress.step("packing the songs", || packed.add_sounds(&sounds));
        if packed.uses("text.print") {
            let alphabet = Alphabet::new(&book, &plan.survey.strings, &project.root, &graphics, &mut self.found);
            packed.add_fonts(&graphics, &alphabet, &dialog, &mut self.found);
        }
        packed.finish(manifest, &graphics);
        self.stop_at_errors()?;
        Ok((graphics, code, plan, packed))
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

    /// Also gives the labels that the game has taken from the runtime. Where RAM is short, it trades speed for room.
    fn assemble(
        &mut self,
        plan: &mut Plan,
        packed: &Packed,
        options: &asm::Options,
    ) -> Result<(Converted<Program>, Taken)> {
        let mut attempt = |fast_slots: u8| -> Result<(Converted<Program>, Taken)> {
            let taken = plan.write(self.project, packed, fast_slots)?;
            Ok((self.assembler.assemble(&plan.top, options)?, taken))
        };
        let fast_slots = self.project.manifest.actors.fast_slots;
        let fast = attempt(fast_slots)?;
        if fast_slots == 0
            || !packed.uses("actor.update")
            || layout::cut(&fast.0.value, &self.project.manifest, packed).is_ok()
        {
            return Ok(fast);
        }
        let (mut small, taken) = attempt(0)?;
        let warning = Diagnostic::warning("RAM is nearly full, so `actor.update` takes 200 cycles more for each actor");
        small.warnings.push(
            warning.help(
                "its faster form needs 48 bytes for each slot; set `fast_slots` under [actors] to as many as fit",
            ),
        );
        Ok((small, taken))
    }

    /// Gives a hash of the game's own source files. `read` are the files that the assembler has read, if it can tell.
    fn note_sources(&mut self, plan: &Plan, code: &Code, read: Option<BTreeSet<PathBuf>>, graphics: &Graphics) -> u64 {
        let project = self.project;
        if let Backend::Sjasmplus(path) = self.assembler {
            project.note_input(path);
        }
        self.knows_its_sources = read.is_some();
        let sources: BTreeSet<&PathBuf> =
            plan.sources.iter().chain(read.iter().flatten()).chain(&code.c_files).collect();
        let (own, written): (Vec<&PathBuf>, Vec<&PathBuf>) =
            sources.into_iter().partition(|source| plan.is_games_own(source));
        self.outputs.extend(written.iter().map(|source| project.path(source)));
        let texts: Vec<Option<Vec<u8>>> = own.iter().map(|source| files::read(&project.input(source)).ok()).collect();
        if plan.routines.contains("actor.spawn_object") {
            let source: String = texts.iter().flatten().map(|bytes| files::text(bytes) + "\n").collect();
            self.found.extend(classes::never_named(graphics, &source, code.linked.is_some()));
        }
        cache::hash(texts)
    }
}
