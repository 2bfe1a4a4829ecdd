//! Makes a level with too many different cells fit a VRAM page, by drawing some cells as others that look alike.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::bake::Look;
use super::{Kind, Map, TilePage};
use crate::diagnostic::{Diagnostic, counted};
use crate::gfx::{Palette, PaletteIndex};

/// A level with more pages' worth of tiles than this would not be recognised.
const MOST_PAGES: usize = 8;
/// More than any difference in looks. So a coin is drawn as floor only if nothing else is left.
const OTHER_KIND: u64 = 1 << 40;

/// The cells that show one tile, or one animation.
struct Group {
    /// A look that gives it.
    look: Look,
    /// The tiles that it needs on the page.
    tiles: BTreeSet<usize>,
    /// Those of all its frames.
    pixels: Vec<PaletteIndex>,
    /// The times of its frames, or nothing if it stands still.
    times: Vec<u16>,
    kinds: BTreeSet<Kind>,
    cells: u64,
}

/// The groups, by their tiles.
struct Groups {
    all: BTreeMap<usize, Group>,
    /// The squared distance between each two of the palette's colours.
    distances: [[u32; 16]; 16],
}

impl Groups {
    /// Of the groups that are `left`, the one that looks most like this one, after their difference. An animation can
    /// only become another with the same times.
    fn nearest(&self, tile: usize, left: &BTreeSet<usize>) -> Option<(u64, usize)> {
        let (own, mut best): (_, Option<(u64, usize)>) = (&self.all[&tile], None);
        for (&other, group) in self.all.iter().filter(|&(other, group)| *other != tile && group.times == own.times) {
            if !left.contains(&other) {
                continue;
            }
            let bound = best.map_or(u64::MAX, |(difference, _)| difference);
            let penalty = if own.kinds.is_subset(&group.kinds) { 0 } else { OTHER_KIND };
            let row = |sum: u64, (a, b): (&[PaletteIndex], &[PaletteIndex])| {
                let row: u32 = a.iter().zip(b).map(|(&a, &b)| self.distances[usize::from(a)][usize::from(b)]).sum();
                let sum = sum + u64::from(row) + if sum == 0 && row > 0 { penalty } else { 0 };
                (sum < bound).then_some(sum)
            };
            best = own.pixels.chunks(16).zip(group.pixels.chunks(16)).try_fold(0, row).map(|sum| (sum, other)).or(best);
        }
        best
    }

    /// Gives up the group that changes the level least for each tile that it frees, until at most `capacity` are needed.
    fn survivors(&self, capacity: usize) -> Option<BTreeSet<usize>> {
        let mut left: BTreeSet<usize> = self.all.keys().copied().collect();
        let mut users: BTreeMap<usize, usize> = BTreeMap::new();
        self.all.values().flat_map(|group| &group.tiles).for_each(|&tile| *users.entry(tile).or_default() += 1);
        let mut cells: BTreeMap<usize, u64> =
            self.all.iter().map(|(&tile, group)| (tile, group.cells.max(1))).collect();
        let mut nearest: BTreeMap<usize, (u64, usize)> =
            left.par_iter().filter_map(|&tile| Some((tile, self.nearest(tile, &left)?))).collect();
        while users.len() > capacity {
            let cost = |(&tile, &(difference, other)): (&usize, &(u64, usize))| {
                let freed = self.all[&tile].tiles.iter().filter(|own| users[own] == 1).count() as u64;
                Some((difference.saturating_mul(cells[&tile]).checked_div(freed)?, tile, other))
            };
            let (_, tile, other) = nearest.iter().filter_map(cost).min()?;
            left.remove(&tile);
            cells.insert(other, cells[&other] + cells[&tile]);
            for own in &self.all[&tile].tiles {
                users.entry(*own).and_modify(|count| *count -= 1);
            }
            users.retain(|_, count| *count > 0);
            nearest.remove(&tile);
            let stale: Vec<usize> = nearest.iter().filter(|(_, near)| near.1 == tile).map(|(&own, _)| own).collect();
            nearest.retain(|_, near| near.1 != tile);
            nearest.extend(stale.into_iter().filter_map(|own| Some((own, self.nearest(own, &left)?))));
        }
        Some(left)
    }
}

