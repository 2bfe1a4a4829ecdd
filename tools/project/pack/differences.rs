//! Tells smooth scrolling what it has to copy. A hidden page holds the level from 32 pixels away, so a block of 16x16
//! that looks the same there can stay.

use crate::map::{TileGrid, TilePage};

const BLOCK: usize = 16;
/// From a block to the one that takes its place.
const DISTANCE: usize = 2;
/// The runtime reads three bytes of a column, wherever in it the screen is.
const SPARE_BYTES: usize = 2;
/// Where more of a level's blocks differ, the VDP has no time to copy ahead of a camera that may turn round.
const DENSE_PERCENT: usize = 75;

/// A byte that says whether the level is dense, and then a bit for each block, which is clear if the one `DISTANCE`
/// before it always looks the same. A byte has 8 blocks of a column, from its lowest bit down. The columns go from left
/// to right, and `DISTANCE` past the level's edge.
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
    let column = |across: usize| (0..height.next_multiple_of(8)).map(|down| differs(across, down)).collect();
    let columns: Vec<Vec<bool>> = (0..width + DISTANCE).map(column).collect();
    let compared = &columns[DISTANCE..width];
    let differing = compared.iter().flatten().filter(|&&differs| differs).count();
    let is_dense = 100 * differing > DENSE_PERCENT * compared.len() * height;
    let byte = |eight: &[bool]| eight.iter().zip(0..).map(|(&differs, bit)| u8::from(differs) << bit).sum();
    let bytes = columns.iter().flat_map(|column| column.chunks(8)).map(byte);
    [if is_dense { u8::MAX } else { 0 }].into_iter().chain(bytes).chain([0; SPARE_BYTES]).collect()
}
