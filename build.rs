//! The binary carries these folders, so a file that is added to one must rebuild it.

fn main() {
    for folder in ["z80src/runtime", "z80src/boot", "z80src/diskrom", "openmsx-scripts"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
