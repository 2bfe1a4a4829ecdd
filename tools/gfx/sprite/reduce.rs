//! Gives a sprite's crowded lines the nearest colours that its layers can show.

use std::collections::BTreeMap;

use super::layers::{self, Colours};
use super::{SIZE, Sheet};
use crate::diagnostic::{Diagnostic, counted};
use crate::gfx::{IndexedImage, Palette, PaletteIndex, Pixel, Role};

impl Sheet {
    /// Changes only the lines that have too many colours. Gives a warning if there were any.
    pub(crate) fn reduce_colours(&mut self, palette: &Palette) -> Option<Diagnostic> {
        let (choices, own_frames) = (layers::showable(self.most_layers), self.own_frames());
        let (mut lines, mut pixels) = (0, 0);
        for (number, frame) in self.frames.iter_mut().enumerate() {
            let image = IndexedImage::new(frame, palette, Role::Sprite);
            for (left, top) in layers::blocks_that_fit(&image, self.most_layers) {
                let block = image.crop(left, top, SIZE, SIZE);
                for y in (0..SIZE).filter(|&y| layers::layers_in_line(&block, y) > self.most_layers) {
                    let line: Vec<PaletteIndex> = (0..SIZE).map(|x| block.at(x, y)).collect();
                    let swaps = nearest_that_fit(&line, &choices, palette);
                    let changed = line.iter().enumerate().filter_map(|(x, index)| Some((x, *swaps.get(index)?)));
                    for (x, index) in changed {
                        frame.pixels[(top + y) * frame.width + left + x] =
                            Pixel { index: Some(index), ..Pixel::opaque(palette[index].rgb()) };
                        pixels += usize::from(number < own_frames);
                    }
                    lines += usize::from(number < own_frames);
                }
            }
        }
        let [pixels_text, lines_text, layers] =
            [(pixels, "pixel"), (lines, "line"), (self.most_layers, "sprite layer")]
                .map(|(count, noun)| counted(count, noun));
        (pixels > 0)
            .then(|| Diagnostic::warning(format!("{pixels_text} in {lines_text} got other colours, to fit {layers}")))
    }
}

/// For each of a line's colours that must go, the one that takes its place.
fn nearest_that_fit(
    line: &[PaletteIndex],
    choices: &[Colours],
    palette: &Palette,
) -> BTreeMap<PaletteIndex, PaletteIndex> {
    let distance = |a: PaletteIndex, b: PaletteIndex| -> u32 {
        let channels = palette[a].rgb().0.into_iter().zip(palette[b].rgb().0).zip([3, 6, 1]);
        channels.map(|((a, b), weight)| weight * u32::from(a.abs_diff(b)).pow(2)).sum()
    };
    let nearest = |index: PaletteIndex, shown: Colours| {
        layers::members(shown).map(|other| (distance(index, other), other != index, other)).min().unwrap_or_default()
    };
    let lit = || line.iter().copied().filter(|&index| index != 0);
    let best = choices.iter().copied().min_by_key(|&shown| lit().map(|index| nearest(index, shown).0).sum::<u32>());
    lit().filter_map(|index| Some((index, nearest(index, best?).2))).filter(|(index, other)| index != other).collect()
}
