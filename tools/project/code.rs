//! Finds a game's source files, and compiles those that are C into `build/c/`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::art::Graphics;
use super::link::Plan;
use super::pack::Packed;
use super::{BUILD_FOLDER, MANIFEST, Progress, Project, cache};
use crate::asm::{self, Survey};
use crate::c::{self, Compiled, Compiler, HEADERS, Interface, Linked, Linker, Preprocessed};
use crate::diagnostic::{Converted, Diagnostic, Diagnostics, Result};
use crate::files;
use crate::tables::constant_name;

pub const FOLDER: &str = "build/c";

/// A scene's name, or `None` for the main program.
pub type Part = Option<String>;

/// The paths count from the project's folder.
#[derive(Hash)]
pub struct Sources {
    /// Those that the manifest names. The first of each part is its `main`.
    named: BTreeMap<Part, Vec<PathBuf>>,
    /// In a game with C: the C, headers and assembly in its folder.
    found: Vec<PathBuf>,
    /// Whether those join the main program without being named.
    takes_found: bool,
}

/// What the assembler gets.
#[derive(Default)]
pub struct Code {
    pub includes: BTreeMap<Part, Vec<PathBuf>>,
    pub linked: Option<Linked>,
    /// The game's own C files and headers.
    pub c_files: BTreeSet<PathBuf>,
}

/// What the header is made from.
pub struct Assets<'a> {
    pub draft: &'a Packed,
    /// Assembly that defines the labels which the draft lacks.
    pub more: String,
    /// The string properties that are to be texts, as their labels.
    pub strings: BTreeSet<String>,
}

impl Sources {
    pub fn of(project: &Project) -> Self {
        let manifest = &project.manifest;
        let own = |main: &PathBuf, more: &[PathBuf]| {
            let mut all: Vec<PathBuf> = Vec::new();
            [main]
                .into_iter()
                .chain(more)
                .map(|path| files::tidy_in(&project.root, path))
                .for_each(|path| all.extend((!all.contains(&path)).then_some(path)));
            all
        };
        let scenes =
            manifest.scenes.iter().map(|(name, entry)| (Some(name.to_string()), own(&entry.main, &entry.sources)));
        let named =
            scenes.chain([(None, own(&manifest.main, manifest.sources.as_deref().unwrap_or_default()))]).collect();
        let mut sources =
            Self { named, found: Vec::new(), takes_found: c::is_source(&manifest.main) && manifest.sources.is_none() };
        if sources.has_c() {
            let is_source = |entry: &walkdir::DirEntry| {
                let name = entry.file_name().to_string_lossy();
                entry.depth() == 0 || !name.starts_with('.') && ![BUILD_FOLDER, "tests"].contains(&&*name)
            };
            let root = Path::new(".").join(&project.root);
            let all = walkdir::WalkDir::new(&root)
                .follow_links(true)
                .sort_by_file_name()
                .into_iter()
                .filter_entry(is_source)
                .flatten();
            let paths = all
                .filter(|entry| entry.file_type().is_file())
                .filter_map(|entry| Some(files::portable(entry.path().strip_prefix(&root).ok()?)));
            sources.found = paths.filter(|path| ["c", "h", "asm"].contains(&files::extension(path).as_str())).collect();
        }
        sources
    }

    pub fn has_c(&self) -> bool {
        self.named.values().flatten().any(|path| c::is_source(path))
    }

    /// An error for each file of `sources` that does not exist.
    pub fn check(&self, project: &Project) -> Vec<Diagnostic> {
        let missing = self.named.values().flat_map(|files| &files[1..]).filter(|path| !project.input(path).is_file());
        let error = |path: &PathBuf| Diagnostic::error(format!("the source {} does not exist", path.display()));
        missing.map(|path| error(path).in_file(&project.path(MANIFEST.as_ref()))).collect()
    }

    /// The files with an extension that join the main program by lying beside its `main`, or below it.
    fn unnamed<'a>(&'a self, extension: &'a str) -> impl Iterator<Item = &'a PathBuf> {
        let folder = self.named[&None][0].parent().unwrap_or(Path::new(""));
        self.found.iter().filter(move |path| {
            self.takes_found
                && files::extension(path) == extension
                && path.starts_with(folder)
                && !self.named.values().flatten().any(|own| own == *path)
        })
    }

    /// The maps' string properties that the source names, as their labels. A record's fields must be known before it is compiled.
    pub fn string_properties(&self, project: &Project, graphics: &Graphics) -> BTreeSet<String> {
        let own = self.found.iter().chain(self.named.values().flatten());
        let text: String = own
            .filter_map(|path| files::read(&project.input(path)).ok())
            .map(|bytes| files::text(&bytes) + "\n")
            .collect();
        let fields: BTreeSet<&str> =
            text.split("->").flat_map(|piece| piece.split('.')).filter_map(|piece| c::words(piece).next()).collect();
        let numbers =
            graphics.levels.iter().flat_map(|level| &level.source.objects).flat_map(|object| object.properties.keys());
        let numbers: BTreeSet<String> = numbers.map(|name| constant_name(name)).collect();
        let mut labels = BTreeSet::new();
        for (level, words) in
            graphics.levels.iter().flat_map(|level| level.source.words.iter().map(move |words| (level, words)))
        {
            for name in words.properties.keys().map(|name| constant_name(name)) {
                labels.extend(match words.object {
                    Some(_) => ([c::field_name(&name), name.clone()].iter().any(|own| fields.contains(own.as_str()))
                        && !numbers.contains(&name))
                    .then(|| format!("property.{name}")),
                    None => Some(format!("levels.{}.property.{name}", level.name)),
                });
            }
        }
        labels
    }

