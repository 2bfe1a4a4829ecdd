//! Cuts the assembler's output into its parts, and checks that they fit in memory.

use std::fmt;

use super::pack::Packed;
use crate::asm::Program;
use crate::diagnostic::{Diagnostic, Result};
use crate::media::{Disk, memory};

/// Where the disk ROM calls the boot sector.
const BOOT_ENTRY: usize = 0xC01E;

pub struct Parts<'a> {
    pub program: &'a [u8],
    pub loader: &'a [u8],
    pub boot_code: &'a [u8],
}

/// What a game takes of the MSX's memory and of the disk.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    /// Each user of RAM, with its bytes.
    pub ram: Vec<(String, usize)>,
    pub disk: usize,
}

impl Usage {
    const RAM: usize = (memory::PROGRAM_LIMIT - memory::PROGRAM) as usize;

    fn ram_used(&self) -> usize {
        self.ram.iter().map(|(_, bytes)| bytes).sum()
    }

    fn ram_users(&self) -> String {
        let users = self.ram.iter().filter(|(_, bytes)| *bytes > 0).map(|(user, bytes)| format!("{user} {bytes}"));
        users.collect::<Vec<String>>().join(", ")
    }
}

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "RAM   {} bytes used, {} free: {}",
            self.ram_used(),
            Self::RAM - self.ram_used(),
            self.ram_users()
        )?;
        write!(f, "disk  {} KB used, {} KB free", self.disk / 1024, (Disk::CAPACITY - self.disk) / 1024)
    }
}

pub fn cut<'a>(assembled: &'a Program, packed: &Packed) -> Result<(Parts<'a>, Usage)> {
    let moved = || {
        Diagnostic::error("the game's code is not in one piece")
            .help("leave out ORG, END and OUTPUT: the build places the game")
    };
    let label = |name: &str| {
        assembled.symbols.get(&format!("image.{name}")).and_then(|value| usize::try_from(value).ok()).ok_or_else(moved)
    };
    let span = |from: usize, to: &str| label(to)?.checked_sub(from).ok_or_else(moved);
    let (program, rest) =
        assembled.bytes.split_at_checked(span(memory::PROGRAM.into(), "program_end")?).ok_or_else(moved)?;
    let (loader, boot_code) = rest.split_at_checked(span(memory::LOADER.into(), "loader_end")?).ok_or_else(moved)?;
    if boot_code.len() != span(BOOT_ENTRY, "boot_end")? {
        return Err(moved().into());
    }

    let (level, song) = (&packed.largest_level, &packed.largest_song);
    let mut ram = vec![
        ("the game's code".to_owned(), span(memory::PROGRAM.into(), "assets")?),
        ("asset tables".to_owned(), span(label("assets")?, "runtime")?),
        ("the runtime".to_owned(), span(label("runtime")? + level.bytes + song.bytes, "buffers_end")?),
        (format!("level `{}`", level.name), level.bytes),
        (format!("song `{}`", song.name), song.bytes),
    ];
    ram.sort_by_key(|&(_, bytes)| std::cmp::Reverse(bytes));
    let usage = Usage { ram, disk: 0 };
    if usage.ram_used() > Usage::RAM {
        let error = Diagnostic::error(format!(
            "the game needs {} bytes of RAM more than the {} there are",
            usage.ram_used() - Usage::RAM,
            Usage::RAM
        ));
        let ways_out = "only the largest level and the largest song count: split the level, or shorten the song; a cell takes 3 bytes";
        return Err(error.note(usage.ram_users()).help(ways_out).into());
    }

    Ok((Parts { program, loader, boot_code }, usage))
}
