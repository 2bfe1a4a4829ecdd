//! Makes docs/routines.md from the contracts in the runtime's source.

use std::fs;

use anyhow::Result;
use msxkit::c::{Contract, Value, contracts};

use crate::repository;

const PAGE: &str = "docs/routines.md";
const MACROS: [&str; 3] = ["macros.inc", "actor/macros.inc", "shot/macros.inc"];
const PREFACE: &str = "# The runtime's routines

This page lists every routine that a game can call. [The runtime](runtime.md) and [actors](actors.md) say how they go
together. Each has its label for assembly, and its function for [C](c.md):

```asm
        ld hl,levels.garden                     ; in C: level_load(levels_garden);
        call level.load
```

Registers that are not listed are preserved. Labels that the manual does not name are private, and may change.
`cargo xtask docs` makes this page from the contracts in `z80src/runtime/`.
";

fn listed(heading: &str, values: &[Value]) -> String {
    let item = |Value { place, condition, name, words, .. }: &Value| {
        let place = format!("`{place}` {condition}");
        let about = [name, words].into_iter().filter(|text| !text.is_empty()).cloned().collect::<Vec<String>>();
        format!("- {heading} {}: {}\n", place.trim(), about.join(", ").replace('*', "\\*"))
    };
    values.iter().map(item).collect()
}

fn entry(contract: &Contract) -> String {
    let Contract { label, purpose, takes, gives, clobbers } = contract;
    let clobbers = if clobbers.is_empty() { String::new() } else { format!("- Changes {clobbers}\n") };
    let registers = [listed("Takes", takes), listed("Gives", gives), clobbers].concat();
    format!(
        "\n### `{label}`\n\n{purpose}\n\n`{};`\n{}{registers}",
        contract.prototype(),
        if registers.is_empty() { "" } else { "\n" }
    )
}

/// A row for each macro that is not the runtime's own.
fn macros(source: &str) -> String {
    let row = |(before, rest): (&str, &str)| {
        let comment: Vec<&str> = before.lines().rev().map_while(|line| line.strip_prefix("; ")).collect();
        let about = comment.into_iter().rev().collect::<Vec<&str>>().join(" ").replace("clobbers:", "Changes");
        let heading = rest.lines().next().unwrap_or_default();
        (!about.contains("for the runtime")).then(|| format!("| `{heading}` | {about} |\n").replace('?', ""))
    };
    let pieces: Vec<&str> = source.split("        MACRO ").collect();
    pieces.windows(2).filter_map(|pair| row((pair[0], pair[1]))).collect()
}

fn page() -> Result<String> {
    let module = |contract: &Contract| contract.label.split('.').next().unwrap_or_default().to_owned();
    let mut page = PREFACE.to_owned();
    for own in contracts().chunk_by(|a, b| module(a) == module(b)) {
        page += &format!("\n## {}\n{}", module(&own[0]), own.iter().map(entry).collect::<String>());
    }
    page += "\n## Macros\n\n| Macro | Use |\n|---|---|\n";
    for file in MACROS {
        page += &macros(&fs::read_to_string(repository("z80src/runtime").join(file))?);
    }
    Ok(page)
}

pub fn write() -> Result<()> {
    Ok(fs::write(repository(PAGE), page()?)?)
}

#[test]
fn the_reference_is_up_to_date() {
    assert!(fs::read_to_string(repository(PAGE)).unwrap() == page().unwrap(), "run `cargo xtask docs`");
}
