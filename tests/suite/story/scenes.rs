//! Code that is in RAM only while it is needed.

use insta::assert_snapshot;
use msxkit::emu::{Computer, Machine, Ram};
use msxkit::media::Target;

use super::{game, play};
use crate::support::{Folder, list, pass, repository};

/// A game with these scenes, whose sources are NAME.asm.
fn with_scenes(scenes: &[(&str, &str)], source: &str) -> Folder {
    let keys: String = scenes.iter().map(|(name, _)| format!("[scenes.{name}]\nmain = '{name}.asm'\n")).collect();
    let folder = game(&keys, &format!(" DW scene.call\n{source}"));
    scenes.iter().for_each(|(name, source)| folder.write(&format!("{name}.asm"), format!("{source}\n")));
    folder
}

#[test]
fn eight_scenes_of_20_kb_run_on_a_machine_of_64() {
    let sum = " ld hl,0\n ld bc,20 * 1024\n ld ix,.data\n jp add_up\n.data:";
    let names: Vec<String> = (0..8).map(|number| format!("s{number}")).collect();
    let sources: Vec<String> = names.iter().map(|name| format!("{name}:{sum} INCBIN \"{name}.bin\"")).collect();
    let scenes: Vec<(&str, &str)> = names.iter().map(String::as_str).zip(sources.iter().map(String::as_str)).collect();
    let add_up =
        "add_up: add hl,hl\n ld e,(ix)\n ld d,0\n adc hl,de\n inc ix\n dec bc\n ld a,b\n or c\n jr nz,add_up\n ret";
    let folder = with_scenes(&scenes, add_up);
    let mut random = fastrand::Rng::with_seed(1);
    let sums = list(names.iter().map(|name| {
        let data: Vec<u8> = std::iter::repeat_with(|| random.u8(..)).take(20 * 1024).collect();
        folder.write(&format!("{name}.bin"), &data);
        data.iter().fold(0u16, |sum, &byte| sum.rotate_left(1).wrapping_add(byte.into()))
    }));
    for (target, ram) in [(Target::Disk, Ram::Plain), (Target::Rom, Ram::Scattered), (Target::Disk, Ram::Mapper)] {
        let rig = folder.rig_for(target, Computer::Own(Machine { ram, ..Machine::default() }));
        pass(rig, "story/large_scenes", &[("sums", sums.clone())]);
    }
    let report = folder.succeed("build").out;
    assert!(report.contains("scene `s0`") && report.contains(" 20493"), "{report}");
}

fn town() -> Folder {
    let scenes = [
        ("outer", "outer: push af\n ld hl,scenes.inner\n call scene.call\n pop af\n add a,b\n ret"),
        (
            "inner",
            "inner: ld hl,visits\n inc (hl)\n ld a,b\n add a,(hl)\n ld b,a\n ld hl,texts.own\n ret\nvisits: DB 10",
        ),
        ("foes", " ret\nfoe: ld a,77\n ret"),
        ("travel", " ld hl,levels.lair\n call level.load\n ret"),
    ];
    let folder = with_scenes(&scenes, "call_foe: jp foe");
    folder.edit("msxkit.toml", "'inner.asm'", "'inner.asm'\ntexts = 'inner.csv'");
    folder.write("inner.csv", "name,en\nown,Welcome\n");
    folder.copy(&repository("examples/walk/assets/tiles.bmp"), "tiles.bmp");
    folder.write("room.csv", "0,1\n");
    let levels = "[levels]\nlair = { file = 'room.csv', tiles = 'tiles.bmp', scene = 'foes' }\nyard = { file = 'room.csv', tiles = 'tiles.bmp' }\n";
    folder.write("msxkit.toml", folder.text("msxkit.toml") + levels);
    folder
}

#[test]
fn scenes_call_scenes_and_come_with_levels() {
    play(&town(), "scenes");
}

#[test]
fn a_failure_names_its_scene_and_a_check_holds_only_in_its_own() {
    let scenes = [("one", "one: nop\n CHECK \"a == 1\"\n ret"), ("two", "two: nop\n CHECK \"a == 2\"\n ret")];
    let (checked, town) = (with_scenes(&scenes, ""), town());
    let verdict = |folder: &Folder, body: &str| {
        folder.write("tests/a.tcl", format!("test a {{{body}}}"));
        let out = folder.run("test").out;
        let lines = out.lines().skip_while(|line| !line.starts_with("FAILED")).skip(1).take(2);
        lines
            .map(|line| format!("{}\n", line.trim().split_once(", near").map_or(line.trim(), |(_, place)| place)))
            .collect::<String>()
    };
    assert_snapshot!(
        [
            verdict(&checked, "call scene.call hl scenes.one a 1; call scene.call hl scenes.two a 1"),
            verdict(&town, "call scene.call hl scenes.travel"),
            verdict(&town, "byte visits"),
            verdict(&town, "call scene.call hl scenes.inner; call call_foe"),
        ]
        .concat()
    );
}

#[test]
fn the_profile_tells_scenes_at_one_address_apart() {
    let scene = |name: &str, turns: u8| {
        format!(
            "{name}: call frame.wait\n call {name}_work\n jp frame.wait\n{name}_work: ld b,{turns}\n.loop: djnz .loop\n ret"
        )
    };
    let folder = with_scenes(&[("one", &scene("one", 10)), ("two", &scene("two", 20))], "");
    folder.edit(
        "main.asm",
        " jr .frame",
        " ld hl,scenes.one\n call scene.call\n ld hl,scenes.two\n call scene.call\n jr .frame",
    );
    folder.write("play.tcl", "seconds 5");
    let profile = folder.rig(Machine::default()).profile(&folder.path("play.tcl")).unwrap();
    assert_eq!(["one_work", "two_work"].map(|name| profile.routines[name].worst), [154, 294]);
}

#[test]
fn mistakes_with_scenes_are_told() {
    let changed = |file: &str, from: &str, to: &str| {
        let folder = town();
        folder.edit(file, from, to);
        folder.fail("build --assembler builtin")
    };
    assert_snapshot!(
        [
            changed("outer.asm", " ret", " jp foe"),
            changed("outer.asm", " ret", " ld hl,texts.own"),
            changed("msxkit.toml", "scene = 'foes'", "scene = 'fose'"),
            changed("msxkit.toml", "'outer.asm'", "'gone.asm'"),
            changed("foes.asm", "foe:", " ORG $8000\nfoe:"),
        ]
        .concat()
    );
    let errors = changed("foes.asm", "foe:", " DS 47000\nfoe:");
    assert!(errors.contains("bytes of RAM more") && errors.contains("scene `foes` 47004"), "{errors}");
}
