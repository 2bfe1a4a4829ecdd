//! Saved games.

use msxkit::emu::{Computer, Machine, Ram};
use msxkit::media::{Target, saves};
use msxkit::project::Project;

use super::playground;
use crate::support::pass;

#[test]
fn saves_outlast_resets_damage_and_refusals() {
    let folder = playground(8, 32, 16);
    let other = folder.path("other.dsk");
    folder.write("other.dsk", vec![0; 720 * 1024]);
    for ram in [Ram::Mapper, Ram::Scattered] {
        pass(
            folder.rig(Machine { ram, ..Machine::default() }),
            "engine/saves",
            &[("other", other.display().to_string())],
        );
    }
}

#[test]
fn a_cartridge_saves_in_its_battery_ram() {
    let folder = playground(8, 32, 16);
    folder.write("msxkit.toml", folder.text("msxkit.toml") + "[cartridge]\nsaves = true\n");
    for ram in [Ram::Mapper, Ram::Scattered] {
        pass(folder.rig_for(Target::Rom, Computer::Own(Machine { ram, ..Machine::default() })), "engine/battery", &[]);
    }
}

#[test]
fn the_disk_that_is_played_keeps_its_saves_from_build_to_build() {
    let folder = playground(8, 32, 16);
    let to_play = || Project::open(&folder.path("")).unwrap().copy_to_play(&folder.build()).unwrap();
    let saves_on = |disk: &std::path::Path| saves::take(std::fs::read(disk).unwrap()).unwrap();
    let played = to_play();
    let mut saved = saves::empty("playground");
    assert_eq!(saves_on(&played).as_ref(), Some(&saved));
    saved[600] = 77;
    let mut image = std::fs::read(&played).unwrap();
    saves::put(&mut image, &saved).unwrap();
    std::fs::write(&played, image).unwrap();

    let source = folder.text("main.asm");
    folder.write("main.asm", "main: ret\n");
    assert_eq!(saves_on(&to_play()), None);
    folder.write("main.asm", source);
    folder.write("msxkit.toml", folder.text("msxkit.toml") + "[songs.more]\nfile = \"theme.mod\"\n");
    assert_eq!(saves_on(&to_play()), Some(saved));
    assert_eq!(saves_on(&folder.path("build/playground.dsk")), Some(saves::empty("playground")));
}
