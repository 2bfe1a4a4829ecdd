//! Splits a frame into the fewest hardware sprites.
//!
//! A sprite has one colour a line. Where sprites with the CC bit overlap, the VDP shows the OR of their palette
//! indices, so two layers give three colours if the third's index is the OR of the others.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use super::SIZE;
use crate::gfx::{IndexedImage, Palette, PaletteIndex, Picture, Pins, Role};

/// In a line's colour byte.
pub const COMBINES: u8 = 0x40;

/// Palette indices 1 to 15, a bit each.
pub type Colours = u16;

/// The indices in a set.
pub fn members(set: Colours) -> impl Iterator<Item = PaletteIndex> {
    (1..16).filter(move |index| set >> index & 1 == 1)
}

/// The colours that layers of these colours can show in one line.
fn shown_by(layers: Colours) -> Colours {
    members(layers).fold(0, |shown: Colours, layer| {
        members(shown).fold(shown | 1 << layer, |all, under| all | 1 << (under | layer))
    })
}

/// Every set of colours that so many layers can show in one line.
pub fn showable(count: usize) -> Vec<Colours> {
    (0..=Colours::MAX).step_by(2).filter(|layers| layers.count_ones() as usize == count.min(4)).map(shown_by).collect()
}

/// For each set of colours, the smallest set of layer colours that can show it. Four always can: 1, 2, 4 and 8.
static FEWEST: LazyLock<Vec<Colours>> = LazyLock::new(|| {
    let mut fewest = vec![Colours::MAX; 1 << 16];
    for layers in (0..=Colours::MAX).step_by(2).filter(|layers| layers.count_ones() <= 4) {
        let shown = shown_by(layers);
        let mut subset = shown;
        loop {
            // Of equally few, layers that need no OR are best: they look right even when one flickers away.
            let rank = |candidate: Colours| (candidate.count_ones(), candidate != subset);
            if rank(layers) < rank(fewest[usize::from(subset)]) {
                fewest[usize::from(subset)] = layers;
            }
            if subset == 0 {
                break;
            }
            subset = (subset - 1) & shown;
        }
    }
    fewest
});

fn line_colours(block: &IndexedImage, y: usize) -> Colours {
    (0..SIZE).fold(0, |set, x| set | 1 << block.at(x, y)) & !1
}

pub fn layers_in_line(block: &IndexedImage, y: usize) -> usize {
    FEWEST[usize::from(line_colours(block, y))].count_ones() as usize
}

/// One hardware sprite's bytes, as VRAM has them.
pub struct Layer {
    pub pattern: [u8; 2 * SIZE],
    pub colours: [u8; SIZE],
}

/// Splits a 16x16 block. The first layer goes in the lowest sprite slot.
pub fn split(block: &IndexedImage) -> Vec<Layer> {
    let count = (0..SIZE).map(|y| layers_in_line(block, y)).max().unwrap_or(0);
    let mut layers: Vec<Layer> = (0..count).map(|_| Layer { pattern: [0; 2 * SIZE], colours: [0; SIZE] }).collect();
    for y in 0..SIZE {
        let wanted = line_colours(block, y);
        let own = FEWEST[usize::from(wanted)];
        for (number, (layer, colour)) in layers.iter_mut().zip(members(own)).enumerate() {
            layer.colours[y] = if number > 0 && own != wanted { colour | COMBINES } else { colour };
            for x in 0..SIZE {
                let pixel = block.at(x, y);
                let is_set = if own >> pixel & 1 == 1 { pixel == colour } else { pixel & colour == colour };
                layer.pattern[x / 8 * SIZE + y] |= u8::from(is_set) << (7 - x % 8);
            }
        }
    }
    layers
}

/// As [`blocks`]; but a frame that keeps to its layers only on its own grid of 16 pixels is cut along that.
pub fn blocks_that_fit(frame: &IndexedImage, most_layers: usize) -> Vec<(usize, usize)> {
    let most_in = |&(left, top): &(usize, usize)| {
        let block = frame.crop(left, top, SIZE, SIZE);
        (0..SIZE).map(|y| layers_in_line(&block, y)).max().unwrap_or(0)
    };
    let corners = (0..frame.height).step_by(SIZE).flat_map(|y| (0..frame.width).step_by(SIZE).map(move |x| (x, y)));
    let fit = |blocks: &[(usize, usize)]| blocks.iter().all(|block| most_in(block) <= most_layers);
    let fewest = blocks(frame);
    if fit(&fewest) {
        return fewest;
    }
    Some(Vec::from_iter(corners.filter(|block| most_in(block) > 0))).filter(|grid| fit(grid)).unwrap_or(fewest)
}

