//! Projects whose paths lead through symbolic links.
#![cfg(unix)]

use std::os::unix::fs::symlink;

use crate::support::Folder;

fn shift(folder: &Folder, from: &str, to: &str) {
    std::fs::create_dir_all(folder.path(to).parent().unwrap()).unwrap();
    std::fs::rename(folder.path(from), folder.path(to)).unwrap();
}

/// The walk game in `g`, which `desk/g` links to.
fn on_a_desk() -> Folder {
    let folder = Folder::new();
    folder.succeed("new g");
    std::fs::create_dir(folder.path("desk")).unwrap();
    symlink("../g", folder.path("desk/g")).unwrap();
    folder
}

fn use_the_tiled_map(folder: &Folder, map: &str) {
    folder.edit("g/msxkit.toml", "maps/level.csv\"\ntiles = \"assets/tiles.bmp\"\nsolid = 1", &format!("{map}\""));
}

fn disk(folder: &Folder, root: &str) -> Vec<u8> {
    folder.succeed(&format!("build {root}"));
    folder.read("g/build/g.dsk")
}

#[test]
fn paths_that_leave_a_linked_project_count_from_its_real_place() {
    for is_tiled in [false, true] {
        let folder = on_a_desk();
        folder.write("g/main.asm", folder.text("g/main.asm") + " INCLUDE \"../shared/more.inc\"\n");
        folder.write("shared/more.inc", " DB 1");
        let expected = disk(&folder, "g");
        if is_tiled {
            use_the_tiled_map(&folder, "maps/level.tmx");
        }
        for part in ["assets", "maps"] {
            shift(&folder, &format!("g/{part}"), &format!("shared/{part}"));
            folder.write(
                "g/msxkit.toml",
                folder.text("g/msxkit.toml").replace(&format!("\"{part}/"), &format!("\"../shared/{part}/")),
            );
        }
        ["assets/tiles.bmp", "maps/level.csv", "more.inc"]
            .iter()
            .for_each(|file| folder.write(&format!("desk/shared/{file}"), "?"));
        assert!(disk(&folder, "desk/g") == expected);
        disk(&folder, "desk/g");
        folder.write("shared/more.inc", " DB 2");
        assert!(disk(&folder, "desk/g") != expected);
    }
}

#[test]
fn a_linked_folder_of_maps_finds_its_pictures_on_either_side() {
    let folder = on_a_desk();
    let expected = disk(&folder, "g");
    use_the_tiled_map(&folder, "maps/level.tmx");
    shift(&folder, "g/maps", "shared/maps");
    symlink("../shared/maps", folder.path("g/maps")).unwrap();
    assert!(disk(&folder, "g") == expected);
    shift(&folder, "g/assets/tiles.bmp", "shared/assets/tiles.bmp");
    folder.write("g/assets/tiles.bmp", "?");
    assert!(disk(&folder, "g") == expected);
}

#[test]
fn new_and_capture_write_beside_a_links_target() {
    let folder = on_a_desk();
    folder.succeed("new desk/g/../h");
    assert!(folder.text("h/msxkit.toml").contains("name = \"h\""));
    folder.write("g/play.tcl", "save_screenshot ../shot.png");
    folder.succeed("capture desk/g");
    assert!(folder.path("shot.png").is_file() && !folder.path("desk/shot.png").exists());
}
