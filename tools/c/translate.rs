//! Writes an object as assembly source, and notes the C line that each statement comes from.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use super::link::Unit;
use super::object::{Area, Byte, Part, Target, is_global};
use crate::asm::LineKind;

/// The area of the code that gives static variables their first values.
pub const START: &str = "_GSINIT";
const LONGEST_INSTRUCTION: usize = 4;
const LONGEST_DATA: usize = 16;

/// Where a statement comes from. One from SDCC's library has no file and line.
#[derive(Clone, Debug)]
pub struct Origin {
    pub place: Option<(PathBuf, usize)>,
    pub kind: LineKind,
}

/// A C file and a line of it.
type Place = Option<(PathBuf, usize)>;

#[derive(Default)]
pub struct Assembly {
    pub text: String,
    /// One for each line.
    pub origins: Vec<Origin>,
    /// The checks that have been called, and are still to be written: each one's label, name and place.
    checks: Vec<(String, String, Place)>,
}

impl Assembly {
    pub fn add(&mut self, line: &str, place: Option<(PathBuf, usize)>, kind: LineKind) {
        self.text.extend([line, "\n"]);
        self.origins.push(Origin { place, kind });
    }

    /// Lines that the linker makes up.
    pub fn add_own(&mut self, lines: &str) {
        lines.lines().for_each(|line| self.add(line, None, LineKind::Instruction));
    }

    /// `labels` has the label that each of the unit's wants stands for.
    pub fn add_area(&mut self, unit: &Unit, number: usize, labels: &BTreeMap<String, String>) {
        let area = &unit.object.areas[number];
        if area.bytes.is_empty() && area.symbols.is_empty() {
            return;
        }
        self.add_own(&format!("{}:", unit.area_label(number)));
        let globals: Vec<&(String, usize)> = area.symbols.iter().filter(|(name, _)| is_global(name)).collect();
        let (instructions, lines) = (unit.instructions(area), unit.lines(area));
        let starts = area.symbols.iter().map(|&(_, at)| at).chain([0, area.bytes.len()]);
        let starts: Vec<usize> = starts.collect::<BTreeSet<usize>>().into_iter().collect();
        for (index, &start) in starts.iter().enumerate() {
            globals.iter().filter(|own| own.1 == start).for_each(|(name, _)| self.add_own(&format!("{name}:")));
            let mut rest = &area.bytes[start..*starts.get(index + 1).unwrap_or(&start)];
            if instructions.contains(&start) {
                let own = rest.split_off(..rest.len().min(LONGEST_INSTRUCTION)).unwrap_or_default();
                let place = lines.range(..=start).next_back().map(|(_, place)| place.clone());
                if let Some(line) = own.iter().filter_map(Byte::symbol).find_map(line_of_check) {
                    let name = format!("{}.check_{line}", function_at(area, start));
                    self.checks.push((self.check_label(unit), name, place.clone().map(|(file, _)| (file, line))));
                }
                self.add_bytes(unit, own, labels, place, LineKind::Instruction);
            }
            if !rest.is_empty() && rest.iter().all(|byte| *byte == Byte::Known(0)) {
                self.add(&format!("        DS {}, 0", rest.len()), unit.place_of(area, start, rest), LineKind::Data);
                continue;
            }
            for own in rest.chunks(LONGEST_DATA) {
                self.add_bytes(unit, own, labels, unit.place_of(area, start, own), LineKind::Data);
            }
        }
    }

