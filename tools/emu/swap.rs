//! Works out how a running game becomes its next build. openmsx-scripts/swap.tcl does it.

use std::fmt::Write;

use super::tcl::{list, quote};
use crate::game::{Asset, Game};

/// The symbols that can change under a running game, besides the texts and a level's constants.
const MOVABLE: [&str; 19] = [
    "dialog.PAPER",
    "dialog.RIM",
    "image.buffers_end",
    "image.free",
    "level.BUFFER_SIZE",
    "level.REMOVAL_BITS",
    "medium.PROGRAM_SECTOR",
    "music.BUFFER_SIZE",
    "music.buffer",
    "save.FIRST_SECTOR",
    "sprite.PATTERN_BYTES",
    "text.BYTES",
    "text.FONT_BYTES",
    "text.GAME_BYTES",
    "text.GAME_TEXTS",
    "text.LEVEL_BYTES",
    "text.LEVEL_TEXTS",
    "text.SCENE_BYTES",
    "text.SCENE_TEXTS",
];

/// The Tcl that puts `new` in the place of `old`. `files` are two words: its medium, and its description.
pub fn script(old: &Game, new: &Game, files: &str) -> String {
    match why_restart(old, new) {
        Some(why) => format!("msxkit::start_anew {files} {}\n", quote(&why)),
        None => {
            let changes = Changes::between(old, new);
            let summary = if changes.names.is_empty() {
                "nothing that the game shows has changed".into()
            } else {
                changes.names.join(", ")
            };
            format!("msxkit::swap {files} {} {}\n", quote(&summary), changes.to_dict(&runs(&old.program, &new.program)))
        }
    }
}

fn why_restart(old: &Game, new: &Game) -> Option<String> {
    let can_move = |name: &str| {
        MOVABLE.contains(&name)
            || name.starts_with("texts.")
            || name.starts_with("levels.") && name.matches('.').count() > 1
    };
    let mut names = old.symbols.iter().chain(new.symbols.iter()).map(|(name, _)| name).filter(|name| !can_move(name));
    let has_moved = names.any(|name| old.symbols.get(name) != new.symbols.get(name));
    if old.source_hash != new.source_hash && (has_moved || old.program != new.program || old.scenes != new.scenes) {
        return Some("the code has changed".into());
    }
    has_moved.then(|| "the assets' tables have another size or other numbers".into())
}

/// Tcl words: the keys and values of a dict, or the items of a list.
#[derive(Default)]
struct Changes {
    names: Vec<String>,
    has_new_texts: bool,
    /// By name: how much has changed, which is `tiles`, `cells` or `shape`; and the runs of its page of tiles.
    levels: Vec<String>,
    /// By label: the old palette, the new one and the runs of pixels.
    pictures: Vec<String>,
    /// The new one by the old one.
    palettes: Vec<String>,
    /// Runs, by their place in VRAM.
    resident: Vec<String>,
    songs: Vec<String>,
    /// Where patterns are cached, all the sprites' bytes, since the runtime writes in them: by label, and as `always`.
    sprites: Vec<String>,
    /// Runs, by name. A scene's code may have the address of a text that has moved.
    scenes: Vec<String>,
}

impl Changes {
    fn between(old: &Game, new: &Game) -> Self {
        let mut changes = Self::default();
        let has_song_moved = old.symbols.get("music.buffer") != new.symbols.get("music.buffer");
        for (label, before, after) in
            new.assets.iter().filter_map(|(label, after)| Some((label, old.assets.get(label)?, after)))
        {
            match after {
                Asset::LevelSprites(bytes) => changes.sprites.extend([quote(label), quote(&hex(bytes))]),
                Asset::Patterns(_) => {
                    let [start, end] =
                        ["sprite.tables", "sprite.tables_end"].map(|name| new.symbols.of_runtime(name).unwrap_or(0));
                    changes
                        .sprites
                        .extend(["always".into(), quote(&hex(&new.bytes_at(start as u16)[..(end - start) as usize]))]);
                }
                _ => {}
            }
            if before != after {
                changes.names.push(
                    label.strip_prefix("vram.").map_or(label.clone(), |name| name.to_lowercase().replace('_', " ")),
                );
            }
            match (before, after) {
                (Asset::Texts(_), _) => changes.has_new_texts = before != after,
                (Asset::Song(_), _) if before != after || has_song_moved => changes.songs.push(quote(label)),
                _ if before == after => {}
                (
                    Asset::Level { file, shape, tiles },
                    Asset::Level { file: new_file, shape: new_shape, tiles: new_tiles },
                ) => {
                    let depth = if shape != new_shape {
                        "shape"
                    } else if file != new_file {
                        "cells"
                    } else {
                        "tiles"
                    };
                    changes
                        .levels
                        .extend([quote(label.trim_start_matches("levels.")), list([depth, &runs(tiles, new_tiles)])]);
                }
                (Asset::Picture { palette, pixels }, Asset::Picture { palette: new_palette, pixels: new_pixels }) => {
                    changes
                        .pictures
                        .extend([quote(label), list([hex(palette), hex(new_palette), runs(pixels, new_pixels)])]);
                }
                (Asset::Palette(before), Asset::Palette(after)) => changes.palettes.extend([hex(before), hex(after)]),
                (Asset::Resident(before), Asset::Resident(after)) => {
                    changes.resident.extend([quote(label), runs(before, after)])
                }
                _ => {}
            }
        }
        let scenes = old.scenes.iter().zip(&new.scenes);
        changes
            .scenes
            .extend(scenes.flat_map(|(before, after)| [quote(&after.name), runs(&before.bytes, &after.bytes)]));
        changes
    }

    fn to_dict(&self, program: &str) -> String {
        let Self { levels, pictures, palettes, resident, songs, sprites, scenes, .. } = self;
        let parts = [
            ("levels", levels),
            ("pictures", pictures),
            ("palettes", palettes),
            ("resident", resident),
            ("songs", songs),
            ("sprites", sprites),
            ("scenes", scenes),
        ];
        list(
            parts
                .map(|(key, words)| format!("{key} {}", list(words)))
                .into_iter()
                .chain([format!("program {program} texts {}", u8::from(self.has_new_texts))]),
        )
    }
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().fold(String::new(), |mut digits, byte| {
        let _ = write!(digits, "{byte:02x}");
        digits
    })
}

/// A list of each offset at which `new` starts to differ, and its bytes from there.
fn runs(old: &[u8], new: &[u8]) -> String {
    let differing: Vec<usize> = (0..new.len()).filter(|&at| old.get(at) != Some(&new[at])).collect();
    let runs = differing.chunk_by(|a, b| a + 1 == *b);
    list(runs.map(|run| format!("{} {}", run[0], hex(&new[run[0]..][..run.len()]))))
}
