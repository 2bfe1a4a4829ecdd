//! Games in C. SDCC compiles each file, and its objects become assembly source, which is built like any other game's.
//!
//! `contract` reads the runtime's contracts, from which `header` and `wrapper` make its C interface.

mod compiler;
mod contract;
mod header;
mod link;
mod names;
mod object;
mod source;
mod translate;
mod types;
mod wrapper;

pub use compiler::Compiler;
pub(crate) use compiler::{Compiled, Preprocessed};
pub use contract::{Contract, Value, contracts};
pub(crate) use header::{FOLDER as HEADERS, Interface, field_name};
pub(crate) use link::{Linked, Linker};
pub(crate) use source::words;
pub(crate) use types::{Type, Variables};

/// Whether a source file is C, by its name.
pub(crate) fn is_source(path: &std::path::Path) -> bool {
    crate::files::extension(path) == "c"
}
