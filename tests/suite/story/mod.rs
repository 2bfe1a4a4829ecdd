//! Letters, texts, scenes and loading, in small games. The scripts are in `tcl/story/`.

mod letters;
mod loading;
mod scenes;
mod texts;

pub use letters::BDF;
pub use texts::TABLE;

use crate::support::{Folder, has_program, repository};

const IDLE: &str = "main: call screen.show\n.frame: call frame.wait\n jr .frame\n";

/// A game that idles, with more keys and more source.
fn game(keys: &str, source: &str) -> Folder {
    let folder = Folder::new();
    folder.write("msxkit.toml", format!("name = 'story'\n{keys}\n"));
    folder.write("main.asm", format!("{IDLE}{source}\n"));
    folder
}

/// Runs a script as the game's own test, on disk with our assembler and on a cartridge with sjasmplus.
fn play(folder: &Folder, script: &str) {
    folder.copy(&repository(&format!("tests/suite/tcl/story/{script}.tcl")), "tests/a.tcl");
    folder.succeed("test --assembler builtin");
    let other = if has_program("sjasmplus") { "sjasmplus" } else { "builtin" };
    folder.succeed(&format!("test --target rom --assembler {other}"));
}