/// `maps` are a level and then what removing its cells leaves, each with the kinds of its cells. They stay as they
/// are if they fit, or cannot be made to. Cells that look exactly alike are merged first, and without a warning; with
/// `is_exact`, no others are.
pub fn merge_tiles(maps: &mut [(&mut Map, &[Kind])], palette: &Palette, is_exact: bool) -> Option<Diagnostic> {
    let (mut page, mut all, mut tiles_of_looks) = (TilePage::new(maps.first()?.0.cell), BTreeMap::new(), Vec::new());
    for (stage, (map, kinds)) in maps.iter().enumerate() {
        let mut tiles = Vec::new();
        for look in &map.looks {
            let (tile, mut frames) = page.place(look, palette);
            let is_still = frames[0].0 == tile;
            frames.truncate(if is_still { 1 } else { frames.len() });
            all.entry(tile).or_insert_with(|| Group {
                look: look.clone(),
                tiles: frames.iter().map(|frame| frame.0).chain([tile]).collect(),
                pixels: frames.iter().flat_map(|frame| page.tiles[frame.0].pixels.iter().copied()).collect(),
                times: frames.iter().map(|frame| frame.1).filter(|_| !is_still).collect(),
                kinds: BTreeSet::new(),
                cells: 0,
            });
            tiles.push(tile);
        }
        for (&look, &kind) in map.cells.iter().zip(*kinds) {
            all.entry(tiles[look]).and_modify(|group| {
                group.kinds.insert(kind);
                group.cells += u64::from(stage == 0);
            });
        }
        tiles_of_looks.push(tiles);
    }
    let (count, capacity) = (page.tiles.len(), page.capacity());
    if !(capacity + 1..=MOST_PAGES * capacity).contains(&count) {
        return None;
    }
    let colours = palette.0.map(|colour| colour.rgb().0);
    let distance = |a: [u8; 3], b: [u8; 3]| {
        [3, 4, 2].into_iter().zip(0..).map(|(weight, at)| weight * u32::from(a[at].abs_diff(b[at])).pow(2)).sum()
    };
    let groups = Groups { all, distances: colours.map(|a| colours.map(|b| distance(a, b))) };
    let left = groups.survivors(capacity)?;
    let gone: Vec<usize> = groups.all.keys().copied().filter(|tile| !left.contains(tile)).collect();
    let heirs: BTreeMap<usize, (u64, usize)> =
        gone.par_iter().filter_map(|&tile| Some((tile, groups.nearest(tile, &left)?))).collect();
    let has_changed = |tile: &usize| heirs.get(tile).is_some_and(|&(difference, _)| difference > 0);
    let merged = gone.iter().filter(|tile| has_changed(tile)).count();
    if is_exact && merged > 0 {
        return None;
    }
    for ((map, _), tiles) in maps.iter_mut().zip(&tiles_of_looks) {
        for (look, tile) in map.looks.iter_mut().zip(tiles) {
            heirs.get(tile).into_iter().for_each(|(_, heir)| look.frames.clone_from(&groups.all[heir].look.frames));
        }
    }
    let level = &maps[0].0;
    let before: Vec<usize> = level.cells.iter().map(|&look| tiles_of_looks[0][look]).collect();
    let after: Vec<usize> = before.iter().map(|tile| heirs.get(tile).map_or(*tile, |&(_, heir)| heir)).collect();
    (merged > 0).then(|| {
        let (cell, changed) = (level.cell, before.iter().filter(|tile| has_changed(tile)).count());
        let smaller = if cell == 16 { "; with `cell = 8`, four times as many tiles fit" } else { "" };
        Diagnostic::warning(format!(
            "the map needs {count} different tiles of {cell}x{cell}, and a VRAM page holds {capacity}"
        ))
        .note(format!(
            "{} had to be merged with similar ones, which changes the look of {} but not how any cell behaves",
            counted(merged, "tile"),
            counted(changed, "cell")
        ))
        .help(format!("use fewer tiles, or split the level{smaller}. `exact_tiles = true` makes this an error"))
        .marked_in(page.marked(level.columns, &after, palette, |index| has_changed(&before[index])))
    })
}
