//! Tiled's CSV export: a file for each layer, with ids that are local to the tileset.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::limits::{Limits, MOST_CELLS};
use super::source::{Faults, Layer, Source, TileUse, Tileset};
use crate::diagnostic::{Converted, Diagnostic, Diagnostics, Result, counted};
use crate::files;
use crate::gfx::{Flip, Picture};

const EMPTY: i64 = -1;
const ID_BITS: u32 = 0x0FFF_FFFF;
const SEPARATE: &str = "put only commas, only semicolons or only tabs between cells, and write no decimal commas";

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
pub fn read_csv(layers: &[(&Path, &[u8])], options: &CsvOptions) -> Result<Converted<Source>> {
    read_csv_on(options.sheet.map(|(file, sheet)| (file, Arc::new(sheet.clone()))), layers, options)
}

/// As `read_csv`, with a shared `sheet` in the place of the options' own.
pub fn read_csv_on(
    sheet: Option<(&Path, Arc<Picture>)>,
    layers: &[(&Path, &[u8])],
    options: &CsvOptions,
) -> Result<Converted<Source>> {
    let mut source = Source::with_grid((options.cell, options.cell), None)?;
    let (mut tileset, limits) = (Tileset::default(), Limits::new());
    if let Some((file, sheet)) = &sheet {
        tileset.origin = file.into();
        tileset.cut(sheet, source.grid, options.margin, options.spacing, &limits)?;
    }
    let (mut found, mut first_size) = (Vec::new(), None);
    for &(file, bytes) in layers {
        // Tiled names a layer's file MAP_LAYER.csv.
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        let name = if layers.len() > 1 { stem.rsplit('_').next().unwrap_or_default() } else { "" };
        let read = read_layer(&files::text(bytes), name, sheet.as_ref().map(|_| &tileset), &limits);
        match read.map(|read| read.report(file, &mut found)) {
            Ok((size, mut layer)) if size == *first_size.get_or_insert(size) => {
                source.set_size(size.0, size.1)?;
                source.cut_up(&mut layer, &limits)?;
                source.layers.push(layer);
            }
            Ok(((columns, rows), _)) => {
                let (width, height) = first_size.unwrap_or_default();
                let message = format!("this layer is {columns}x{rows} cells, and the one under it {width}x{height}");
                found.push(Diagnostic::error(message).help("export all layers of the map again").in_file(file));
            }
            Err(errors) => found.extend(errors.in_file(file)),
        }
    }
    source.tilesets.push(tileset);
    Converted::unless_errors(source, found)
}

struct Row {
    start: usize,
    fields: Vec<String>,
}

/// The one separator of a file. With two, `1,0;0,0` could be two cells or four.
fn separator(text: &str) -> Result<char> {
    match (text.find(','), text.find(';')) {
        (Some(comma), Some(semicolon)) => {
            let (error, at) = (Diagnostic::error("this file has both commas and semicolons"), comma.max(semicolon));
            Err(error.help(SEPARATE).at(text.as_bytes(), at..at + 1).into())
        }
        (Some(_), None) => Ok(','),
        (None, Some(_)) => Ok(';'),
        (None, None) => Ok('\t'),
    }
}

/// Leaves out the lines that have nothing on them.
fn rows(text: &str, separator: char) -> Vec<Row> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator as u8).has_headers(false).flexible(true).trim(csv::Trim::All);
    let reader = builder.from_reader(text.as_bytes());
    let row = |record: csv::StringRecord| {
        let start = record.position().map_or(0, |position| position.byte() as usize);
        let start = text.len() - text[start..].trim_start_matches(['\r', '\n']).len();
        Row { start, fields: record.iter().map(|field| field.trim_matches('"').to_owned()).collect() }
    };
    let rows = reader.into_records().flatten().map(row).filter(|row| row.fields != [""]);
    // Excel may name the separator in a first row.
    rows.skip_while(|row| row.fields.concat() == "sep=").collect()
}

/// A spreadsheet gives every row the same number of fields, and there a blank one is an empty cell. So it is in a file
/// with a blank before a number. In any other, the blanks at the end of a row are stray separators. A row of nothing but blanks counts only where they are surely cells.
fn settle_blanks(mut rows: Vec<Row>, warnings: &mut Vec<Diagnostic>) -> Vec<Row> {
    let filled = |row: &Row| row.fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1);
    let drawn = || rows.iter().filter(|row| filled(row) > 0);
    let (width, widest) = (drawn().next().map_or(0, |row| row.fields.len()), drawn().map(filled).max().unwrap_or(0));
    let is_table = drawn().all(|row| row.fields.len() == width && row.has_numbers());
    let has_hole = |row: &Row| row.fields[..if is_table { widest } else { filled(row) }].iter().any(String::is_empty);
    let has_holes = drawn().any(|row| row.has_numbers() && has_hole(row));
    let last_drawn = rows.iter().rposition(|row| filled(row) > 0).unwrap_or(0);
    if is_table && !has_holes && widest < width {
        let message = format!(
            "every row ends with a separator, so the map has {} of empty cells there",
            counted(width - widest, "column")
        );
        warnings.push(
            Diagnostic::warning(message).help("if that is meant, write -1 in them; if not, delete the separators"),
        );
    }
    if !has_holes && rows[..last_drawn].iter().any(|row| filled(row) == 0) {
        warnings
            .push(Diagnostic::warning("rows that have only separators are left out").help("for empty cells, write -1"));
    }
    rows.retain(|row| filled(row) > 0 || has_holes && row.fields.len() == width);
    for row in &mut rows {
        if is_table || has_holes && (row.has_numbers() || filled(row) == 0) {
            row.fields.iter_mut().filter(|field| field.is_empty()).for_each(|field| *field = EMPTY.to_string());
        } else {
            row.fields.truncate(filled(row));
        }
    }
    rows
}

