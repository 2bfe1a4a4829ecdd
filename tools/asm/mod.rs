//! Assembles sjasmplus source, with the real program or with the built-in assembler.
//!
//! The built-in one runs the same three passes as sjasmplus 1.23.1 and keeps its oddities, because a source
//! must give the same bytes with either. What it does not implement is an error, never a guess.

mod assembler;
mod conditional;
mod cursor;
mod data;
mod directive;
mod expression;
mod fault;
mod include;
mod label;
mod library;
mod listing;
mod literal;
mod macros;
mod names;
mod output;
mod reach;
mod repeat;
mod scope;
mod sjasmplus;
mod source;
mod structure;
mod substitution;
mod survey;
mod symbols;
mod syntax;
mod words;
mod work;
mod z80;

use std::collections::BTreeSet;
use std::fmt;
use std::path::{Path, PathBuf};

use crate::diagnostic::{Converted, Result};
pub(crate) use library::Library;
pub use listing::{Line, LineKind, Listing};
pub(crate) use names::{Taken, usual};
pub(crate) use reach::Reach;
pub(crate) use survey::{Spelt, Survey};
pub use symbols::Symbols;

/// What sjasmplus takes from its command line and its working folder.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The folder that relative paths start from. Empty means the current one.
    pub directory: PathBuf,
    /// `-I`: the last one is searched first, and `directory` last.
    pub include_dirs: Vec<PathBuf>,
    /// `-D`: names and their replacement text.
    pub defines: Vec<(String, String)>,
}

/// An assembled source.
#[derive(Clone, Debug, Default)]
pub struct Program {
    /// Every byte in the order it was emitted, as sjasmplus's `--raw` writes them.
    pub bytes: Vec<u8>,
    pub symbols: Symbols,
    /// Files that the source asks for with `OUTPUT` and that are still to be written.
    pub files: Vec<(PathBuf, Vec<u8>)>,
    /// What `DISPLAY` printed.
    pub messages: Vec<String>,
    pub listing: Listing,
    /// The files that were read or looked for, where all are known.
    pub sources: Option<BTreeSet<PathBuf>>,
}

/// Which assembler the user asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Choice {
    /// sjasmplus if SJASMPLUS names it or it is on the PATH, else the built-in one
    #[default]
    Auto,
    Builtin,
    Sjasmplus,
}

/// An assembler that can be run.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Backend {
    Builtin,
    Sjasmplus(PathBuf),
}

impl Backend {
    /// Looks for the assembler that `choice` means on this computer.
    pub fn find(choice: Choice) -> Result<Self> {
        if choice == Choice::Builtin {
            return Ok(Self::Builtin);
        }
        match sjasmplus::find()? {
            Some(program) => Ok(Self::Sjasmplus(program)),
            None if choice == Choice::Auto => Ok(Self::Builtin),
            None => Err(sjasmplus::not_installed().into()),
        }
    }

    pub fn assemble(&self, source: &Path, options: &Options) -> Result<Converted<Program>> {
        match self {
            Self::Builtin => assembler::assemble(source, options),
            Self::Sjasmplus(program) => sjasmplus::assemble(program, source, options),
        }
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Builtin => f.write_str("the built-in assembler"),
            Self::Sjasmplus(program) => write!(f, "sjasmplus ({})", program.display()),
        }
    }
}
