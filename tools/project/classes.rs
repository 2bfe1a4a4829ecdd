//! Finds the objects that a game's source never asks for, whose class is likely to be misspelt.

use std::collections::BTreeSet;

use super::art::Graphics;
use crate::diagnostic::{Diagnostic, likely_meant};
use crate::tables::constant_name;

/// `source` is the text of a game that makes actors of its objects.
pub fn never_named(graphics: &Graphics, source: &str, is_c: bool) -> Vec<Diagnostic> {
    let words: BTreeSet<&str> =
        source.split(|letter: char| !letter.is_alphanumeric() && !"._".contains(letter)).collect();
    let named: BTreeSet<&str> =
        words.iter().filter_map(|word| word.strip_prefix("class.").or(word.strip_prefix("class_"))).collect();
    let mut warnings = Vec::new();
    for level in &graphics.levels {
        let spawns = level.source.objects.iter().filter(|object| !object.is_trigger && !object.class.is_empty());
        let is_named_itself = |name: &str| {
            [".", "_"].iter().any(|dot| {
                source.contains(&["levels", &level.name.to_string(), "spawn", &constant_name(name)].join(dot))
            })
        };
        let classes: BTreeSet<&str> = spawns
            .filter(|object| !named.contains(constant_name(&object.class).as_str()))
            .filter(|object| object.name.is_empty() || !is_named_itself(&object.name))
            .map(|object| object.class.as_str())
            .collect();
        warnings.extend(classes.into_iter().map(|class| {
            let label = constant_name(class);
            let message =
                format!("the level `{}` has objects of the class `{class}`, which the code never names", level.name);
            Diagnostic::warning(message).help(match likely_meant(&label, named.iter().copied()) {
                Some(meant) => format!("did you mean `{}`?", meant.to_lowercase()),
                None if is_c => format!("to make actors of them, add `class_{label}` to a table of `Spawn`"),
                None => format!("to make actors of them, add `SPAWN class.{label}, ...`"),
            })
        }));
    }
    warnings
}