    /// Compiles and links the C, if there is any.
    pub fn to_code(
        &self,
        project: &Project,
        assets: &Assets,
        options: &asm::Options,
        progress: &Progress,
        found: &mut Vec<Diagnostic>,
    ) -> Result<Code> {
        let of_assembly = |files: &Vec<PathBuf>| files.iter().filter(|path| !c::is_source(path)).cloned().collect();
        let mut code = Code {
            includes: self.named.iter().map(|(part, files)| (part.clone(), of_assembly(files))).collect(),
            ..Code::default()
        };
        if !self.has_c() {
            return Ok(code);
        }
        let interface = Interface::new(
            &[assets.draft.constants.to_asm("."), assets.draft.assets.clone(), assets.more.clone()].concat(),
            &assets.strings,
        );
        for (name, text) in interface.headers() {
            files::write(&project.path(&Path::new(HEADERS).join(name)), text)?;
        }
        let compiler = Compiler::find()?;
        project.note_input(&compiler.program);
        let mut linker = Linker::new(&compiler, &interface);
        for (part, path, (read, compiled)) in self.compile(project, &compiler, progress, found)? {
            code.c_files.extend(
                read.files.iter().filter(|file| file.is_relative() && !file.starts_with(BUILD_FOLDER)).cloned(),
            );
            linker.add((&project.root, path), part.clone(), self.named[part][0] == *path, (read, compiled))?;
        }
        code.c_files.iter().for_each(|file| drop(project.input(file)));

        let survey = |path: &PathBuf| Plan::survey_of(assets.draft, path, options);
        let named: Vec<Survey> = code.includes.values().flatten().map(survey).collect();
        let unnamed: Vec<(&PathBuf, Survey)> = self.unnamed("asm").map(|path| (path, survey(path))).collect();
        let all = || named.iter().chain(unnamed.iter().map(|(_, survey)| survey));
        let (wanted, mut labels) =
            (linker.wanted_labels(), named.iter().flat_map(Survey::labels).cloned().collect::<BTreeSet<String>>());
        for (path, survey) in &unnamed {
            project.input(path);
            let is_included = all().filter(|other| other.files.contains(*path)).count() > 1;
            if !is_included && survey.labels().any(|label| wanted.contains(label)) {
                code.includes.entry(None).or_default().push((*path).clone());
                labels.extend(survey.labels().cloned());
            }
        }
        let linked = linker.link(&labels)?;
        for (part, path, text) in linked.files(FOLDER.as_ref()) {
            files::write(&project.path(&path), text)?;
            code.includes.entry(part.clone()).or_default().insert(0, path);
        }
        Ok(Code { linked: Some(linked), ..code })
    }

    /// Compiles the files whose preprocessed text has changed. One that another includes is no file of its own.
    fn compile(
        &self,
        project: &Project,
        compiler: &Compiler,
        progress: &Progress,
        found: &mut Vec<Diagnostic>,
    ) -> Result<Vec<Unit<'_>>> {
        let named = self.named.iter().flat_map(|(part, files)| files.iter().map(move |path| (part, path)));
        let all: Vec<(&Part, &PathBuf)> =
            named.filter(|(_, path)| c::is_source(path)).chain(self.unnamed("c").map(|path| (&None, path))).collect();
        let home = self.named[&None][0]
            .parent()
            .filter(|folder| *folder != Path::new(""))
            .map(|folder| format!("-I{}", folder.display()));
        let flags: Vec<String> = [format!("-I{HEADERS}"), "-I.".into()]
            .into_iter()
            .chain(home)
            .chain(project.manifest.c.flags.iter().cloned())
            .collect();
        let read: Vec<Result<Preprocessed>> =
            all.par_iter().map(|(_, path)| compiler.preprocess(&project.root, path, &flags)).collect();
        let includers = |path: &PathBuf| {
            all.iter()
                .zip(&read)
                .filter(|((_, own), read)| *own != path && read.as_ref().is_ok_and(|read| read.files.contains(path)))
                .count()
        };
        let is_own: Vec<bool> = all.iter().map(|(_, path)| includers(path) == 0).collect();
        let entry = |path: &PathBuf| format!("{:016x}.object", cache::hash(path));
        project.prune_entries("object", all.iter().map(|(_, path)| entry(path)));
        let compile = |(((part, path), read), _): ((_, Result<Preprocessed>), bool)| {
            let (path, read): (&PathBuf, Preprocessed) = (path, read?);
            let step = format!("compiling {}", path.display());
            let convert = || compiler.compile(&project.root, path, &flags);
            let compiled: Converted<Compiled> =
                project.cached_as(&entry(path), (compiler, &flags, &read.text), (progress, &step), convert)?;
            Ok(Converted { value: (part, path, (read, compiled.value)), warnings: compiled.warnings })
        };
        let outcomes: Vec<Result<Converted<Unit>>> = all
            .iter()
            .copied()
            .zip(read)
            .zip(is_own)
            .filter(|own| own.1)
            .collect::<Vec<_>>()
            .into_par_iter()
            .map(compile)
            .collect();
        let (mut units, mut errors) = (Vec::new(), Vec::new());
        for outcome in outcomes {
            match outcome {
                Ok(Converted { value, warnings }) => (units.push(value), found.extend(warnings)).0,
                Err(own) => {
                    errors.extend(own.into_iter().filter(|one| !errors.contains(one)).collect::<Vec<Diagnostic>>())
                }
            }
        }
        Diagnostics::check(errors).map(|_| units)
    }
}

type Unit<'a> = (&'a Part, &'a PathBuf, (Preprocessed, Compiled));
