//! The toolkit's tests. They are one program because each would otherwise link the whole library again.

mod art_on_msx;
mod assembler;
mod captures;
mod checks;
mod disk;
mod engine;
mod examples;
mod hearing;
mod instruments;
mod live;
mod manifest;
mod maps;
mod modules;
mod packing;
mod performance;
mod pictures;
mod player;
mod profile;
mod projects;
mod runner;
mod runtime;
mod samples;
mod sprites;
mod support;
mod tiled;
mod vgm;
