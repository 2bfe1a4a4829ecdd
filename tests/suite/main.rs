//! The toolkit's tests. They are one program because each would otherwise link the whole library again.

mod assembler;
mod disk;
mod manifest;
mod runner;
mod runtime;
mod support;
