//! How much one map may ask for, with all the files that it names.

use crate::contain::Budget;

pub const MOST_CELLS: usize = 512 * 512;

pub struct Limits {
    pub text: Budget,
    pub parts: Budget,
    pub properties: Budget,
    pub cells: Budget,
    /// A large tile counts in each cell that it reaches.
    pub covered_cells: Budget,
    pub pixels: Budget,
    /// The `tiled` crate makes room for as many tiles as a tileset says that it has, whatever its picture holds.
    pub declared_tiles: Budget,
    pub tiles: Budget,
}

impl Limits {
    pub fn new() -> Self {
        const SMALLER: &str = "merge layers, or split the map";
        const FEWER_TILES: &str = "check the size of its tiles, and remove the tilesets that the map does not use";
        Self {
            text: Budget::new(16 << 20, "the bytes of the map's text", SMALLER),
            parts: Budget::new(1 << 16, "the map's layers, tilesets and objects", "split the map"),
            properties: Budget::new(1 << 20, "the properties, with the members of their classes", "split the map"),
            cells: Budget::new(8 * MOST_CELLS, "the cells of all layers", SMALLER),
            covered_cells: Budget::new(
                8 * MOST_CELLS,
                "the cells that are covered",
                "use fewer large tiles and shapes",
            ),
            pixels: Budget::new(
                2 * 4096 * 4096,
                "the pixels of the map's pictures",
                "crop or merge them; an image layer also counts as large as the map",
            ),
            declared_tiles: Budget::new(MOST_CELLS, "the tiles that all tilesets declare", FEWER_TILES),
            tiles: Budget::new(MOST_CELLS, "the tiles of all tilesets", FEWER_TILES),
        }
    }
}
