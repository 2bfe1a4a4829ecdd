//! Tells smooth scrolling what it has to copy. A hidden page holds the level from 32 pixels away, so a block of 16x16
//! that looks the same there can stay.

use crate::map::{TileGrid, TilePage};

const BLOCK: usize = 16;
/// From a block to the one that takes its place.
const DISTANCE: usize = 2;
/// The runtime reads three bytes for a row of the screen, from the block after its left edge on.
const SPARE_BYTES: usize = 2;

/// A bit for each block, which is clear if the one `DISTANCE` before it always looks the same. A byte has 8 blocks of
/// a row, from its lowest bit on, and the bytes go down the level before they go across.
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
    let byte = |(eight, down): (usize, usize)| (0..8).map(|bit| u8::from(differs(eight * 8 + bit, down)) << bit).sum();
    let bytes_across = grid.columns.div_ceil(side * 8) + SPARE_BYTES;
    (0..bytes_across).flat_map(|eight| (0..grid.rows.div_ceil(side)).map(move |down| (eight, down))).map(byte).collect()
}
