//! Games in C.

mod interface;
mod language;
mod tools;

use msxkit::project::{Language, Project, Starter};

use crate::support::Folder;

pub fn template(starter: Starter) -> Folder {
    let folder = Folder::new();
    Project::start_in(Language::C, &folder.path(""), starter).unwrap();
    folder.write("msxkit.toml", format!("name = \"game\"\n{}", folder.text("msxkit.toml").split_once('\n').unwrap().1));
    folder
}

/// The walking game's assets, with other code and no tests.
fn game(files: &[(&str, &str)]) -> Folder {
    let folder = template(Starter::Walk);
    std::fs::remove_file(folder.path("tests/walk.tcl")).unwrap();
    files.iter().for_each(|(name, text)| folder.write(name, text));
    folder
}

fn add_to_manifest(folder: &Folder, keys: &str) {
    folder.write("msxkit.toml", folder.text("msxkit.toml") + keys);
}

/// Runs the lines of a test on the disk and on the cartridge.
fn holds(folder: &Folder, lines: &str) {
    folder.write("tests/own.tcl", format!("test \"it holds\" {{\n{lines}\n}}\n"));
    for target in ["disk", "rom"] {
        let run = folder.run(&format!("test --target {target}"));
        assert!(run.out.contains("1 passed") && run.err.is_empty(), "{}{}", run.out, run.err);
    }
}
