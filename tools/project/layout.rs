//! Cuts the assembler's output into its parts, and checks that they fit in memory.

use super::manifest::Manifest;
use super::pack::Packed;
use super::usage::Ram;
use crate::asm::Program;
use crate::diagnostic::{Diagnostic, Result};
use crate::media::memory;

// The way out for each user of RAM, when it is the largest.
const LESS_CODE: &str = "the code takes the most, with its DS, DB and INCBIN: shrink its buffers and tables, or move \
    parts of it to [scenes]";
const SMALLER_SCENE: &str = "only the largest scene counts: split it";
const FEWER_TEXTS: &str =
    "the texts take the most: give levels and scenes `texts` of their own, which are loaded with them";
const FEWER_TABLES: &str = "the tables take the most: shorten the effects, or leave out some frames and animations";
const FEWER_PATTERNS: &str = "the tables take the most, and they hold the sprites' patterns: give sprites `levels` in \
    msxkit.toml, so that each is in memory only with its own";
const FEWER_SPRITES: &str = "only the level with the most sprites counts: split it; a pattern takes about 45 bytes";
const LESS_RUNTIME: &str = "the runtime takes the most, and holds only the routines that the game names: call fewer";
const SMALLER_LEVEL: &str =
    "only the largest level counts: split it; a cell takes 2 bytes, or 3 among more than 256 tiles";
const SHORTER_SONG: &str = "only the largest song counts: shorten it, or lower its `detail` in msxkit.toml";

pub struct Parts<'a> {
    /// With zeros in the scenes' place.
    pub program: Vec<u8>,
    /// In the manifest's order.
    pub scenes: Vec<&'a [u8]>,
    pub loader: &'a [u8],
    /// The end of `loader`.
    pub resident: &'a [u8],
    pub boot_code: &'a [u8],
}

/// How many bytes of RAM a game lacks.
pub fn excess(assembled: &Program) -> usize {
    let value = |name: &str| assembled.symbols.of_runtime(name).unwrap_or(0) as usize;
    let at_the_top = value("text.BYTES") + value("sprite.LEVEL_BYTES");
    (value("image.buffers_end") + at_the_top).saturating_sub(usize::from(memory::PROGRAM) + Ram::SIZE)
}

pub fn cut<'a>(assembled: &'a Program, manifest: &Manifest, packed: &Packed) -> Result<(Parts<'a>, Ram)> {
    let moved = || {
        Diagnostic::error("the game's code is not in one piece")
            .help("leave out ORG, END and OUTPUT: the build places the game")
    };
    let value =
        |name: &str| assembled.symbols.of_runtime(name).and_then(|value| usize::try_from(value).ok()).ok_or_else(moved);
    let label = |name: &str| value(&format!("image.{name}"));
    let span = |from: usize, to: &str| label(to)?.checked_sub(from).ok_or_else(moved);
    let main_end = if manifest.scenes.is_empty() { label("assets")? } else { value("scene.start")? };
    let mut rest = assembled.bytes.as_slice();
    let mut take =
        |from: usize, to: usize| to.checked_sub(from).and_then(|length| rest.split_off(..length)).ok_or_else(moved);
    let main = take(memory::PROGRAM.into(), main_end)?;
    let scenes = manifest.scenes.keys().map(|name| take(main_end, value(&format!("scenes.{name}.end"))?));
    let scenes: Vec<&[u8]> = scenes.collect::<std::result::Result<_, _>>()?;
    if let Some((name, _)) = manifest.scenes.keys().zip(&scenes).find(|(_, bytes)| bytes.is_empty()) {
        return Err(Diagnostic::error(format!("the scene `{name}` has no code"))
            .help("write some in its source file: a scene starts at its first instruction")
            .into());
    }
    let program = [main, &vec![0; span(main_end, "assets")?], take(label("assets")?, label("program_end")?)?].concat();
    let (loader, boot_code) = rest.split_at_checked(span(memory::LOADER.into(), "loader_end")?).ok_or_else(moved)?;
    if boot_code.len() != span(label("boot")?, "boot_end")? {
        return Err(moved().into());
    }

    let resident = loader.get(span(memory::LOADER.into(), "resident")?..).ok_or_else(moved)?;

    let (level, song) = (&packed.largest_level, &packed.largest_song);
    let mut users = vec![
        ("the game's code".to_owned(), main.len(), LESS_CODE),
        (
            "asset tables".to_owned(),
            span(label("assets")?, "runtime")?,
            if packed.has_pattern_cache { FEWER_PATTERNS } else { FEWER_TABLES },
        ),
        ("the runtime".to_owned(), span(label("runtime")? + level.bytes + song.bytes, "buffers_end")?, LESS_RUNTIME),
        (format!("level `{}`", level.name), level.bytes, SMALLER_LEVEL),
        (format!("song `{}`", song.name), song.bytes, SHORTER_SONG),
    ];
    let sprites = &packed.largest_sprites;
    users.extend(
        (sprites.bytes > 0).then(|| (format!("the sprites of `{}`", sprites.name), sprites.bytes, FEWER_SPRITES)),
    );
    let longest = manifest.scenes.keys().zip(&scenes).rev().max_by_key(|(_, bytes)| bytes.len());
    users.extend(longest.map(|(name, bytes)| (format!("scene `{name}`"), bytes.len(), SMALLER_SCENE)));
    users.extend((packed.text_bytes > 0).then(|| ("texts".to_owned(), packed.text_bytes, FEWER_TEXTS)));
    users.sort_by_key(|&(_, bytes, _)| std::cmp::Reverse(bytes));
    let (.., way_out) = users[0];
    let ram = Ram(users.into_iter().map(|(user, bytes, _)| (user, bytes)).collect());
    if ram.used() > Ram::SIZE {
        let error = Diagnostic::error(format!(
            "the game needs {} bytes of RAM more than the {} there are",
            ram.used() - Ram::SIZE,
            Ram::SIZE
        ));
        return Err(error.note(ram.users()).help(way_out).into());
    }

    Ok((Parts { program, scenes, loader, resident, boot_code }, ram))
}
