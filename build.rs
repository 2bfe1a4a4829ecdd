//! Tells cargo about the folders that the binary carries, and hashes the music converter for the song cache.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};

fn hash_files(path: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    if path.is_file() {
        return std::fs::read(path).map(|bytes| bytes.hash(hasher));
    }
    let mut inside: Vec<PathBuf> =
        std::fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<_>>()?;
    inside.sort();
    inside.iter().try_for_each(|path| hash_files(path, hasher))
}

fn main() -> io::Result<()> {
    for folder in ["z80src/runtime", "z80src/boot", "z80src/diskrom", "openmsx-scripts", "tools/music"] {
        println!("cargo::rerun-if-changed={folder}");
    }
    let mut hasher = DefaultHasher::new();
    hash_files(Path::new("tools/music"), &mut hasher)?;
    println!("cargo::rustc-env=MSXKIT_MUSIC_HASH={:x}", hasher.finish());
    Ok(())
}