/// The corners of the 16x16 blocks that cover what a frame shows. No block reaches past a frame of 16 or more.
pub fn blocks(frame: &IndexedImage) -> Vec<(usize, usize)> {
    let starts = |shown: BTreeSet<usize>, length: usize| {
        let mut starts: Vec<usize> = Vec::new();
        for at in shown {
            if starts.last().is_none_or(|&last| at >= last + SIZE) {
                starts.push(at);
            }
        }
        if let [only] = &mut starts[..] {
            *only = (*only).min(length.saturating_sub(SIZE));
        }
        starts
    };
    let shown_in = |rows: std::ops::Range<usize>| {
        rows.flat_map(|y| (0..frame.width).map(move |x| (x, y))).filter(|&(x, y)| frame.at(x, y) != 0)
    };
    let tops = starts(shown_in(0..frame.height).map(|(_, y)| y).collect(), frame.height);
    let row = |top: usize| {
        starts(shown_in(top..top + SIZE).map(|(x, _)| x).collect(), frame.width)
            .into_iter()
            .map(move |left| (left, top))
    };
    tops.into_iter().flat_map(row).collect()
}

/// Moves colours among the `free` entries so that the frames need fewer layers. Leaves them be if none is saved.
pub fn arrange_for_layers<'a>(entries: &mut Pins, free: &[usize], frames: impl Iterator<Item = &'a Picture>) {
    // An empty entry must attract no pixel, so it copies a full one, which comes first or is as good.
    let Some(filler) = entries.0[1..].iter().flatten().next().copied() else { return };
    let palette = Palette(entries.0.map(|entry| entry.unwrap_or(filler)));
    let real = |index: PaletteIndex| match entries.0[usize::from(index)] {
        None if index > 0 => (1..16).find(|&other| entries.0[usize::from(other)] == Some(filler)).unwrap_or(index),
        _ => index,
    };
    // The lines of each block that have more than two colours, and how many blocks are like it.
    let mut crowded: BTreeMap<BTreeSet<Colours>, u32> = BTreeMap::new();
    for frame in frames {
        let mut image = IndexedImage::new(frame, &palette, Role::Sprite);
        image.pixels.iter_mut().for_each(|pixel| *pixel = real(*pixel));
        for (left, top) in blocks(&image) {
            let block = image.crop(left, top, SIZE, SIZE);
            let lines: BTreeSet<Colours> =
                (0..SIZE).map(|y| line_colours(&block, y)).filter(|set| set.count_ones() > 2).collect();
            if !lines.is_empty() {
                *crowded.entry(lines).or_default() += 1;
            }
        }
    }
    if crowded.is_empty() || free.len() < 2 {
        return;
    }
    let places = search(&crowded, free);
    let before = entries.0;
    for &entry in free {
        entries.0[usize::from(places[entry])] = before[entry];
    }
}

/// Where each entry goes. The search swaps entries at random with a fixed seed, and now and then takes a step back.
fn search(crowded: &BTreeMap<BTreeSet<Colours>, u32>, free: &[usize]) -> [PaletteIndex; 16] {
    const STEPS: usize = 20_000;
    // Layers, and then the lines that need as many, which shows the way to the next saving.
    let cost = |places: &[PaletteIndex; 16]| -> (u32, u32) {
        crowded.iter().fold((0, 0), |(layers, lines), (block, &count)| {
            let moved =
                |&set: &Colours| members(set).fold(0, |moved: Colours, index| moved | 1 << places[usize::from(index)]);
            let (most, sum) = block
                .iter()
                .map(|set| FEWEST[usize::from(moved(set))].count_ones())
                .fold((0, 0), |(most, sum), line| (line.max(most), sum + line));
            (layers + most * most * count, lines + sum)
        })
    };
    let mut random = fastrand::Rng::with_seed(0);
    let mut places: [PaletteIndex; 16] = std::array::from_fn(|entry| entry as u8);
    let mut present = cost(&places);
    let mut best = (present.0, places);
    let least: u32 = crowded
        .iter()
        .map(|(block, count)| {
            let most = block.iter().map(|set| set.count_ones().ilog2() + 1).max().unwrap_or(0);
            most * most * count
        })
        .sum();
    for _ in 0..STEPS {
        if best.0 == least {
            break;
        }
        let mut tried = places;
        tried.swap(free[random.usize(..free.len())], free[random.usize(..free.len())]);
        let new = cost(&tried);
        if new.0 + new.1 <= present.0 + present.1 || random.u8(..) < 2 {
            (places, present) = (tried, new);
        }
        if new.0 < best.0 {
            best = (new.0, tried);
        }
    }
    best.1
}
