//! Starting a project, and building it again.

use std::time::SystemTime;

use insta::assert_snapshot;

use crate::support::{Folder, files_in};

#[test]
fn the_program_carries_its_notices() {
    let notices = Folder::new().succeed("notices").out;
    assert!(notices.contains("The msxkit authors") && notices.contains("COMMON DEVELOPMENT AND DISTRIBUTION LICENSE"));
    assert!(notices.contains("Aaron Giles"), "the OPLL emulator's own licence is missing");
}

#[test]
fn a_new_project_builds_under_its_folders_name() {
    let folder = Folder::new();
    for (template, name) in [("walk", "añejo"), ("platformer", "l'été"), ("adventure", "2nd.try")] {
        folder.succeed(&format!("new games/{name} --template {template}"));
        assert_eq!(folder.succeed(&format!("build games/{name}")).err, "");
        assert_eq!(folder.read(&format!("games/{name}/build/{name}.dsk")).len(), 720 << 10);
        assert!(folder.text(&format!("games/{name}/.gitignore")).contains("/build/"));
        serde_json::from_str::<serde_json::Value>(&folder.text(&format!("games/{name}/{name}.tiled-project"))).unwrap();
    }
}

#[test]
fn new_replaces_no_file() {
    let folder = Folder::new();
    folder.write("a/README.md", "ours");
    folder.succeed("new a");
    assert_eq!(folder.text("a/README.md"), "ours");
    folder.write("b/main.asm", "ours");
    assert!(folder.fail("new b").contains("main.asm: this file exists"));
    assert_eq!(files_in(&folder.path("b")).len(), 1);
}

#[test]
fn the_walks_tiled_map_is_its_csv() {
    let folder = Folder::walk();
    folder.build();
    let from_csv = folder.read("build/walk.dsk");
    folder.edit("msxkit.toml", "level.csv\"\ntiles = \"assets/tiles.bmp\"\nsolid = 1", "level.tmx\"");
    folder.build();
    assert!(folder.read("build/walk.dsk") == from_csv);
}

/// Every build that does any work writes the generated source twice.
fn last_work(folder: &Folder) -> SystemTime {
    folder.path("build/z80src/generated/assets.asm").metadata().unwrap().modified().unwrap()
}

#[test]
fn a_build_does_nothing_unless_a_files_contents_have_changed() {
    let folder = Folder::walk();
    folder.write("main.asm", folder.text("main.asm") + " DISPLAY \"hello\"\n");
    folder.succeed("build");
    // A file that was saved within a clock's tick of a build is checked once more.
    std::thread::sleep(std::time::Duration::from_millis(50));
    let (first, worked) = (folder.succeed("build").out, last_work(&folder));
    folder.write("maps/level.csv", folder.read("maps/level.csv"));
    folder.write("notes.txt", "unused");
    assert_eq!((folder.succeed("build").out, last_work(&folder)), (first, worked));
}

type Change = (&'static str, fn(&Folder));

#[test]
fn a_build_after_any_change_is_a_clean_builds_equal() {
    let changes: [Change; 9] = [
        ("a map", |folder| folder.edit("maps/level.csv", "1,0,0", "1,1,0")),
        ("a tile sheet", |folder| folder.write("assets/tiles.bmp", folder.read("assets/player.bmp"))),
        ("the manifest", |folder| folder.edit("msxkit.toml", "solid = 1", "solid = 0")),
        ("an include", |folder| folder.write("more.inc", " DB 2")),
        ("an include that hides it", |folder| folder.write("src/more.inc", " DB 3")),
        ("a binary", |folder| folder.write("data.bin", "two")),
        ("the disk", |folder| folder.write("build/walk.dsk", "damaged")),
        ("the symbols", |folder| std::fs::remove_file(folder.path("build/walk.sym")).unwrap()),
        ("the cache", |folder| {
            files_in(&folder.path("build/cache")).iter().for_each(|file| std::fs::write(file, "damaged bytes").unwrap())
        }),
    ];
    for line in ["build", "build --assembler builtin"] {
        let folder = Folder::walk();
        folder.write("main.asm", folder.text("main.asm") + " INCLUDE \"src/part.asm\"\n");
        folder.write("src/part.asm", " INCLUDE \"more.inc\"\n INCBIN \"data.bin\"\n");
        folder.write("more.inc", " DB 1");
        folder.write("data.bin", "one");
        let outputs = || (folder.succeed(line).out, folder.read("build/walk.dsk"), folder.read("build/walk.sym"));
        for (what, change) in changes {
            outputs();
            outputs();
            change(&folder);
            let incremental = outputs();
            std::fs::remove_dir_all(folder.path("build")).unwrap();
            assert!(incremental == outputs(), "{what}");
        }
    }
}

#[test]
fn a_build_ends_with_what_is_used_and_free() {
    let folder = Folder::walk();
    let outs =
        ["disk", "rom"].map(|target| folder.succeed(&format!("build --assembler builtin --target {target}")).out);
    assert_snapshot!(outs.concat());
    assert_eq!(folder.read("build/walk.rom").len(), 128 << 10);
}

#[test]
fn the_doctor_says_what_is_missing() {
    let folder = Folder::new();
    assert!(folder.succeed("doctor").out.contains("passes its tests as a rom"));
    let run = folder.run_with("doctor", &[("PATH", ""), ("OPENMSX", ""), ("SJASMPLUS", "")]);
    assert!(
        run.status == 1 && run.out.contains("MISSING   openMSX is not installed\n          help: install openMSX"),
        "{run:?}"
    );
}

#[test]
fn shells_complete_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(Folder::new().succeed(&format!("completions {shell}")).out.contains("update-pictures"));
    }
}

/// Each build is killed later than the last, until one has finished.
#[test]
fn an_interrupted_build_leaves_a_whole_disk_and_the_next_is_right() {
    let folder = Folder::walk();
    let disk = || folder.read("build/walk.dsk");
    let [old, new] = ["Box 16,", "Box 24,"].map(|start| {
        let clean = Folder::walk();
        clean.edit("main.asm", "Box 16,", start);
        std::fs::read(clean.build().file).unwrap()
    });
    folder.build();
    folder.edit("main.asm", "Box 16,", "Box 24,");
    for milliseconds in (0..).map(|round| round * round / 4) {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_msxkit"));
        let mut build = command.arg("build").arg(folder.path("")).stdout(std::process::Stdio::null()).spawn().unwrap();
        std::thread::sleep(std::time::Duration::from_millis(milliseconds));
        build.kill().unwrap();
        let status = build.wait().unwrap();
        assert!(status.success() || status.code().is_none() || cfg!(windows));
        assert!(disk() == new || disk() == old && !status.success());
        if status.success() {
            break;
        }
    }
}

#[test]
fn builds_of_one_folder_can_run_at_once() {
    let (folder, alone) = (Folder::walk(), Folder::walk());
    std::thread::scope(|scope| {
        for (target, file) in [("disk", "build/walk.dsk"), ("rom", "build/walk.rom")] {
            let (folder, line) = (&folder, format!("build --target {target}"));
            alone.succeed(&line);
            let expected = alone.read(file);
            scope.spawn(move || {
                (0..8).for_each(|_| assert!(folder.succeed(&line).err.is_empty() && folder.read(file) == expected))
            });
        }
    });
}
