//! Tells smooth scrolling what it has to copy. A hidden page holds the level from 32 pixels away, so a block of 16x16
//! that looks the same there can stay.

use crate::map::{TileGrid, TilePage};
use crate::project::art::{Graphics, Level};

const BLOCK: usize = 16;
/// From a block to the one that takes its place.
const DISTANCE: usize = 2;
/// The blocks of a column that the runtime's ring of 256 lines has, and so a word of the table.
const RING_BLOCKS: usize = 16;
/// The runtime reads two words of a column, wherever in it the screen is.
const SPARE_BYTES: usize = 2;
/// The lines that a page has at once. A higher level needs new rows drawn as the camera moves.
const HIGHEST_WHOLE: usize = 208;

pub fn constants(graphics: &Graphics) -> [(&'static str, usize); 2] {
    let needs_rows = |level: &Level| level.is_wide() && level.grid.rows * level.source.cell > HIGHEST_WHOLE;
    [("slide.HIGHEST_WHOLE", HIGHEST_WHOLE), ("slide.HAS_ROWS", graphics.levels.iter().any(needs_rows).into())]
}

/// A bit for each block, which is clear if the one `DISTANCE` before it always looks the same. A column has whole words,
/// from the lowest bit down. The columns go from left to right, and `DISTANCE` past the level's edge.
pub fn table(grid: &TileGrid, page: &TilePage) -> Vec<u8> {
    let side = BLOCK / page.cell;
    let tile = |column: usize, row: usize| {
        let tile = *grid.tiles.get(row * grid.columns + column).filter(|_| column < grid.columns)?;
        page.animations.iter().all(|animation| animation.tile != tile).then_some(tile)
    };
    let differs = |across: usize, down: usize| {
        let rows = down * side..grid.rows.min((down + 1) * side);
        let mut cells = rows.flat_map(|row| (across * side..(across + 1) * side).map(move |column| (column, row)));
        across < DISTANCE
            || cells.any(|(column, row)| {
                tile(column, row).is_none() || tile(column, row) != tile(column - DISTANCE * side, row)
            })
    };
    let (width, height) = (grid.columns.div_ceil(side), grid.rows.div_ceil(side));
    let byte = |across: usize, first: usize| {
        (0..8).map(|bit| u8::from(first + bit < height && differs(across, first + bit)) << bit).sum()
    };
    let column = |across| (0..height.next_multiple_of(RING_BLOCKS)).step_by(8).map(move |first| byte(across, first));
    (0..width + DISTANCE).flat_map(column).chain([0; SPARE_BYTES]).collect()
}
