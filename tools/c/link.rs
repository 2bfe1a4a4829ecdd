//! Finds what each symbol of a game's objects stands for, and writes them all as assembly source.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::compiler::{Compiled, Compiler, Preprocessed};
use super::contract::contracts;
use super::header::{self, Interface};
use super::names::Name;
use super::object::Object;
use super::translate::{Assembly, START, line_of_check};
use super::types::Variables;
use super::{source, wrapper};
use crate::asm::Spelt;
use crate::diagnostic::{Diagnostic, Diagnostics, Result, likely_meant};
use crate::files;

/// The object of a C file, or one of SDCC's library.
#[derive(Default)]
pub struct Unit {
    pub number: usize,
    /// It counts from the project's folder.
    pub path: Option<PathBuf>,
    scene: Option<String>,
    pub object: Object,
    /// Those that it includes, and its own text.
    pub files: BTreeSet<PathBuf>,
    text: String,
    pub types: String,
}

impl Unit {
    pub fn first_line_with(&self, name: &str) -> Option<(PathBuf, usize)> {
        let has_it =
            |line: &str| !line.trim_start().starts_with(['/', '*']) && source::words(line).any(|word| word == name);
        Some((self.path.clone()?, 1 + self.text.lines().position(has_it).unwrap_or(0)))
    }

    fn locate(&self, diagnostic: Diagnostic, symbol: &str) -> Diagnostic {
        match self.first_line_with(c_name(symbol)) {
            Some((path, line)) => diagnostic.in_file(&path).on_line(self.text.as_bytes(), line),
            None => diagnostic,
        }
    }
}

pub fn c_name(symbol: &str) -> &str {
    symbol.strip_prefix('_').unwrap_or(symbol)
}

pub struct Linker<'a> {
    compiler: &'a Compiler,
    interface: &'a Interface,
    units: Vec<Unit>,
    /// The scenes whose first code is C, and `None` if the game's is.
    entries: BTreeSet<Option<String>>,
    strings: BTreeSet<Spelt>,
    /// The labels of the runtime's constants that the C names.
    constants: BTreeSet<String>,
}

/// A game's C as assembly source.
#[derive(Default)]
pub struct Linked {
    /// That of the main program, as `None`, and of each scene with C.
    pub(super) parts: BTreeMap<Option<String>, Assembly>,
    /// It goes with the runtime.
    pub wrappers: String,
    pub strings: BTreeSet<Spelt>,
    pub(super) names: Vec<Name>,
    pub variables: Variables,
}

impl<'a> Linker<'a> {
    pub fn new(compiler: &'a Compiler, interface: &'a Interface) -> Self {
        Self {
            compiler,
            interface,
            units: Vec::new(),
            entries: BTreeSet::new(),
            strings: BTreeSet::new(),
            constants: BTreeSet::new(),
        }
    }

    /// `path` counts from `folder`. It `is_first` if it is the `main` of its scene, or of the game.
    pub fn add(
        &mut self,
        (folder, path): (&Path, &Path),
        scene: Option<String>,
        is_first: bool,
        (read, compiled): (Preprocessed, Compiled),
    ) -> Result<()> {
        let mut object = Object::read(&compiled.object).map_err(|error| error.in_file(path))?;
        let entry = scene.as_ref().map_or("_main".to_owned(), |scene| format!("_{scene}_scene_main"));
        if is_first {
            ["_scene_main", "_main"].into_iter().filter(|_| scene.is_some()).for_each(|own| object.rename(own, &entry));
            if !object.defines().any(|own| own == entry) {
                let name = if scene.is_some() { "scene_main" } else { "main" };
                let error = Diagnostic::error(format!("this file has no function `{name}`"));
                return Err(error.help(format!("add `void {name}(void)`, which is run first")).in_file(path).into());
            }
            self.entries.insert(scene.clone());
        }
        self.strings.extend(source::strings(&read.text));
        let own = source::lines(&read.text).filter(|(file, ..)| !file.starts_with(header::FOLDER));
        self.constants.extend(own.flat_map(|(.., text)| source::words(text)).filter_map(header::constant));
        let (number, text) = (self.units.len(), files::text(&files::read(&folder.join(path))?));
        self.units.push(Unit {
            number,
            path: Some(path.to_owned()),
            scene,
            object,
            files: read.files,
            text,
            types: compiled.types,
        });
        Ok(())
    }

