//! Reads the files that an entry of the manifest, or a command line, names.

use std::path::{Path, PathBuf};

use super::{LevelEntry, MANIFEST};
use crate::diagnostic::{Converted, Diagnostic, Result, about};
use crate::files;
use crate::gfx::sprite::{self, Sheet, Transparent};
use crate::gfx::{self, PaletteIndex, Picture, Pins, Rgb, Screen, Take, Taken};
use crate::map::{self, CsvOptions, Loader, Rules, Sheets, Source, TiledOptions};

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
                let error = Diagnostic::error("`tiles`, `margin`, `spacing` and `transparent` are for CSV maps");
                return Err(error.help("leave them out: this map has its own tilesets").in_file(path).into());
            }
            [path] => {
                let options = TiledOptions { projects: tiled_projects(path), cell: self.cell };
                about(path, map::read_tiled_from(path, sheets, &options), &mut warnings)?
            }
            _ => {
                return Err(Diagnostic::error("only CSV layers can be stacked")
                    .help("give one .tmx or .tmj file")
                    .into());
            }
        };
        Ok(Converted { value, warnings })
    }

    fn describes_a_csv(&self) -> bool {
        self.tiles.is_some() || self.transparent.is_some() || self.margin.or(self.spacing).is_some()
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

/// The Tiled projects in a map's folder, or else in the nearest above it that has any, up to its game's or its repository's.
pub fn tiled_projects(map: &Path) -> Vec<PathBuf> {
    let absolute = files::tidy(&files::absolute(map));
    for up in 1..absolute.ancestors().count() {
        let folder = files::locate(&(1..up).fold(map.with_file_name("."), |path, _| path.join("..")));
        let entries =
            std::fs::read_dir(&folder).into_iter().flatten().flatten().map(|entry| files::tidy(&entry.path()));
        // macOS leaves a hidden twin of each file on a foreign drive.
        let is_hidden = |path: &PathBuf| path.file_name().is_some_and(|name| name.to_string_lossy().starts_with("._"));
        let mut projects: Vec<PathBuf> =
            entries.filter(|path| files::extension(path) == "tiled-project" && !is_hidden(path)).collect();
        if !projects.is_empty() || [MANIFEST, ".git"].iter().any(|name| folder.join(name).exists()) {
            projects.sort();
            return projects;
        }
    }
    Vec::new()
}

/// A picture that is shown whole. The pixels that `transparent` names become colour 0.
pub fn decode_screen(bytes: &[u8], transparent: Option<Transparent>) -> Result<Converted<Picture>> {
    let mut picture = gfx::read_picture(bytes, transparent)?;
    if gfx::vram_layout(bytes).is_some() && picture.value.height > Screen::HEIGHT {
        let message = format!("the rows from {} on are below the screen, and are left out", Screen::HEIGHT);
        picture.warnings.push(Diagnostic::warning(message).help("`msxkit image` writes them all to a .png"));
        picture.value = picture.value.crop(0, 0, picture.value.width, Screen::HEIGHT);
    }
    if transparent.is_some() {
        picture.value.move_transparency_to_zero();
    }
    Ok(picture)
}

pub fn read_screen(path: &Path, transparent: Option<Transparent>, warnings: &mut Vec<Diagnostic>) -> Result<Picture> {
    about(path, decode_screen(&files::read(path)?, transparent), warnings)
}

/// Also gives the place of the slice that `take` names.
pub fn read_sheet(
    path: &Path,
    options: &sprite::Options,
    take: &Take,
    warnings: &mut Vec<Diagnostic>,
) -> Result<(Sheet, Option<[i64; 4]>)> {
    let Taken { document, slice, is_one_picture } = about(path, gfx::read_some(&files::read(path)?, take), warnings)?;
    let chosen = take.frames.as_ref().filter(|_| is_one_picture);
    Ok((about(path, Sheet::cut_some(document, options, chosen), warnings)?, slice))
}

/// A palette file's entries, with single ones set over them.
pub fn read_pins(file: Option<&Path>, single: impl IntoIterator<Item = (PaletteIndex, Rgb)>) -> Result<Pins> {
    let read =
        |path: &Path| Pins::read(&files::read(path)?, &files::extension(path)).map_err(|errors| errors.in_file(path));
    let mut pins = file.map(read).transpose()?.unwrap_or_default();
    single.into_iter().for_each(|(index, colour)| pins.set(index, colour));
    Ok(pins)
}
