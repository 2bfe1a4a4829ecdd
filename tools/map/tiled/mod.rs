//! TMX and Tiled's JSON, read by the `tiled` crate.

mod check;
mod json;
mod layers;
mod objects;
mod properties;
mod tilesets;
mod xml;

use std::cell::RefCell;
use std::io::{self, Cursor};
use std::path::Path;
use std::rc::{Rc, Weak};

use super::Sheets;
use super::limits::Limits;
use super::source::{Loader, Source};
use crate::contain::contain;
use crate::diagnostic::{Converted, Diagnostic, Diagnostics, Result};
use crate::files;
use crate::gfx::Rgb;

/// Four are enough for a map, its template, that one's tileset and a template in the tileset.
const MOST_OPEN_FILES: usize = 8;

/// Reads the map at `path`. `load` fetches it, and the tilesets, templates and pictures that it names.
pub fn read_tiled(path: &Path, load: Loader) -> Result<Converted<Source>> {
    read_tiled_from(path, &Sheets::new(load))
}

/// As `read_tiled`, with pictures that other maps may share.
pub fn read_tiled_from(path: &Path, sheets: &Sheets) -> Result<Converted<Source>> {
    contain("map", || {
        let (limits, load) = (Limits::new(), sheets.load);
        let xml = xml::prepare(&load(path)?, &limits)?;
        let first_gids = check::check_map(&xml, &limits)?;
        let failure: RefCell<Option<Diagnostics>> = RefCell::default();
        // The crate holds a file's text while it reads the files that this one names.
        let open: RefCell<Vec<Weak<[u8]>>> = RefCell::default();
        let fetch = |file: &Path, is_map: bool| -> Result<Rc<[u8]>> {
            let mut open = open.borrow_mut();
            open.retain(|text| text.strong_count() > 0);
            if open.len() == MOST_OPEN_FILES {
                let error = Diagnostic::error(format!(
                    "templates and tilesets name each other more than {MOST_OPEN_FILES} deep"
                ));
                return Err(error
                    .help("detach the object in this file from the template that leads back to it")
                    .into());
            }
            let text = if is_map { xml.clone() } else { xml::prepare(&load(file)?, &limits)? };
            let text: Rc<[u8]> = text.into_bytes().into();
            open.push(Rc::downgrade(&text));
            Ok(text)
        };
        let reader = |wanted: &Path| {
            let file = files::portable(wanted);
            fetch(&file, wanted == path).map(Cursor::new).map_err(|errors| {
                failure.replace(Some(errors.in_file(&file)));
                io::Error::other("reported separately")
            })
        };
        let map = tiled::Loader::with_reader(reader).load_tmx_map(path);
        let map = map.map_err(|why| failure.take().unwrap_or_else(|| Diagnostic::damaged("map", why).into()))?;

        let mut source = Source {
            cell: map.tile_width as usize,
            background: map.background_color.filter(|colour| colour.alpha >= 128).map(rgb),
            ..Source::default()
        };
        let mut found = Vec::new();
        let unreadable = tilesets::read(&map, sheets, &limits, &mut source)?;
        layers::read(&map, &first_gids, sheets, &limits, &mut source, &mut found)?;
        source.check_cover(&limits)?;
        found.extend(tilesets::check_uses(&source, unreadable));
        Converted::unless_errors(source, found)
    })
}

fn rgb(colour: tiled::Color) -> Rgb {
    Rgb([colour.red, colour.green, colour.blue])
}