    /// The symbols that no unit defines, each with the first unit that names it.
    fn open(&self) -> BTreeMap<&str, &Unit> {
        let defined: BTreeSet<&str> = self.units.iter().flat_map(|unit| unit.object.defines()).collect();
        let wanted = self.units.iter().rev().flat_map(|unit| unit.object.wants().map(move |symbol| (symbol, unit)));
        wanted.filter(|(symbol, _)| !defined.contains(symbol) && line_of_check(symbol).is_none()).collect()
    }

    /// The labels that the game's assembly may have for what its C lacks. Each is a symbol, or one without its `_`.
    pub fn wanted_labels(&self) -> BTreeSet<String> {
        let is_free = |name: &&str| self.of_runtime(name, &BTreeSet::new()).is_none();
        let labels = |symbol| [Some(symbol), Some(c_name(symbol)).filter(is_free)];
        self.open().into_keys().flat_map(labels).flatten().map(str::to_owned).collect()
    }

    /// The label for a name of the header's, and the source that it needs.
    fn of_runtime(&self, name: &str, wanted: &BTreeSet<String>) -> Option<(String, String)> {
        if let Some(contract) = contracts().iter().find(|contract| contract.c_name() == name) {
            return Some(
                wrapper::of(contract, wanted)
                    .map_or((contract.label.clone(), String::new()), |code| (format!("sdcc.{name}"), code)),
            );
        }
        match contracts().iter().flat_map(|contract| contract.variables()).find(|value| value.name == name) {
            Some(value) => {
                Some((format!("sdcc.{name}"), format!("{name}: {} 0\n", if value.is_byte() { "DB" } else { "DW" })))
            }
            None => Some((self.interface.label(name)?, String::new())),
        }
    }

    /// Adds the objects of SDCC's library that the game needs. Gives the label of each symbol that is not C's, and the wrappers.
    fn resolve(&mut self, of_assembly: &BTreeSet<String>) -> Result<(BTreeMap<String, String>, String)> {
        let wanted: BTreeSet<String> = self.open().into_keys().map(|symbol| c_name(symbol).to_owned()).collect();
        let (mut labels, mut wrappers) = (BTreeMap::new(), String::new());
        let (mut library, mut missing): (Option<Vec<Object>>, Vec<Diagnostic>) = (None, Vec::new());
        // For each of the library's units, the game's own unit and symbol that have brought it in.
        let mut causes: BTreeMap<usize, (usize, String)> = BTreeMap::new();
        loop {
            let next = self.open().into_iter().find(|(symbol, _)| !labels.contains_key(*symbol));
            let Some((symbol, unit)) = next.map(|(symbol, unit)| (symbol.to_owned(), unit.number)) else { break };
            let (name, cause) =
                (c_name(&symbol).to_owned(), causes.get(&unit).cloned().unwrap_or((unit, symbol.clone())));
            let own = |label: &String| of_assembly.contains(label).then(|| (label.clone(), String::new()));
            if let Some((label, code)) = own(&symbol).or_else(|| self.of_runtime(&name, &wanted)).or_else(|| own(&name))
            {
                labels.insert(symbol, label);
                wrappers += &code;
                continue;
            }
            if library.is_none() {
                library = Some(self.compiler.library()?.iter().filter_map(|text| Object::read(text).ok()).collect());
            }
            match library.iter().flatten().find(|object| object.defines().any(|own| own == symbol)) {
                Some(object) => {
                    causes.insert(self.units.len(), cause);
                    self.units.push(Unit { number: self.units.len(), object: object.clone(), ..Unit::default() });
                }
                None => {
                    missing.push(self.undefined(&symbol, &cause));
                    labels.insert(symbol.clone(), symbol);
                }
            }
        }
        Diagnostics::check(missing)?;
        Ok((labels, wrappers))
    }

    fn undefined(&self, symbol: &str, (unit, cause): &(usize, String)) -> Diagnostic {
        let name = c_name(symbol);
        let known = self.units.iter().flat_map(|unit| unit.object.defines()).map(c_name);
        let error = match (cause == symbol, likely_meant(name, known)) {
            (false, _) => {
                Diagnostic::error(format!("SDCC's `{}` needs `{name}`, which no file defines", c_name(cause)))
                    .help("define it; or print into a buffer with `sprintf`, and show that with `text_print`")
            }
            (_, Some(meant)) => {
                Diagnostic::error(format!("no file defines `{name}`")).help(format!("did you mean `{meant}`?"))
            }
            _ => Diagnostic::error(format!("no file defines `{name}`"))
                .help(format!("define it without `static` in a C file, or as the label `{symbol}` in assembly")),
        };
        self.units[*unit].locate(error, cause)
    }

