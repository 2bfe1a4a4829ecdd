//! The pictures that tiles are cut from. Maps that use one picture share it, and so do its tiles.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Loader;
use crate::diagnostic::{Converted, Result};
use crate::gfx::sprite::Transparent;
use crate::gfx::{self, Flip, Picture, Pixel};

/// Above this many pixels, only the pictures of the last map are kept for the next.
const MOST_KEPT: usize = 2048 * 2048;

/// A rectangle of a picture.
#[derive(Clone, Debug)]
pub(super) struct Cutout {
    pub sheet: Arc<Picture>,
    pub corner: (usize, usize),
    pub width: usize,
    pub height: usize,
}

impl Cutout {
    pub fn whole(sheet: Arc<Picture>) -> Self {
        Self { corner: (0, 0), width: sheet.width, height: sheet.height, sheet }
    }

    /// A pixel of the flipped rectangle. Transparent outside it.
    pub fn at_flipped(&self, flip: Flip, x: usize, y: usize) -> Pixel {
        let place = flip.undo((self.width, self.height), x, y);
        place.map_or_else(Pixel::default, |(x, y)| self.sheet.at(self.corner.0 + x, self.corner.1 + y))
    }
}

struct Decoded {
    picture: Converted<Arc<Picture>>,
    is_in_use: bool,
}

/// Fetches the files of maps, and decodes each picture once.
pub struct Sheets<'a> {
    pub load: Loader<'a>,
    decoded: RefCell<HashMap<(PathBuf, Option<Transparent>), Decoded>>,
}

impl<'a> Sheets<'a> {
    pub fn new(load: Loader<'a>) -> Self {
        Self { load, decoded: RefCell::default() }
    }

    pub fn picture(&self, path: &Path, transparent: Option<Transparent>) -> Result<Converted<Arc<Picture>>> {
        let (key, mut decoded) = ((path.to_owned(), transparent), self.decoded.borrow_mut());
        if let Some(known) = decoded.get_mut(&key) {
            known.is_in_use = true;
            return Ok(known.picture.clone());
        }
        let read = (self.load)(path).and_then(|bytes| gfx::read_picture(&bytes, transparent));
        let Converted { value, warnings } = read.map_err(|errors| errors.in_file(path))?;
        let picture = Converted { value: Arc::new(value), warnings };
        decoded.insert(key, Decoded { picture: picture.clone(), is_in_use: true });
        Ok(picture)
    }

    /// Call it between maps, so that maps with a large picture each do not fill the memory.
    pub fn trim(&mut self) {
        let decoded = self.decoded.get_mut();
        let has_room = decoded.values().map(|known| known.picture.value.pixels.len()).sum::<usize>() <= MOST_KEPT;
        decoded.retain(|_, known| std::mem::take(&mut known.is_in_use) || has_room);
    }
}
