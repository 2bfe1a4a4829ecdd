//! openMSX's folders are found in each system's layout. The programs here are scripts.
#![cfg(unix)]

use crate::support::{Folder, emulator};

const ROM: &str = "cbios_main_msx2_jp.rom";

fn link(folder: &Folder, name: &str, target: &str) {
    std::fs::create_dir_all(folder.path(name).parent().unwrap()).unwrap();
    std::os::unix::fs::symlink(folder.path(target), folder.path(name)).unwrap();
}

/// Where `doctor` finds C-BIOS for a program, counted from the folder.
fn cbios_of(folder: &Folder, program: &str) -> String {
    let run = folder.run_with("doctor", &[("OPENMSX", folder.path(program).to_str().unwrap()), ("CBIOS_DIR", "")]);
    let (_, found) = run.out.lines().find_map(|line| line.split_once("with C-BIOS in ")).expect(&run.out);
    let root = folder.path("").canonicalize().unwrap();
    found.strip_prefix(root.to_str().unwrap()).expect(found).to_owned()
}

#[test]
fn cbios_is_found_beside_the_program_without_starting_it() {
    let layouts = [
        ("Cellar/openmsx/21.0/bin/openmsx", "Cellar/openmsx/21.0/openMSX.app/Contents/Resources/share/machines"),
        ("openMSX.app/Contents/MacOS/openmsx", "openMSX.app/Contents/Resources/share/machines"),
        ("Program Files/openMSX/openmsx.exe", "Program Files/openMSX/share/machines"),
        ("opt/openMSX/bin/openmsx", "opt/openMSX/share/machines"),
    ];
    for (program, roms) in layouts {
        let folder = Folder::new();
        folder.write_script(program, "[ \"$1\" = --version ] || : > started");
        folder.write(&format!("{roms}/{ROM}"), "");
        link(&folder, "bin/openmsx", program);
        assert_eq!(cbios_of(&folder, "bin/openmsx"), format!("/{roms}"));
        assert!(!folder.path("started").exists());
    }
}

/// Debian and Fedora have a package of C-BIOS, and link some of its ROMs into one of openMSX's folders.
#[test]
fn a_distributions_links_lead_to_the_whole_set_of_roms() {
    for linked in ["systemroms", "machines"] {
        let folder = Folder::new();
        folder.write_script("usr/bin/openmsx", "");
        [ROM, "cbios_disk.rom"].iter().for_each(|rom| folder.write(&format!("usr/share/cbios/{rom}"), ""));
        link(&folder, &format!("usr/share/openmsx/{linked}/{ROM}"), &format!("usr/share/cbios/{ROM}"));
        assert_eq!(cbios_of(&folder, "usr/bin/openmsx"), "/usr/share/cbios");
    }
}

/// The real openMSX, with data in a place that only it knows.
#[test]
fn openmsx_is_asked_for_a_folder_that_is_elsewhere() {
    let folder = Folder::new();
    folder.write(&format!("far away/machines/{ROM}"), "");
    folder.write("move.tcl", "set env(OPENMSX_SYSTEM_DATA) \"[pwd]/far away\"");
    folder.wrap_openmsx("wrapper/openmsx", "set -- -script move.tcl \"$@\"");
    assert_eq!(cbios_of(&folder, "wrapper/openmsx"), "/far away/machines");
}

/// As on Windows, where the system says where Documents is.
#[test]
fn openmsx_is_asked_for_the_users_settings_when_they_are_not_in_the_usual_place() {
    let folder = Folder::walk();
    folder.write(
        "OneDrive/openMSX/share/settings.xml",
        "<!DOCTYPE settings SYSTEM 'settings.dtd'><settings><settings><setting id='scanline'>37</setting></settings></settings>",
    );
    folder.write("show.tcl", "msxkit::say \"scanline $::scanline\"; exit");
    let program = folder.wrap_openmsx("openmsx", "export OPENMSX_HOME=$PWD/OneDrive/openMSX");
    let (home, cbios) = (folder.path("home"), emulator().cbios);
    let places = [("OPENMSX", &program), ("HOME", &home), ("CBIOS_DIR", &cbios)];
    let places = places.map(|(variable, path)| (variable, path.to_str().unwrap()));
    let others = [("OPENMSX_HOME", ""), ("SDL_VIDEODRIVER", "dummy"), ("SDL_AUDIODRIVER", "dummy")];
    let run = folder.run_with("run --script show.tcl", &[places, others].concat());
    assert!(run.out.contains("scanline 37\n"), "{run:?}");
}
