//! Gathers the templates for the binary, and hashes the toolkit's source for the build cache.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{fs, io};

/// What the demo at the root consists of, and where it goes in a project of its own.
const ADVENTURE: [(&str, &str); 6] = [
    ("msxkit.toml", "msxkit.toml"),
    ("play.tcl", "play.tcl"),
    ("assets", "assets"),
    ("maps", "maps"),
    ("tests", "tests"),
    ("z80src/game", "src"),
];
const LEFT_OUT: [&str; 2] = ["build", "suite"];

/// The files at or under `path`, in the order of their names.
fn files(path: &Path, left_out: &[&str]) -> io::Result<Vec<PathBuf>> {
    if path.is_file() {
        return Ok(vec![path.to_owned()]);
    }
    let mut inside: Vec<PathBuf> = fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<_>>()?;
    inside.retain(|path| !left_out.iter().any(|name| path.ends_with(name)));
    inside.sort();
    Ok(inside.iter().map(|path| files(path, left_out)).collect::<io::Result<Vec<_>>>()?.concat())
}

fn copy(from: &Path, to: &Path) -> io::Result<()> {
    for file in files(from, &LEFT_OUT)? {
        let copy: PathBuf = to.iter().chain(file.iter().skip(from.iter().count())).collect();
        fs::create_dir_all(copy.parent().unwrap_or(to))?;
        fs::copy(file, copy)?;
    }
    Ok(())
}

fn main() -> io::Result<()> {
    let mut hasher = DefaultHasher::new();
    for part in
        ["z80src/runtime", "z80src/boot", "z80src/diskrom", "z80src/c", "openmsx-scripts", "tools", "Cargo.lock"]
    {
        println!("cargo::rerun-if-changed={part}");
        for file in files(Path::new(part), &[])? {
            fs::read(file)?.hash(&mut hasher);
        }
    }
    println!("cargo::rustc-env=MSXKIT_SOURCE_HASH={:x}", hasher.finish());

    let templates = PathBuf::from(std::env::var_os("OUT_DIR").unwrap_or_default()).join("templates");
    if templates.exists() {
        fs::remove_dir_all(&templates)?;
    }
    copy(Path::new("examples"), &templates)?;
    for file in files(Path::new("examples"), &LEFT_OUT)? {
        println!("cargo::rerun-if-changed={}", file.display());
    }
    // The demo is not watched, so that working on it does not compile the toolkit again.
    ADVENTURE.iter().try_for_each(|(from, to)| copy(Path::new(from), &templates.join("adventure").join(to)))
}