impl Row {
    fn span(&self, text: &str, separator: char, column: usize) -> Range<usize> {
        let line = text[self.start..].split(['\r', '\n']).next().unwrap_or_default();
        let mut fields = line.split(separator);
        let start = self.start + fields.by_ref().take(column).map(|field| field.len() + 1).sum::<usize>();
        start..start + fields.next().map_or(0, str::len)
    }

    fn has_numbers(&self) -> bool {
        self.fields.iter().any(|field| field.parse::<f64>().is_ok())
    }

    /// Whether it stands over a map, and is not a row of tile names or of cells with the wrong separator.
    fn is_title_of(&self, rest: &[Row]) -> bool {
        !self.has_numbers()
            && rest.iter().any(Row::has_numbers)
            && !rest.iter().any(|row| row.fields.contains(&self.fields[0]))
    }

    fn counts_from(&self, first: usize) -> bool {
        self.fields.iter().zip(first..).all(|(field, number)| field.parse() == Ok(number))
    }
}

fn read_layer(
    text: &str,
    name: &str,
    tileset: Option<&Tileset>,
    limits: &Limits,
) -> Result<Converted<((usize, usize), Layer)>> {
    let separator = separator(text)?;
    // The margin is for line ends and trailing separators, which make fields that are no cells.
    if text.split([separator, '\r', '\n']).nth(4 * MOST_CELLS).is_some() {
        let error = Diagnostic::error(format!("this map has more than {MOST_CELLS} cells"));
        return Err(error.help("split it: a map has as many cells as 512x512").into());
    }
    limits.text.spend(text.len(), "this layer")?;
    let mut warnings = Vec::new();
    let rows = settle_blanks(rows(text, separator), &mut warnings);
    let mut widths: Vec<usize> = rows.iter().map(|row| row.fields.len()).collect();
    widths.sort_unstable();
    let columns = widths.chunk_by(|a, b| a == b).max_by_key(|equal| equal.len()).map_or(0, |equal| equal[0]);
    if rows.is_empty() {
        return Err(Diagnostic::error("this file has no cells").help("export the map from Tiled again").into());
    }
    Source::check_size(columns, rows.len())?;
    limits.cells.spend(columns * rows.len(), "this layer")?;

    let (mut layer, mut faults) = (Layer::named(name), Faults::default());
    for (y, row) in rows.iter().enumerate() {
        let at = |error: Diagnostic, column: usize| error.at(text.as_bytes(), row.span(text, separator, column));
        if y == 0 && row.is_title_of(&rows[1..]) {
            let error =
                Diagnostic::error(format!("the first row has no tile ids; `{:.40}` looks like a title", row.fields[0]));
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
    // A map that shows its whole sheet counts on in its second row.
    let is_header = columns > 2 && rows[0].counts_from(0) && rows.get(1).is_some_and(|row| !row.counts_from(columns));
    let header = is_header.then(|| {
        Diagnostic::warning(format!(
            "the first row counts from 0 to {}, as a header does, and is read as cells",
            columns - 1
        ))
        .help("if it is a header, delete it; pandas leaves it out with `header=False`")
        .at(text.as_bytes(), rows[0].span(text, separator, 0))
    });
    warnings.extend(header);
    Ok(Converted { value: ((columns, rows.len()), layer), warnings })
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
        _ => {
            let help = match field {
                _ if field.starts_with(char::is_alphabetic) => NAMED,
                _ if field.contains(char::is_whitespace) => SEPARATE,
                _ => NUMBERS,
            };
            return Err((format!("is `{field:.40}`, which is not a tile id"), help));
        }
    };
    let id = bits & ID_BITS;
    if let Some(tileset) = tileset.filter(|tileset| tileset.picture(id).is_none()) {
        let what =
            format!("is tile {id}, and {} has {}", tileset.origin.display(), counted(tileset.tiles.len(), "tile"));
        return Err((what, "ids count from 0; check that this is the map's tile sheet, and the size of its cells"));
    }
    let flip = Flip { across: bits >> 31 == 1, down: bits >> 30 & 1 == 1, diagonal: bits >> 29 & 1 == 1 };
    Ok(Some(TileUse { tileset: 0, id, flip, part: (0, 0) }))
}
