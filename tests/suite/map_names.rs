//! The labels that names in maps get.

use std::path::Path;

use insta::assert_snapshot;
use msxkit::map::{Kinds, Labels, read_tiled};

use crate::maps::{flag, tileset, with_points, with_sheet};
use crate::support::Folder;

fn game(maps: [String; 2], source: &str) -> Folder {
    let folder = with_sheet();
    ["a.tmx", "b.tmx"].iter().zip(maps).for_each(|(name, map)| folder.write(name, map));
    folder.write("msxkit.toml", "name = 'a'\nlevels.a.file = 'a.tmx'\nlevels.b.file = 'b.tmx'\n");
    folder.write("main.asm", format!("main: jr main\n{source}"));
    folder
}

fn clashing() -> [String; 2] {
    let tiles = r#"<tile id="0" type="slope/"/><tile id="1" type="slope\"/><tile id="2" type="Deep water"/><tile id="3" type="deep_water"/>"#;
    let own =
        r#"<properties><property name="time left" value="1"/><property name="time-left" value="2"/></properties>"#;
    let points = [
        (r#"type="enemy_that_walks_and_jumps""#, &*flag("max hp", true)),
        (r#"type="enemy_that_walks_and_shoots""#, &*flag("max_hp", true)),
        (r#"name="door to the upper hall 1" type="big bat""#, ""),
        (r#"name="door to the upper hall 2""#, ""),
        (r#"name="スライム赤""#, ""),
        (r#"name="スライム青""#, ""),
    ];
    [with_points(&(own.to_owned() + &tileset(tiles)), &points), with_points(&tileset(""), &[(r#"type="big-bat""#, "")])]
}

#[test]
fn names_that_would_share_a_label_get_one_each_and_stop_only_code_that_uses_it() {
    let folder = game(clashing(), "");
    folder.succeed("map a.tmx -o a.asm");
    assert_eq!(folder.succeed("build").err, "");
    let symbols = folder.build().symbols;
    for start in [
        "class.BIG_BAT",
        "class.ENEMY",
        "property.MAX",
        "kind.SLOPE",
        "levels.a.property.TIME",
        "levels.a.spawn.DOOR",
        "levels.a.spawn.U30B9",
    ] {
        let labels = symbols
            .iter()
            .filter(|(label, _)| label.starts_with(start) && !label.ends_with(".X") && !label.ends_with(".Y"));
        let values: Vec<i32> = labels.map(|(_, value)| value).collect();
        assert!(values.len() == 2 && values[0] != values[1], "{start}: {values:?}");
    }
    folder.write("main.asm", "main: DW class.BIG_BAT, levels.a.spawn.DOOR_TO_THE_UPPER_HA.X\n");
    assert_snapshot!(folder.fail("build --assembler builtin"));
}

#[test]
fn the_library_still_lists_them() {
    let folder = game(clashing(), "");
    let source = read_tiled(&folder.path("a.tmx"), &|path| Ok(std::fs::read(path).unwrap())).unwrap().value;
    assert_eq!(Labels::default().add_level(Path::new("a.tmx"), &source, &Kinds::default()).len(), 5);
}

#[test]
fn accents_give_one_label_however_they_are_spelt_and_the_first_releases_label_stays() {
    let map = |e: &str| {
        with_points(&tileset(""), &[(&format!(r#"name="caf{e}" type="f{e}e""#), &flag(&format!("dur{e}e"), true))])
    };
    let symbols = game([map("e\u{301}"), map("é")], "").build().symbols;
    let same = [
        ["class.FUE9E", "class.FE_E"],
        ["property.DURUE9E", "property.DURE_E"],
        ["levels.a.spawn.CAFUE9.Y", "levels.a.spawn.CAFE_.Y"],
    ];
    assert_eq!(same.map(|pair| pair.map(|label| symbols.get(label).unwrap())), [[1, 1], [10, 10], [2, 2]]);
    assert_eq!(symbols.get("field.END"), Some(12));
}

#[test]
fn a_spawn_outside_its_level_gets_a_warning_from_the_build() {
    let map = with_points(&tileset(""), &[(r#"type="crab""#, "")]);
    let warning = game([map.replace(r#"x="1""#, r#"x="-4""#), map], "").succeed("build").err;
    assert!(
        warning.starts_with("warning: a.tmx: the map has 1 spawn outside") && !warning.contains("b.tmx"),
        "{warning}"
    );
}
