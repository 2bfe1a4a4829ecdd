//! Cuts the editor's cells into those of the MSX.

use super::limits::Limits;
use super::source::{Layer, TileUse};
use super::{Source, TileChoice};
use crate::diagnostic::{Diagnostic, Result};
use crate::gfx::Flip;

impl Source {
    /// The largest of the MSX's cells that the editor's can be cut into.
    pub(super) fn check_cell(width: usize, height: usize) -> Result<usize> {
        let divides =
            |cell: &usize| [width, height].iter().all(|side| (1..=256).contains(side) && side.is_multiple_of(*cell));
        [16, 8].into_iter().find(divides).ok_or_else(|| {
            let error = Diagnostic::error(format!(
                "this map has {width}x{height} cells; each side must be a multiple of 8, up to 256"
            ));
            error.help("the MSX's cells are 8x8 or 16x16, and larger ones are cut into those").into()
        })
    }

    /// An empty map whose cells are `grid` in the editor, and `cell` or else as large as they can be on the MSX.
    pub(super) fn with_grid(grid: (usize, usize), cell: Option<usize>) -> Result<Self> {
        let largest = Self::check_cell(grid.0, grid.1)?;
        match cell.filter(|&cell| (cell, cell) != grid).unwrap_or(largest) {
            cell if cell == 8 || cell == largest => Ok(Self { cell, grid, ..Self::default() }),
            cell => {
                let error = Diagnostic::error(format!(
                    "this map's cells of {}x{} cannot be cut into {cell}x{cell}",
                    grid.0, grid.1
                ));
                Err(error.help("set `cell` to 8, or leave it out").into())
            }
        }
    }

    /// A map of one row, with a cell of the editor's for each stack of tiles. A stack goes from the bottom up.
    pub(crate) fn of_stacks(&self, stacks: &[(&str, &TileChoice)]) -> Result<Self> {
        let mut row = Self {
            tilesets: self.tilesets.clone(),
            background: self.background,
            ..Self::with_grid(self.grid, Some(self.cell))?
        };
        row.set_size(stacks.len(), 1)?;
        let mut layer = Layer::named("");
        for (column, (name, stack)) in (0..).zip(stacks) {
            for item in &stack.0 {
                let mut all = self
                    .tilesets
                    .iter()
                    .enumerate()
                    .flat_map(|(set, own)| own.tiles.iter().map(move |(&id, tile)| (set, id, tile)));
                let found = all.find(|&(set, id, tile)| tile.picture.is_some() && self.is_meant(item, set, id, tile));
                let missing = Diagnostic::error(format!(
                    "the spare tile `{name}` names a tile that this map's tilesets do not have"
                ));
                let (tileset, id, _) = found.ok_or(missing.help("use an id as Tiled shows it, or a tile's class"))?;
                layer.tiles.push((column, 0, TileUse { tileset, id, flip: Flip::default(), part: (0, 0) }));
            }
        }
        row.cut_up(&mut layer, &Limits::new())?;
        row.layers.push(layer);
        Ok(row)
    }

    /// How many cells across and down one of the editor's makes.
    pub(super) fn span(&self) -> (usize, usize) {
        ((self.grid.0 / self.cell).max(1), (self.grid.1 / self.cell).max(1))
    }

    /// Takes the size in the editor's cells.
    pub(super) fn set_size(&mut self, columns: usize, rows: usize) -> Result<()> {
        let (across, down) = self.span();
        (self.columns, self.rows) = (columns.saturating_mul(across), rows.saturating_mul(down));
        Self::check_size(self.columns, self.rows)
    }

    /// Puts each of a layer's tiles in all the cells that the editor's cell makes.
    pub(super) fn cut_up(&self, layer: &mut Layer, limits: &Limits) -> Result<()> {
        let (across, down) = self.span();
        limits.cells.spend(layer.tiles.len() * (across * down - 1), format_args!("the layer `{}`", layer.name))?;
        let parts = |&(column, row, tile): &(i64, i64, TileUse)| {
            (0..across * down).map(move |at| (at % across, at / across)).map(move |part| {
                let place = (column * across as i64 + part.0 as i64, (row + 1) * down as i64 - 1 - part.1 as i64);
                (place.0, place.1, TileUse { part, ..tile })
            })
        };
        layer.tiles = layer.tiles.iter().flat_map(parts).collect();
        Ok(())
    }
}
