//! The games that come with the toolkit, as cartridges on a stock machine.

use msxkit::project::Template;

use crate::support::Folder;

/// openMSX's own MSX2+ must guess the mapper. `machines.rs` has the disks.
fn passes_its_tests(folder: &Folder) {
    assert!(folder.succeed("test --target rom --machine C-BIOS_MSX2+").out.ends_with(" passed, 0 failed\n"));
}

#[test]
fn the_walk() {
    passes_its_tests(&Folder::made_from(Template::Walk));
}

#[test]
fn the_adventure() {
    passes_its_tests(&Folder::adventure());
}

#[test]
fn the_platformer() {
    passes_its_tests(&Folder::platformer());
}

#[test]
fn the_shooter() {
    passes_its_tests(&Folder::shooter());
}