    fn add_bytes(
        &mut self,
        unit: &Unit,
        bytes: &[Byte],
        labels: &BTreeMap<String, String>,
        place: Option<(PathBuf, usize)>,
        kind: LineKind,
    ) {
        let check = self.check_label(unit);
        let value = |(index, byte): (usize, &Byte)| {
            let (part, target, offset) = match byte {
                Byte::Known(value) => return format!("${value:02X}"),
                Byte::Of(part, target, offset) => (part, target, offset),
            };
            let label = match target {
                Target::Area(number) => unit.area_label(*number),
                Target::Symbol(name) if line_of_check(name).is_some() => check.clone(),
                Target::Symbol(name) => labels.get(name).unwrap_or(name).clone(),
            };
            let sum = if *offset == 0 { label } else { format!("{label}{offset:+}") };
            match part {
                Part::Low => format!("low ({sum})"),
                Part::High => format!("high ({sum})"),
                Part::Relative => format!("{sum}-$-{}", index + 1),
            }
        };
        self.add(
            &format!("        DB {}", bytes.iter().enumerate().map(value).collect::<Vec<String>>().join(", ")),
            place,
            kind,
        );
    }

    /// That of a check which the next statement calls.
    fn check_label(&self, unit: &Unit) -> String {
        format!("{}_check_{}", unit.area_label(0), self.origins.len())
    }

    /// Each call gets a routine of its own, so it is known even if it has become a jump. Gives their labels and names.
    pub fn add_checks(&mut self) -> Vec<(String, String)> {
        let checks = std::mem::take(&mut self.checks);
        for (label, _, place) in &checks {
            self.add_own(&format!("{label}:"));
            self.add("        CHECK \"0\"", place.clone(), LineKind::Message);
            self.add("        ret", place.clone(), LineKind::Instruction);
        }
        checks.into_iter().map(|(label, name, _)| (label, name)).collect()
    }
}

/// A CHECK whose condition fails calls a symbol that has its line.
pub fn line_of_check(symbol: &str) -> Option<usize> {
    symbol.strip_prefix("_check_failed_")?.parse().ok()
}

fn function_at(area: &Area, offset: usize) -> &str {
    let before = area.symbols.iter().filter(|(name, at)| *at <= offset && name.starts_with(['F', 'G']));
    before.max_by_key(|own| own.1).and_then(|(name, _)| name.split('$').nth(1)).unwrap_or("c")
}

impl Unit {
    pub fn area_label(&self, area: usize) -> String {
        format!("_msxkit_{}_{area}", self.number)
    }

    /// The offsets at which an instruction is known to start. In the library, those are only its routines' first.
    fn instructions(&self, area: &Area) -> BTreeSet<usize> {
        let is_code = self.path.is_none() && ["_CODE", "_HOME"].contains(&area.name.as_str());
        area.symbols.iter().filter(|(name, _)| is_code || name.starts_with("A$")).map(|&(_, at)| at).collect()
    }

    /// The C line that starts at each offset. A symbol names its file without the folder, and with `_` for some signs.
    fn lines(&self, area: &Area) -> BTreeMap<usize, (PathBuf, usize)> {
        let plain = |name: &str| name.bytes().filter(u8::is_ascii_alphanumeric).collect::<Vec<u8>>();
        let line = |(name, at): &(String, usize)| {
            let ["C", file, line, ..] = name.split('$').collect::<Vec<&str>>()[..] else { return None };
            let mut files = self.path.iter().chain(&self.files);
            let file =
                files.find(|own| own.file_name().is_some_and(|own| plain(&own.to_string_lossy()) == plain(file)));
            Some((*at, (file.or(self.path.as_ref())?.clone(), line.parse().ok()?)))
        };
        // Of the lines that start at one place, only the last has code.
        area.symbols.iter().filter_map(line).collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// Data has no lines, so it gets the first that names what it points to, or else its variable.
    fn place_of(&self, area: &Area, start: usize, bytes: &[Byte]) -> Option<(PathBuf, usize)> {
        let own = area.symbols.iter().filter(|own| own.1 == start).filter_map(|(name, _)| name.split('$').nth(1));
        let name =
            bytes.iter().find_map(Byte::symbol).map(|name| name.trim_start_matches('_')).into_iter().chain(own).next();
        self.first_line_with(name.unwrap_or_default())
    }
}
