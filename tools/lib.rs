pub mod asm;
pub mod diagnostic;
mod files;
