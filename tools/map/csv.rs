//! Tiled's CSV export: a file for each layer, with ids that are local to the tileset.

use std::ops::Range;
use std::path::Path;

use super::source::{Faults, Layer, Source, TileUse, Tileset};
use crate::diagnostic::{Diagnostic, Diagnostics, Result, counted};
use crate::files;
use crate::gfx::{Flip, Picture};

const EMPTY: i64 = -1;
const ID_BITS: u32 = 0x0FFF_FFFF;

/// What a CSV cannot say for itself.
#[derive(Clone, Copy, Debug)]
pub struct CsvOptions<'a> {
    pub cell: usize,
    /// The tile sheet and its file. Without it, the map has passability and ids but no picture.
    pub sheet: Option<(&'a Path, &'a Picture)>,
    pub margin: usize,
    pub spacing: usize,
}

/// Reads layers, from the bottom up, each with its file's name.
pub fn read_csv(layers: &[(&Path, &[u8])], options: &CsvOptions) -> Result<Source> {
    let mut source = Source { cell: Source::check_cell(options.cell, options.cell)?, ..Source::default() };
    let mut tileset = Tileset::default();
    if let Some((file, sheet)) = options.sheet {
        tileset.origin = file.to_owned();
        tileset.cut(sheet, (source.cell, source.cell), options.margin, options.spacing);
    }
    let mut found = Vec::new();
    for &(file, bytes) in layers {
        // Tiled names a layer's file MAP_LAYER.csv.
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        let name = if layers.len() > 1 { stem.rsplit('_').next().unwrap_or_default() } else { "" };
        match read_layer(&files::text(bytes), name, options.sheet.map(|_| &tileset)) {
            Ok((size, layer)) if source.layers.is_empty() || size == (source.columns, source.rows) => {
                (source.columns, source.rows) = size;
                source.layers.push(layer);
            }
            Ok(((columns, rows), _)) => {
                let message = format!(
                    "this layer is {columns}x{rows} cells, and the one under it {}x{}",
                    source.columns, source.rows
                );
                found.push(Diagnostic::error(message).help("export all layers of the map again").in_file(file));
            }
            Err(errors) => found.extend(errors.in_file(file)),
        }
    }
    Diagnostics::check(found)?;
    source.tilesets.push(tileset);
    Ok(source)
}

struct Row {
    start: usize,
    fields: Vec<String>,
}

/// Leaves out empty rows, and empty fields at the end of a row.
fn rows(text: &str) -> Vec<Row> {
    // A cell is a whole number, so a spreadsheet's semicolons and tabs can only be separators.
    let text = text.replace([';', '\t'], ",");
    let reader =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).trim(csv::Trim::All).from_reader(text.as_bytes());
    let row = |record: csv::StringRecord| {
        let length = record.iter().collect::<Vec<&str>>().iter().rposition(|field| !field.is_empty())? + 1;
        let start = record.position().map_or(0, |position| position.byte() as usize);
        let start = text.len() - text[start..].trim_start_matches(['\r', '\n']).len();
        Some(Row {
            start,
            fields: record.iter().take(length).map(|field| field.trim_matches('"').to_owned()).collect(),
        })
    };
    // Excel may name the separator in a first row.
    reader.into_records().flatten().filter_map(row).skip_while(|row| row.fields == ["sep="]).collect()
}

impl Row {
    fn span(&self, text: &str, column: usize) -> Range<usize> {
        let line = text[self.start..].split(['\r', '\n']).next().unwrap_or_default();
        let mut fields = line.split([',', ';', '\t']);
        let start = self.start + fields.by_ref().take(column).map(|field| field.len() + 1).sum::<usize>();
        start..start + fields.next().map_or(0, str::len)
    }
}

fn read_layer(text: &str, name: &str, tileset: Option<&Tileset>) -> Result<((usize, usize), Layer)> {
    let rows = rows(text);
    let mut widths: Vec<usize> = rows.iter().map(|row| row.fields.len()).collect();
    widths.sort_unstable();
    let columns = widths.chunk_by(|a, b| a == b).max_by_key(|equal| equal.len()).map_or(0, |equal| equal[0]);
    if rows.is_empty() {
        return Err(Diagnostic::error("this file has no cells").help("export the map from Tiled again").into());
    }
    Source::check_size(columns, rows.len())?;

    let (mut layer, mut faults) = (Layer::named(name), Faults::default());
    for (y, row) in rows.iter().enumerate() {
        let at = |error: Diagnostic, column: usize| error.at(text.as_bytes(), row.span(text, column));
        if y == 0 && rows.len() > 1 && row.fields.iter().all(|field| field.parse::<f64>().is_err()) {
            let error =
                Diagnostic::error(format!("the first row has no tile ids; `{}` looks like a title", row.fields[0]));
            faults.add(|| at(error.help("delete the row: a map has only numbers"), 0));
            continue;
        }
        if row.fields.len() != columns {
            let error = Diagnostic::error(format!(
                "row {y} has {}, and most rows have {columns}",
                counted(row.fields.len(), "cell")
            ));
            faults.add(|| {
                at(error.help("make all rows equally long; an empty cell is -1"), row.fields.len().min(columns + 1) - 1)
            });
        }
        for (x, field) in row.fields.iter().enumerate() {
            match tile(field, tileset) {
                Ok(tile) => layer.tiles.extend(tile.map(|tile| (x as i64, y as i64, tile))),
                Err((what, help)) => {
                    faults.add(|| at(Diagnostic::error(format!("cell ({x}, {y}) {what}")).help(help), x))
                }
            }
        }
    }
    Diagnostics::check(faults.into_vec())?;
    Ok(((columns, rows.len()), layer))
}

/// Fails with what is wrong and the way out.
fn tile(field: &str, tileset: Option<&Tileset>) -> std::result::Result<Option<TileUse>, (String, &'static str)> {
    const NAMED: &str =
        "Tiled exports a tile that has a `name` property as that name; remove the property, or use the .tmx";
    const NUMBERS: &str = "a cell is a tile's id, counted from 0, or -1 if it is empty";
    // Spreadsheets and scripts may write a whole number as 1.0.
    let whole = field
        .split_once('.')
        .filter(|(_, fraction)| fraction.bytes().all(|digit| digit == b'0'))
        .map_or(field, |(whole, _)| whole);
    let bits = match whole.parse::<i64>() {
        Ok(EMPTY) => return Ok(None),
        // A small negative number would be a huge id with every flip.
        Ok(number) if (i64::from(i32::MIN)..-(1 << 24)).contains(&number) || u32::try_from(number).is_ok() => {
            number as u32
        }
        _ if field.is_empty() => return Err(("is blank".into(), NUMBERS)),
        _ => {
            return Err((
                format!("is `{field}`, which is not a tile id"),
                if field.starts_with(char::is_alphabetic) { NAMED } else { NUMBERS },
            ));
        }
    };
    let id = bits & ID_BITS;
    if let Some(tileset) = tileset.filter(|tileset| tileset.picture(id).is_none()) {
        let what =
            format!("is tile {id}, and {} has {}", tileset.origin.display(), counted(tileset.tiles.len(), "tile"));
        return Err((what, "ids count from 0; check that this is the map's tile sheet, and the size of its cells"));
    }
    let flip = Flip { across: bits >> 31 == 1, down: bits >> 30 & 1 == 1, diagonal: bits >> 29 & 1 == 1 };
    Ok(Some(TileUse { tileset: 0, id, flip }))
}
