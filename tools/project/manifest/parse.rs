//! Reads a manifest, and says where its mistakes are.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::Manifest;
use crate::diagnostic::{Diagnostic, Result, meant_or_all};

impl Manifest {
    pub fn parse(text: &str) -> Result<Self> {
        const BACKSLASHES: &str = "write paths with `/`, or in single quotes";
        if let Some(span) = DeTable::parse(text).ok().and_then(|top| top.get_ref().values().find_map(control_character))
        {
            let error = Diagnostic::error("a backslash in double quotes has made a control character here");
            return Err(error.help(BACKSLASHES).at(text.as_bytes(), span).into());
        }
        toml::from_str(text).map_err(|why: toml::de::Error| {
            // Serde's message quotes the unknown key, and then the known ones.
            let quoted: Vec<&str> = why.message().split('`').skip(1).step_by(2).collect();
            let error = match quoted.split_first().filter(|_| why.message().starts_with("unknown field")) {
                Some((spelt, known)) => Diagnostic::error(format!("there is no key `{spelt}` here"))
                    .help(meant_or_all(spelt, "keys", known)),
                None if why.message().contains("escape") || why.message().contains("unicode value") => {
                    Diagnostic::error(why.message()).help(BACKSLASHES)
                }
                None => Diagnostic::error(why.message()),
            };
            error.at(text.as_bytes(), why.span().unwrap_or_default()).into()
        })
    }
}

/// Where a string has a tab or a line end, which is what `\t` or `\n` in a Windows path become.
fn control_character(value: &Spanned<DeValue>) -> Option<Range<usize>> {
    match value.get_ref() {
        DeValue::String(text) => text.contains(char::is_control).then(|| value.span()),
        DeValue::Array(items) => items.iter().find_map(control_character),
        DeValue::Table(table) => table.values().find_map(control_character),
        _ => None,
    }
}
