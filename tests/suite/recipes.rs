//! Each recipe of the manual, in both languages, does what its page says.

use msxkit::emu::{Computer, Machine};
use msxkit::media::Target;
use msxkit::project::Starter;

use crate::support::{Folder, files_in, named_blocks, pass, repository};

/// A new project in each language, with the files of a recipe's page.
fn projects(name: &str) -> [Folder; 2] {
    let page = std::fs::read_to_string(repository(&format!("docs/recipes/{name}.md"))).unwrap();
    [("main.c", Folder::made_from(Starter::Walk)), ("main.asm", crate::c::template(Starter::Walk))].map(
        |(other, folder)| {
            for (file, text) in named_blocks(&page).filter(|(file, _)| *file != other) {
                folder.write(file, if file == "msxkit.toml" { folder.text(file) + text } else { text.to_owned() });
            }
            folder
        },
    )
}

/// Assembly on a disk at 60 Hz, and C on a cartridge at 50.
fn works(name: &str, prepare: impl Fn(&Folder)) {
    for (folder, (target, is_50_hz)) in projects(name).iter().zip([(Target::Disk, false), (Target::Rom, true)]) {
        prepare(folder);
        assert_eq!(folder.succeed(&format!("build --assembler builtin --target {target}")).err, "");
        let machine = Machine { is_50_hz: is_50_hz && name != "slow-frame", ..Machine::default() };
        pass(folder.rig_for(target, Computer::Own(machine)), &format!("recipes/{name}"), &[]);
    }
}

#[test]
fn those_that_need_only_their_pages() {
    let pages = files_in(&repository("docs/recipes"));
    let names: Vec<&str> = pages.iter().map(|page| page.file_stem().unwrap().to_str().unwrap()).collect();
    assert_eq!(names.len(), 9);
    names.into_iter().filter(|&name| name != "door").for_each(|name| works(name, |_| ()));
}

#[test]
fn the_door() {
    works("door", |folder| {
        for (name, to_level, to_x) in [("hall", 1, 96), ("cellar", 0, 24)] {
            let properties = [("to_level", to_level), ("to_x", to_x), ("to_y", 16)]
                .map(|(name, value)| format!(r#"<property name="{name}" type="int" value="{value}"/>"#))
                .concat();
            let door = format!(
                r#"<objectgroup name="doors"><object id="1" type="door" x="56" y="8" width="16" height="24">
                <properties>{properties}</properties></object></objectgroup></map>"#
            );
            folder.write(&format!("maps/{name}.tmx"), folder.text("maps/level.tmx").replace("</map>", &door));
        }
    });
}

#[test]
fn the_slow_frame_is_slow_before_it_is_mended() {
    let [folder, _] = projects("slow-frame");
    folder.edit("main.asm", "THINK_EVERY EQU 8", "THINK_EVERY EQU 1");
    let profile = folder.succeed("profile --frames 60").out;
    assert!(profile.contains("angle.to") && !profile.contains("\n0 dropped frames"), "{profile}");
}
