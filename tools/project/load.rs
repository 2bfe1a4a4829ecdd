//! Reads the files that an entry of the manifest, or a command line, names.

use std::path::{Path, PathBuf};

use super::LevelEntry;
use crate::diagnostic::{Converted, Diagnostic, Result, about};
use crate::files;
use crate::gfx::sprite::{self, Sheet, Transparent};
use crate::gfx::{self, PaletteIndex, Picture, Pins, Rgb};
use crate::map::{self, CsvOptions, Loader, Rules, Sheets, Source};

impl LevelEntry {
    /// Reads the map. Paths count from `folder`.
    pub fn read(&self, folder: &Path, load: Loader) -> Result<Converted<Source>> {
        self.read_from(folder, &Sheets::new(load))
    }

    /// As `read`, with pictures that other levels may share.
    pub fn read_from(&self, folder: &Path, sheets: &Sheets) -> Result<Converted<Source>> {
        let paths: Vec<PathBuf> = self.file.iter().map(|file| files::locate(&folder.join(file))).collect();
        let mut warnings = Vec::new();
        let is_csv =
            |path: &PathBuf| !matches!(files::extension(path).as_str(), "tmx" | "tmj" | "json" | "xml" | "tsx" | "tsj");
        let value = match paths.as_slice() {
            layers if layers.iter().all(is_csv) => self.read_csv(layers, folder, sheets, &mut warnings)?,
            [path] if self.describes_a_csv() => {
                let error =
                    Diagnostic::error("`tiles`, `cell`, `margin`, `spacing` and `transparent` are for CSV maps");
                return Err(error.help("leave them out: this map has its own tilesets").in_file(path).into());
            }
            [path] => about(path, map::read_tiled_from(path, sheets), &mut warnings)?,
            _ => {
                return Err(Diagnostic::error("only CSV layers can be stacked")
                    .help("give one .tmx or .tmj file")
                    .into());
            }
        };
        Ok(Converted { value, warnings })
    }

    fn describes_a_csv(&self) -> bool {
        self.tiles.is_some() || self.transparent.is_some() || self.cell.or(self.margin).or(self.spacing).is_some()
    }

    fn read_csv(
        &self,
        layers: &[PathBuf],
        folder: &Path,
        sheets: &Sheets,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Source> {
        let sheet_path = self.tiles.as_ref().map(|tiles| files::locate(&folder.join(tiles)));
        let sheet = match sheet_path.as_deref() {
            Some(path) => Some((path, sheets.picture(path, self.transparent)?.report(path, warnings))),
            None => None,
        };
        let contents: Vec<Vec<u8>> = layers.iter().map(|path| (sheets.load)(path)).collect::<Result<_>>()?;
        let layers: Vec<(&Path, &[u8])> =
            layers.iter().zip(&contents).map(|(path, bytes)| (path.as_path(), bytes.as_slice())).collect();
        let options = CsvOptions {
            cell: self.cell.unwrap_or(8),
            sheet: None,
            margin: self.margin.unwrap_or(0),
            spacing: self.spacing.unwrap_or(0),
        };
        let Converted { value, warnings: doubts } = map::read_csv_on(sheet, &layers, &options)?;
        warnings.extend(doubts);
        Ok(value)
    }

    pub fn rules(&self) -> Rules {
        let solid = self.solid.iter().map(|tiles| ("solid".to_owned(), tiles.clone()));
        Rules { tiles: solid.chain(self.kinds.clone()).collect(), collision_layer: self.collision_layer.clone() }
    }
}

/// A picture that is shown whole. The pixels that `transparent` names become colour 0.
pub fn decode_screen(bytes: &[u8], transparent: Option<Transparent>) -> Result<Converted<Picture>> {
    let mut picture = gfx::read_picture(bytes, transparent)?;
    if transparent.is_some() {
        picture.value.move_transparency_to_zero();
    }
    Ok(picture)
}

pub fn read_screen(path: &Path, transparent: Option<Transparent>, warnings: &mut Vec<Diagnostic>) -> Result<Picture> {
    about(path, decode_screen(&files::read(path)?, transparent), warnings)
}

pub fn read_sheet(path: &Path, options: &sprite::Options, warnings: &mut Vec<Diagnostic>) -> Result<Sheet> {
    let document = about(path, gfx::read(&files::read(path)?), warnings)?;
    about(path, Sheet::cut(document, options), warnings)
}

/// A palette file's entries, with single ones set over them.
pub fn read_pins(file: Option<&Path>, single: impl IntoIterator<Item = (PaletteIndex, Rgb)>) -> Result<Pins> {
    let read =
        |path: &Path| Pins::read(&files::read(path)?, &files::extension(path)).map_err(|errors| errors.in_file(path));
    let mut pins = file.map(read).transpose()?.unwrap_or_default();
    single.into_iter().for_each(|(index, colour)| pins.set(index, colour));
    Ok(pins)
}
