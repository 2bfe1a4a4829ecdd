//! The games that come with the toolkit, each by its own tests.

use msxkit::emu::Machine;
use msxkit::project::Project;

use crate::support::Folder;

fn passes_its_tests(folder: &Folder, machine: Machine) {
    let (rig, scripts) = (folder.rig(machine), Project::open(&folder.path("")).unwrap().test_scripts());
    assert!(!scripts.is_empty());
    for outcome in scripts.iter().flat_map(|script| rig.run(script).unwrap()) {
        assert!(outcome.failure.is_none(), "on {machine:?}\n{outcome}");
    }
}

fn on_both_machines(folder: &Folder) {
    for is_msx2_plus in [false, true] {
        passes_its_tests(folder, Machine { is_msx2_plus, ..Machine::default() });
    }
}

#[test]
fn the_adventure() {
    on_both_machines(&Folder::adventure());
}

#[test]
fn the_platformer() {
    on_both_machines(&Folder::platformer());
}
