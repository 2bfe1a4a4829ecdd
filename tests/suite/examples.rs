//! The games that come with the toolkit, each by its own tests.

use msxkit::project::Template;

use crate::support::Folder;

/// As a disk on our MSX2, and as a cartridge on openMSX's own MSX2+, which must guess the mapper.
fn passes_its_tests(folder: &Folder) {
    for line in ["test", "test --target rom --machine C-BIOS_MSX2+"] {
        assert!(folder.succeed(line).out.ends_with(" passed, 0 failed\n"));
    }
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