    fn check_duplicates(&self) -> Result<()> {
        let (mut homes, mut errors): (BTreeMap<&str, &Unit>, Vec<Diagnostic>) = (BTreeMap::new(), Vec::new());
        for unit in &self.units {
            for symbol in unit.object.defines().filter(|symbol| unit.object.fixed.iter().all(|own| own.0 != *symbol)) {
                let Some(other) = homes.insert(symbol, unit) else { continue };
                let (own, other) = if unit.path.is_some() { (unit, other) } else { (other, unit) };
                let home = other.path.as_ref().map_or("SDCC's library".into(), |path| path.display().to_string());
                let error = Diagnostic::error(format!("`{}` is also defined in {home}", c_name(symbol)));
                errors.push(
                    own.locate(
                        error.help("make one of them `static`; in a header, declare a variable `extern`"),
                        symbol,
                    ),
                );
            }
        }
        Diagnostics::check(errors).map(drop)
    }

    /// `of_assembly` has the labels of the game's assembly source.
    pub fn link(mut self, of_assembly: &BTreeSet<String>) -> Result<Linked> {
        let (labels, wrappers) = self.resolve(of_assembly)?;
        self.check_duplicates()?;
        let mut linked = Linked { wrappers, strings: std::mem::take(&mut self.strings), ..Linked::default() };
        for scene in self.units.iter().map(|unit| unit.scene.clone()).chain([None]).collect::<BTreeSet<_>>() {
            let assembly = self.part(&scene, &labels, &mut linked.names);
            linked.parts.insert(scene, assembly);
        }
        let fixed: BTreeMap<&String, &usize> =
            self.units.iter().flat_map(|unit| &unit.object.fixed).map(|(name, at)| (name, at)).collect();
        let fixed = fixed.into_iter().filter(|(name, _)| super::object::is_global(name));
        let main = linked.parts.entry(None).or_default();
        fixed.for_each(|(name, address)| main.add_own(&format!("{name} EQU {address}")));
        // Naming some constants, such as a group, brings in the part of the runtime that heeds them.
        self.constants.iter().for_each(|label| main.add_own(&format!(" ASSERT {label} | 1")));
        for unit in self.units.iter().filter(|unit| unit.path.is_some()) {
            linked.names.extend(Name::all_of(unit, &unit.scene));
            linked.variables.add_structures(unit.number, &unit.types);
        }
        Ok(linked)
    }

    /// The main program's C, or a scene's. The assembly of either follows it.
    fn part(&self, scene: &Option<String>, labels: &BTreeMap<String, String>, names: &mut Vec<Name>) -> Assembly {
        let mut assembly = Assembly::default();
        let add_areas = |assembly: &mut Assembly, is_start: bool| {
            for unit in self.units.iter().filter(|unit| unit.scene == *scene) {
                let own =
                    (0..unit.object.areas.len()).filter(|&area| (unit.object.areas[area].name == START) == is_start);
                own.for_each(|area| assembly.add_area(unit, area, labels));
            }
        };
        let (head, tail, end) = match (scene, self.entries.contains(scene)) {
            (None, true) => ("_msxkit_start:", " ret\nmain: jp _main".to_owned(), String::new()),
            (None, false) => ("_msxkit_start:", " ret".to_owned(), String::new()),
            (Some(scene), true) => (" push de", format!(" pop hl\n jp _{scene}_scene_main"), String::new()),
            (Some(scene), false) => (
                " push af\n push bc\n push de\n push hl",
                format!(" pop hl\n pop de\n pop bc\n pop af\n jp _msxkit_{scene}_assembly"),
                format!("_msxkit_{scene}_assembly:"),
            ),
        };
        assembly.add_own(&format!("; The build has made this from SDCC's objects.\n{head}"));
        add_areas(&mut assembly, true);
        assembly.add_own(&tail);
        add_areas(&mut assembly, false);
        names.extend(assembly.add_checks().into_iter().map(|(label, name)| Name::of_check(label, name, scene)));
        assembly.add_own(&end);
        assembly
    }
}
