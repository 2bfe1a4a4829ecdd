//! Gives an assembled game the names and the lines of its C, for tests, failures and the profiler.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::link::{Linked, Unit, c_name};
use super::object::is_global;
use super::translate::Origin;
use crate::asm::{LineKind, Listing, Program, Survey};
use crate::files;
use crate::game::Check;

/// The start of the labels that only the linker needs.
const PRIVATE: &str = "_msxkit_";

/// A function or a variable.
pub struct Name {
    /// It gets each of these that nothing else has.
    spellings: Vec<String>,
    /// Its place, as a label and an offset.
    label: String,
    offset: usize,
    scene: Option<String>,
    /// Its unit, and its type in SDCC's notation.
    c_type: Option<(usize, String)>,
}

impl Name {
    /// A static one is `NAME` and `FILE.NAME`, and one in a function is `FUNCTION.NAME`.
    pub fn all_of(unit: &Unit, scene: &Option<String>) -> Vec<Self> {
        let stem = unit.path.as_deref().and_then(Path::file_stem).unwrap_or_default().to_string_lossy();
        let mut names = Vec::new();
        for (number, area) in unit.object.areas.iter().enumerate() {
            for (symbol, offset) in &area.symbols {
                let (spellings, key) = match symbol.split('$').collect::<Vec<&str>>()[..] {
                    _ if is_global(symbol) => (vec![c_name(symbol).to_owned()], format!("G${}$", c_name(symbol))),
                    [_, name, ..] if name.starts_with("__") => continue,
                    [scope, name, ..] if scope.starts_with('F') => {
                        (vec![name.to_owned(), format!("{stem}.{name}")], format!("{scope}${name}$"))
                    }
                    [scope, name, ..] if scope.starts_with('L') => {
                        (vec![format!("{}.{name}", scope.rsplit('.').next().unwrap_or_default())], symbol.clone())
                    }
                    _ => continue,
                };
                let record = unit
                    .types
                    .lines()
                    .find_map(|line| line.strip_prefix("S:").filter(|record| record.starts_with(&key)));
                let c_type = record.map(|record| (unit.number, record.to_owned()));
                names.push(Self {
                    spellings,
                    label: unit.area_label(number),
                    offset: *offset,
                    scene: scene.clone(),
                    c_type,
                });
            }
        }
        names
    }

    pub fn of_check(label: String, name: String, scene: &Option<String>) -> Self {
        Self { spellings: vec![name], label, offset: 0, scene: scene.clone(), c_type: None }
    }
}

impl Linked {
    /// Each file of assembly source in `folder`, with its scene and its text.
    pub fn files(&self, folder: &Path) -> impl Iterator<Item = (&Option<String>, PathBuf, &str)> {
        self.parts.iter().map(move |(scene, assembly)| {
            let name = scene.as_ref().map_or("program.asm".to_owned(), |scene| format!("scene-{scene}.asm"));
            (scene, folder.join(name), assembly.text.as_str())
        })
    }

    fn origins(&self, folder: &Path, file: &Path) -> Option<&[Origin]> {
        self.files(folder).find(|(_, own, _)| own == file).map(|(scene, ..)| self.parts[scene].origins.as_slice())
    }

    /// Puts C's lines in place of those of the files in `folder`, where a scene names a label.
    pub fn amend_survey(&self, folder: &Path, survey: &mut Survey) {
        for place in survey.scenes_references.values_mut() {
            let origin = self.origins(folder, &place.0).and_then(|origins| origins.get(place.1.checked_sub(1)?));
            origin.and_then(|origin| origin.place.clone()).into_iter().for_each(|own| *place = own);
        }
        survey.strings.extend(self.strings.iter().cloned());
    }

    fn amend_listing(&self, folder: &Path, Listing { files, lines }: &mut Listing) {
        let origins: Vec<Option<&[Origin]>> = files.iter().map(|file| self.origins(folder, file)).collect();
        for line in lines {
            let Some(origin) = origins[line.file].and_then(|origins| origins.get(line.number.checked_sub(1)?)) else {
                continue;
            };
            line.kind = if line.kind == LineKind::Message { line.kind } else { origin.kind };
            if let Some((path, number)) = &origin.place {
                files.extend((!files.contains(path)).then(|| path.clone()));
                (line.file, line.number) = (files.iter().position(|file| file == path).unwrap_or_default(), *number);
            }
        }
    }

    /// Gives the program C's lines and names. A name of a scene's is added to the survey.
    pub fn amend(&mut self, folder: &Path, program: &mut Program, survey: &mut Survey) {
        self.amend_listing(folder, &mut program.listing);
        let old = &program.symbols;
        // The linker's own `main` only jumps to C's.
        let is_kept = |name: &str| {
            !name.starts_with(PRIVATE)
                && (name != "main" || old.get("_main").is_none() || !self.parts[&None].text.contains("\nmain:"))
        };
        let mut symbols: BTreeMap<String, i32> =
            old.iter().filter(|(name, _)| is_kept(name)).map(|(name, value)| (name.to_owned(), value)).collect();
        let mut counts: BTreeMap<&String, usize> = BTreeMap::new();
        self.names
            .iter()
            .flat_map(|name| &name.spellings)
            .for_each(|spelling| *counts.entry(spelling).or_default() += 1);
        let mut replaced: BTreeSet<String> = BTreeSet::new();
        for name in &self.names {
            let Some(address) = old.get(&name.label).map(|start| start + name.offset as i32) else { continue };
            let is_global = name.spellings.len() == 1;
            let mut own: Vec<String> = name
                .spellings
                .iter()
                .filter(|own| (is_global || counts[own] == 1) && !symbols.contains_key(*own))
                .cloned()
                .collect();
            if own.is_empty() {
                own.extend(
                    name.spellings
                        .last()
                        .map(|last| last.replacen('.', ".c.", 1))
                        .filter(|last| !symbols.contains_key(last)),
                );
            }
            for spelling in own {
                name.c_type.iter().for_each(|(unit, record)| self.variables.add(&spelling, *unit, record));
                survey.scenes_labels.extend(name.scene.clone().map(|scene| (spelling.clone(), scene)));
                replaced.extend(is_global.then(|| format!("_{spelling}")));
                symbols.insert(spelling, address);
            }
        }
        program.symbols = symbols.into_iter().filter(|(name, _)| !replaced.contains(name)).collect();
    }

    /// Gives each check of C's the text of its condition.
    pub fn amend_checks(root: &Path, checks: &mut [Check]) {
        for check in checks.iter_mut().filter(|check| check.text == "0") {
            let line = check.place.rsplit_once(':').and_then(|(file, number)| {
                let source = files::text(&files::read(&root.join(file)).ok()?);
                Some(source.lines().nth(number.parse::<usize>().ok()?.checked_sub(1)?)?.to_owned())
            });
            let condition = line
                .as_deref()
                .and_then(|line| line.split_once("CHECK("))
                .map(|(_, rest)| rest.split_once(");").map_or(rest, |own| own.0));
            condition.into_iter().for_each(|condition| check.text = condition.to_owned());
        }
    }
}
