//! What was written for the first release, or by it, still works. `first_release/` is frozen: add beside it, and
//! change nothing in it.

use std::process::Command;

use msxkit::emu::{Machine, Rig};
use msxkit::media::saves;
use msxkit::project::Project;

use crate::support::{Folder, files_in, pass, repository, skip};

const RELEASE: &str = "cd4dd2d";

fn frozen() -> Folder {
    let folder = Folder::new();
    for part in files_in(&repository("tests/suite/first_release")) {
        folder.copy(&part, part.file_name().unwrap().to_str().unwrap());
    }
    folder
}

#[test]
fn the_frozen_game_passes_its_tests() {
    let folder = frozen();
    assert!(folder.succeed("test").out.contains("\n7 passed, 0 failed"));
    assert!(folder.succeed("test --target rom --machine msx2+-50hz").out.contains("\n6 passed, 0 failed"));
}

#[test]
fn its_commands_run_and_export_the_same_bytes() {
    let folder = frozen();
    folder.text("commands.txt").lines().for_each(|line| drop(folder.succeed(line)));
    for export in files_in(&folder.path("exports")) {
        let name = export.file_name().unwrap().to_str().unwrap();
        assert!(folder.read(&format!("OUT/{name}")) == std::fs::read(&export).unwrap(), "{name}");
    }
}

#[test]
fn its_saves_open_on_a_new_disk() {
    let folder = frozen();
    folder.write("build/run/first.sav", folder.read("SAVES.DAT"));
    let (project, mut rig) = (Project::open(&folder.path("")).unwrap(), folder.rig(Machine::default()));
    rig.game.file = project.copy_to_play(&rig.game).unwrap();
    assert_eq!(saves::take(std::fs::read(&rig.game.file).unwrap()).unwrap(), Some(folder.read("SAVES.DAT")));
    pass(Rig { shared: project.shared_scripts(), ..rig }, "first_saves", &[]);
}

#[test]
fn its_three_games_pass_their_own_tests() {
    let folder = Folder::new();
    let mut git = Command::new("git");
    git.current_dir(repository("")).args(["archive", RELEASE, "-o"]).arg(folder.path("release.tar"));
    if !git.output().is_ok_and(|output| output.status.success()) {
        return skip("the first release is not in this copy's git history");
    }
    assert!(Command::new("tar").args(["xf", "release.tar"]).current_dir(folder.path("")).status().unwrap().success());
    for game in [".", "examples/walk", "examples/platformer"] {
        assert_eq!(folder.succeed(&format!("test {game}")).err, "");
    }
}
