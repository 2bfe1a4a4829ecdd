//! Cuts the assembler's output into its parts, and checks that they fit in memory.

use super::pack::Packed;
use super::usage::Ram;
use crate::asm::Program;
use crate::diagnostic::{Diagnostic, Result};
use crate::media::memory;

// The way out for each user of RAM, when it is the largest.
const LESS_CODE: &str = "the code takes the most, with its DS, DB and INCBIN: shrink its buffers and tables, or make \
    routines of large macros";
const FEWER_TABLES: &str = "the tables take the most: shorten the effects, or leave out some frames and animations";
const FEWER_PATTERNS: &str = "the tables take the most, and they hold the sprites' patterns: give sprites `levels` in \
    msxkit.toml, so that each is in memory only with its own";
const FEWER_SPRITES: &str = "only the level with the most sprites counts: split it; a pattern takes about 45 bytes";
const LESS_RUNTIME: &str = "the runtime takes the most, and holds only the routines that the game names: call fewer";
const SMALLER_LEVEL: &str =
    "only the largest level counts: split it; a cell takes 2 bytes, or 3 among more than 256 tiles";
const SHORTER_SONG: &str = "only the largest song counts: shorten it, or lower its `detail` in msxkit.toml";

pub struct Parts<'a> {
    pub program: &'a [u8],
    pub loader: &'a [u8],
    /// The end of `loader`.
    pub resident: &'a [u8],
    pub boot_code: &'a [u8],
}

pub fn cut<'a>(assembled: &'a Program, packed: &Packed) -> Result<(Parts<'a>, Ram)> {
    let moved = || {
        Diagnostic::error("the game's code is not in one piece")
            .help("leave out ORG, END and OUTPUT: the build places the game")
    };
    let label = |name: &str| {
        assembled
            .symbols
            .of_runtime(&format!("image.{name}"))
            .and_then(|value| usize::try_from(value).ok())
            .ok_or_else(moved)
    };
    let span = |from: usize, to: &str| label(to)?.checked_sub(from).ok_or_else(moved);
    let (program, rest) =
        assembled.bytes.split_at_checked(span(memory::PROGRAM.into(), "program_end")?).ok_or_else(moved)?;
    let (loader, boot_code) = rest.split_at_checked(span(memory::LOADER.into(), "loader_end")?).ok_or_else(moved)?;
    if boot_code.len() != span(label("boot")?, "boot_end")? {
        return Err(moved().into());
    }

    let resident = loader.get(span(memory::LOADER.into(), "resident")?..).ok_or_else(moved)?;

    let (level, song) = (&packed.largest_level, &packed.largest_song);
    let mut users = vec![
        ("the game's code".to_owned(), span(memory::PROGRAM.into(), "assets")?, LESS_CODE),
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

    Ok((Parts { program, loader, resident, boot_code }, ram))
}
