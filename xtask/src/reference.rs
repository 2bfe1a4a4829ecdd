//! Makes docs/routines.md from the contracts in the runtime's source. A routine is public if the manual names it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::repository;

const PAGE: &str = "docs/routines.md";
const MANUAL: [&str; 3] = ["docs/runtime.md", "docs/actors.md", "docs/shooters.md"];
const PREFACE: &str = "# The runtime's routines

`cargo xtask docs` makes this page from the contracts in `z80src/runtime/`. [The runtime](runtime.md) and
[actors](actors.md) say how they go together. A routine keeps the registers that it neither gives nor clobbers.
Labels that neither those pages nor this one name are private, and may change.
";

#[derive(Default)]
struct Contract {
    purpose: String,
    takes: String,
    gives: String,
    clobbers: String,
}

impl Contract {
    fn read(comment: &[&str]) -> Self {
        let (mut parts, mut part) = ([const { Vec::new() }; 4], 0);
        for mut line in comment.iter().copied() {
            for (number, mark) in ["in:", "out:", "clobbers:"].into_iter().enumerate() {
                if let Some(rest) = line.strip_prefix(mark) {
                    (line, part) = (rest, number + 1);
                }
            }
            parts[part].push(line.trim());
        }
        let [purpose, takes, gives, clobbers] =
            parts.map(|lines| lines.join(" ").replace('|', "\\|").replace('*', "\\*"));
        Self { purpose, takes, gives, clobbers }
    }
}

fn sources(path: &Path) -> Result<Vec<PathBuf>> {
    if path.is_file() {
        return Ok(vec![path.to_owned()]);
    }
    let mut all = fs::read_dir(path)?.map(|entry| sources(&entry?.path())).collect::<Result<Vec<_>>>()?.concat();
    all.sort();
    Ok(all)
}

/// The routines by module, and the macros.
type Found = (BTreeMap<String, Vec<(String, Contract)>>, Vec<(String, Contract)>);

fn read_runtime() -> Result<Found> {
    let (mut modules, mut macros) = Found::default();
    for path in sources(&repository("z80src/runtime"))? {
        let (text, mut module, mut comment) = (fs::read_to_string(&path)?, "", Vec::new());
        for line in text.lines() {
            module = line.trim().strip_prefix("MODULE ").unwrap_or(module);
            if let Some(words) = line.strip_prefix(';') {
                comment.push(words.trim());
                continue;
            }
            let contract = Contract::read(&std::mem::take(&mut comment));
            let label = line
                .split_once(':')
                .filter(|(label, _)| label.chars().all(|letter| letter.is_ascii_lowercase() || letter == '_'));
            if let Some((label, _)) = label.filter(|(_, rest)| !rest.trim_start().starts_with('D')) {
                modules.entry(module.to_owned()).or_default().push((format!("{module}.{label}"), contract));
            } else if let Some(heading) = line.trim().strip_prefix("MACRO ").filter(|_| path.ends_with("macros.inc")) {
                macros.push((heading.replace('?', ""), contract));
            }
        }
    }
    Ok((modules, macros))
}

fn page() -> Result<String> {
    let manual = MANUAL.map(|page| fs::read_to_string(repository(page))).into_iter().collect::<Result<String, _>>()?;
    let named: BTreeSet<&str> =
        manual.split(|letter: char| !letter.is_alphanumeric() && !"._".contains(letter)).collect();
    let ((modules, macros), mut page) = (read_runtime()?, PREFACE.to_owned());
    let mut bare = Vec::new();
    for (module, mut routines) in modules {
        routines.retain(|(name, _)| named.contains(name.as_str()));
        // A cartridge's version of a routine comes first, without a contract.
        routines.reverse();
        routines.dedup_by(|a, b| a.0 == b.0);
        routines.reverse();
        if !routines.is_empty() {
            page += &format!("\n## {module}\n\n| Routine | | Takes | Gives | Clobbers |\n|---|---|---|---|---|\n");
        }
        for (name, Contract { purpose, takes, gives, clobbers }) in routines {
            bare.extend((purpose.is_empty() && gives.is_empty()).then(|| name.clone()));
            page += &format!("| `{name}` | {purpose} | {takes} | {gives} | {clobbers} |\n");
        }
    }
    ensure!(bare.is_empty(), "the manual names routines that have no contract: {}", bare.join(", "));
    page += "\n## Macros\n\n| Macro | | Clobbers |\n|---|---|---|\n";
    page.extend(
        macros.iter().map(|(heading, about)| format!("| `{heading}` | {} | {} |\n", about.purpose, about.clobbers)),
    );
    Ok(page)
}

pub fn write() -> Result<()> {
    Ok(fs::write(repository(PAGE), page()?)?)
}

#[test]
fn the_reference_is_up_to_date() {
    assert!(fs::read_to_string(repository(PAGE)).unwrap() == page().unwrap(), "run `cargo xtask docs`");
}
