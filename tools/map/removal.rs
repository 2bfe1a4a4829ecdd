//! Works out what is left where a game takes a coin or a door away.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::source::{Layer, TileUse};
use super::{Kind, Kinds, Map, Passability, Rules, Source};
use crate::diagnostic::Result;

/// A map after some of its cells were taken away.
#[derive(Serialize, Deserialize)]
pub struct Uncovered {
    /// Which those are, counted row by row.
    pub cells: BTreeSet<usize>,
    pub passability: Passability,
}

/// Takes away the tile that gives each removable cell its kind; or the top one that shows, if the kind is from a
/// hidden layer or a shape. Where no tile is left, the cell gets the one that most free cells have at the bottom.
/// What that uncovers may be removable too, so there may be several stages. Each comes with its picture.
pub fn uncover(
    source: &Source,
    rules: &Rules,
    kinds: &mut Kinds,
    removable: &BTreeSet<Kind>,
) -> Result<Vec<(Uncovered, Map)>> {
    let mut source = source.clone();
    source.layers.insert(0, Layer::named(""));
    let mut before = Passability::new(&source, rules, kinds)?.value;
    let ground = usual_ground(&source, &before);
    let mut cells: BTreeSet<usize> = (0..before.kinds.len()).collect();
    let mut stages = Vec::new();
    loop {
        cells.retain(|&cell| removable.contains(&before.kinds[cell]));
        if cells.is_empty() {
            return Ok(stages);
        }
        let shown = shown_tiles(&source);
        let mut doomed: BTreeSet<(usize, usize)> = BTreeSet::new();
        for &cell in &cells {
            let (decider, stack) = (before.deciders[cell], &shown[cell]);
            let visible = stack.iter().find(|(layer, _)| *layer == decider).or(stack.last());
            doomed.extend(visible.map(|&(layer, _)| (layer, cell)).into_iter().chain([(decider, cell)]));
            let place = ((cell % source.columns) as i64, (cell / source.columns) as i64);
            if stack.len() == 1 && stack[0].0 > 0 {
                let (across, down) = source.span();
                let part = (cell % source.columns % across, down - 1 - cell / source.columns % down);
                source.layers[0].tiles.extend(ground.map(|tile| (place.0, place.1, TileUse { part, ..tile })));
            }
        }
        for number in 0..source.layers.len() {
            let layer = &source.layers[number];
            let kept =
                placed(&source, layer).filter(|(cell, _)| !cell.is_some_and(|cell| doomed.contains(&(number, cell))));
            source.layers[number].tiles = kept.map(|(_, tile)| tile).collect();
        }
        let mut after = Passability::new(&source, rules, kinds)?.value;
        // A shape is still there.
        for &cell in cells.iter().filter(|&&cell| after.deciders[cell] == before.deciders[cell]) {
            after.kinds[cell] = Kind::FREE;
        }
        stages.push((Uncovered { cells: cells.clone(), passability: after.clone() }, Map::bake(&source)?.value));
        before = after;
    }
}

/// A layer's tiles, each after the cell that it counts for.
fn placed<'a>(source: &'a Source, layer: &'a Layer) -> impl Iterator<Item = (Option<usize>, (i64, i64, TileUse))> + 'a {
    let (right, down) = layer.offset_in_cells(source.cell);
    layer.tiles.iter().map(move |&tile| (source.index(tile.0 + right, tile.1 + down), tile))
}

/// For each cell, the tiles that are drawn there from the bottom up, each after its layer.
fn shown_tiles(source: &Source) -> Vec<Vec<(usize, TileUse)>> {
    let mut stacks = vec![Vec::new(); source.columns * source.rows];
    for (number, layer) in source.layers.iter().enumerate().filter(|(_, layer)| layer.is_visible && !layer.is_image) {
        for (cell, (.., tile)) in placed(source, layer) {
            cell.into_iter().for_each(|cell| stacks[cell].push((number, tile)));
        }
    }
    stacks
}

fn usual_ground(source: &Source, passability: &Passability) -> Option<TileUse> {
    let mut counts = BTreeMap::<_, (usize, Option<TileUse>)>::new();
    for (stack, _) in shown_tiles(source).iter().zip(&passability.kinds).filter(|(_, kind)| **kind == Kind::FREE) {
        let bottom = stack.first().map(|&(_, tile)| tile);
        counts.entry(bottom.map(|tile| (tile.tileset, tile.id))).or_insert((0, bottom)).0 += 1;
    }
    counts.into_values().max_by_key(|&(count, _)| count)?.1
}
