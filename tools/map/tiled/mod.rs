//! TMX and Tiled's JSON, read by the `tiled` crate.

mod check;
mod element;
mod json;
mod layers;
mod normal;
mod objects;
mod properties;
mod tilesets;
mod types;

use std::cell::RefCell;
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};
use std::rc::{Rc, Weak};
use std::sync::Arc;

use normal::Normaliser;
use types::Types;

use super::Sheets;
use super::limits::Limits;
use super::source::{Loader, Source};
use crate::contain::contain;
use crate::diagnostic::{Converted, Diagnostic, Diagnostics, Result};
use crate::files;
use crate::gfx::sprite::Transparent;
use crate::gfx::{self, Picture, Rgb};

/// Four are enough for a map, its template, that one's tileset and a template in the tileset.
const MOST_OPEN_FILES: usize = 8;

/// What a map does not say for itself.
#[derive(Default)]
pub struct Options {
    /// The `.tiled-project` files that have its classes.
    pub projects: Vec<PathBuf>,
    /// The size to cut its cells to. Without it, the largest that the MSX has.
    pub cell: Option<usize>,
}

/// What every part of the reader needs.
struct Context<'a> {
    sheets: &'a Sheets<'a>,
    limits: &'a Limits,
    types: &'a Types,
    normaliser: &'a Normaliser<'a>,
}

/// Reads the map at `path`. `load` fetches it, and the tilesets, templates and pictures that it names.
pub fn read_tiled(path: &Path, load: Loader) -> Result<Converted<Source>> {
    read_tiled_from(path, &Sheets::new(load), &Options::default())
}

/// As `read_tiled`, with pictures that other maps may share.
pub fn read_tiled_from(path: &Path, sheets: &Sheets, options: &Options) -> Result<Converted<Source>> {
    contain("map", || {
        let (limits, mut types, mut found) = (Limits::new(), Types::default(), Vec::new());
        for project in &options.projects {
            for why in types.add_project(project, sheets.load).err().into_iter().flatten() {
                let warning = Diagnostic::warning(why.message()).in_file(why.file().unwrap_or(project));
                found.push(warning.help("until that is fixed, objects and tiles lack the members of their classes"));
            }
        }
        let normaliser =
            Normaliser { limits: &limits, types: &types, embedded: RefCell::default(), aliases: RefCell::default() };
        let context = Context { sheets, limits: &limits, types: &types, normaliser: &normaliser };
        let xml = normaliser.to_xml(path, &(sheets.load)(path)?)?;
        let first_gids = check::check_map(&xml, &limits)?;
        let map = context.parse(path, &xml)?;

        let grid = (map.tile_width as usize, map.tile_height as usize);
        let mut source = Source::with_grid(grid, options.cell)?;
        source.background = map.background_color.filter(|colour| colour.alpha >= 128).map(rgb);
        let unreadable = tilesets::read(&map, &context, &mut source, &mut found)?;
        layers::read(&map, &first_gids, &context, &mut source, &mut found)?;
        source.check_cover(&limits)?;
        found.extend(tilesets::check_uses(&source, unreadable));
        found.extend(types.strays.take().into_values());
        (source.enums, source.aliases) = (types.enums(), normaliser.aliases.take());
        Converted::unless_errors(source, found)
    })
}

impl Context<'_> {
    /// Hands the map's `xml` to the crate, and each file that it then asks for.
    fn parse(&self, path: &Path, xml: &str) -> Result<tiled::Map> {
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
            let text =
                if is_map { xml.to_owned() } else { self.normaliser.to_xml(file, &(self.sheets.load)(file)?)? };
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
        map.map_err(|why| failure.take().unwrap_or_else(|| Diagnostic::damaged("map", why).into()))
    }

    fn picture(&self, image: &tiled::Image) -> Result<Arc<Picture>> {
        let path = files::locate(&image.source);
        let transparent = image.transparent_colour.map(|key| Transparent::Colour(rgb(key)));
        Ok(match self.normaliser.embedded.borrow().get(&path) {
            Some(bytes) => gfx::read_picture(bytes, transparent).map_err(|errors| errors.in_file(&path))?.value.into(),
            None => self.sheets.picture(&path, transparent)?.value,
        })
    }

    /// The properties that something of a `class` has, with each of `own` laid over them in turn.
    fn resolve(&self, class: &str, used_as: &str, own: &[&tiled::Properties]) -> Result<tiled::Properties> {
        self.types.resolve(class, used_as, own, self.limits)
    }
}

fn rgb(colour: tiled::Color) -> Rgb {
    Rgb([colour.red, colour.green, colour.blue])
}
