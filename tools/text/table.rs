//! A CSV file as a spreadsheet saves it, with a row for each text and a column for each language.

use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::files;
use crate::tables::constant_name;

/// Columns with these titles are the writer's own.
const REMARKS: [&str; 8] = ["COMMENT", "COMMENTS", "NOTE", "NOTES", "REMARK", "REMARKS", "CONTEXT", "DESCRIPTION"];
const NAMES: [&str; 2] = ["NAME", "KEY"];
const WIDTH: &str = "WIDTH";
const SHAPE: &str =
    "the first row has the titles: one for the texts' names, and then each language's, as in `name,en,es`";

pub struct Table {
    /// As in their labels.
    pub languages: Vec<String>,
    pub rows: Vec<Row>,
}

pub struct Row {
    pub name: String,
    /// One for each language, which may be empty.
    pub wordings: Vec<String>,
    /// In pixels, for a text that is not shown in the dialog's box.
    pub width: Option<usize>,
    pub line: usize,
}

enum Column {
    Language,
    Width,
    Remark,
    Untitled,
}

impl Table {
    /// The file with one kind of line end, which is what rows' lines count in.
    pub fn text(bytes: &[u8]) -> String {
        files::text(bytes).replace("\r\n", "\n").replace('\r', "\n")
    }

    pub fn read(text: &str) -> Result<Self> {
        let on_line = |error: Diagnostic, line: usize| error.on_line(text.as_bytes(), line);
        let line_at = |offset: usize| 1 + text[..offset].matches('\n').count();
        if let Some(at) = text.find(['\u{FFFD}', '\0']) {
            let error = Diagnostic::error("this file is not in UTF-8, so its accents and other scripts cannot be read");
            return Err(on_line(error.help("save it as \"CSV UTF-8\", or as \"Unicode text\""), line_at(at)).into());
        }
        let mut records = with_names_first(records(text)).into_iter();
        let (title_line, titles) = records.next().ok_or(Diagnostic::error("this file is empty").help(SHAPE))?;
        let titles: Vec<String> = titles[1..]
            .iter()
            .map(|title| if title.is_empty() { String::new() } else { constant_name(title) })
            .collect();
        let column = |title: &str| match title {
            "" => Column::Untitled,
            WIDTH => Column::Width,
            _ if REMARKS.contains(&title) => Column::Remark,
            _ => Column::Language,
        };
        let languages: Vec<String> =
            titles.iter().filter(|title| matches!(column(title), Column::Language)).cloned().collect();
        let repeated =
            languages.iter().enumerate().find(|(at, name)| languages[..*at].contains(name) || *name == "COUNT");
        if languages.is_empty() || repeated.is_some() {
            let message = repeated.map_or("this file has no column for a language".into(), |(_, name)| {
                format!("the label `language.{name}` is taken, so this column needs another title")
            });
            return Err(on_line(Diagnostic::error(message).help(SHAPE), title_line).into());
        }

        let (mut rows, mut found) = (Vec::new(), Vec::new());
        for (line, cells) in records.filter(|(_, cells)| !cells[0].starts_with('#')) {
            let mut row = Row { name: cells[0].clone(), wordings: Vec::new(), width: None, line };
            for at in 0..titles.len().max(cells.len() - 1) {
                let cell = cells.get(at + 1).cloned().unwrap_or_default();
                let error = match column(titles.get(at).map_or("", String::as_str)) {
                    Column::Language => {
                        row.wordings.push(cell);
                        continue;
                    }
                    _ if cell.is_empty() => continue,
                    Column::Remark => continue,
                    Column::Width => {
                        row.width = cell.parse().ok().filter(|width| (16..=256).contains(width));
                        if row.width.is_some() {
                            continue;
                        }
                        Diagnostic::error(format!("the width `{cell}` is not from 16 to 256 pixels"))
                    }
                    Column::Untitled => Diagnostic::error(format!("`{cell}` is in a column without a title"))
                        .help("give the column a title; or, in a text editor, put quotes around a text that has the separator"),
                };
                found.push(on_line(error, line));
            }
            rows.push(row);
        }
        // A quote that is never closed takes in all that follows.
        let is_open = |row: &&Row| text.matches('"').count() % 2 == 1 && row.wordings.concat().contains('\n');
        found.extend(rows.last().filter(is_open).map(|row| {
            on_line(
                Diagnostic::error("a quote in this row is never closed").help("write a quote in a text twice"),
                row.line,
            )
        }));
        Diagnostics::check(found).map(|_| Self { languages, rows })
    }
}

/// The texts' names are in the column with one of the titles `NAMES`, or else in the first.
fn with_names_first(mut records: Vec<(usize, Vec<String>)>) -> Vec<(usize, Vec<String>)> {
    let is_names = |title: &String| NAMES.contains(&title.to_uppercase().as_str());
    let place = records.first().and_then(|(_, titles)| titles.iter().position(is_names)).unwrap_or(0);
    for (_, cells) in &mut records {
        cells.resize(cells.len().max(place + 1), String::new());
        cells[..=place].rotate_right(1);
    }
    records
}

/// The rows that are not empty, each with its line. The titles have no prose, so their first separator is the file's.
fn records(text: &str) -> Vec<(usize, Vec<String>)> {
    let separator = text.bytes().find(|byte| b",;\t".contains(byte)).unwrap_or(b',');
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true).trim(csv::Trim::All);
    let mut counted = (0, 1);
    let record = |record: csv::StringRecord| {
        let start = record.position().map_or(0, |position| position.byte() as usize);
        let start = text.len() - text[start..].trim_start_matches('\n').len();
        counted = (start, counted.1 + text[counted.0..start].matches('\n').count());
        (counted.1, record.iter().map(str::to_owned).collect::<Vec<String>>())
    };
    // Excel may start a file with a line that names the separator.
    let has_words = |(_, cells): &(usize, Vec<String>)| !["", "sep="].contains(&cells.concat().as_str());
    builder.from_reader(text.as_bytes()).into_records().flatten().map(record).filter(has_words).collect()
}
