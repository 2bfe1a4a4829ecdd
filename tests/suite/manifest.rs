//! msxkit.toml, and the command line's exit statuses.

use insta::assert_snapshot;

use crate::support::{Folder, files_in};

#[test]
fn mistakes_are_located() {
    let slips = [
        ("solid = 1", "soild = 1"),
        ("solid = 1", "solid = \"7-4\""),
        ("[levels.garden]", "[levels.my-garden]"),
        ("maps/level.csv", "maps\\level.csv"),
        ("assets/tiles.bmp", "assets\\tiles.bmp"),
        ("name = \"walk\"", "name = \"walk\"\nmain = \"a;b.asm\""),
        ("assets/tiles.bmp", "assets/absent.bmp"),
        ("tiles = \"assets/tiles.bmp\"", ""),
        ("name = \"walk\"", "name = \"../walk\""),
        ("name = \"walk\"", "name = \"walk\"\nmain = \"absent.asm\""),
    ];
    let errors = slips.map(|(right, wrong)| {
        let folder = Folder::walk();
        folder.edit("msxkit.toml", right, wrong);
        folder.fail("build")
    });
    assert_snapshot!(errors.join("\n"));
}

#[test]
fn one_run_reports_every_bad_file() {
    let folder = Folder::walk();
    ["maps/level.csv", "assets/player.bmp", "assets/theme.mod"].into_iter().for_each(|file| folder.write(file, "?"));
    let errors = folder.fail("build");
    assert!(["level.csv", "player.bmp", "theme.mod"].iter().all(|file| errors.contains(file)), "{errors}");
}

