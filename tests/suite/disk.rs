//! The disk image, as mtools sees it.

use std::process::Command;

use insta::assert_snapshot;
use msxkit::media::{Medium, Packer};

use crate::support::Folder;

pub fn mtools(folder: &Folder, tool: &str, arguments: &[&str]) -> Vec<u8> {
    let output = Command::new(tool)
        .args(arguments)
        .current_dir(folder.path(""))
        .output()
        .expect("`cargo xtask test` installs mtools");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

#[test]
fn the_game_is_a_720_kb_disk_with_its_assets_as_files() {
    let folder = Folder::walk();
    folder.succeed("build");
    let image = folder.read("build/walk.dsk");
    assert_eq!((image.len(), image[0], image[0x15]), (737_280, 0xEB, 0xF9));
    let listed = String::from_utf8(mtools(&folder, "mdir", &["-b", "-i", "build/walk.dsk"])).unwrap();
    assert_eq!(
        listed.replace("::/", "").split_whitespace().collect::<Vec<_>>(),
        ["LOADER.BIN", "SPRITES.PAT", "GARDEN.LVL", "GARDEN.TIL", "THEME.FM", "THEME.PSG", "GAME.BIN"]
    );
    folder.succeed("music assets/theme.mod -o theme.fm");
    assert_eq!(
        mtools(&folder, "mtype", &["-i", "build/walk.dsk", "::THEME.FM"]),
        Packer::default().pack(&folder.read("theme.fm"))
    );
    assert!(folder.text("build/walk.sym").contains("main: EQU 0x00000100"));
}

#[test]
fn files_lie_where_their_extents_say_under_names_that_dos_takes() {
    let (folder, mut disk) = (Folder::new(), Medium::default());
    let names = [
        ("level_one_a", "LEVEL_ON"),
        ("level_one_b", "LEVEL_O2"),
        ("con", "CON2"),
        ("empty", "EMPTY"),
        ("last", "LAST"),
    ];
    let contents =
        [1, 1024, 1025, 0, 700_000].map(|length| (0..length).map(|at| (at % 251 + 1) as u8).collect::<Vec<u8>>());
    let extents: Vec<_> =
        names.iter().zip(&contents).map(|((name, _), bytes)| disk.add(name, "X", bytes.clone())).collect();
    let image = disk.image(&[0xC9]).unwrap();
    folder.write("a.dsk", &image);
    for (((_, name), bytes), extent) in names.iter().zip(&contents).zip(extents) {
        assert!(mtools(&folder, "mtype", &["-i", "a.dsk", &format!("::{name}.X")]) == *bytes, "{name}");
        assert!(image[extent.first_sector * 512..][..bytes.len()] == *bytes, "{name}");
    }
    disk.add("more", "X", vec![0; 30_000]);
    assert_snapshot!(disk.image(&[]).unwrap_err());
}

#[test]
fn every_build_gives_the_same_bytes_in_any_folder() {
    let (one, other) = (Folder::walk(), Folder::walk());
    one.succeed("build");
    other.build();
    assert!(one.read("build/walk.dsk") == other.read("build/walk.dsk"));
}

#[test]
fn a_failed_build_leaves_the_last_disk() {
    let folder = Folder::walk();
    folder.succeed("build");
    let good = folder.read("build/walk.dsk");
    folder.edit("main.asm", "call level.draw", "call level.drew");
    assert_snapshot!(folder.fail("build --assembler builtin"));
    assert!(folder.read("build/walk.dsk") == good);
}

#[test]
fn a_game_that_is_too_large_is_told_what_takes_the_room() {
    let folder = Folder::walk();
    folder.edit("main.asm", "player  Box", "        DS 47000\nplayer  Box");
    let errors = folder.fail("build --assembler builtin");
    assert!(errors.contains("bytes of RAM more than the 48832 there are\n       the game's code 470"), "{errors}");
}

#[test]
fn an_org_in_the_game_is_refused() {
    for address in ["$4000", "0", "$C000"] {
        let folder = Folder::walk();
        folder.edit("main.asm", "main:", &format!("        ORG {address}\nmain:"));
        assert!(folder.fail("build --assembler builtin").contains("ORG"), "{address}");
    }
}

#[test]
fn the_games_defines_end_with_its_source() {
    let (plain, defining) = (Folder::walk(), Folder::walk());
    let source = plain.text("main.asm");
    defining.write("main.asm", source + "        DEFINE WIDTH 3\n        DEFINE loop 7\n");
    plain.succeed("build");
    defining.succeed("build");
    assert!(plain.read("build/walk.dsk") == defining.read("build/walk.dsk"));
}

#[test]
fn a_module_left_open_is_the_first_error() {
    let folder = Folder::walk();
    folder.write("main.asm", folder.text("main.asm") + "        MODULE enemies\n");
    let errors = folder.fail("build --assembler builtin");
    assert!(errors.lines().find(|line| line.starts_with("error")).unwrap().contains("no ENDMODULE"), "{errors}");
}