#[test]
fn a_manifest_saved_on_windows_gives_the_same_disk() {
    let folder = Folder::walk();
    folder.build();
    let clean = folder.read("build/walk.dsk");
    let text =
        format!("\u{feff}{}", folder.text("msxkit.toml").replace('\n', "\r\n").replace('"', "'").replace('/', "\\"));
    for bytes in [text.clone().into_bytes(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        std::fs::remove_file(folder.path("build/walk.dsk")).unwrap();
        folder.write("msxkit.toml", bytes);
        folder.build();
        assert!(folder.read("build/walk.dsk") == clean);
    }
}

#[test]
fn wrong_usage_is_2_and_bad_input_is_1() {
    let folder = Folder::new();
    assert_eq!(
        ["dance", "image a.png", "image a.png -o a.jpg", "map a.csv --solid 4-"].map(|line| folder.run(line).status),
        [2; 4]
    );
    assert_eq!(
        ["build", "image a.png -o a.sc5", "map a.csv", "music a.mod", "asm a.asm -o a"]
            .map(|line| folder.run(line).status),
        [1; 5]
    );
}

#[test]
fn a_missing_emulator_fails_the_tests_with_the_way_out() {
    let folder = Folder::walk();
    folder.write("tests/a.tcl", "test a {frames 1}");
    let run = folder.run_with("test", &[("PATH", ""), ("OPENMSX", ""), ("SJASMPLUS", "")]);
    assert!(run.status == 1 && run.err.contains("openMSX is not installed\n help: install openMSX"), "{run:?}");
}

#[test]
fn what_the_runtime_cannot_do_is_refused() {
    let additions = [
        "[kinds]\nsoild = { removable = true }",
        "[kinds]\nfree = { solid = true }",
        "[fonts.main]\nsize = \"8x8\"",
        "[fonts.main]\nfile = \"tall.png\"\nsize = \"32x21\"",
        "[bar]\nfile = \"tall.png\"",
        "[sprites.ghost]\nfile = \"assets/player.bmp\"\nbox = [8, 8, 16, 16]",
        "[levels.long]\nfile = \"long.csv\"\ntiles = \"assets/tiles.bmp\"",
    ];
    let errors = additions.map(|addition| {
        let folder = Folder::walk();
        folder.write("msxkit.toml", folder.text("msxkit.toml") + addition);
        folder.write("long.csv", ["0"; 513].join(","));
        image::RgbImage::new(256, 21).save(folder.path("tall.png")).unwrap();
        folder.fail("build")
    });
    assert_snapshot!(errors.join("\n"));
}

#[test]
fn a_misspelt_class_and_colours_beyond_a_palettes_file_are_told_once() {
    let folder = Folder::platformer();
    folder.edit("maps/works.tmx", "=\"robot\"", "=\"robto\"");
    let mut tiles = image::open(folder.path("assets/tiles.png")).unwrap();
    tiles.invert();
    tiles.save(folder.path("assets/tiles.png")).unwrap();
    assert_snapshot!(folder.succeed("build").err);
}

#[test]
fn a_changed_palette_entry_is_told_once() {
    let folder = Folder::adventure();
    let (palette, manifest) = (folder.text("assets/ember.gpl"), folder.text("msxkit.toml"));
    let tell = |from: &str| {
        folder.write("assets/ember.gpl", palette.replacen(from, " 36 255 255", 1));
        folder.run("build").err
    };
    let mut told = ["219  36  36", "182 219  73"].map(tell).to_vec();
    folder.write("msxkit.toml", manifest.replacen("ember.gpl\"", "ember.gpl\"\npins = { 14 = \"#24ffff\" }", 1));
    told.push(tell("no such colour"));

    folder.write("msxkit.toml", manifest);
    for file in files_in(&folder.path("assets")).iter().filter(|file| file.extension().unwrap() == "png") {
        image::open(file).unwrap().to_rgba8().save(file).unwrap();
    }
    told.push(tell("219  36  36"));
    assert_snapshot!(told.join("\n"));
}

#[test]
fn a_sprites_own_fault_is_not_blamed_on_the_palette() {
    let folder = Folder::adventure();
    folder.edit("assets/ember.gpl", "182 219  73", " 36 255 255");
    folder.edit("msxkit.toml", "crab.png\"", "crab.png\"\nlayers = 1");
    let errors = folder.fail("build");
    assert!(errors.starts_with("warning: assets/ember.gpl") && errors.contains("error: assets/crab.png"), "{errors}");
}

#[test]
fn a_game_that_is_too_large_is_told_only_that() {
    let folder = Folder::walk();
    folder.write("maps/level.csv", (["0"; 200].join(",") + "\n").repeat(200));
    assert_snapshot!(folder.fail("build"));
}

#[test]
fn the_advice_for_a_lack_of_ram_is_about_its_largest_user() {
    let help = |folder: Folder| folder.fail("build").lines().last().unwrap().to_owned();
    let code = Folder::walk();
    code.write("main.asm", code.text("main.asm") + " DS 40000\n");
    let effects = Folder::walk();
    let effect = |number| format!("[effects.e{number}]\nms = 4000\ntone = [60, 4000]\nnoise = [1, 31]\n");
    effects.write("msxkit.toml", effects.text("msxkit.toml") + &(0..60).map(effect).collect::<String>());
    assert_snapshot!([code, effects].map(help).join("\n"));
}

#[test]
fn names_stay_text_in_all_that_is_generated() {
    let folder = Folder::walk();
    let name = "it's $a [b] {c} & ; é";
    folder.edit("msxkit.toml", "name = \"walk\"", &format!("name = \"{name}\"\nmain = \"it's $a [b] {{.asm\""));
    folder.write("it's $a [b] {.asm", folder.text("main.asm").replace("main:", "main: CHECK \"a != a\""));
    folder.write("tests/$a [b] {.tcl", "test {$c [d]} {}");
    for options in ["", " --target rom --assembler builtin"] {
        let out = folder.run(&format!("test{options}")).out;
        assert!(out.contains("FAILED $c [d]\n") && out.contains("near main (it's $a [b] {.asm:3)"), "{out}");
    }
    assert!(folder.path(&format!("build/{name}.rom")).is_file());
}
